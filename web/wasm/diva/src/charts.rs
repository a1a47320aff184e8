//! Reading charts, and making them from the editor's rows.

use minmaxer_diva::{Chart, Difficulty, Grade, Row, SAMPLE_CHART, Song, SongDatabase, Time};
use minmaxer_text::browser::Thrown;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::settings::chart;

/// A chart as the library keeps it.
#[derive(Serialize, Tsify)]
pub struct Entry {
    title: Option<String>,
    original_title: Option<String>,
    grade: Option<Grade>,
    difficulty: Option<Difficulty>,
    stars: Option<f32>,
    notes: usize,
    csv: String,
}

impl Entry {
    fn new(chart: &Chart, song: Option<Song>) -> Self {
        Self {
            title: chart.title.clone(),
            grade: chart.grade,
            difficulty: chart.grade.and_then(Grade::difficulty),
            stars: song.as_ref().and_then(|song| song.stars),
            original_title: song.and_then(|song| song.original_title),
            notes: chart.notes().count(),
            csv: chart.to_csv(),
        }
    }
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
        1 + if SongDatabase::is_database(path) { SongDatabase::MAX_BYTES } else { Chart::MAX_BYTES }
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Thrown> {
        Ok(self.0.add(path, bytes)?)
    }

    /// Reads a chart, and refuses one that is known to be Easy or Normal.
    pub fn read(&self, path: &str, bytes: &[u8]) -> Result<Ts<Entry>, Thrown> {
        let chart = Chart::read_among(path, bytes, &self.0)?;
        if chart.grade.is_some() {
            chart.difficulty(None).map_err(|error| error.in_file(path))?;
        }
        Ok(Entry::new(&chart, self.0.find(path)).into_ts()?)
    }
}

/// The built-in chart.
#[wasm_bindgen]
pub fn sample() -> Result<Ts<Entry>, Thrown> {
    Ok(Entry::new(&chart(SAMPLE_CHART)?, None).into_ts()?)
}

/// A chart that is being edited, and need not be valid.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Draft {
    title: Option<String>,
    difficulty: Option<Difficulty>,
    rows: Vec<Row>,
    end: Option<Time>,
}

/// Opens a chart.
#[wasm_bindgen(js_name = toDraft)]
pub fn to_draft(csv: &str) -> Result<Ts<Draft>, Thrown> {
    let chart = chart(csv)?;
    let difficulty = chart.grade.and_then(Grade::difficulty);
    Ok(Draft { difficulty, rows: chart.rows().to_vec(), end: chart.end(), title: chart.title }.into_ts()?)
}

/// Checks a draft, and makes a chart of it.
#[wasm_bindgen(js_name = fromDraft)]
pub fn from_draft(draft: Ts<Draft>) -> Result<Ts<Entry>, Thrown> {
    let draft = draft.to_rust()?;
    let mut chart = Chart::new(draft.rows, draft.end)?;
    chart.title = draft.title;
    chart.grade = draft.difficulty.map(Grade::from);
    Ok(Entry::new(&chart, None).into_ts()?)
}
