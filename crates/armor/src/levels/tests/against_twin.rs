use std::collections::BTreeSet;
use std::ops::Range;

use super::invent::Inventor;
use super::twin::Twin;
use crate::levels::slots::{Slot, SlotKind};
use crate::levels::tables::Edition;
use crate::levels::{LevelChange, LevelCharm, LevelGame, LevelQuery};
use crate::progress::unwatched;
use crate::request::Options;
use crate::terms::{Holder, Language, Sort};

/// `ARMOR_SEEDS=10` runs ten times as many.
fn seeds(count: u64) -> Range<u64> {
    0..count * std::env::var("ARMOR_SEEDS").map_or(1, |times| times.parse().unwrap())
}

fn invented(seed: u64, greed: u8) -> (LevelGame, LevelQuery) {
    let mut inventor = Inventor::new(seed);
    let game = inventor.game();
    let query = inventor.query(&game, greed);
    (game, query)
}

#[test]
fn every_order_and_the_further_skills_equal_brute_force() {
    let mut feasible = 0;
    for seed in seeds(300) {
        let (game, query) = invented(seed, 3);
        let twin = Twin::new(&game, &query);
        let all = twin.all();
        feasible += u64::from(!all.is_empty());
        for (&sort, limit) in Sort::ALL.iter().flat_map(|sort| [1, 3, 40].map(|limit| (sort, limit))) {
            let answer = game.search(&query, &Options { limit, sort, ..Options::default() }, unwatched).unwrap();
            let case = format!("seed {seed}, top {limit} by {sort}");
            let mut pieces = BTreeSet::new();
            let mut ranks = Vec::new();
            for set in &answer.sets {
                let (valid, with_fewer) = twin.check(set);
                assert!(with_fewer.iter().all(|fewer| fewer.rank(&query, sort) < valid.rank(&query, sort)), "{case}");
                assert_eq!((set.defence, i64::from(set.free_slots)), (valid.defence, valid.free), "{case}");
                assert!((set.damage.unwrap() - valid.score as f64 / 1e8).abs() < 1e-4, "{case}");
                ranks.push(valid.rank(&query, sort));
                assert!(pieces.insert(valid.pieces), "{case}");
            }
            let mut expected = twin.ranks(&all, sort);
            expected.truncate(limit);
            assert_eq!(ranks, expected, "{case}");
            assert_eq!(answer.max_defence, all.iter().map(|valid| valid.defence).max(), "{case}");
        }

        let extras = game.extra(&query, &Options::default(), unwatched).unwrap().extra;
        let further = |(id, skill): (usize, &crate::levels::tables::Skill)| {
            let most = all.iter().map(|valid| valid.levels[id]).max()?;
            let is_asked = |level: u8| {
                (level..=skill.last).any(|level| query.skills.contains(&skill.labels[usize::from(level) - 1].english))
            };
            let level = skill.steps().into_iter().rfind(|&level| i32::from(level) <= most && !is_asked(level))?;
            Some((id, i32::from(level)))
        };
        let expected: Vec<(usize, i32)> = game.0.skills.iter().enumerate().filter_map(further).collect();
        let found = extras.iter().map(|extra| (usize::from(game.0.skill_index.exactly(extra.tree)[0]), extra.points));
        assert_eq!(found.collect::<Vec<_>>(), expected, "seed {seed}");
        for (extra, (id, level)) in extras.iter().zip(expected) {
            assert!(twin.check(&extra.set).0.levels[id] >= level, "seed {seed}");
        }
    }
    assert!(2 * feasible > seeds(300).end, "only {feasible} queries had a set");
}

