//! `minmaxer diva`.

mod flags;
mod folder;
mod load;
mod sheet;
mod solve;
mod tradeoff;
mod watch;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use minmaxer_diva::{Chart, Difficulty, Options, RouteFile, Rules, SAMPLE_CHART, Tally};
use serde::Serialize;

use crate::failure::Outcome;
use crate::output;
use crate::sample::Sample;
use crate::saving::save;

const SAMPLE_NAME: &str = "diva/paper-lanterns.csv";
const DEMO_DECISIONS: usize = 10;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the best route through a chart, or a table for a whole folder of charts
    Solve(solve::Solve),
    /// Show the best score for 0, 1, 2 ... deliberate mistakes
    Tradeoff(tradeoff::Tradeoff),
    /// Score a route frame by frame
    Replay(Replay),
    /// Write a chart as CSV
    Convert(Convert),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::Tradeoff(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
pub struct Replay {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    /// A route file, as `solve --json` prints. It says which rules apply, unless a flag overrides them
    route: PathBuf,
    #[command(flatten)]
    rules: flags::RuleFlags,
    /// Also draw the run as a timeline
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl Replay {
    fn run(self) -> Outcome {
        #[derive(Serialize)]
        struct Figures {
            version: u32,
            #[serde(flatten)]
            rules: Rules,
            #[serde(flatten)]
            tally: Tally,
        }

        let in_route = |error: minmaxer_text::InputError| error.in_file(self.route.display());
        let chart = load::chart(&self.chart, self.rules.difficulty)?;
        let bytes = minmaxer_files::read(&self.route, "a route file", RouteFile::MAX_BYTES)?;
        let file = RouteFile::read(&bytes).map_err(in_route)?;
        let rules = self.rules.over(file.rules);
        let replay = minmaxer_diva::replay(&chart, &rules, &file.route).map_err(in_route)?;
        if let Some(path) = &self.svg {
            save(path, replay.to_svg(&chart), &[&self.chart, &self.route])?;
        }
        if self.json {
            return output::json(&Figures { version: RouteFile::VERSION, rules, tally: replay.tally });
        }
        output::text(&sheet::of_replay(&load::name(&chart, &self.chart), &rules, &replay))
    }
}

#[derive(clap::Args)]
pub struct Convert {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    /// The difficulty to record, in place of the chart's own
    #[arg(long, value_parser = flags::word::<Difficulty>(Difficulty::NAMES), ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// Write to this file instead of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Convert {
    fn run(self) -> Outcome {
        let csv = load::chart(&self.chart, self.difficulty)?.to_csv();
        // Tidying a CSV in place loses nothing, but a script holds far more than its notes.
        let is_csv = load::has_extension(&self.chart, "csv");
        match &self.output {
            Some(path) if is_csv => save(path, &csv, &[]),
            Some(path) => save(path, &csv, &[&self.chart]),
            None => output::text(&csv),
        }
    }
}

pub fn demo() -> Outcome {
    let chart = Chart::read(SAMPLE_NAME, SAMPLE_CHART.as_bytes())?;
    let rules = Rules::new(Difficulty::Extreme);
    let solved = minmaxer_diva::compare(&chart, &rules, &Options::default(), |_| ControlFlow::Continue(()))?;
    output::text(&sheet::excerpt(&load::name(&chart, Path::new(SAMPLE_NAME)), &solved, DEMO_DECISIONS))?;
    say!("Try: minmaxer diva solve samples/{SAMPLE_NAME} --svg route.svg")
}

pub fn samples() -> Outcome<Vec<Sample>> {
    Ok(vec![(SAMPLE_NAME.to_owned(), SAMPLE_CHART.into())])
}
