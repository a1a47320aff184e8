//! `minmaxer director report`.

use std::path::PathBuf;

use minmaxer_director_sim::{LocationWins, Playtest, Table, playtest_page};
use minmaxer_text::{counted, escape};

use super::flags::LogFlags;
use super::tables;
use crate::failure::Outcome;
use crate::{output, saving};

#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    logs: LogFlags,
    /// Where to write the page [default: beside the first log, ending in .html]
    #[arg(long, visible_alias = "out", alias = "output", short = 'o', value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print the attempts, orders and measures as JSON, and write a page only if --report is given
    #[arg(long)]
    json: bool,
}

impl Report {
    pub fn run(self) -> Outcome {
        let choice = self.logs.choice()?;
        let playtests = self.logs.read(|name, log| Playtest::replay(name, log, choice.clone()))?;
        let page = self.report.or_else(|| (!self.json).then(|| self.logs.logs[0].with_extension("html")));
        saving::check_all(&[&page])?;
        let written = page.iter().try_for_each(|page| saving::save(page, playtest_page(&playtests)));
        let locations = LocationWins::of(&playtests);
        if self.json {
            output::json(&serde_json::json!({ "playtests": playtests, "locations": locations }))?;
            return written;
        }
        tables::show(&Table::of_wins(&locations))?;
        for Playtest { name, raids, escape_rate, reversals, .. } in &playtests {
            let name = escape::terminal(name);
            let won = escape_rate.map_or("none won or lost".to_owned(), |rate| format!("{:.0}% won", 100.0 * rate));
            say!("{name}: {}, {won}, {reversals:.1} reversals in ten", counted(raids.len(), "attempt"))?;
        }
        written?;
        page.iter().try_for_each(|page| say!("Wrote {}", page.display()))
    }
}
