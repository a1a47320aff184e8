//! Times the engine on the reference queries, in CPU time on one core, beside an integer program.
//!
//! `cargo bench -p minmaxer-armor --bench reference [-- FILTER]`, where a filter may be `mhgu best|top 10;`. It needs
//! `../shared`. For the baseline, set `ARMOR_ORACLE_PYTHON` to a Python that has OR-Tools.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use minmaxer_armor::{Charm, Game, Language, Options, Query, Sort, unwatched};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[path = "../tests/engine/real_files.rs"]
mod real_files;
#[path = "support/timing.rs"]
mod timing;

use timing::{Times, baseline, peak_memory, time};

/// That of a weapon from the end of either game.
const ATTACK: i32 = 320;

fn options(limit: usize, sort: Sort, explain: bool) -> Options {
    let mut options = Options::default();
    options.limit = limit;
    options.sort = sort;
    options.explain = explain;
    options
}

/// Random charms that the game's tables allow.
fn charms(game: &Game, count: usize) -> Vec<Charm> {
    let trees = game.charm_trees(Language::English);
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let charm = || {
        let points = [random.random_range(1..=10), random.random_range(-10..=13)];
        let skills: Vec<(&str, i32)> = trees.choose_multiple(&mut random, 2).copied().zip(points).collect();
        Charm::new(random.random_range(0..=3), skills)
    };
    std::iter::repeat_with(charm).filter(|charm| game.is_legal(charm).unwrap()).take(count).collect()
}

fn measure(name: &str, folder: &Path, filter: &str) {
    let report = |case: &str, run: &dyn Fn() -> (Times, u64)| {
        filter.split('|').any(|part| format!("{name} {case};").contains(part)).then(run).map(|(times, steps)| {
            let median = times.median();
            let slowest = times.slowest();
            println!("{name}  {case:<22} {median:>9.3} {slowest:>10.3} {steps:>11} {:>9}", peak_memory());
            times
        })
    };
    report("loading", &|| time(&[()], |()| black_box(Game::load(&real_files::read(folder))).map_or(1, |_| 0)));

    let game = Game::load(&real_files::read(folder)).unwrap();
    let path: PathBuf = folder.with_file_name(format!("{name}-queries.jsonl"));
    let queries: Vec<Query> =
        std::fs::read_to_string(&path).unwrap().lines().map(|line| Query::from_json(line, 1).unwrap()).collect();
    let search = |queries: &[Query], options: Options| {
        time(queries, |query| game.search(query, &options, unwatched).unwrap().verdict.steps)
    };
    let top = |limit| options(limit, Sort::Defence, false);

    if let Some(ours) = report("best set", &|| search(&queries, top(1)))
        && let Some(theirs) = baseline("armor_oracle.py", folder, &path)
    {
        println!("{name}  {:<22} {}", "best set, CP-SAT", Times::new(theirs).beside(&ours));
    }
    let mut folded = top(10);
    folded.fold = true;
    report("top 10", &|| search(&queries, top(10)));
    if report("top 10 folded", &|| search(&queries, folded.clone())).is_some() {
        // The two take turns on each query, since a machine's speed drifts by more than they differ.
        let both =
            |query| [top(10), folded.clone()].map(|options| search(std::slice::from_ref(query), options).0.median());
        let (plain, folded): (Vec<f64>, Vec<f64>) = queries.iter().map(both).map(<(f64, f64)>::from).unzip();
        println!("{name}  folded against plain: {:.2} times", Times::new(folded).median() / Times::new(plain).median());
    }
    report("top 10 by damage", &|| {
        let mut armed = queries.clone();
        for query in &mut armed {
            query.attack = Some(ATTACK);
        }
        search(&armed, options(10, Sort::Damage, false))
    });
    report("top 100", &|| search(&queries, top(100)));
    report("top 10 by free slots", &|| search(&queries, options(10, Sort::Slots, false)));
    report("extra", &|| time(&queries, |query| game.extra(query, &top(1), unwatched).unwrap().verdict.steps));
    report("charms", &|| time(&queries, |query| game.charm_needs(query, &top(1), unwatched).unwrap().verdict.steps));
    report("explanation", &|| {
        let fails = |query: &&Query| game.search(query, &top(1), unwatched).unwrap().sets.is_empty();
        search(&queries.iter().filter(fails).cloned().collect::<Vec<_>>(), options(1, Sort::Defence, true))
    });
    report("top 10, 3,000 charms", &|| {
        let mut query = Query::default();
        query.charms = charms(&game, 3_000);
        time(&queries, |plain| {
            let charms = std::mem::take(&mut query.charms);
            query.clone_from(plain);
            query.charms = charms;
            game.search(&query, &top(10), unwatched).unwrap().verdict.steps
        })
    });
    report("top 10,000", &|| search(&queries, top(10_000)));
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("game  {:<22} {:>9} {:>10} {:>11} {:>9}", "case", "median ms", "slowest ms", "steps", "peak");
    for name in ["mh4u", "mhgu"] {
        if let Some(folder) = real_files::find(name) {
            measure(name, &folder, &filter);
        }
    }
}
