//! The solver beside the plain sweep, the planner and the trade-off, in CPU time on one core; then how time and memory
//! grow with the chart.
//!
//! `cargo bench -p minmaxer-diva --bench speed`, with `-- solve`, `plan`, `tradeoff` or `growth` for one part alone.

#![allow(dead_code)]

#[path = "../tests/diva/data.rs"]
mod data;
#[path = "../tests/diva/model.rs"]
mod model;
#[path = "../tests/diva/plain_sweep.rs"]
mod plain_sweep;

use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

use cpu_time::ThreadTime;
use data::Expected;
use minmaxer_diva::{Chart, Difficulty, Options, Rules, SAMPLE_CHART, Scatter, Time, Timing, plan, solve, tradeoff};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const TIMINGS: [Timing; 3] = [Timing::Cool, Timing::Fine, Timing::Any];
const SCATTERS: [f64; 3] = [12.0, 22.0, 30.0];
const RUNS: usize = 3;
/// Set to a timing or to `plan`, this makes the benchmark do that work once, on the chart on its standard input.
const CHILD: &str = "DIVA_BENCH_CHILD";

struct Measure {
    score: i64,
    seconds: f64,
    megabytes: f64,
}

fn difficulty(chart: &Chart) -> Difficulty {
    chart.difficulty(None).unwrap()
}

fn settings(chart: &Chart, timing: Timing) -> (Rules, Options) {
    let mut options = Options::default();
    options.timing = timing;
    (Rules::new(difficulty(chart)), options)
}

fn measure(work: impl FnOnce() -> i64) -> Measure {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let start = ThreadTime::now();
    let score = work();
    Measure { score, seconds: start.elapsed().as_secs_f64(), megabytes: (HEAP.peak_usage() - before) as f64 / 1e6 }
}

fn median(run: impl Fn() -> Measure) -> Measure {
    let mut runs: Vec<Measure> = (0..RUNS).map(|_| run()).collect();
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(RUNS / 2)
}

fn solve_once(chart: &Chart, timing: Timing) -> Measure {
    let (rules, options) = settings(chart, timing);
    measure(|| {
        let solution = solve(chart, &rules, &options).unwrap();
        assert!(solution.optimal);
        solution.replay.tally.score
    })
}

fn plan_once(chart: &Chart, scatter: Scatter) -> Measure {
    let rules = Rules::for_a_human(difficulty(chart));
    measure(|| plan(chart, &rules, &Options::for_a_human(), scatter).unwrap().appraisal.forecast.mean_score as i64)
}

fn beside_the_plain_sweep(charts: &[Expected]) {
    println!(
        "{:<36}{:<7}{:>10}{:>8}{:>10}{:>13}{:>8}",
        "chart", "timing", "solver ms", "MB", "sweep ms", "published ms", "times"
    );
    let mut totals = [[0.0; 3]; TIMINGS.len()];
    let mut quicker_sweep = 0.0;
    for Expected { chart, cells } in charts {
        for (timing, total) in TIMINGS.into_iter().zip(&mut totals) {
            let Ok(published) = cells[&format!("sweep_seconds_{timing}")].parse::<f64>() else { continue };
            let (rules, options) = settings(chart, timing);
            let fast = median(|| solve_once(chart, timing));
            let slow = measure(|| plain_sweep::plain_sweep(&model::Model::new(chart, rules, options)).1);
            assert_eq!(fast.score, slow.score);
            quicker_sweep += slow.seconds.min(published);
            let times = [fast.seconds, slow.seconds, published];
            print_row(&cells["chart"], &timing.to_string(), times, &format!("{:.1}", fast.megabytes));
            *total = std::array::from_fn(|column| total[column] + times[column]);
        }
    }
    for (timing, total) in TIMINGS.into_iter().zip(totals) {
        print_row("total", &timing.to_string(), total, "");
    }
    let all: [f64; 3] = std::array::from_fn(|column| totals.iter().map(|total| total[column]).sum());
    print_row("total", "all", all, "");
    println!("against the quicker of the two sweeps in each row: {:.1} times", quicker_sweep / all[0]);
}

fn print_row(name: &str, timing: &str, seconds: [f64; 3], megabytes: &str) {
    let [fast, slow, published] = seconds.map(|seconds| 1000.0 * seconds);
    println!("{name:<36}{timing:<7}{fast:>10.1}{megabytes:>8}{slow:>10.0}{published:>13.0}{:>8.1}", slow / fast);
}

