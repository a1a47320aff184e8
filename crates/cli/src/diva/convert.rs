//! `minmaxer diva convert`.

use std::path::PathBuf;

use minmaxer_diva::Difficulty;

use super::flags::word;
use super::load::ChartFile;
use crate::failure::Outcome;
use crate::{output, saving};

#[derive(clap::Args)]
pub struct Convert {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    /// The difficulty to record, in place of the chart's own
    #[arg(long, value_parser = word::<Difficulty>(), ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// Write to this file instead of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Convert {
    pub fn run(self) -> Outcome {
        let csv = ChartFile::read(&self.chart, self.difficulty)?.chart.to_csv();
        let Some(path) = &self.output else { return output::text(&csv) };
        saving::save(path, &csv)
    }
}
