//! Totalling a named set, and filling its free slots.

use minmaxer_armor::{Game, Holder, Options, Part, Query, Set, Sort, Worn, unwatched};

use crate::against_twin::{changed, seeds};
use crate::invented::Invented;
use crate::top;
use crate::twin::{Twin, class_number, damage};

fn worn(set: &Set<'_>, fill: bool) -> Worn {
    let mut worn = Worn::default();
    worn.pieces = set.pieces.iter().filter_map(|(_, name)| Some(name.as_ref()?.to_string())).collect();
    for (&holder, names) in &set.decorations {
        worn.decorations.extend(names.iter().map(|&name| (Some(holder), name.to_owned())));
    }
    worn.fill = fill;
    worn
}

/// Every way to put more decorations into the free slots.
fn fillings(twin: &Twin, gems: &[usize], free: &[(Holder, i32)]) -> Vec<Vec<(Option<Holder>, String)>> {
    let Some((&(holder, slots), rest)) = free.split_first() else { return vec![Vec::new()] };
    let mut all = fillings(twin, gems, rest);
    for gem in gems.iter().map(|&gem| &twin.decorations[gem]).filter(|gem| gem.slots <= slots) {
        for mut filling in fillings(twin, gems, &[&[(holder, slots - gem.slots)], rest].concat()) {
            filling.push((Some(holder), gem.name.clone()));
            all.push(filling);
        }
    }
    all
}

#[test]
fn a_found_set_checks_as_itself_and_is_filled_as_well_as_can_be() {
    let mut filled = 0;
    for seed in seeds(600) {
        let mut world = Invented::new(seed, 100);
        let mut query = if seed % 2 == 0 { world.armed_query() } else { world.query() };
        query.allow_bad = false;
        query.allow_compound = false;
        query.skills.retain(|name| !name.contains('-'));
        query.hub = None;
        query.village = None;
        let Invented { game, twin, .. } = &world;
        let Some(mut found) = game.search(&query, &top(1, Sort::Defence), unwatched).unwrap().set else { continue };
        query.charms = found.charm.map(|index| query.charms[index].clone()).into_iter().collect();
        query.pin.clear();
        found.charm = found.charm.map(|_| 0);
        let check = |worn: &Worn| game.check(&query, worn, &Options::default(), unwatched).unwrap();
        let checked = check(&worn(&found, true));
        assert_eq!((&checked.set, checked.verdict.feasible), (&found, Some(true)), "seed {seed}");
        if found.free_slots > 5 {
            continue;
        }

        let total = |set: &Set<'_>, tree: usize| {
            set.points.iter().find(|entry| entry.0 == twin.trees[tree]).map_or(0, |entry| entry.1)
        };
        let levels = |set: &Set<'_>| {
            let useful = twin
                .skills
                .iter()
                .filter(|skill| skill.threshold > 0 && [0, class_number(&query)].contains(&skill.class));
            useful.filter(|skill| total(set, skill.tree) >= skill.threshold).count()
        };
        let keeps = |set: &Set<'_>| {
            set.skills.iter().all(|skill| skill.points > 0)
                && found
                    .skills
                    .iter()
                    .all(|had| set.skills.iter().any(|skill| skill.tree == had.tree && skill.points >= had.points))
        };
        let gems: Vec<usize> =
            (0..twin.decorations.len()).filter(|&gem| twin.decorations[gem].is_usable(&query)).collect();
        let free: Vec<(Holder, i32)> = found.free.iter().map(|(&holder, &slots)| (holder, slots.into())).collect();
        let with = |filling: Vec<_>| {
            let mut worn = worn(&found, false);
            worn.decorations.extend(filling);
            check(&worn).set
        };
        let all: Vec<Set<'_>> = fillings(twin, &gems, &free).into_iter().map(with).filter(keeps).collect();
        let best = checked.filled.unwrap_or(found.clone());
        twin.has_spare(&changed(&query, |query| query.owned = None), &best);
        assert!(keeps(&best));
        if query.attack.is_some() {
            let score = |set: &Set<'_>| twin.score(&query, &|tree| total(set, tree));
            assert_eq!(best.damage, all.iter().map(score).max().map(damage), "seed {seed}");
        } else {
            assert_eq!(Some(levels(&best)), all.iter().map(levels).max(), "seed {seed}");
        }
        filled += usize::from(best != found);
    }
    assert!(filled > 30, "{filled}");
}

#[test]
fn a_set_that_cannot_be_put_together_says_why() {
    let game = Game::sample();
    let check = |pieces: &[&str], decorations: &[&str]| {
        let mut worn = Worn::default();
        worn.pieces = pieces.iter().map(|&name| name.to_owned()).collect();
        worn.decorations = decorations.iter().map(|&name| (None, name.to_owned())).collect();
        let mut query = Query::new(["Keen Edge"]);
        query.weapon_slots = 1;
        game.check(&query, &worn, &Options::default(), unwatched)
    };
    let gunner = check(&["Mosshorn Vest"], &["might gem 1"]).unwrap();
    assert_eq!((gunner.missing, gunner.verdict.notes), (vec!["Keen Edge"], vec![]));
    assert_eq!(gunner.set.pieces[Part::Body as usize].1.as_deref(), Some("Mosshorn Vest"));
    assert!(check(&["Mosshorn Vest", "Mosshorn Mail"], &[]).unwrap_err().cause.ends_with("are both worn on the body"));
    assert_eq!(check(&[], &["Might Gem 3"]).unwrap_err().cause, "there are no free slots for \"Might Gem 3\"");
}
