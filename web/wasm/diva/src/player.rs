//! What comes from the player: her scatter, her own sheet, and her presses in practice.

use minmaxer_diva::{Attempt, KeyEvent, Move, Scatter, SheetFile, Time, score_attempt};
use minmaxer_text::browser::Thrown;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::routes::Route;
use crate::settings::{Settings, chart};

/// The scatter in milliseconds that explains a result screen.
#[wasm_bindgen(js_name = scatterFromResult)]
pub fn scatter_from_result(csv: &str, cool: u32, fine: u32) -> Result<f64, Thrown> {
    Ok(Scatter::from_result(cool, fine, Some(&chart(csv)?))?.milliseconds())
}

/// The scatter of some taps, each given as the milliseconds by which it followed its beat.
#[wasm_bindgen(js_name = scatterFromTaps)]
pub fn scatter_from_taps(delays: &[f64]) -> Result<f64, Thrown> {
    Ok(Scatter::from_taps(delays)?.milliseconds())
}

/// The route that a sheet stands for.
#[wasm_bindgen(js_name = readSheet)]
pub fn read_sheet(csv: &str, settings: Ts<Settings>, sheet: &[u8]) -> Result<Ts<Route>, Thrown> {
    Ok(Route(SheetFile::read(sheet, &chart(csv)?, &settings.to_rust()?.rules)?.route).into_ts()?)
}

/// A route's sheet as CSV.
#[wasm_bindgen(js_name = writeSheet)]
pub fn write_sheet(csv: &str, settings: Ts<Settings>, route: Ts<Route>) -> Result<String, Thrown> {
    Ok(SheetFile::write(&chart(csv)?, &settings.to_rust()?.rules, &route.to_rust()?.0)?)
}

/// A route's sheet as lines to type over.
#[wasm_bindgen(js_name = writeLines)]
pub fn write_lines(csv: &str, settings: Ts<Settings>, route: Ts<Route>) -> Result<String, Thrown> {
    Ok(SheetFile::write_lines(&chart(csv)?, &settings.to_rust()?.rules, &route.to_rust()?.0)?)
}

/// The remarks of a typed sheet, to follow another.
#[wasm_bindgen(js_name = sheetRemarks)]
pub fn sheet_remarks(sheet: &str) -> String {
    SheetFile::remarks(sheet)
}

/// A typed sheet that names its notes by their times alone.
#[wasm_bindgen(js_name = withoutNoteNumbers)]
pub fn without_note_numbers(sheet: &str) -> String {
    SheetFile::without_note_numbers(sheet)
}

/// A route with the decision on one note changed.
#[wasm_bindgen]
pub fn decide(
    csv: &str,
    settings: Ts<Settings>,
    route: Ts<Route>,
    note: u32,
    action: Ts<Move>,
    offset: i32,
) -> Result<Ts<Route>, Thrown> {
    let mut sheet = SheetFile::new(route.to_rust()?.0);
    sheet.change(&chart(csv)?, &settings.to_rust()?.rules, note, action.to_rust()?, offset)?;
    Ok(Route(sheet.route).into_ts()?)
}

/// What was pressed in a part of the song.
#[derive(Deserialize, Tsify)]
pub struct Recording {
    from: Time,
    to: Time,
    events: Vec<KeyEvent>,
}

/// Scores a recording against a route.
#[wasm_bindgen]
pub fn attempt(
    csv: &str,
    settings: Ts<Settings>,
    route: Ts<Route>,
    played: Ts<Recording>,
) -> Result<Ts<Attempt>, Thrown> {
    let Recording { from, to, events } = played.to_rust()?;
    Ok(score_attempt(&chart(csv)?, &settings.to_rust()?.rules, &route.to_rust()?.0, from..=to, &events)?.into_ts()?)
}