/// Every change that might be offered. Of each inner list, only the first that works may be.
fn all_changes(game: &LevelGame, query: &LevelQuery) -> Vec<Vec<LevelChange>> {
    let mut single =
        vec![LevelChange::LiftDefence, LevelChange::AllowForged, LevelChange::AllowTranscend, LevelChange::PreferOwned];
    single.extend(query.pin.keys().map(|&part| LevelChange::LiftPin { part }));
    single.extend(query.exclude.iter().map(|name| LevelChange::LiftExclusion { name: name.clone() }));
    single.extend(query.min_resist.keys().map(|&element| LevelChange::LiftResistance { element }));
    single.extend(query.keep_slots.iter().map(|&size| LevelChange::DropKeptSlot { size }));
    single.extend(
        game.decorations("", Language::English).iter().map(|row| LevelChange::AddDecoration { name: row.name.into() }),
    );
    let slots = query.weapon_slots.clone().unwrap();
    for index in 0..=slots.len() {
        let mut weapon_slots = [slots.as_slice(), &[0]].concat();
        weapon_slots[index] += 1;
        weapon_slots.retain(|&size| size > 0);
        weapon_slots.sort_by(|one, other| other.cmp(one));
        single.extend(
            (weapon_slots[0] <= game.summary().largest_slot).then_some(LevelChange::WeaponSlots { weapon_slots }),
        );
    }
    let mut changes =
        vec![(query.max_rarity.unwrap_or(5) + 1..=5).map(|max_rarity| LevelChange::Rarity { max_rarity }).collect()];
    for skill in &game.0.skills {
        let label = |level: u8| skill.label(level, Language::English).to_owned();
        let Some(asked) = (1..=skill.last).rfind(|&level| query.skills.contains(&label(level))) else { continue };
        single.push(LevelChange::DropSkill { skill: label(asked) });
        let lower = skill.steps().into_iter().rev().filter(|&level| level < asked);
        changes.push(lower.map(|level| LevelChange::LowerSkill { skill: label(asked), to: label(level) }).collect());
    }
    changes.extend(single.into_iter().map(|change| vec![change]));
    changes
}

#[test]
fn the_explanation_lists_exactly_the_single_changes_that_work() {
    let mut kinds = BTreeSet::new();
    for seed in seeds(1200) {
        let (game, query) = invented(seed, 4);
        let sort = Sort::ALL[seed as usize / 3 % Sort::ALL.len()];
        let answer = game.search(&query, &Options { explain: true, sort, ..Options::default() }, unwatched).unwrap();
        if answer.verdict.feasible == Some(true) {
            continue;
        }
        let works = |change: &LevelChange| Twin::new(&game, &game.apply(&query, change)).is_feasible();
        let expected = all_changes(&game, &query).into_iter().filter_map(|changes| changes.into_iter().find(works));
        let fixes = answer.explanation.unwrap();
        let found: BTreeSet<String> = fixes.iter().map(|fix| fix.change.to_string()).collect();
        assert_eq!(found.len(), fixes.len(), "seed {seed}");
        assert_eq!(found, expected.map(|change| change.to_string()).collect(), "seed {seed}");
        for fix in &fixes {
            let changed = game.apply(&query, &fix.change);
            let twin = Twin::new(&game, &changed);
            assert_eq!(twin.check(&fix.set).0.rank(&changed, sort), twin.ranks(&twin.all(), sort)[0], "seed {seed}");
            kinds.insert(serde_json::to_value(&fix.change).unwrap()["change"].to_string());
        }
    }
    assert_eq!(kinds.len(), 13, "{kinds:?}");
}

/// Whether some charm that can exist has at least as much, with the rarities of those.
fn legal_rarities(game: &LevelGame, charm: &LevelCharm) -> Option<Vec<u8>> {
    if game.0.edition == Edition::Rise {
        let is_storm = |name: &str| name == "Storm" && game.0.stormsoul.is_some();
        let is_legal = charm.skills.len() <= 2 && charm.slots.iter().sum::<u8>() <= 6;
        return (is_legal && charm.skills.iter().all(|(name, _)| !is_storm(name))).then(Vec::new);
    }
    let gives = |roll: &&crate::levels::tables::Roll| {
        let mut picks: Vec<Vec<(u16, u8)>> = vec![Vec::new()];
        for group in &roll.groups {
            let longer = |pick: &Vec<(u16, u8)>| {
                let new = group.iter().filter(|entry| pick.iter().all(|other| other.0 != entry.0));
                new.map(|&entry| [pick.as_slice(), &[entry]].concat()).collect::<Vec<_>>()
            };
            picks = picks.iter().flat_map(longer).collect();
        }
        let has = |pick: &[(u16, u8)], (name, level): &(String, i32)| {
            pick.iter().any(|entry| game.0.skill(entry.0).name.english == *name && i32::from(entry.1) >= *level)
        };
        let as_large = |kind: SlotKind, sizes: &[u8]| {
            let own = roll.slots.sizes(kind);
            own.len() >= sizes.len() && own.iter().zip(sizes).all(|(own, size)| own >= size)
        };
        as_large(SlotKind::Armor, &charm.slots)
            && as_large(SlotKind::Weapon, &charm.weapon_slots)
            && picks.iter().any(|pick| charm.skills.iter().all(|wanted| has(pick, wanted)))
    };
    Some(game.0.rolls.iter().filter(gives).map(|roll| roll.rarity).collect::<Vec<u8>>())
        .filter(|rarities| !rarities.is_empty())
}

