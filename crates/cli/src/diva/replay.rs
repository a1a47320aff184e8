//! `minmaxer diva replay`.

use std::path::PathBuf;

use minmaxer_diva::{Forecast, RouteFile, Rules, Tally, appraise, replay};
use minmaxer_text::InputError;
use serde::Serialize;

use super::flags::{HandFlags, RuleFlags};
use super::load::ChartFile;
use super::outputs::{self, ShowFlags};
use super::{figures, sheet};
use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct Replay {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    /// A route file, as `plan` and `solve` save it. It says which rules apply, unless a flag overrides them
    route: PathBuf,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    hands: HandFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Figures {
    version: u32,
    #[serde(flatten)]
    rules: Rules,
    #[serde(flatten)]
    tally: Tally,
    #[serde(flatten)]
    forecast: Option<Forecast>,
}

impl Replay {
    pub fn run(self) -> Outcome {
        let file = ChartFile::read(&self.chart, self.rules.difficulty)?;
        let chart = &file.chart;
        let in_route = |error: InputError| error.in_file(self.route.display());
        let stored = self.read_route().map_err(in_route)?;
        let rules = self.rules.over(stored.rules);
        chart.difficulty(Some(rules.difficulty)).map_err(|error| error.in_file(self.chart.display()))?;
        let scatter = self.hands.scatter(Some(chart))?;
        let part = self.show.check(&None)?;
        let played = replay(chart, &rules, &stored.route).map_err(in_route)?;
        let human = self.hands.are_given().then(|| appraise(chart, &rules, &stored.route, scatter));
        let human = human.transpose().map_err(in_route)?;
        let printed = if self.json {
            let forecast = human.map(|human| human.forecast);
            output::json(&Figures { version: RouteFile::VERSION, rules, tally: played.tally, forecast })
        } else {
            let scoring = [vec![format!("scored as {}", rules.difficulty)], figures::unusual_rules(&rules)].concat();
            let exact = figures::of_tally(&rules, &played.tally, &figures::ending(&played.tally));
            let rest = match human {
                Some(human) => format!(
                    "{}\n{}",
                    figures::of_forecast(&self.hands.describe(scatter), &human.forecast, &human.plain),
                    sheet::of_passages(&human.passages, &part),
                ),
                None => format!("\n{}", sheet::of_replay(&played, &part)),
            };
            output::text(&format!("{}: {}\n{exact}{rest}", file.name(), scoring.join(", ")))
        };
        outputs::finish(self.show.save(chart, &rules, &stored.route), printed)
    }

    fn read_route(&self) -> Result<RouteFile, InputError> {
        let bytes = minmaxer_files::read(&self.route, "a route file", RouteFile::MAX_BYTES)?;
        RouteFile::read(&bytes).map_err(|mut error| {
            if !RouteFile::is_json(&bytes) {
                error.cause += "; a route file is a JSON object, and a sheet is scored by `minmaxer diva review`";
            }
            error
        })
    }
}
