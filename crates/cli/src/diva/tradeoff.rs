//! `minmaxer diva tradeoff`.

use std::path::PathBuf;

use minmaxer_diva::{Options, Rules, Solution, Tally, tradeoff};
use serde::Serialize;

use super::flags::{LimitFlags, ObjectiveFlag, RuleFlags};
use super::load::ChartFile;
use super::{figures, outputs, watch};
use crate::failure::Outcome;
use crate::output;

const BAR_WIDTH: i64 = 30;

#[derive(clap::Args)]
pub struct Tradeoff {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    /// Print the figures for every limit as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    objective: ObjectiveFlag,
    #[command(flatten)]
    rules: RuleFlags,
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
        let file = ChartFile::read(&self.chart, self.rules.difficulty)?;
        let rules = self.rules.over(Rules::new(file.difficulty()?));
        let options = self.objective.over(self.limits.over(Options::default()));
        let curve = tradeoff(&file.chart, &rules, &options, watch::with_bar(self.limits.time_limit))?;
        let optimal = curve.iter().all(|solution| solution.optimal);
        if !optimal {
            output::warn("the search ran out of time or memory, or was interrupted: the curve is not complete");
        }
        let printed = if self.json {
            let point = |solution: &Solution| Point {
                max_mistakes: solution.options.max_mistakes,
                optimal: solution.optimal,
                tally: solution.replay.tally,
            };
            let Options { timing, objective, min_life: life_floor, .. } = options;
            let points = curve.iter().map(point).collect();
            output::json(&Curve { version: 1, rules, timing, objective, life_floor, optimal, points })
        } else {
            let hint = "For one of these routes, run `minmaxer diva solve` with the same flags and --max-mistakes N.";
            say!("{}: {}\n\n{}\n\n{hint}", file.name(), figures::settings(&rules, &options), table(&curve))
        };
        outputs::finish(Ok(()), printed)
    }
}

fn table(curve: &[Solution]) -> String {
    let perfect = &curve[0];
    let gain = |solution: &Solution| solution.replay.tally.safe_score - perfect.replay.tally.safe_score;
    let top_gain = curve.iter().map(gain).max().unwrap_or(0).max(1);
    let with_margin = perfect.rules.margin > 0;
    let row = |solution: &Solution| {
        let tally = &solution.replay.tally;
        let decisions: usize = solution.replay.passages().iter().map(|passage| passage.effort).sum();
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
