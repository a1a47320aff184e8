//! The director workbench's engine, for the browser.

mod errand;
mod session;

use js_sys::Function;
use minmaxer_director::{Config, InputError, Policy};
use minmaxer_director_sim::{Evaluation, Experiment, Game, PatrolMap};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const FORMATS: &str = r#"import type * as sim from "../formats.ts";"#;

/// A config's text, with the game that it makes under a policy or else its own.
fn game(config: &[u8], policy: Option<Policy>) -> Result<Game, InputError> {
    let mut config = Config::from_toml(config)?;
    config.policy = policy.unwrap_or(config.policy);
    Game::new(config)
}

/// The heist's config under the recommended policy, with every key explained.
#[wasm_bindgen(js_name = defaultConfig)]
pub fn default_config() -> String {
    Config::heist(Policy::Adaptive).to_toml()
}

/// The text of a config file, if the simulator can play it.
#[wasm_bindgen(js_name = readConfig)]
pub fn read_config(file: &str, bytes: &[u8]) -> Result<String, JsError> {
    let text = game(bytes, None).and_then(|_| minmaxer_text::decode(bytes));
    Ok(text.map_err(|error| error.in_file(file))?.to_string())
}

/// An evaluation, with the maps that its JSON leaves out.
#[derive(Serialize, Tsify)]
pub struct Comparison {
    #[tsify(type = "sim.Evaluation")]
    evaluation: Evaluation,
    #[tsify(type = "sim.PatrolMap[]")]
    patrols: Vec<PatrolMap>,
}

/// Plays every persona under every policy, and tells `progress` the share done.
#[wasm_bindgen]
pub fn evaluate(config: &str, campaigns: usize, seed: u32, progress: &Function) -> Result<Ts<Comparison>, JsError> {
    let experiment = Experiment::new(game(config.as_bytes(), None)?, campaigns, seed.into());
    let report = |done, total| progress.call1(&JsValue::NULL, &(done as f64 / total as f64).into()).is_ok();
    let mut evaluation = experiment.run(report).ok_or_else(|| JsError::new("no campaign was finished"))?;
    Ok(Comparison { patrols: std::mem::take(&mut evaluation.patrols), evaluation }.into_ts()?)
}
