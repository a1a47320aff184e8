//! How values and progress reach the page.

use std::ops::ControlFlow;

use js_sys::{Function, Map, Uint8Array};
use minmaxer_armor::Progress;
use minmaxer_text::browser::Thrown;
use minmaxer_text::{json, message};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub fn to_json(value: &impl Serialize) -> Result<String, Thrown> {
    Ok(serde_json::to_string(value)?)
}

/// A value that borrows from a game, which `tsify::Ts` cannot carry.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, Thrown> {
    Ok(js_sys::JSON::parse(&to_json(value)?).unwrap_or_default())
}

pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, Thrown> {
    let json = js_sys::JSON::stringify(value).map(String::from).unwrap_or_default();
    // The place of a fault would mean nothing to the player, who never sees this text.
    json::parse(&json).map_err(|error| message!("armor_bad_value", "{cause}", cause = error.cause).into())
}

pub fn files_of(map: &Map) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    map.for_each(&mut |bytes, path| {
        files.push((path.as_string().unwrap_or_default(), bytes.unchecked_into::<Uint8Array>().to_vec()));
    });
    files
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
