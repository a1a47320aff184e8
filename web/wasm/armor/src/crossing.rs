//! How values and progress reach the page.

use std::ops::ControlFlow;

use js_sys::Function;
use minmaxer_armor::Progress;
use minmaxer_text::browser::Thrown;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A value that borrows from a game, which `tsify::Ts` cannot carry.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, Thrown> {
    Ok(js_sys::JSON::parse(&serde_json::to_string(value)?).unwrap_or_default())
}

/// Calls `report(fraction)`. The page cancels by ending the worker.
pub fn watcher(report: &Function) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |Progress { done, total, .. }| {
        let fraction = done as f64 / total.max(1) as f64;
        match report.call1(&JsValue::NULL, &fraction.into()) {
            Ok(_) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}
