//! `minmaxer diva solve`.

use std::ops::RangeInclusive;

use minmaxer_diva::{
    Attainment, Chart, Comparison, Difficulty, Forecast, Options, Points, Rules, Solution, Step, Time,
};
use minmaxer_diva::{compare, forecast, plain_route, solve_with};
use minmaxer_text::InputError;
use serde::Serialize;

use super::flags::{HandFlags, LimitFlags, ObjectiveFlag, RuleFlags, StyleFlag};
use super::folder::{Figures, Source};
use super::load::ChartFile;
use super::outputs::{self, ShowFlags};
use super::{figures, sheet, watch};
use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    show: ShowFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    style: StyleFlag,
    #[command(flatten)]
    objective: ObjectiveFlag,
    #[command(flatten)]
    hands: HandFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Solve {
    fn options(&self) -> Options {
        self.objective.over(self.style.over(self.limits.over(Options::default())))
    }

    pub fn run(self) -> Outcome {
        if self.source.path.is_dir() {
            self.show.refuse_for_a_folder()?;
            if self.hands.are_given() {
                return Err(Failure::usage(
                    "this table is for frame-perfect hands; `minmaxer diva plan` has one for yours",
                ));
            }
            return self.source.tabulate(self.rules.difficulty, |chart, difficulty| self.row(chart, difficulty));
        }
        let file = ChartFile::read(&self.source.path, self.rules.difficulty)?;
        let rules = self.rules.over(Rules::new(file.difficulty()?));
        let scatter = self.hands.scatter(Some(&file.chart))?;
        let part = self.show.check(&self.source.output)?;
        let watch = watch::with_bar(self.limits.time_limit);
        let human_rules = self.rules.over(Rules::for_a_human(rules.difficulty));
        let in_human_hands = |route: &[Step]| forecast(&file.chart, &human_rules, route, scatter);
        let (best, printed) = if self.source.json {
            let best = solve_with(&file.chart, &rules, &self.options(), watch)?;
            let human = self.hands.are_given().then(|| in_human_hands(&best.route)).transpose()?;
            let printed = output::json(&WithForecast { solution: &best, human });
            (best, printed)
        } else {
            let solved = compare(&file.chart, &rules, &self.options(), watch)?;
            let human = in_human_hands(&solved.best.route)?;
            let plain = in_human_hands(&plain_route(&file.chart, &human_rules))?;
            let printed = output::text(&self.text(&file.name(), &solved, [human, plain], &part));
            (solved.best, printed)
        };
        if !best.optimal {
            output::warn("the search ran out of time or memory, or was interrupted: a better route may exist");
        }
        let shown = self.show.save(&file.chart, &rules, &best.route);
        outputs::finish(shown.and(outputs::save_json(&self.source.output, &best)), printed)
    }

    fn text(
        &self,
        name: &str,
        solved: &Comparison,
        [human, plain]: [Forecast; 2],
        part: &RangeInclusive<Time>,
    ) -> String {
        let Comparison { casual, perfect, best, .. } = solved;
        let verdict = if best.optimal { "proved optimal" } else { "best found, NOT PROVED optimal" };
        let gain = |other: &Solution| {
            let score = other.replay.tally.score;
            let caveat = if other.optimal { "" } else { ", not proved" };
            format!("{:+} over {} play ({score}{caveat})", best.replay.tally.score - score, other.options.style)
        };
        format!(
            "{name}: {}\n{}Gain        {}, {}\n\n\
             That takes frame-perfect hands. `minmaxer diva plan` finds the best route for yours.\n\
             In human hands, this one gives:\n{}\n{}",
            figures::settings(&best.rules, &best.options),
            figures::of_tally(&best.rules, &best.replay.tally, verdict),
            gain(casual),
            gain(perfect),
            figures::of_forecast(&self.hands.describe(human.scatter), &human, &plain),
            sheet::of_replay(&best.replay, part),
        )
    }

    fn row(&self, chart: &Chart, difficulty: Difficulty) -> Result<Solved, InputError> {
        let rules = self.rules.over(Rules::new(difficulty));
        let solved = compare(chart, &rules, &self.options(), watch::quietly(self.limits.time_limit))?;
        let casual_score = solved.casual.replay.tally.score;
        let tally = solved.best.replay.tally;
        Ok(Solved {
            casual_score,
            score: tally.score,
            safe_score: tally.safe_score,
            gain: tally.score - casual_score,
            attainment: tally.attainment,
            mistakes: tally.mistakes,
            min_life: tally.min_life,
            optimal: solved.best.optimal && solved.casual.optimal,
        })
    }
}

#[derive(Serialize)]
struct WithForecast<'a> {
    #[serde(flatten)]
    solution: &'a Solution,
    #[serde(flatten)]
    human: Option<Forecast>,
}

#[derive(Serialize)]
struct Solved {
    casual_score: Points,
    score: Points,
    safe_score: Points,
    gain: Points,
    attainment: Attainment,
    mistakes: u32,
    min_life: u8,
    optimal: bool,
}

impl Figures for Solved {
    const DONE: &str = "solved";
    const COLUMNS: &[(&str, &str)] = &[
        ("casual_score", ">Casual"),
        ("score", ">Optimum"),
        ("gain", ">Gain"),
        ("mistakes", ">Mistakes"),
        ("optimal", "Proved"),
    ];

    fn cells(&self) -> Vec<String> {
        let numbers = [self.casual_score, self.score, self.gain, self.mistakes.into()];
        let proved = if self.optimal { "yes" } else { "no" };
        numbers.iter().map(Points::to_string).chain([proved.to_owned()]).collect()
    }
}
