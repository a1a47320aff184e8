//! CPU times of the engine and of its baseline.

use std::path::Path;
use std::process::Command;

use cpu_time::ThreadTime;

/// Each query's time is the median of this many runs, made in separate passes over all the queries.
const PASSES: usize = 3;

/// Milliseconds, sorted.
pub struct Times(Vec<f64>);

impl Times {
    pub fn new(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        Self(times)
    }

    pub fn median(&self) -> f64 {
        (self.0[(self.0.len() - 1) / 2] + self.0[self.0.len() / 2]) / 2.0
    }

    pub fn slowest(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    /// A baseline's two figures, and how many times ours they are.
    pub fn beside(&self, ours: &Self) -> String {
        let ratios =
            format!("{:.0} and {:.0} times ours", self.median() / ours.median(), self.slowest() / ours.slowest());
        format!("{:>9.3} {:>10.3}   {ratios}", self.median(), self.slowest())
    }
}

/// The time of each input, and the steps of all.
pub fn time<T>(inputs: &[T], mut run: impl FnMut(&T) -> u64) -> (Times, u64) {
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

/// The milliseconds that an oracle takes for the best set of each query, if a Python is named for it.
pub fn baseline(oracle: &str, folder: &Path, queries: &Path) -> Option<Vec<f64>> {
    let oracle = folder.join("../../../tools").join(oracle);
    let mut command = Command::new(std::env::var_os("ARMOR_ORACLE_PYTHON")?);
    let output = command.arg("-B").arg(oracle).arg("solve").arg(queries).arg("--data").arg(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let seconds = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["answer"]["seconds"].as_f64();
    Some(String::from_utf8(output.stdout).unwrap().lines().map(|line| seconds(line).unwrap() * 1e3).collect())
}

/// The process's peak resident memory, where the system tells.
pub fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.map_or(String::new(), |kilobytes| format!("{:.0} MB", kilobytes * 1.024e-3))
}
