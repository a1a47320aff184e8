//! `minmaxer wars check`.

use std::path::PathBuf;

use minmaxer_text::counted;
use minmaxer_wars_engine::record;

use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct Check {
    /// The record: JSON Lines, plain or gzip
    log: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let bytes = minmaxer_files::read(&self.log, "a record", record::MAX_BYTES)?;
        let verdict = record::check(&bytes).map_err(|error| error.in_file(self.log.display()))?;
        if self.json {
            return output::json(&verdict);
        }
        let record::Verdict { ticks, scores: [first, second], shots, repairs, deaths, mismatches, .. } = verdict;
        let events = [counted(shots, "shot"), counted(repairs, "repair"), counted(deaths, "death")];
        say!("{}, score {first}:{second}; {}", counted(ticks, "tick"), events.join(", "))?;
        say!("{} of {} recorded positions match to the last bit", verdict.positions_exact, verdict.positions_checked)?;
        let Some(first) = verdict.first_mismatch else { return say!("No mismatch: this engine could have played it.") };
        let vehicle = first.vehicle.map_or(String::new(), |id| format!(", vehicle {id}"));
        let rule = serde_json::json!(first.rule);
        let rule = rule.as_str().unwrap_or_default();
        say!("Mismatches: {mismatches}. The first is at tick {}{vehicle}, on the {rule} rule:", first.tick)?;
        say!("  the engine has {}\n  the record has {}", first.expected, first.actual)
    }
}
