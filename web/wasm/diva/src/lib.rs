//! The route planner's engine, for the browser. The page keeps each chart as canonical CSV, and passes that in.

mod charts;
mod routes;

use std::ops::ControlFlow;

use js_sys::Function;
use minmaxer_diva::{Chart, Difficulty, Objective, Options, Progress, RouteFile, RuleSet, Rules, Style, Timing};
use routes::{Curve, Figures, Route};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The rules and the limits of a search.
#[derive(Deserialize, Tsify)]
pub struct Settings {
    #[tsify(type = r#""hard" | "extreme""#)]
    difficulty: Difficulty,
    #[tsify(type = r#""casual" | "perfect" | "greedy""#)]
    style: Style,
    #[tsify(type = r#""beat" | "cool" | "fine" | "any""#)]
    timing: Timing,
    #[tsify(type = r#""score" | "attainment""#)]
    objective: Objective,
    #[tsify(type = r#""arcade" | "article""#)]
    rules: RuleSet,
    old_cabinet: bool,
    #[tsify(optional)]
    max_mistakes: Option<u32>,
    #[tsify(optional)]
    min_life: Option<u8>,
    #[tsify(optional)]
    release_frames: Option<u16>,
    #[tsify(optional)]
    margin: Option<u16>,
}

impl Settings {
    fn split(self) -> (Rules, Options) {
        let mut rules = Rules::new(self.difficulty);
        rules.set = self.rules;
        rules.old_cabinet = self.old_cabinet;
        rules.release_frames = self.release_frames.unwrap_or(rules.release_frames);
        rules.margin = self.margin.unwrap_or(rules.margin);
        let mut options = Options::default();
        options.style = self.style;
        options.timing = self.timing;
        options.objective = self.objective;
        options.max_mistakes = self.max_mistakes;
        options.min_life = self.min_life.unwrap_or(options.min_life);
        (rules, options)
    }
}

fn chart(csv: &str) -> Result<Chart, JsError> {
    Ok(Chart::read("chart.csv", csv.as_bytes())?)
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

/// The best route, with all that the timeline and the sheet show.
#[wasm_bindgen]
pub fn solve(csv: &str, settings: Ts<Settings>, report: &Function) -> Result<Ts<Route>, JsError> {
    let (chart, (rules, options)) = (chart(csv)?, settings.to_rust()?.split());
    let solution = minmaxer_diva::solve_with(&chart, &rules, &options, watcher(report))?;
    Ok(Route::new(&chart, &solution)?.into_ts()?)
}

/// The best route's figures alone.
#[wasm_bindgen]
pub fn figures(csv: &str, settings: Ts<Settings>, report: &Function) -> Result<Ts<Figures>, JsError> {
    let (rules, options) = settings.to_rust()?.split();
    Ok(Figures::from(&minmaxer_diva::solve_with(&chart(csv)?, &rules, &options, watcher(report))?).into_ts()?)
}

/// The best score for each limit on mistakes.
#[wasm_bindgen]
pub fn tradeoff(csv: &str, settings: Ts<Settings>, report: &Function) -> Result<Ts<Curve>, JsError> {
    let (rules, options) = settings.to_rust()?.split();
    let solutions = minmaxer_diva::tradeoff(&chart(csv)?, &rules, &options, watcher(report))?;
    Ok(Curve(solutions.iter().map(Figures::from).collect()).into_ts()?)
}

/// The printable timeline of a route file, as SVG.
#[wasm_bindgen]
pub fn drawing(csv: &str, route_file: &str) -> Result<String, JsError> {
    let (chart, file) = (chart(csv)?, RouteFile::read(route_file.as_bytes())?);
    Ok(minmaxer_diva::replay(&chart, &file.rules, &file.route)?.to_svg(&chart))
}
