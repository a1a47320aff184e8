//! Every kind of answer, compared with brute force on seeded small games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use minmaxer_armor::{Change, Charm, Class, Game, Gender, Options, Query, Set, Sort, unwatched};
use rand::seq::IndexedRandom;

use crate::invented::{Invented, Kind, LAST_RANK, MOST_ROLLED};
use crate::top;
use crate::twin::{Skill, Twin, class_number, damage, reaches};

/// The seeds of a test. `MINMAXER_SOAK=N` makes them N times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("MINMAXER_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// Compares every order, and returns whether the query is feasible.
pub fn compare_search(game: &Game, twin: &Twin, query: &Query, limit: usize) -> bool {
    let all = twin.all(query);
    for &sort in Sort::ALL.iter().filter(|&&sort| sort != Sort::Damage || query.attack.is_some()) {
        let query = &changed(query, |query| query.sort = Some(sort));
        let key = |to_forge: usize, free: i32, damage: f64, first_defence: i32, defence: i32| {
            let merit = match sort {
                Sort::Slots => (free.into(), defence),
                Sort::Damage => ((damage * 1e4).round() as i64, defence),
                Sort::Forged => (0, first_defence),
                _ => (0, defence),
            };
            (to_forge, Reverse(merit))
        };
        let mut best: Vec<_> = all
            .iter()
            .map(|set| key(set.to_forge, set.free, damage(set.score), set.first_defence, set.defence))
            .collect();
        best.sort();
        best.truncate(limit);

        let answer = game.search(query, &top(limit, Sort::Defence), unwatched).unwrap();
        let of_set = |set: &Set<'_>| {
            let to_forge = set.to_forge.as_ref().map_or(0, Vec::len);
            key(to_forge, set.free_slots.into(), set.damage.unwrap_or(0.0), set.first_defence, set.defence)
        };
        assert_eq!(answer.sets.iter().map(of_set).collect::<Vec<_>>(), best, "{query:?}");
        assert_eq!(answer.max_defence, all.iter().map(|set| set.defence).max());
        assert_eq!((answer.verdict.feasible, answer.verdict.proved), (Some(!all.is_empty()), true));
        assert_eq!(answer.set.as_ref(), answer.sets.first());
        assert_eq!(answer.sets.iter().map(|set| &set.pieces).collect::<BTreeSet<_>>().len(), best.len());
        for set in &answer.sets {
            twin.check(query, set);
        }
    }
    !all.is_empty()
}

#[test]
fn every_order_lists_the_true_top() {
    let mut cases = 0;
    let mut feasible = 0;
    let mut through_compounds = 0;
    for seed in seeds(500) {
        let mut world = Invented::new(seed, if seed % 10 == 0 { 2_000 } else { 400 });
        for round in 0..8 {
            let query = if round % 3 == 0 { world.armed_query() } else { world.query() };
            let limit = *[1, 1, 2, 3, 10, 60].choose(&mut world.random).unwrap();
            let has_sets = compare_search(&world.game, &world.twin, &query, limit);
            let literal = changed(&query, |query| query.allow_compound = false);
            through_compounds += usize::from(has_sets && !world.twin.is_feasible(&literal));
            feasible += usize::from(has_sets);
            cases += 1;
        }
    }
    assert!((cases / 3..cases * 9 / 10).contains(&feasible), "{feasible} of {cases} is too one-sided to test much");
    assert!(through_compounds > cases / 50, "only {through_compounds} queries needed a compound skill");
}

#[test]
fn folded_entries_and_their_swaps_are_the_best_sets() {
    let mut swaps = 0;
    for seed in seeds(150) {
        let mut world = Invented::new(seed, 300);
        let query = world.query();
        let mut options = top(300, Sort::Defence);
        options.fold = true;
        let entries = world.game.search(&query, &options, unwatched).unwrap().sets;
        for set in &entries {
            world.twin.check(&query, set);
        }
        let defences = entries.iter().flat_map(|set| set.swaps.iter().map(|swap| swap.defence).chain([set.defence]));
        let mut shown: Vec<i32> = defences.collect();
        let mut all: Vec<i32> = world.twin.all(&query).iter().map(|set| set.defence).collect();
        shown.sort_unstable();
        all.sort_unstable();
        assert_eq!(shown, all, "seed {seed}");
        swaps += all.len() - entries.len();
    }
    assert!(swaps > 1_000);
}

