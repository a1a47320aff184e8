//! `minmaxer diva review`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use minmaxer_diva::{
    Chart, Decision, Difference, Forecast, Options, RouteFile, Rules, SheetFile, Step, Time, plan_with, review,
};
use minmaxer_text::{InputError, counted};
use serde::Serialize;

use super::flags::{HandFlags, LimitFlags, RuleFlags, StyleFlag};
use super::load::{self, ChartFile};
use super::outputs::{self, ShowFlags};
use super::sheet::Section;
use super::{figures, sheet, watch};
use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct Review {
    /// A .dsc, .csfm or CSV chart
    chart: PathBuf,
    /// Your decisions, one on each line, such as `0:41.00 add early 1`; or an exported sheet; or a .json route file
    #[arg(value_name = "SHEET")]
    own: PathBuf,
    /// Also save your route as a route file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print your route as a route file, with the differences added
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    hands: HandFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    style: StyleFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Reviewed {
    #[serde(flatten)]
    own: minmaxer_diva::Plan,
    plan: Forecast,
    differences: Vec<Difference>,
}

impl Review {
    pub fn run(self) -> Outcome {
        let file = ChartFile::read(&self.chart, self.rules.difficulty)?;
        let chart = &file.chart;
        let rules = self.rules.over(Rules::for_a_human(file.difficulty()?));
        let scatter = self.hands.scatter(Some(chart))?;
        let in_sheet = |error: InputError| error.in_file(self.own.display());
        let route = self.read_route(chart, &rules).map_err(in_sheet)?;
        let part = self.show.check(&self.output)?;
        let options = self.style.over(self.limits.over(Options::for_a_human()));
        let plan = plan_with(chart, &rules, &options, scatter, watch::with_bar(self.limits.time_limit))?;
        if plan.stopped {
            output::warn(figures::STOPPED);
        }
        let reviewed = Reviewed {
            own: plan.with_route(chart, &route).map_err(in_sheet)?,
            plan: plan.appraisal.forecast,
            differences: review(chart, &rules, &route, &plan.solution.route, scatter)?,
        };
        let printed =
            if self.json { output::json(&reviewed) } else { output::text(&self.text(&file, &reviewed, &part)) };
        let shown = self.show.save(chart, &rules, &route);
        outputs::finish(shown.and(outputs::save_json(&self.output, &reviewed)), printed)
    }

    fn read_route(&self, chart: &Chart, rules: &Rules) -> Result<Vec<Step>, InputError> {
        let bytes = minmaxer_files::read(&self.own, "a sheet or a route file", RouteFile::MAX_BYTES)?;
        if load::has_extension(&self.own, "json") || RouteFile::is_json(&bytes) {
            return Ok(RouteFile::read(&bytes)?.route);
        }
        Ok(SheetFile::read(&bytes, chart, rules)?.route)
    }

    fn text(&self, file: &ChartFile, reviewed: &Reviewed, part: &RangeInclusive<Time>) -> String {
        let own = &reviewed.own.appraisal;
        let is_in_the_part = |difference: &&Difference| {
            let passage = &difference.other.passage;
            passage.from <= *part.end() && passage.to >= *part.start()
        };
        let sections: Vec<Section> = reviewed.differences.iter().filter(is_in_the_part).map(section).collect();
        let differences = if reviewed.differences.is_empty() {
            "The plan does nothing otherwise.\n".to_owned()
        } else if sections.is_empty() {
            "The plan does nothing otherwise in this part of the song.\n".to_owned()
        } else {
            format!(
                "What the plan does otherwise, and what each change alone is worth:\n\n{}\n{}",
                sheet::table(&sections),
                sheet::KEY
            )
        };
        format!(
            "{}: your route, with {} to remember\n{}{}The plan    {:.0}, which is {:+} over your route\n\n{differences}",
            file.name(),
            counted(own.effort(), "thing"),
            figures::of_forecast(&self.hands.describe(own.forecast.scatter), &own.forecast, &own.plain),
            figures::if_exact(&reviewed.own.solution.replay.tally),
            reviewed.plan.mean_score.round(),
            figures::lead(&reviewed.plan, &own.forecast),
        )
    }
}

fn section(Difference { other, own, .. }: &Difference) -> Section<'_> {
    let words =
        |decision: &Decision| format!("{} {} {}", decision.time, decision.action, decision.timing()).trim().to_owned();
    let own: Vec<String> = own.iter().filter(|decision| !decision.is_plain).map(words).collect();
    let own = if own.is_empty() { "plain play".to_owned() } else { own.join(", ") };
    let plan = if other.passage.effort == 0 { "The plan: plain play." } else { "The plan:" };
    let heading =
        format!("{}: {:+} points, {}\nYou: {own}. {plan}", sheet::span(other), other.gain, sheet::risk(other));
    Section { heading, decisions: if other.passage.effort == 0 { &[] } else { &other.passage.decisions } }
}
