//! Reading charts, and the form in which the editor works on them.

use minmaxer_diva::{Buttons, Chain, Chart, Difficulty, Grade, Row, SAMPLE_CHART, SongDatabase, Time};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const UNITS_PER_SECOND: f64 = 100_000.0;

pub fn seconds(time: Time) -> f64 {
    f64::from(time.0) / UNITS_PER_SECOND
}

fn time(seconds: f64) -> Time {
    Time((seconds * UNITS_PER_SECOND).round() as u32)
}

/// A chart as the library keeps it.
#[derive(Serialize, Tsify)]
pub struct Song {
    title: Option<String>,
    #[tsify(type = r#""easy" | "normal" | "hard" | "extreme" | "extra extreme" | null"#)]
    grade: Option<Grade>,
    #[tsify(type = r#""hard" | "extreme" | null"#)]
    difficulty: Option<Difficulty>,
    stars: Option<f32>,
    notes: usize,
    csv: String,
}

impl Song {
    fn new(chart: &Chart, stars: Option<f32>) -> Self {
        let (grade, difficulty) = (chart.grade, chart.grade.and_then(Grade::difficulty));
        Self { title: chart.title.clone(), grade, difficulty, stars, notes: chart.notes().count(), csv: chart.to_csv() }
    }
}

/// A row of a chart, with its time in seconds and its buttons as letters.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Note {
    time: f64,
    #[tsify(type = "string")]
    press: Buttons,
    #[tsify(type = "string")]
    hold: Buttons,
    left: u8,
    right: u8,
    #[tsify(type = r#""start" | "piece" | null"#)]
    chain: Option<Chain>,
}

impl From<&Row> for Note {
    fn from(&Row { time, press, hold, left, right, chain, .. }: &Row) -> Self {
        Self { time: seconds(time), press, hold, left, right, chain }
    }
}

impl From<&Note> for Row {
    fn from(note: &Note) -> Self {
        let mut row = Row::slides(time(note.time), note.left, note.right, note.chain);
        (row.press, row.hold) = (note.press, note.hold);
        row
    }
}

/// A chart that is being edited, and need not be valid.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Draft {
    title: String,
    #[tsify(type = r#""hard" | "extreme""#)]
    difficulty: Difficulty,
    notes: Vec<Note>,
    #[tsify(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<f64>,
}

/// Song databases, which give scripts their titles and difficulties.
#[wasm_bindgen]
#[derive(Default)]
pub struct Songs(SongDatabase);

#[wasm_bindgen]
impl Songs {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = isDatabase)]
    pub fn is_database(path: &str) -> bool {
        SongDatabase::is_database(path)
    }

    /// How much of a file to hand over: enough to be refused if it is too big.
    #[wasm_bindgen(js_name = bytesNeeded)]
    pub fn bytes_needed(path: &str) -> usize {
        if SongDatabase::is_database(path) { SongDatabase::MAX_BYTES } else { Chart::MAX_BYTES + 1 }
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.0.add(bytes);
    }

    /// Whether these databases have a title for a script.
    pub fn names(&self, path: &str) -> bool {
        self.0.find(path).is_some_and(|song| song.title.is_some())
    }

    pub fn read(&self, path: &str, bytes: &[u8]) -> Result<Ts<Song>, JsError> {
        let chart = Chart::read_among(path, bytes, &self.0)?;
        Ok(Song::new(&chart, self.0.find(path).and_then(|song| song.stars)).into_ts()?)
    }
}

/// The built-in chart.
#[wasm_bindgen]
pub fn sample() -> Result<Ts<Song>, JsError> {
    Ok(Song::new(&crate::chart(SAMPLE_CHART)?, None).into_ts()?)
}

/// Opens a chart for editing.
#[wasm_bindgen(js_name = toDraft)]
pub fn to_draft(csv: &str) -> Result<Ts<Draft>, JsError> {
    let chart = crate::chart(csv)?;
    let draft = Draft {
        difficulty: chart.grade.and_then(Grade::difficulty).unwrap_or(Difficulty::Extreme),
        notes: chart.rows().iter().map(Note::from).collect(),
        end: chart.end().map(seconds),
        title: chart.title.unwrap_or_default(),
    };
    Ok(draft.into_ts()?)
}

/// Checks a draft, and makes a chart of it.
#[wasm_bindgen(js_name = fromDraft)]
pub fn from_draft(draft: Ts<Draft>) -> Result<Ts<Song>, JsError> {
    let draft = draft.to_rust()?;
    let mut chart = Chart::new(draft.notes.iter().map(Row::from).collect(), draft.end.map(time))?;
    chart.title = Some(draft.title.trim().to_owned()).filter(|title| !title.is_empty());
    chart.grade = Some(draft.difficulty.into());
    Ok(Song::new(&chart, None).into_ts()?)
}