#[test]
fn a_short_folded_list_leaves_out_no_set_above_its_last_entry() {
    let mut full_lists = 0;
    for seed in seeds(300) {
        let mut world = Invented::new(seed, 400);
        // Owned pieces first is another order than defence.
        let query = changed(&world.query(), |query| query.prefer_owned = false);
        let all: Vec<i32> = world.twin.all(&query).iter().map(|set| set.defence).collect();
        for limit in [1, 2, 4] {
            let mut options = top(limit, Sort::Defence);
            options.fold = true;
            let answer = world.game.search(&query, &options, unwatched).unwrap();
            if answer.verdict.notes.iter().any(|note| note.code == "armor_cut_short") {
                continue;
            }
            let last = answer.sets.get(limit - 1).map_or(-1, |set| set.defence);
            let above_last = |mut defences: Vec<i32>| {
                defences.retain(|&defence| defence > last);
                defences.sort_unstable();
                defences
            };
            let swaps = answer.sets.iter().flat_map(|set| &set.swaps).map(|swap| swap.defence);
            let shown = answer.sets.iter().map(|set| set.defence).chain(swaps).collect();
            assert_eq!(above_last(shown), above_last(all.clone()), "seed {seed}, limit {limit}");
            full_lists += usize::from(last >= 0 && all.len() > 5 * limit);
        }
    }
    assert!(full_lists > 100, "only {full_lists} lists ended early");
}

#[test]
fn extra_lists_the_strongest_skill_of_each_tree_that_fits() {
    let mut listed = 0;
    for seed in seeds(700) {
        let mut world = Invented::new(seed, 200);
        let query = world.query();
        let twin = &world.twin;
        let with = |skill: &str| changed(&query, |query| query.skills.push(skill.to_owned()));
        let strongest = |tree: usize| {
            let is_implied = |skill: &Skill| {
                let gives = |had: &Skill| {
                    twin.ways(&query, skill).iter().any(|way| way.0 == had.tree && reaches(had.threshold, way.1))
                };
                query.skills.iter().any(|name| gives(twin.skill(name)))
            };
            let open =
                twin.skills.iter().filter(|skill| skill.tree == tree && skill.threshold > 0 && !is_implied(skill));
            let fitting = open.filter(|skill| {
                [0, class_number(&query)].contains(&skill.class) && twin.is_feasible(&with(&skill.name))
            });
            fitting.max_by_key(|skill| skill.threshold).map(|skill| (skill.name.as_str(), skill.threshold))
        };
        let answer = world.game.extra(&query, &Options::default(), unwatched).unwrap();
        let found: Vec<(&str, i32)> = answer.extra.iter().map(|extra| (extra.skill, extra.points)).collect();
        assert_eq!(found, (0..twin.trees.len()).filter_map(strongest).collect::<Vec<_>>(), "seed {seed}");
        assert_eq!(answer.verdict.feasible, Some(twin.is_feasible(&query)));
        for extra in &answer.extra {
            twin.check(&with(extra.skill), &extra.set);
        }
        listed += found.len();
    }
    assert!(listed > 300);
}

pub fn changed(query: &Query, change: impl FnOnce(&mut Query)) -> Query {
    let mut query = query.clone();
    change(&mut query);
    query
}

/// Slots, and points by tree.
type Rolled = (i32, BTreeMap<usize, i32>);

/// Every charm of a kind, by trying every skill and every roll.
fn every_charm(kind: &Kind) -> BTreeSet<Rolled> {
    let each = |table: usize| {
        kind.skills[table]
            .iter()
            .flat_map(|&(tree, least, most)| (least..=most).map(move |points| (tree, points, most)))
    };
    let mut charms = BTreeSet::new();
    for (first, p1, max1) in each(0) {
        for (second, p2, max2) in each(1).filter(|second| second.0 != first).chain([(usize::MAX, 0, 1)]) {
            let fullness = (10 * p1 * max2 + 10 * p2.max(0) * max1) / (max1 * max2);
            let slots = (0..100)
                .map(|roll| kind.slot_rolls[fullness as usize - 1].iter().filter(|&&needed| roll >= needed).count());
            let points: BTreeMap<usize, i32> =
                [(first, p1), (second, p2)].into_iter().filter(|entry| entry.1 != 0).collect();
            charms.extend(slots.collect::<BTreeSet<_>>().into_iter().map(|slots| (slots as i32, points.clone())));
        }
    }
    charms
}

