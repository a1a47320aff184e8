//! `minmaxer diva`.

mod convert;
mod figures;
mod flags;
mod folder;
mod load;
mod outputs;
mod plan;
mod replay;
mod review;
mod sheet;
mod solve;
mod tradeoff;
mod watch;

use minmaxer_diva::{Chart, Options, RatedPassage, Rules, SAMPLE_CHART, SAMPLE_SHEET, Scatter, Time};

use crate::failure::Outcome;
use crate::output;
use crate::sample::Sample;

const SAMPLE_NAME: &str = "diva/paper-lanterns.csv";
const SAMPLE_SHEET_NAME: &str = "diva/my-route.txt";
const DEMO_PASSAGES: usize = 2;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the route with the best mean score for your own hands, or a table for a whole folder of charts
    Plan(plan::Plan),
    /// Score your own route, and show where it loses points to the plan
    Review(review::Review),
    /// Prove the best route for frame-perfect hands, or a table for a whole folder of charts
    Solve(solve::Solve),
    /// Show the best frame-perfect score for 0, 1, 2 ... deliberate mistakes
    Tradeoff(tradeoff::Tradeoff),
    /// Score a route file frame by frame, and with --scatter also in human hands
    Replay(replay::Replay),
    /// Write a chart as CSV
    Convert(convert::Convert),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Plan(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Tradeoff(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}

pub fn demo() -> Outcome {
    let chart = Chart::read(SAMPLE_NAME, SAMPLE_CHART.as_bytes())?;
    let rules = Rules::for_a_human(chart.difficulty(None)?);
    let scatter = Scatter::default();
    let plan = minmaxer_diva::plan(&chart, &rules, &Options::for_a_human(), scatter)?;
    let mut best: Vec<&RatedPassage> = plan.appraisal.passages.iter().collect();
    best.sort_by(|a, b| b.gain_for_each_thing().total_cmp(&a.gain_for_each_thing()));
    let whole_song = Time(0)..=Time::MAX;
    let sections: Vec<_> =
        best.iter().take(DEMO_PASSAGES).filter_map(|rated| sheet::section(rated, &whole_song)).collect();
    output::text(&plan::heading(&chart.title.unwrap_or_default(), &scatter.to_string(), &plan))?;
    say!("\nThe passages to learn first:\n{}", sheet::table(&sections))?;
    say!("Try: minmaxer diva plan samples/{SAMPLE_NAME} --cool 300 --fine 60 --stages")?;
    say!("For frame-perfect hands, use `solve` in place of `plan`.")
}

pub fn samples() -> Outcome<Vec<Sample>> {
    Ok(vec![(SAMPLE_NAME.to_owned(), SAMPLE_CHART.into()), (SAMPLE_SHEET_NAME.to_owned(), SAMPLE_SHEET.into())])
}
