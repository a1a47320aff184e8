//! What every call about a route is given: the chart and the settings.

use minmaxer_diva::{Chart, Difficulty, Options, Rules, Scatter};
use minmaxer_text::browser::Thrown;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Settings {
    #[serde(flatten)]
    pub rules: Rules,
    #[serde(flatten)]
    pub options: Options,
    pub scatter: Scatter,
}

/// The settings that the command line's `plan` starts from, or else those of its `solve`.
#[wasm_bindgen(js_name = usualSettings)]
pub fn usual_settings(difficulty: Ts<Difficulty>, is_human: bool) -> Result<Ts<Settings>, Thrown> {
    let difficulty = difficulty.to_rust()?;
    let settings = if is_human {
        Settings { rules: Rules::for_a_human(difficulty), options: Options::for_a_human(), scatter: Scatter::default() }
    } else {
        Settings { rules: Rules::new(difficulty), options: Options::default(), scatter: Scatter::new(0.0)? }
    };
    Ok(settings.into_ts()?)
}

pub fn chart(csv: &str) -> Result<Chart, Thrown> {
    Ok(Chart::read("chart.csv", csv.as_bytes())?)
}