/// Whether a charm has at least as much as a need.
fn covers(charm: &Rolled, need: &Rolled) -> bool {
    charm.0 >= need.0
        && need.1.iter().all(|(tree, points)| charm.1.get(tree).unwrap_or(&0) * points.signum() >= points.abs())
}

/// Goes through every row, every number of points and every roll for slots, and adds up the shares that cover the need.
fn count_chance(kind: &Kind, need: &Rolled) -> f64 {
    let each = |table: usize, share: f64| {
        let rows = &kind.skills[table];
        rows.iter().flat_map(move |&(tree, least, most)| {
            let share = share / rows.len() as f64 / f64::from(most - least + 1);
            (least..=most).map(move |points| (tree, points, most, share))
        })
    };
    let has_second = if kind.skills[1].is_empty() { 0.0 } else { 0.65 };
    let mut chance = 0.0;
    for (first, p1, max1, share1) in each(0, 1.0) {
        for (second, p2, max2, share2) in each(1, has_second).chain([(first, 0, 1, 1.0 - has_second)]) {
            let p2 = if second == first { 0 } else { p2 };
            let fullness = (10 * p1 * max2 + 10 * p2.max(0) * max1) / (max1 * max2);
            for roll in 0..100 {
                let slots = kind.slot_rolls[fullness as usize - 1].iter().filter(|&&needed| roll >= needed).count();
                if covers(&(slots as i32, BTreeMap::from([(second, p2), (first, p1)])), need) {
                    chance += share1 * share2 / 100.0;
                }
            }
        }
    }
    chance
}

fn rolled(twin: &Twin, charm: &Charm) -> Rolled {
    let tree = |name: &String| twin.trees.iter().position(|tree| tree == name).unwrap();
    (charm.slots.into(), charm.skills.iter().map(|(name, points)| (tree(name), *points)).collect())
}

fn named(twin: &Twin, (slots, points): &Rolled) -> Charm {
    Charm::new(*slots as u8, points.iter().map(|(&tree, &points)| (&twin.trees[tree], points)))
}

/// Every charm with points in at most two of these trees, each in the direction of its sign.
fn every_need(trees: &BTreeSet<(usize, i32)>) -> Vec<Rolled> {
    let one: Vec<(usize, i32)> =
        trees.iter().flat_map(|&(tree, sign)| (1..=MOST_ROLLED).map(move |points| (tree, sign * points))).collect();
    let two = one.iter().flat_map(|&a| one.iter().filter(move |b| b.0 > a.0).map(move |&b| BTreeMap::from([a, b])));
    let points = [BTreeMap::new()].into_iter().chain(one.iter().map(|&a| BTreeMap::from([a]))).chain(two);
    points.flat_map(|points| (0..=3).map(move |slots| (slots, points.clone()))).collect()
}

#[test]
fn a_charm_is_legal_exactly_if_some_roll_gives_it() {
    for seed in seeds(40) {
        let world = Invented::new(seed, 40);
        let rolled: BTreeSet<Rolled> = world.kinds.iter().flat_map(every_charm).collect();
        for charm in every_need(&BTreeSet::from([(0, 1), (0, -1), (1, 1), (1, -1)])) {
            assert_eq!(
                world.game.is_legal(&named(&world.twin, &charm)),
                Ok(rolled.contains(&charm)),
                "seed {seed}: {charm:?}"
            );
        }
    }
}

