//! `minmaxer diva plan`.

use std::ops::RangeInclusive;

use minmaxer_diva::{Chart, Difficulty, Forecast, Options, Points, Rules, Scatter, Stage, Time, plan_with, stages};
use minmaxer_text::{InputError, counted};
use serde::Serialize;

use super::flags::{HandFlags, LimitFlags, RuleFlags, StyleFlag};
use super::folder::{Figures, Source};
use super::load::ChartFile;
use super::outputs::{self, ShowFlags};
use super::{figures, sheet, watch};
use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    source: Source,
    /// List the stages in which to learn the route, most points for least effort first
    #[arg(long)]
    stages: bool,
    /// Give the route of this stage in place of the whole plan
    #[arg(long, value_name = "N")]
    stage: Option<usize>,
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

/// The route file of a plan.
#[derive(Serialize)]
struct PlanFile<'a> {
    #[serde(flatten)]
    plan: &'a minmaxer_diva::Plan,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<&'a [Stage]>,
}

impl Plan {
    fn options(&self) -> Options {
        self.style.over(self.limits.over(Options::for_a_human()))
    }

    pub fn run(self) -> Outcome {
        if self.source.path.is_dir() {
            return self.run_on_folder();
        }
        let file = ChartFile::read(&self.source.path, self.rules.difficulty)?;
        let chart = &file.chart;
        let rules = self.rules.over(Rules::for_a_human(file.difficulty()?));
        let scatter = self.hands.scatter(Some(chart))?;
        let part = self.show.check(&self.source.output)?;
        let whole = plan_with(chart, &rules, &self.options(), scatter, watch::with_bar(self.limits.time_limit))?;
        if whole.stopped {
            output::warn(figures::STOPPED);
        }
        let is_staged = self.stages || self.stage.is_some();
        let stages = if is_staged { stages(chart, &rules, &whole.solution.route, scatter)? } else { Vec::new() };
        let mut name = file.name();
        let mut plan = whole.clone();
        if let Some(number) = self.stage {
            let Some(stage) = number.checked_sub(1).and_then(|index| stages.get(index)) else {
                let count = counted(stages.len(), "stage");
                return Err(Failure::usage(format!("there is no stage {number}: this plan has {count}")));
            };
            plan = whole.with_route(chart, &stage.route)?;
            name += &format!(", stage {number} of {}", stages.len());
        }
        let plan_file = PlanFile { plan: &plan, stages: self.stages.then_some(&stages) };
        let printed = if self.source.json {
            self.note_an_assumed_scatter(scatter);
            output::json(&plan_file)
        } else {
            let heading = heading(&name, &self.hands.describe(scatter), &plan);
            let order = if self.stages { stage_table(&stages, &whole) } else { String::new() };
            output::text(&format!("{heading}\n{order}{}", self.sheet(&plan, &part)))
        };
        let shown = self.show.save(chart, &rules, &plan.solution.route);
        outputs::finish(shown.and(outputs::save_json(&self.source.output, &plan_file)), printed)
    }

    fn sheet(&self, plan: &minmaxer_diva::Plan, part: &RangeInclusive<Time>) -> String {
        let is_long = plan.appraisal.passages.len() > 1 && !self.stages && self.stage.is_none();
        let hint = if is_long { "# Add --stages to see which passages to learn first.\n" } else { "" };
        sheet::of_passages(&plan.appraisal.passages, part) + hint
    }

    fn note_an_assumed_scatter(&self, scatter: Scatter) {
        if !self.hands.are_given() {
            output::note(format_args!("a scatter of {}", self.hands.describe(scatter)));
        }
    }

    fn run_on_folder(&self) -> Outcome {
        self.show.refuse_for_a_folder()?;
        if self.stages || self.stage.is_some() {
            return Err(Failure::usage("stages belong to one chart, so give a file and not a folder"));
        }
        let scatter = self.hands.scatter(None)?;
        output::note(format_args!("scatter: {}", self.hands.describe(scatter)));
        self.source.tabulate(self.rules.difficulty, |chart, difficulty| self.row(chart, difficulty, scatter))
    }

    fn row(&self, chart: &Chart, difficulty: Difficulty, scatter: Scatter) -> Result<Planned, InputError> {
        let rules = self.rules.over(Rules::for_a_human(difficulty));
        let plan = plan_with(chart, &rules, &self.options(), scatter, watch::quietly(self.limits.time_limit))?;
        let appraisal = &plan.appraisal;
        Ok(Planned {
            forecast: appraisal.forecast,
            plain_mean: appraisal.plain.mean_score,
            gain: figures::lead(&appraisal.forecast, &appraisal.plain),
            effort: appraisal.effort(),
            ceiling: plan.ceiling,
            stopped: plan.stopped,
        })
    }
}

/// The figures of a plan. `scatter` is the scatter in words.
pub fn heading(name: &str, scatter: &str, plan: &minmaxer_diva::Plan) -> String {
    let appraisal = &plan.appraisal;
    let ceiling = plan
        .ceiling
        .map_or("not proved".to_owned(), |score| format!("{score}, the proved best for frame-perfect hands"));
    format!(
        "{name}: {}\n{}Ceiling     {ceiling}\n{}To learn    {} in {}\n",
        figures::settings(&plan.solution.rules, &plan.solution.options),
        figures::of_forecast(scatter, &appraisal.forecast, &appraisal.plain),
        figures::if_exact(&plan.solution.replay.tally),
        counted(appraisal.effort(), "thing"),
        counted(appraisal.passages.len(), "passage"),
    )
}

fn stage_table(stages: &[Stage], plan: &minmaxer_diva::Plan) -> String {
    if stages.is_empty() {
        return String::new();
    }
    let appraisal = &plan.appraisal;
    let row = |(number, stage): (usize, &Stage)| {
        let added: Vec<String> =
            stage.passages.iter().map(|&added| sheet::span(&appraisal.passages[added - 1])).collect();
        vec![
            number.to_string(),
            stage.effort.to_string(),
            format!("{:.0}", stage.forecast.mean_score.round()),
            format!("{:+}", figures::lead(&stage.forecast, &appraisal.plain)),
            figures::percent(stage.forecast.clear_rate),
            added.join(", "),
        ]
    };
    let header = [">Stage", ">To remember", ">Mean score", ">Gain", ">Clears", "Adds the passage"];
    let table = output::table(&header, (1..).zip(stages).map(row));
    format!("{table}\nEach stage contains the one before. Add --stage N for the sheet of one stage.\n\n")
}

#[derive(Serialize)]
struct Planned {
    #[serde(flatten)]
    forecast: Forecast,
    plain_mean: f64,
    gain: Points,
    effort: usize,
    ceiling: Option<Points>,
    stopped: bool,
}

impl Figures for Planned {
    const DONE: &str = "planned";
    const COLUMNS: &[(&str, &str)] = &[
        ("plain_mean", ">Plain play"),
        ("mean_score", ">Mean score"),
        ("gain", ">Gain"),
        ("clear_rate", ">Clears"),
        ("good_score", ">Good day"),
        ("ceiling", ">Ceiling"),
        ("effort", ">To remember"),
    ];

    fn cells(&self) -> Vec<String> {
        vec![
            format!("{:.0}", self.plain_mean.round()),
            format!("{:.0}", self.forecast.mean_score.round()),
            self.gain.to_string(),
            figures::percent(self.forecast.clear_rate),
            self.forecast.good_score.to_string(),
            self.ceiling.map_or(String::new(), |score| score.to_string()),
            self.effort.to_string(),
        ]
    }

    fn warning(&self) -> Option<&str> {
        self.stopped.then_some(figures::STOPPED)
    }
}