/// The charms that have one level more, or one slot a size larger.
fn stronger(game: &LevelGame, query: &LevelQuery, charm: &LevelCharm) -> Vec<LevelCharm> {
    let mut all = Vec::new();
    for Slot { kind, size } in
        Slot::all().filter(|slot| slot.kind == SlotKind::Armor || game.0.edition == Edition::Wilds)
    {
        let mut more = charm.clone();
        let sizes = if kind == SlotKind::Armor { &mut more.slots } else { &mut more.weapon_slots };
        sizes.push(0);
        let Some(grown) = sizes.iter_mut().find(|known| **known + 1 == size) else { continue };
        *grown += 1;
        sizes.retain(|&size| size > 0);
        all.extend((more.slots.len() + more.weapon_slots.len() <= 3).then_some(more));
    }
    for (name, asked) in query.skills.iter().map(|text| LevelGame::split_level(text)) {
        let mut more = charm.clone();
        let level = more.skills.iter().find(|entry| entry.0 == name).map_or(0, |entry| entry.1) + 1;
        more.skills.retain(|entry| entry.0 != name);
        more.skills.push((name, level));
        more.skills.sort_by_key(|entry| game.0.skill_index.exactly(&entry.0)[0]);
        all.extend((level <= asked).then_some(more));
    }
    all
}

#[test]
fn the_charms_to_hunt_are_exactly_the_weakest_legal_ones_that_work() {
    let mut with_needs = 0;
    for seed in seeds(270).filter(|seed| seed % 3 != 0) {
        let (game, query) = invented(seed, 4);
        let mut bare = query.clone();
        bare.allow_forged = false;
        bare.pin.remove(&Holder::Charm);
        let with = |charm: &LevelCharm| LevelQuery { charms: vec![charm.clone()], ..bare.clone() };

        // Layer by layer, a charm is tried unless one that is a step weaker works.
        let mut expected: Vec<(String, Vec<u8>)> = Vec::new();
        let mut layer = vec![LevelCharm::default()];
        let mut covered: Vec<LevelCharm> = Vec::new();
        while !layer.is_empty() {
            let (working, failing): (Vec<_>, Vec<_>) =
                layer.into_iter().partition(|charm| Twin::new(&game, &with(charm)).is_feasible());
            expected.extend(
                working.iter().map(|charm| (format!("{charm:?}"), legal_rarities(&game, charm).unwrap_or_default())),
            );
            let next = |charms: &[LevelCharm]| {
                let mut next: Vec<LevelCharm> =
                    charms.iter().flat_map(|charm| stronger(&game, &query, charm)).collect();
                next.sort_by_cached_key(|charm| format!("{charm:?}"));
                next.dedup();
                next.retain(|charm| legal_rarities(&game, charm).is_some());
                next
            };
            covered = next(&[covered, working].concat());
            layer = next(&failing).into_iter().filter(|charm| !covered.contains(charm)).collect();
        }

        let needs = game.charm_needs(&query, &Options::default(), unwatched).unwrap().charms;
        let mut found: Vec<(String, Vec<u8>)> =
            needs.iter().map(|need| (format!("{:?}", need.charm), need.kinds.clone())).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "seed {seed}");
        for need in &needs {
            Twin::new(&game, &with(&need.charm)).check(&need.set);
            assert!(need.legal.iter().all(|legal| game.is_legal(legal).unwrap()), "seed {seed}");
        }
        with_needs += u32::from(needs.len() > 1);
    }
    assert!(with_needs >= 5, "only {with_needs} queries had a choice of charms");
}