#[test]
fn charms_lists_the_weakest_legal_needs() {
    let mut hunts = 0;
    for seed in seeds(700) {
        let mut world = Invented::new(seed, 72);
        let queries = [(); 12].map(|()| world.query());
        let twin = &world.twin;
        let is_near_miss = |query: &&Query| {
            let wanted =
                query.skills.iter().map(|name| twin.skill(name)).filter(|skill| skill.name.starts_with("tree"));
            let strong =
                (3, wanted.take(2).map(|skill| (skill.tree, MOST_ROLLED * skill.threshold.signum())).collect());
            let works_with = |charms| twin.is_feasible(&changed(query, |query| query.charms = charms));
            !works_with(Vec::new()) && works_with(vec![named(twin, &strong)])
        };
        let query = queries.iter().find(is_near_miss).filter(|_| seed % 4 > 0).unwrap_or(&queries[0]).clone();
        let hub = query.hub.unwrap_or(if query.village.is_some() { 0 } else { LAST_RANK });
        let kinds: Vec<_> =
            world.kinds.iter().filter(|kind| hub >= kind.hub).map(|kind| (kind.name, every_charm(kind))).collect();
        let giving = |need: &Rolled| {
            kinds
                .iter()
                .filter(|(_, charms)| charms.iter().any(|charm| covers(charm, need)))
                .map(|kind| kind.0)
                .collect::<Vec<_>>()
        };
        let with = |charm: Charm| changed(&query, |query| query.charms = vec![charm]);
        let works = |need: &Rolled| twin.is_feasible(&with(named(twin, need)));
        let is_weakest = |(slots, points): &Rolled| {
            let less = |tree: &usize| {
                (
                    *slots,
                    points
                        .iter()
                        .map(|(at, &points)| (*at, points - i32::from(at == tree) * points.signum()))
                        .collect(),
                )
            };
            !points.keys().map(less).chain((*slots > 0).then(|| (slots - 1, points.clone()))).any(|less| works(&less))
        };
        let ways = query.skills.iter().flat_map(|name| twin.ways(&query, twin.skill(name)));
        let trees = ways.map(|(tree, threshold)| (tree, threshold.signum())).collect();
        let needs =
            every_need(&trees).into_iter().filter(|need| *need == Rolled::default() || !giving(need).is_empty());
        let expected: Vec<_> = needs
            .filter(|need| works(need) && is_weakest(need))
            .map(|need| (named(twin, &need), giving(&need)))
            .collect();

        let answer = world.game.charm_needs(&query, &Options::default(), unwatched).unwrap();
        let found: Vec<_> = answer.charms.iter().map(|need| (need.charm.clone(), need.kinds.clone())).collect();
        assert!(
            found.len() == expected.len() && expected.iter().all(|need| found.contains(need)),
            "seed {seed}: {found:?}, not {expected:?}"
        );
        assert!(answer.charms.is_sorted_by(|one, other| one.chance >= other.chance));
        for need in answer.charms.iter().filter(|need| need.charm != Charm::default()) {
            let asked = rolled(twin, &need.charm);
            for &(name, chance) in &need.chances {
                let counted = count_chance(world.kinds.iter().find(|kind| kind.name == name).unwrap(), &asked);
                assert!(chance > 0.0 && (chance - counted).abs() < 1e-12, "seed {seed}: {chance}, not {counted}");
            }
            assert_eq!(need.chances.iter().map(|entry| entry.0).collect::<Vec<_>>(), need.kinds);
            assert!(world.game.is_legal(&need.legal).unwrap() && covers(&rolled(twin, &need.legal), &asked));
        }
        assert_eq!(answer.verdict.feasible, Some(twin.is_feasible(&query)));
        for need in &answer.charms {
            twin.check(&with(need.charm.clone()), &need.set);
        }
        hunts += usize::from(found.len() > 1);
    }
    assert!(hunts > 60, "{hunts}");
}

