//! The six real games.

use std::collections::BTreeSet;

use minmaxer_armor::{Charm, Class, Element, Game, Gender, Language, Part, Query, Region, Sort, unwatched};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::against_twin::compare_search;
use crate::twin::{Item, Twin};
use crate::{real_files, real_tables, top};

/// Pieces, decorations, trees, and the last hub and village ranks.
const GAMES: [(&str, [usize; 5]); 6] = [
    ("mhfu", [2_080, 168, 99, 9, 9]),
    ("mhp3", [1_080, 164, 100, 6, 6]),
    ("mh3u", [1_651, 196, 123, 8, 10]),
    ("mh4-ganshimu", [1_799, 183, 130, 8, 6]),
    ("mh4u", [3_103, 202, 144, 12, 10]),
    ("mhgu", [6_025, 242, 205, 13, 10]),
];

fn load(name: &str) -> Option<(Game, Twin)> {
    let folder = real_files::find(name)?;
    let game = Game::load(&real_files::read(&folder)).unwrap();
    let twin = real_tables::read(name, &folder, &game);
    Some((game, twin))
}

/// A query that excludes all but a few pieces and decorations, most of them with points in the wanted trees.
fn slice(twin: &Twin, charms: usize, random: &mut Pcg64Mcg) -> Query {
    let model = twin.pieces[1].choose(random).unwrap();
    let trees: Vec<usize> = model.points.iter().map(|entry| entry.0).collect();
    let mildest = |&(tree, points): &(usize, i32)| {
        twin.skills.iter().find(|skill| skill.tree == tree && skill.threshold == 10 * points.signum())
    };
    let skills: Vec<&String> = model.points.iter().filter_map(mildest).map(|skill| &skill.name).collect();
    let count = random.random_range(1..=2);
    let mut query = Query::new(skills.choose_multiple(random, count).copied());
    query.class = Some(if model.class == 2 { Class::Gunner } else { Class::Blademaster });
    query.gender = *Gender::ALL.choose(random).unwrap();
    query.region = Region::ALL.choose(random).copied();
    query.allow_event = random.random();
    query.allow_arena = random.random();
    query.allow_bad = random.random_bool(0.2);
    if random.random_bool(0.4) {
        query.hub = Some(random.random_range(4..=10));
        query.village = Some(random.random_range(4..=10));
    }
    query.weapon_slots = random.random_range(0..=3);
    query
        .min_resist
        .extend(random.random_bool(0.3).then(|| (*Element::ALL.choose(random).unwrap(), random.random_range(-3..6))));
    let on_charms = trees.iter().filter(|&&tree| ![twin.secret_arts, twin.talisman_boost].contains(&Some(tree)));
    query.charms = on_charms.take(charms).map(|&tree| Charm::new(1, [(&twin.trees[tree], 4)])).collect();

    let shared = |item: &Item| item.points.iter().filter(|entry| trees.contains(&entry.0)).count();
    let odd = |item: &Item| item.torso_up || item.event || item.arena || item.japan_only || item.required != [0; 2];
    let mut kept = BTreeSet::new();
    let mut keep = |items: &'_ [Item], count: usize, fits: &dyn Fn(&Item) -> bool| {
        let fitting: Vec<&Item> = items.iter().filter(|item| fits(item)).collect();
        kept.extend(fitting.choose_multiple(random, count).map(|item| item.name.clone()));
    };
    for pieces in &twin.pieces {
        keep(pieces, 2, &|piece| shared(piece) >= trees.len().min(2) && [0, model.class].contains(&piece.class));
        keep(pieces, 1, &odd);
    }
    keep(&twin.decorations, 3, &|gem| trees.contains(&gem.points[0].0));
    let names = twin.pieces.iter().flatten().chain(&twin.decorations).map(|item| &item.name);
    query.exclude = names.filter(|name| !kept.contains(*name)).cloned().collect();
    query
}

#[test]
fn each_game_loads_whole_and_slices_of_it_equal_brute_force() {
    for (name, counts) in GAMES {
        let Some((game, twin)) = load(name) else { return };
        let summary = game.summary();
        assert_eq!(
            [summary.pieces, summary.decorations, summary.trees, summary.last_hub.into(), summary.last_village.into()],
            counts,
            "{name}"
        );
        let mut random = Pcg64Mcg::seed_from_u64(4);
        let feasible = (0..25)
            .filter(|_| compare_search(&game, &twin, &slice(&twin, summary.has_charms.into(), &mut random), 10))
            .count();
        assert!(feasible >= 8, "{name}: only {feasible} slices have a set");
    }
}

#[test]
fn the_reference_queries_get_their_known_top_ten() {
    for (name, count) in [("mh4u", 100), ("mhgu", 30)] {
        let (Some((game, twin)), Some(path)) = (load(name), real_files::find(&format!("{name}-queries.jsonl"))) else {
            return;
        };
        let lines = std::fs::read_to_string(path).unwrap();
        assert_eq!(lines.lines().count(), count);
        for line in lines.lines() {
            let mut query = Query::from_json(line, 1).unwrap();
            let with_compounds = game.search(&query, &top(10, Sort::Defence), unwatched).unwrap().sets;
            for set in &with_compounds {
                twin.check(&query, set);
            }
            // The stored answers take each skill from its own tree.
            query.allow_compound = false;
            let sets = game.search(&query, &top(10, Sort::Defence), unwatched).unwrap().sets;
            let known = &serde_json::from_str::<serde_json::Value>(line).unwrap()["answer"]["top_defences"];
            assert_eq!(
                &serde_json::json!(sets.iter().map(|set| set.defence).collect::<Vec<_>>()),
                known,
                "{:?}",
                query.id
            );
            assert!(query.charms.iter().all(|charm| game.is_legal(charm).unwrap()), "{:?}", query.id);
            for set in &sets {
                twin.check(&query, set);
            }
            assert!((0..sets.len()).all(|rank| with_compounds[rank].defence >= sets[rank].defence));
        }
    }
}

#[test]
fn real_charm_files_are_read_whole() {
    for (name, file, count, first) in
        [("mhp3", "mycharms.txt", 259, ("Cold Res", 10)), ("mh4-ganshimu", "save/CHARM.csv", 6, ("回避性能", 6))]
    {
        let Some(folder) = real_files::find(name) else { return };
        let game = Game::load(&real_files::read(&folder)).unwrap();
        let list = game.read_charms(file, &std::fs::read(folder.join(file)).unwrap()).unwrap();
        assert_eq!(
            (list.charms.len(), &list.charms[0].skills[..], list.warnings.len()),
            (count, &[(first.0.to_owned(), first.1)][..], 0)
        );
    }
}

#[test]
fn rows_that_share_a_name_are_numbered_and_the_bare_name_means_all() {
    let Some(folder) = real_files::find("mhgu") else { return };
    let game = Game::load(&real_files::read(&folder)).unwrap();
    assert!(!game.piece_names(Part::Head, Language::English).contains(&"Sailor Hat"));
    let mut query = Query::new([""; 0]);
    query.pin.insert(Part::Head, "Sailor Hat".to_owned());
    query.gender = Gender::Female;
    let head = game.search(&query, &top(1, Sort::Defence), unwatched).unwrap().sets[0].pieces[0].1.clone().unwrap();
    assert!(head.starts_with("Sailor Hat #"), "{head}");
}
