//! Times the engine on the reference queries, in CPU time on one core, beside an integer program.
//!
//! `cargo bench -p minmaxer-armor [-- FILTER]`, where a filter may be `mhgu best|top 10;`. It needs `../shared`. For the baseline, set `ARMOR_ORACLE_PYTHON` to a
//! Python that has OR-Tools.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use cpu_time::ThreadTime;
use minmaxer_armor::{Charm, Game, Language, Options, Query, Sort, unwatched};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[path = "../tests/engine/real_files.rs"]
mod real_files;

/// Each query's time is the median of this many runs, made in separate passes over all the queries.
const PASSES: usize = 3;
/// That of a weapon from the end of either game.
const ATTACK: i32 = 320;

/// Milliseconds, sorted.
struct Times(Vec<f64>);

impl Times {
    fn new(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        Self(times)
    }

    fn median(&self) -> f64 {
        (self.0[(self.0.len() - 1) / 2] + self.0[self.0.len() / 2]) / 2.0
    }

    fn slowest(&self) -> f64 {
        self.0[self.0.len() - 1]
    }
}

fn time<T>(inputs: &[T], mut run: impl FnMut(&T) -> u64) -> (Times, u64) {
    let mut steps = 0;
    let mut once = |input: &T| {
        let start = ThreadTime::now();
        steps += run(input);
        start.elapsed().as_secs_f64() * 1e3
    };
    let passes: Vec<Vec<f64>> = (0..PASSES).map(|_| inputs.iter().map(&mut once).collect()).collect();
    let of_input = |index: usize| Times::new(passes.iter().map(|pass| pass[index]).collect()).median();
    (Times::new((0..inputs.len()).map(of_input).collect()), steps / PASSES as u64)
}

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

fn baseline(folder: &Path, queries: &Path) -> Option<Times> {
    let oracle = folder.join("../../../tools/armor_oracle.py");
    let mut command = Command::new(std::env::var_os("ARMOR_ORACLE_PYTHON")?);
    let output = command.arg("-B").arg(oracle).arg("solve").arg(queries).arg("--data").arg(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let seconds = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["answer"]["seconds"].as_f64();
    Some(Times::new(
        String::from_utf8(output.stdout).unwrap().lines().map(|line| seconds(line).unwrap() * 1e3).collect(),
    ))
}

/// The process's peak resident memory, where the system tells.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.map_or(String::new(), |kilobytes| format!("{:.0} MB", kilobytes * 1.024e-3))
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

    if let Some((ours, theirs)) =
        report("best set", &|| search(&queries, top(1))).and_then(|ours| Some((ours, baseline(folder, &path)?)))
    {
        let median = theirs.median();
        let slowest = theirs.slowest();
        let ratios = format!("{:.0} and {:.0} times ours", median / ours.median(), slowest / ours.slowest());
        println!("{name}  {:<22} {median:>9.3} {slowest:>10.3}   {ratios}", "best set, CP-SAT");
    }
    report("top 10", &|| search(&queries, top(10)));
    report("top 10 folded", &|| {
        let mut folded = top(10);
        folded.fold = true;
        search(&queries, folded)
    });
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