fn planning(charts: &[(String, Chart)]) {
    println!("\nplan, with its figures: ms at a scatter of {SCATTERS:?} ms, and the most MB");
    for (name, chart) in charts {
        let runs = SCATTERS.map(|scatter| median(|| plan_once(chart, Scatter::new(scatter).unwrap())));
        let times: String = runs.iter().map(|run| format!("{:>8.0}", 1000.0 * run.seconds)).collect();
        println!("{name:<52}{times}{:>8.1}", runs.iter().map(|run| run.megabytes).fold(0.0, f64::max));
    }
}

fn trading_off(charts: &[(String, Chart)]) {
    println!("\n{:<52}{:>8}{:>13}{:>10}", "tradeoff", "limits", "tradeoff ms", "solve ms");
    for (name, chart) in charts {
        let (rules, options) = settings(chart, Timing::Cool);
        let curve = measure(|| tradeoff(chart, &rules, &options, |_| ControlFlow::Continue(())).unwrap().len() as i64);
        let one = solve_once(chart, Timing::Cool);
        println!("{name:<52}{:>8}{:>13.0}{:>10.1}", curve.score, 1000.0 * curve.seconds, 1000.0 * one.seconds);
    }
}

/// The song played several times over, with a second's rest between.
fn repeated(chart: &Chart, times: u32) -> Chart {
    let period = chart.rows()[chart.rows().len() - 1].time.0 - chart.rows()[0].time.0 + 100_000;
    let mut rows = chart.rows().repeat(times as usize);
    for (index, row) in rows.iter_mut().enumerate() {
        row.time = Time(row.time.0 + (index / chart.rows().len()) as u32 * period);
    }
    let mut long = Chart::new(rows, None).unwrap();
    long.grade = chart.grade;
    long
}

/// Works in a new process. Here, a short chart would reuse memory that a long one has to get from the system.
fn in_new_process(chart: &Chart, work: &str) -> Measure {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut child = command.env(CHILD, work).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(chart.to_csv().as_bytes()).unwrap();
    let (score, seconds, megabytes) = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    Measure { score, seconds, megabytes }
}

/// Totals over the charts. The two lengths take turns and the quickest run of each counts, since a machine's speed drifts.
fn growth(name: &str, charts: &[&Chart]) {
    for work in ["cool", "fine", "any", "plan"] {
        let mut totals = [[0.0; 2]; 2];
        for chart in charts {
            let lengths = [1, 10].map(|times| repeated(chart, times));
            let runs: Vec<_> = (0..RUNS).map(|_| lengths.each_ref().map(|chart| in_new_process(chart, work))).collect();
            for (length, total) in totals.iter_mut().enumerate() {
                total[0] += runs.iter().map(|run| 1000.0 * run[length].seconds).fold(f64::INFINITY, f64::min);
                total[1] += runs[0][length].megabytes;
            }
        }
        let [once, tenfold] = totals;
        let [time, memory] =
            [0, 1].map(|k| format!("{:.1} -> {:.1} (x{:.1})", once[k], tenfold[k], tenfold[k] / once[k]));
        println!("{name:<18}{work:<7}ms {time:<30}MB {memory}");
    }
}

fn main() {
    if let Ok(work) = std::env::var(CHILD) {
        let chart = Chart::read("chart", std::io::read_to_string(std::io::stdin()).unwrap().as_bytes()).unwrap();
        let run =
            work.parse().map_or_else(|_| plan_once(&chart, Scatter::default()), |timing| solve_once(&chart, timing));
        return println!("[{}, {}, {}]", run.score, run.seconds, run.megabytes);
    }
    let parts: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    let expected = data::expected();
    let sample = Chart::read("sample", SAMPLE_CHART.as_bytes()).unwrap();
    let mut charts = vec![("the sample".to_owned(), sample.clone())];
    charts.extend(data::arcade());
    charts.extend(expected.iter().map(|row| (row.cells["chart"].clone(), row.chart.clone())));
    if wants("solve") && !expected.is_empty() {
        beside_the_plain_sweep(&expected);
    }
    if wants("plan") {
        planning(&charts);
    }
    if wants("tradeoff") {
        trading_off(&charts);
    }
    if wants("growth") {
        println!("\nten times the notes");
        growth("the sample", &[&sample]);
        let scripts: Vec<&Chart> =
            charts.iter().filter(|(name, _)| name.ends_with(".dsc")).map(|(_, chart)| chart).collect();
        if !scripts.is_empty() {
            growth("the real scripts", &scripts);
        }
    }
}
