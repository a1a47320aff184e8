//! `minmaxer diva tradeoff`.

use std::path::PathBuf;

use minmaxer_diva::{Rules, Solution, Tally, tradeoff};
use serde::Serialize;

use super::flags::{RuleFlags, SearchFlags};
use super::{load, sheet, watch};
use crate::failure::Outcome;
use crate::output;

const BAR_WIDTH: i64 = 30;

#[derive(clap::Args)]
pub struct Tradeoff {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the figures for every limit as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Curve {
    version: u32,
    #[serde(flatten)]
    rules: Rules,
    timing: minmaxer_diva::Timing,
    objective: minmaxer_diva::Objective,
    life_floor: u8,
    optimal: bool,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    max_mistakes: Option<u32>,
    optimal: bool,
    #[serde(flatten)]
    tally: Tally,
}

impl Tradeoff {
    pub fn run(self) -> Outcome {
        let chart = load::chart(&self.chart, self.rules.difficulty)?;
        let rules = self.rules.over(Rules::new(load::difficulty(&chart, &self.chart)?));
        let options = self.search.options();
        let curve = tradeoff(&chart, &rules, &options, watch::with_bar(self.search.time_limit))?;
        let optimal = curve.iter().all(|solution| solution.optimal);
        if !optimal {
            output::warn("the search ran out of time or memory, or was interrupted: the curve is not complete");
        }
        if self.json {
            let point = |solution: &Solution| Point {
                max_mistakes: solution.options.max_mistakes,
                optimal: solution.optimal,
                tally: solution.replay.tally,
            };
            let (timing, objective, life_floor) = (options.timing, options.objective, options.min_life);
            let points = curve.iter().map(point).collect();
            return output::json(&Curve { version: 1, rules, timing, objective, life_floor, optimal, points });
        }
        say!("{}: {}\n\n{}\n", load::name(&chart, &self.chart), sheet::settings(&curve[0]).join(", "), table(&curve))?;
        say!("For one of these routes, run `minmaxer diva solve` with the same flags and --max-mistakes N.")
    }
}

fn table(curve: &[Solution]) -> String {
    let perfect = &curve[0];
    let gain = |solution: &Solution| solution.replay.tally.safe_score - perfect.replay.tally.safe_score;
    let top_gain = curve.iter().map(gain).max().unwrap_or(0).max(1);
    let with_margin = perfect.rules.margin > 0;
    let row = |solution: &Solution| {
        let tally = &solution.replay.tally;
        let decisions: usize = solution.replay.passages().iter().map(|passage| passage.decisions.len()).sum();
        let bar = "#".repeat((gain(solution).max(0) * BAR_WIDTH / top_gain) as usize);
        let mut cells = vec![solution.options.max_mistakes.unwrap_or(0).to_string(), tally.score.to_string()];
        cells.extend(with_margin.then(|| tally.safe_score.to_string()));
        cells.extend([format!("{:+}", gain(solution)), tally.attainment.to_string(), tally.min_life.to_string()]);
        cells.extend([decisions.to_string(), if solution.optimal { bar } else { "not proved".to_owned() }]);
        cells
    };
    let mut header = vec![">Mistakes", ">Score"];
    header.extend(with_margin.then_some(">Safe score"));
    header.extend([">Gain", ">Attainment", ">Least life", ">Decisions", ""]);
    output::table(&header, curve.iter().map(row))
}
