//! The planner, which looks for the route with the best mean score for a player whose presses scatter.
//!
//! [`aim`], [`life`] and [`combo`] say what a step is worth on average, and [`graph`] lists the steps worth trying.
//! [`sweep`] finds the best route by those averages. [`search`] has simulated runs choose among several such routes,
//! and [`polish`] improves the winner.

mod aim;
mod combo;
mod graph;
mod life;
mod polish;
mod search;
mod sweep;

use std::ops::ControlFlow;

use minmaxer_text::InputError;
use search::Search;
use serde::Serialize;

use crate::hands::{choices_of, route_of};
use crate::human::Track;
use crate::watch::Watch;
use crate::{
    Appraisal, Chart, Objective, Options, Points, Progress, Rules, Scatter, Solution, Step, appraise, replay, solve,
};

/// The best route that was found for a player. As JSON it is a route file, with the further figures added.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// What the route is worth to the player.
    #[serde(flatten)]
    pub appraisal: Appraisal,
    /// The best score that frame-perfect hands can reach by any route, if that was proved. No run scores more.
    pub ceiling: Option<Points>,
    /// Whether the search was stopped before it was done.
    pub stopped: bool,
    /// The route, and its figures when it is played exactly. It is proved optimal only for a scatter of 0.
    #[serde(flatten)]
    pub solution: Solution,
}

impl Plan {
    /// The figures of a route that was not planned, such as the player's own. It has no ceiling.
    ///
    /// # Errors
    /// If the route is not legal.
    pub fn of_route(
        chart: &Chart,
        rules: &Rules,
        options: &Options,
        route: &[Step],
        scatter: Scatter,
    ) -> Result<Self, InputError> {
        let replay = replay(chart, rules, route)?;
        Ok(Self {
            appraisal: appraise(chart, rules, route, scatter)?,
            ceiling: None,
            stopped: false,
            solution: Solution { rules: *rules, options: *options, optimal: false, route: route.to_vec(), replay },
        })
    }

    /// The same figures for another route through the same chart, such as a stage's.
    ///
    /// # Errors
    /// If the route is not legal.
    pub fn with_route(&self, chart: &Chart, route: &[Step]) -> Result<Self, InputError> {
        let Solution { rules, options, .. } = &self.solution;
        let other = Self::of_route(chart, rules, options, route, self.appraisal.forecast.scatter)?;
        Ok(Self { ceiling: self.ceiling, stopped: self.stopped, ..other })
    }
}

/// The route with the best mean score that can be found for a player, among those that clear the song within the
/// limits when they are played exactly. The same input always gives the same plan.
///
/// [`Rules::for_a_human`] and [`Options::for_a_human`] are the usual settings.
///
/// # Errors
/// If a value in the rules or options is out of its range, or the objective is not the score.
pub fn plan(chart: &Chart, rules: &Rules, options: &Options, scatter: Scatter) -> Result<Plan, InputError> {
    plan_with(chart, rules, options, scatter, |_| ControlFlow::Continue(()))
}

/// As [`plan`], calling `report` every few milliseconds. If that breaks, the best route so far comes back.
///
/// # Errors
/// As [`plan`].
pub fn plan_with(
    chart: &Chart,
    rules: &Rules,
    options: &Options,
    scatter: Scatter,
    mut report: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Plan, InputError> {
    options.check()?;
    rules.check()?;
    chart.difficulty(Some(rules.difficulty))?;
    if options.objective != Objective::Score {
        return Err(InputError::new("a plan aims for the mean score; only `solve` aims for attainment"));
    }
    let watch = &mut Watch::new(&mut report);
    let track = Track::new(chart, rules, scatter);
    // A margin is a rule of thumb for what the planner works out, so it plays no part in either search.
    let exact_rules = Rules { margin: 0, ..*rules };
    let unlimited = Options::for_a_human();
    let (top, _) = solve::search(chart, &exact_rules, &unlimited, None, watch)?;
    let ceiling = top.optimal.then_some(top.replay.tally.score);
    let (choices, optimal) = if scatter.milliseconds() > 0.0 {
        (Search::new(chart, &track, options).run(choices_of(chart, rules, &top.route), watch), false)
    } else {
        let exact =
            if *options == unlimited { top } else { solve::search(chart, &exact_rules, options, None, watch)?.0 };
        (choices_of(chart, rules, &exact.route), exact.optimal)
    };
    let mut plan = Plan::of_route(chart, rules, options, &route_of(chart, rules, &choices), scatter)?;
    plan.ceiling = ceiling;
    plan.stopped = watch.is_stopped();
    plan.solution.optimal = optimal;
    Ok(plan)
}
