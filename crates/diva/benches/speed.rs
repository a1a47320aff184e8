//! The solver beside the plain sweep, in CPU time on one core; then its memory, and how both grow with the chart.
//!
//! `cargo bench -p minmaxer-diva --bench speed`, with `-- growth` for the last part alone.

#![allow(dead_code)]

#[path = "../tests/engine/data.rs"]
mod data;
#[path = "../tests/engine/model.rs"]
mod model;
#[path = "../tests/engine/plain_sweep.rs"]
mod plain_sweep;

use std::io::Write;
use std::process::{Command, Stdio};

use cpu_time::ThreadTime;
use data::Expected;
use minmaxer_diva::{Chart, Difficulty, Grade, Options, Rules, SAMPLE_CHART, Time, Timing, solve};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const TIMINGS: [Timing; 3] = [Timing::Cool, Timing::Fine, Timing::Any];
const RUNS: usize = 3;
/// Set to a timing, this makes the benchmark solve the chart on its standard input once.
const CHILD: &str = "DIVA_BENCH_CHILD";

struct Measure {
    score: i64,
    seconds: f64,
    megabytes: f64,
}

fn settings(chart: &Chart, timing: Timing) -> (Rules, Options) {
    let mut options = Options::default();
    options.timing = timing;
    (Rules::new(chart.grade.and_then(Grade::difficulty).unwrap_or(Difficulty::Extreme)), options)
}

fn measure(work: impl FnOnce() -> i64) -> Measure {
    HEAP.reset_peak_usage();
    let (start, before) = (ThreadTime::now(), HEAP.current_usage());
    let score = work();
    Measure { score, seconds: start.elapsed().as_secs_f64(), megabytes: (HEAP.peak_usage() - before) as f64 / 1e6 }
}

fn solve_once(chart: &Chart, timing: Timing) -> Measure {
    let (rules, options) = settings(chart, timing);
    measure(|| {
        let solution = solve(chart, &rules, &options).unwrap();
        assert!(solution.optimal);
        solution.replay.tally.score
    })
}

/// The median of a few runs.
fn solver(chart: &Chart, timing: Timing) -> Measure {
    let mut runs: Vec<Measure> = (0..RUNS).map(|_| solve_once(chart, timing)).collect();
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(RUNS / 2)
}

fn beside_the_plain_sweep(charts: &[Expected]) {
    println!(
        "{:<36}{:<7}{:>10}{:>8}{:>10}{:>13}{:>8}",
        "chart", "timing", "solver ms", "MB", "sweep ms", "published ms", "times"
    );
    let (mut totals, mut quicker_sweep) = ([[0.0; 3]; TIMINGS.len()], 0.0);
    for Expected { chart, cells } in charts {
        for (timing, total) in TIMINGS.into_iter().zip(&mut totals) {
            let Ok(published) = cells[&format!("sweep_seconds_{timing}")].parse::<f64>() else { continue };
            let (rules, options) = settings(chart, timing);
            let fast = solver(chart, timing);
            let slow = measure(|| plain_sweep::plain_sweep(&model::Model::new(chart, rules, options)).1);
            assert_eq!(fast.score, slow.score);
            quicker_sweep += slow.seconds.min(published);
            let times = [fast.seconds, slow.seconds, published];
            print_row(&cells["chart"], timing.name(), times, &format!("{:.1}", fast.megabytes));
            *total = std::array::from_fn(|column| total[column] + times[column]);
        }
    }
    for (timing, total) in TIMINGS.into_iter().zip(totals) {
        print_row("total", timing.name(), total, "");
    }
    let all: [f64; 3] = std::array::from_fn(|column| totals.iter().map(|total| total[column]).sum());
    print_row("total", "all", all, "");
    println!("against the quicker of the two sweeps in each row: {:.1} times", quicker_sweep / all[0]);
}

fn print_row(name: &str, timing: &str, seconds: [f64; 3], megabytes: &str) {
    let [fast, slow, published] = seconds.map(|seconds| 1000.0 * seconds);
    println!("{name:<36}{timing:<7}{fast:>10.1}{megabytes:>8}{slow:>10.0}{published:>13.0}{:>8.1}", slow / fast);
}

/// The song played several times over, with a second's rest between.
fn repeated(chart: &Chart, times: u32) -> Chart {
    let period = chart.rows()[chart.rows().len() - 1].time.0 - chart.rows()[0].time.0 + 100_000;
    let mut rows = chart.rows().repeat(times as usize);
    for (round, rows) in (0..).zip(rows.chunks_mut(chart.rows().len())) {
        rows.iter_mut().for_each(|row| row.time = Time(row.time.0 + round * period));
    }
    let mut long = Chart::new(rows, None).unwrap();
    long.grade = chart.grade;
    long
}

/// Solves in a new process. Here, a short chart would reuse memory that a long one has to get from the system.
fn in_new_process(chart: &Chart, timing: Timing) -> [f64; 2] {
    let run = |_| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command.env(CHILD, timing.name()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(chart.to_csv().as_bytes()).unwrap();
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
    };
    let mut runs: [[f64; 2]; RUNS] = std::array::from_fn(run);
    runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
    runs[RUNS / 2]
}

/// Totals over the charts.
fn growth(name: &str, charts: &[&Chart], timings: &[Timing]) {
    for &timing in timings {
        let [once, tenfold] = [1, 10].map(|times| {
            let runs = charts.iter().map(|chart| in_new_process(&repeated(chart, times), timing));
            runs.fold([0.0; 2], |sum, run| [sum[0] + run[0], sum[1] + run[1]])
        });
        let [time, memory] =
            [0, 1].map(|k| format!("{:.1} -> {:.1} (x{:.1})", once[k], tenfold[k], tenfold[k] / once[k]));
        println!("{name:<18}{timing:<7}ms {time:<30}MB {memory}");
    }
}

fn main() {
    if let Ok(timing) = std::env::var(CHILD) {
        let chart = Chart::read("chart", std::io::read_to_string(std::io::stdin()).unwrap().as_bytes()).unwrap();
        let run = solve_once(&chart, timing.parse().unwrap());
        return println!("[{}, {}]", 1000.0 * run.seconds, run.megabytes);
    }
    let charts = data::expected();
    if !charts.is_empty() && !std::env::args().any(|argument| argument == "growth") {
        beside_the_plain_sweep(&charts);
    }
    println!("\nten times the notes");
    growth("the sample", &[&Chart::read("sample", SAMPLE_CHART.as_bytes()).unwrap()], &TIMINGS);
    for (name, ending, timings) in
        [("the real scripts", ".dsc", &TIMINGS[..]), ("dense-extreme", "dense-extreme.csv", &TIMINGS[..1])]
    {
        let chosen = charts.iter().filter(|expected| expected.cells["chart"].ends_with(ending));
        let chosen: Vec<&Chart> = chosen.map(|expected| &expected.chart).collect();
        if !chosen.is_empty() {
            growth(name, &chosen, timings);
        }
    }
}