/// Every single change, with the query after it.
fn every_change(twin: &Twin, query: &Query) -> Vec<(Change, Query)> {
    let mut changes = Vec::new();
    let mut add = |change: Change, apply: &dyn Fn(&mut Query)| changes.push((change, changed(query, apply)));
    if query.weapon_slots < 3 {
        add(Change::WeaponSlots { weapon_slots: query.weapon_slots + 1 }, &|query| query.weapon_slots += 1);
    }
    for (at, skill) in query.skills.iter().map(|name| twin.skill(name)).enumerate() {
        let weaker =
            twin.skills.iter().filter(|other| other.tree == skill.tree && other.threshold * skill.threshold > 0);
        if let Some(to) = weaker
            .filter(|other| other.threshold.abs() < skill.threshold.abs())
            .max_by_key(|other| other.threshold.abs())
        {
            add(Change::LowerSkill { skill: skill.name.clone(), to: to.name.clone() }, &|query| {
                query.skills[at].clone_from(&to.name)
            });
        }
        add(Change::DropSkill { skill: skill.name.clone() }, &|query| drop(query.skills.remove(at)));
    }
    for &part in query.pin.keys() {
        add(Change::LiftPin { part }, &|query| drop(query.pin.remove(&part)));
    }
    for &element in query.min_resist.keys() {
        add(Change::LiftResistance { element }, &|query| _ = query.min_resist.remove(&element));
    }
    add(Change::AllowBad, &|query| query.allow_bad = true);
    add(Change::AllowEvent, &|query| query.allow_event = true);
    add(Change::AllowArena, &|query| query.allow_arena = true);
    add(Change::AllowCompound, &|query| query.allow_compound = true);
    add(Change::PreferOwned, &|query| query.prefer_owned = true);
    for (at, name) in query.exclude.iter().enumerate() {
        add(Change::LiftExclusion { name: name.clone() }, &|query| drop(query.exclude.remove(at)));
    }
    if query.hub.or(query.village).is_some() {
        let at = |(hub, village): (u32, u32)| {
            changed(query, |query| (query.hub, query.village) = (Some(hub), Some(village)))
        };
        let works = |&rank: &(u32, u32)| twin.is_feasible(&at(rank));
        let hub = query.hub.unwrap_or(0).min(LAST_RANK);
        let village = query.village.unwrap_or(0);
        let hubs = hub..=LAST_RANK;
        let villages = village..=LAST_RANK;
        let by_hub = hubs.clone().map(|hub| (hub, village)).find(works);
        let by_village = villages.clone().map(|village| (hub, village)).find(works);
        let by_both = hubs.flat_map(|hub| villages.clone().map(move |village| (hub, village))).find(works);
        for rank in [by_hub, by_village, by_both.filter(|_| by_hub.or(by_village).is_none())].into_iter().flatten() {
            changes.push((Change::Progress { hub: rank.0 as u8, village: rank.1 as u8 }, at(rank)));
        }
    }
    for &class in Class::ALL {
        changes.push((Change::Class { class }, changed(query, |query| query.class = Some(class))));
    }
    for &gender in Gender::ALL {
        changes.push((Change::Gender { gender }, changed(query, |query| query.gender = gender)));
    }
    changes
}

#[test]
fn the_explanation_lists_every_single_change_that_works() {
    let mut seen = BTreeSet::new();
    let mut options = top(1, Sort::Defence);
    options.explain = true;
    for seed in seeds(300) {
        let mut world = Invented::new(seed, 120);
        for query in [(); 5].map(|()| world.query()) {
            let twin = &world.twin;
            let fixes = world.game.search(&query, &options, unwatched).unwrap().explanation.unwrap();
            let mut expected = if twin.is_feasible(&query) { Vec::new() } else { every_change(twin, &query) };
            expected.retain(|(_, query)| twin.is_feasible(query));
            let changes: Vec<&Change> = fixes.iter().map(|fix| &fix.change).collect();
            assert_eq!(
                changes,
                expected.iter().map(|(change, _)| change).collect::<Vec<_>>(),
                "seed {seed}: {query:?}"
            );
            for (fix, (change, after)) in fixes.iter().zip(&expected) {
                assert_eq!(&world.game.apply(&query, change), after);
                assert_eq!(
                    Some(fix.set.defence),
                    twin.all(after)
                        .iter()
                        .max_by_key(|set| (Reverse(set.to_forge), set.defence))
                        .map(|set| set.defence)
                );
                twin.check(after, &fix.set);
                seen.insert(serde_json::to_value(change).unwrap()["change"].to_string());
            }
        }
    }
    assert_eq!(seen.len(), 14, "only {seen:?} came up");
}
