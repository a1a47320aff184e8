//! `minmaxer director report`.

use std::path::PathBuf;

use minmaxer_director::Policy;
use minmaxer_director_sim::{Playtest, playtest_page};

use crate::failure::Outcome;
use crate::output;
use crate::saving::save;

#[derive(clap::Args)]
pub struct Report {
    /// Event lines from the start of a new game, one file for each player
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// The config that the game ran with; without it, the defaults
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Replay under this policy instead of the config's
    #[arg(long, ignore_case = true, value_parser = super::policy_parser())]
    policy: Option<Policy>,
    /// Where to write the page [default: beside the first log, ending in .html]
    #[arg(long, visible_alias = "out", alias = "output", short = 'o', value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print the raids, orders and measures as JSON, and write a page only if --report is given
    #[arg(long)]
    json: bool,
}

impl Report {
    pub fn run(self) -> Outcome {
        let config = super::with_policy(super::read_config(self.config.as_deref())?, self.policy);
        let replay = |path: &PathBuf| {
            let log = minmaxer_files::read(path, "a log", Playtest::LOG_BYTES)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Playtest::replay(&name, &log, config.clone()).map_err(|error| error.in_file(path.display()))
        };
        let playtests = self.logs.iter().map(replay).collect::<Result<Vec<_>, _>>()?;

        let page = self.report.or_else(|| (!self.json).then(|| self.logs[0].with_extension("html")));
        if let Some(page) = &page {
            let inputs: Vec<_> = self.logs.iter().chain(&self.config).map(PathBuf::as_path).collect();
            save(page, playtest_page(&playtests, &config), &inputs)?;
        }
        if self.json {
            return output::json(&serde_json::json!({ "playtests": playtests }));
        }
        for Playtest { name, raids, escape_rate, reversals, .. } in &playtests {
            let escaped = 100.0 * escape_rate;
            say!("{name}: {} raids, {escaped:.0}% escaped, {reversals:.1} reversals in ten raids", raids.len())?;
        }
        page.iter().try_for_each(|page| say!("Wrote {}", page.display()))
    }
}
