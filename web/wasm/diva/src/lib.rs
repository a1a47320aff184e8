//! The route planner's engine, for the browser.

use wasm_bindgen::prelude::*;

/// The built-in chart, as CSV.
#[wasm_bindgen(js_name = sampleChart)]
pub fn sample_chart() -> String {
    minmaxer_diva::SAMPLE_CHART.to_owned()
}
