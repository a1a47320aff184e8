//! Finding routes, and what the page shows and exports of one.

use std::ops::ControlFlow;

use js_sys::Function;
use minmaxer_diva::{Appraisal, Difference, Forecast, Plan, Points, Progress, Replay, Solution, Stage, Step, Tally};
use minmaxer_text::browser::Thrown;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::settings::{Settings, chart};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Route(pub Vec<Step>);

/// A route, with all that the page shows of it.
#[derive(Serialize, Tsify)]
pub struct Study {
    #[serde(flatten)]
    appraisal: Appraisal,
    route: Route,
    replay: Replay,
    optimal: bool,
    ceiling: Option<Points>,
    /// For a solved route, the best scores of the casual and the perfect style.
    plainer: Option<[Points; 2]>,
    /// The route file, as the command line prints it.
    file: String,
}

impl Study {
    fn new(plan: Plan) -> Result<Self, Thrown> {
        let file = serde_json::to_string(&plan)? + "\n";
        let Solution { route, replay, optimal, .. } = plan.solution;
        Ok(Self {
            appraisal: plan.appraisal,
            route: Route(route),
            replay,
            optimal,
            ceiling: plan.ceiling,
            plainer: None,
            file,
        })
    }
}

/// Calls `report(pass, fraction of the pass)`. The page cancels by ending the worker.
fn watcher(report: &Function) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        let fraction = progress.done as f64 / progress.total.max(1) as f64;
        match report.call2(&JsValue::NULL, &progress.pass.into(), &fraction.into()) {
            Ok(_) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

/// The best route for human hands.
#[wasm_bindgen]
pub fn plan(csv: &str, settings: Ts<Settings>, report: &Function) -> Result<Ts<Study>, Thrown> {
    let Settings { rules, options, scatter } = settings.to_rust()?;
    Ok(Study::new(minmaxer_diva::plan_with(&chart(csv)?, &rules, &options, scatter, watcher(report))?)?.into_ts()?)
}

/// The best route for frame-perfect hands.
#[wasm_bindgen]
pub fn solve(csv: &str, settings: Ts<Settings>, report: &Function) -> Result<Ts<Study>, Thrown> {
    let Settings { rules, options, scatter } = settings.to_rust()?;
    let chart = chart(csv)?;
    let solved = minmaxer_diva::compare(&chart, &rules, &options, watcher(report))?;
    let study = Study {
        optimal: solved.best.optimal,
        plainer: Some([solved.casual.replay.tally.score, solved.perfect.replay.tally.score]),
        file: serde_json::to_string(&solved.best)? + "\n",
        ..Study::new(Plan::of_route(&chart, &rules, &options, &solved.best.route, scatter)?)?
    };
    Ok(study.into_ts()?)
}

/// Any other route.
#[wasm_bindgen]
pub fn study(csv: &str, settings: Ts<Settings>, route: Ts<Route>) -> Result<Ts<Study>, Thrown> {
    let Settings { rules, options, scatter } = settings.to_rust()?;
    Ok(Study::new(Plan::of_route(&chart(csv)?, &rules, &options, &route.to_rust()?.0, scatter)?)?.into_ts()?)
}

/// What a route is worth to a player.
#[wasm_bindgen]
pub fn forecast(csv: &str, settings: Ts<Settings>, route: Ts<Route>) -> Result<Ts<Forecast>, Thrown> {
    let Settings { rules, scatter, .. } = settings.to_rust()?;
    Ok(minmaxer_diva::forecast(&chart(csv)?, &rules, &route.to_rust()?.0, scatter)?.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Stages(Vec<Stage>);

/// The order in which to learn a route.
#[wasm_bindgen]
pub fn stages(csv: &str, settings: Ts<Settings>, route: Ts<Route>) -> Result<Ts<Stages>, Thrown> {
    let Settings { rules, scatter, .. } = settings.to_rust()?;
    Ok(Stages(minmaxer_diva::stages(&chart(csv)?, &rules, &route.to_rust()?.0, scatter)?).into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct Differences(Vec<Difference>);

/// Where the player's own route loses points to another.
#[wasm_bindgen]
pub fn review(csv: &str, settings: Ts<Settings>, own: Ts<Route>, other: Ts<Route>) -> Result<Ts<Differences>, Thrown> {
    let Settings { rules, scatter, .. } = settings.to_rust()?;
    let differences = minmaxer_diva::review(&chart(csv)?, &rules, &own.to_rust()?.0, &other.to_rust()?.0, scatter)?;
    Ok(Differences(differences).into_ts()?)
}

/// The best route within a limit on mistakes.
#[derive(Serialize, Tsify)]
pub struct Point {
    max_mistakes: u32,
    optimal: bool,
    tally: Tally,
}

#[derive(Serialize, Tsify)]
pub struct Curve(Vec<Point>);

/// The best score for each limit on mistakes.
#[wasm_bindgen]
pub fn tradeoff(csv: &str, settings: Ts<Settings>, report: &Function) -> Result<Ts<Curve>, Thrown> {
    let Settings { rules, options, .. } = settings.to_rust()?;
    let solutions = minmaxer_diva::tradeoff(&chart(csv)?, &rules, &options, watcher(report))?;
    let point = |solution: &Solution| Point {
        max_mistakes: solution.options.max_mistakes.unwrap_or_default(),
        optimal: solution.optimal,
        tally: solution.replay.tally,
    };
    Ok(Curve(solutions.iter().map(point).collect()).into_ts()?)
}

/// The printable timeline of a route, as SVG.
#[wasm_bindgen]
pub fn drawing(csv: &str, settings: Ts<Settings>, route: Ts<Route>) -> Result<String, Thrown> {
    let chart = chart(csv)?;
    Ok(minmaxer_diva::replay(&chart, &settings.to_rust()?.rules, &route.to_rust()?.0)?.to_svg(&chart))
}
