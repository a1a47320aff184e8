//! Times the search of World, Rise and Wilds on the reference queries, in CPU time on one core, beside an integer program.
//!
//! `cargo bench -p minmaxer-armor --bench levels [-- FILTER]`. It needs `../shared`. For the baseline, set
//! `ARMOR_ORACLE_PYTHON` to a Python that has OR-Tools.

use std::hint::black_box;
use std::path::Path;

use minmaxer_armor::{
    Edition, Holder, Language, LevelCharm, LevelGame, LevelPiece, LevelQuery, Options, Sort, unwatched,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use timing::{Times, baseline, peak_memory, time};

#[path = "../tests/engine/real_files.rs"]
mod real_files;
#[path = "support/timing.rs"]
mod timing;

const CHARMS: usize = 1_000;
const PIECES: usize = 200;

fn top(limit: usize) -> Options {
    let mut options = Options::default();
    options.limit = limit;
    options
}

/// The queries with many charms and augmented pieces, whose skills are drawn from those that the queries want.
fn hoarding(game: &LevelGame, queries: &[LevelQuery]) -> Vec<LevelQuery> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let all = game.skills("", Language::English);
    let is_wanted = |name: &str| queries.iter().flat_map(|query| &query.skills).any(|wanted| wanted.starts_with(name));
    let skills = all.iter().filter(|skill| skill.tier.is_none() && skill.points == 1 && skill.tree != "Stormsoul");
    let skills: Vec<&str> = skills.map(|skill| skill.tree).filter(|name| is_wanted(name)).collect();
    let levels = |random: &mut Pcg64Mcg, count: usize, most: i32| -> Vec<(String, i32)> {
        let names: Vec<&&str> = skills.choose_multiple(random, count).collect();
        names.into_iter().map(|name| (name.to_string(), random.random_range(1..=most))).collect()
    };
    let slots = |random: &mut Pcg64Mcg| [3, 2, 1].map(|largest| random.random_range(0..=largest)).to_vec();
    let mut charms = vec![LevelCharm::default(); CHARMS];
    for charm in &mut charms {
        charm.skills = levels(&mut random, 2, 2);
        charm.slots = slots(&mut random);
    }
    let mut pieces = vec![LevelPiece::default(); if game.summary().edition == Edition::Rise { PIECES } else { 0 }];
    for (piece, &part) in pieces.iter_mut().zip(Holder::ALL[..5].iter().cycle()) {
        let names = game.piece_names(part, Language::English);
        piece.base = names[names.len() - 40..].choose(&mut random).map(|name| name.to_string());
        piece.defence = random.random_range(-12..=6);
        piece.skills = levels(&mut random, 1, 1);
    }
    let hoard = |query: &LevelQuery| {
        let mut query = query.clone();
        query.charms.clone_from(&charms);
        query.pieces.extend(pieces.iter().cloned());
        query
    };
    queries.iter().map(hoard).collect()
}

fn measure(name: &str, folder: &Path, filter: &str) {
    let report = |case: &str, run: &dyn Fn() -> (Times, u64)| {
        format!("{name} {case}").contains(filter).then(run).map(|(times, steps)| {
            println!(
                "{name:<8} {case:<28} {:>9.3} {:>10.3} {steps:>11} {:>9}",
                times.median(),
                times.slowest(),
                peak_memory()
            );
            times
        })
    };
    report("loading", &|| time(&[()], |()| black_box(LevelGame::load(&real_files::read(folder))).map_or(1, |_| 0)));

    let game = LevelGame::load(&real_files::read(folder)).unwrap();
    let path = folder.with_file_name(format!("{name}-queries.jsonl"));
    let read = |line: &str| LevelQuery::from_json(line, 1).unwrap();
    let queries: Vec<LevelQuery> = std::fs::read_to_string(&path).unwrap().lines().map(read).collect();
    let is_by_damage = |query: &LevelQuery| query.sort == Some(Sort::Damage);
    let (by_damage, by_defence): (Vec<_>, Vec<_>) = queries.iter().cloned().partition(is_by_damage);
    let search = |queries: &[LevelQuery], options: Options| {
        time(queries, |query| game.search(query, &options, unwatched).unwrap().verdict.steps)
    };

    let theirs = std::cell::LazyCell::new(|| baseline("armor_levels_oracle.py", folder, &path));
    for (order, some) in [("defence", &by_defence), ("damage", &by_damage)] {
        let ours = report(&format!("best by {order}"), &|| search(some, top(1)));
        if let Some((ours, all)) = ours.and_then(|ours| Some((ours, theirs.as_ref()?))) {
            let same_order = queries.iter().zip(all).filter(|(query, _)| is_by_damage(query) == (order == "damage"));
            let theirs = Times::new(same_order.map(|(_, &time)| time).collect());
            println!("{name:<8} {:<28} {}", "the same, CP-SAT", theirs.beside(&ours));
        }
        report(&format!("top 10 by {order}"), &|| search(some, top(10)));
        report(&format!("top 10 by {order}, hoarding"), &|| search(&hoarding(&game, some), top(10)));
    }
    report("top 10 by free slots", &|| {
        let mut options = top(10);
        options.sort = Sort::Slots;
        search(&by_defence, options)
    });
    let is_feasible = |query: &LevelQuery| !game.search(query, &top(1), unwatched).unwrap().sets.is_empty();
    let (feasible, failing): (Vec<_>, Vec<_>) = by_defence.iter().cloned().partition(is_feasible);
    report("extra", &|| time(&feasible, |query| game.extra(query, &top(1), unwatched).unwrap().verdict.steps));
    if game.summary().has_rolled_charms {
        let needs = |query: &LevelQuery| game.charm_needs(query, &top(1), unwatched).unwrap().verdict.steps;
        report("charms", &|| time(&failing, needs));
    }
    report("explanation", &|| {
        let mut options = top(1);
        options.explain = true;
        search(&failing, options)
    });
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("{:<8} {:<28} {:>9} {:>10} {:>11} {:>9}", "game", "case", "median ms", "slowest ms", "steps", "peak");
    for name in ["mhw", "mhrise", "mhwilds"] {
        if let Some(folder) = real_files::find(name) {
            measure(name, &folder, &filter);
        }
    }
}
