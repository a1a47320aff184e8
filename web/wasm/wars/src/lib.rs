//! The CodeWars viewer's engine, for the browser.
//!
//! A [`Game`] is worked out a few ticks at a time, so that the page can show its start while the rest is computed.
//! Everything that it hands out is in the world's frame, and sides are numbered 0 and 1.

mod fog;
mod scene;
mod source;
mod thoughts;
mod timeline;

use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{Point, Replay, RuleSet, Side, Tick};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::scene::{Scene, Stage};
use crate::source::Source;
use crate::thoughts::Account;
use crate::timeline::{Sample, Timeline};

/// A point as the page takes it.
fn xy(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

/// How much of a game is known.
#[derive(Serialize, Tsify)]
pub struct Progress {
    /// The last tick that can be shown.
    ready: Tick,
    /// The game's length, or the most that it can be.
    length: Tick,
    /// How far the bots' thoughts are known.
    explained: Tick,
    accounts: [Account; 2],
    samples: Vec<Sample>,
    /// The layers that bots drew on.
    layers: Vec<String>,
    result: Option<Verdict>,
    /// Why the recording is not to be trusted.
    fault: Option<String>,
}

/// How a game ended.
#[derive(Serialize, Tsify)]
pub struct Verdict {
    winner: Option<usize>,
    scores: [u32; 2],
    checksum: String,
}

/// A recorded or a live game.
#[wasm_bindgen]
pub struct Game {
    source: Source,
    timeline: Timeline,
    drawings: Drawings,
}

#[wasm_bindgen]
impl Game {
    /// Opens a replay file.
    pub fn recorded(file: &str, bytes: &[u8]) -> Result<Game, JsError> {
        let replay = Replay::from_bytes(bytes).map_err(|error| error.in_file(file))?;
        Ok(Self::of(Source::recorded(file, replay)))
    }

    /// Starts a game between two of the [`players`].
    pub fn live(first: &str, second: &str, rules: &str, seed: &str) -> Result<Game, JsError> {
        let rules: RuleSet = rules.parse().map_err(|cause: String| JsError::new(&cause))?;
        let seed =
            seed.trim().parse().map_err(|_| JsError::new("the seed must be a whole number from 0 to 2^64 - 1"))?;
        Ok(Self::of(Source::live([first, second], rules, seed).map_err(|cause| JsError::new(&cause))?))
    }

    fn of(source: Source) -> Self {
        Self { timeline: Timeline::new(source.head()), source, drawings: Drawings::default() }
    }

    /// Takes what the bots drew from a drawings file.
    pub fn annotate(&mut self, file: &str, bytes: &[u8]) -> Result<(), JsError> {
        self.drawings = Drawings::from_bytes(bytes).map_err(|error| error.in_file(file))?;
        Ok(())
    }

    /// Works out some more ticks. Returns whether any work is left.
    pub fn work(&mut self, ticks: u32) -> bool {
        (0..ticks).all(|_| self.source.step(&mut self.timeline))
    }

    /// What never changes.
    pub fn stage(&mut self) -> Result<Ts<Stage>, JsError> {
        Ok(Stage::of(self.source.replay(0)).into_ts()?)
    }

    /// How much is known so far.
    pub fn progress(&self) -> Result<Ts<Progress>, JsError> {
        let Self { source, timeline, drawings } = self;
        let (head, is_over) = (source.head(), source.is_over());
        let mut layers: Vec<String> =
            Side::BOTH.into_iter().flat_map(|side| drawings.layers(side)).map(str::to_owned).collect();
        layers.sort();
        layers.dedup();
        let result = is_over.then(|| Verdict {
            winner: head.leader().map(|side| side as usize),
            scores: head.scores(),
            checksum: format!("{:016x}", head.checksum()),
        });
        let progress = Progress {
            ready: head.tick(),
            length: if is_over { head.tick() } else { source.length() },
            explained: source.explained(),
            accounts: source.diaries.each_ref().map(|diary| diary.account),
            samples: timeline.samples(head),
            layers,
            result,
            fault: source.fault(),
        };
        Ok(progress.into_ts()?)
    }

    /// Goes to a tick, or to the last that is ready, and describes it as `eye` sees it and `mind` thinks of it.
    pub fn seek(&mut self, tick: Tick, eye: Option<usize>, mind: usize) -> Result<Ts<Scene>, JsError> {
        let tick = tick.min(self.source.head().tick());
        self.timeline.seek(self.source.replay(tick), tick);
        let thought = self.source.diaries.get(mind).and_then(|diary| diary.at(tick));
        Ok(Scene::of(&self.timeline, side(eye), &self.drawings, thought).into_ts()?)
    }

    /// The vehicles that `eye` sees at the last tick sought, five numbers each: x, y, five times the side plus the
    /// type, the share of health left, and 1 if selected.
    pub fn vehicles(&self, eye: Option<usize>) -> Vec<f32> {
        scene::vehicles(self.timeline.world(), side(eye))
    }

    /// A square of bytes, row by row, that are 1 where `eye` has sight. Empty if there is no fog.
    pub fn sight(&self, eye: Option<usize>) -> Vec<u8> {
        side(eye).map(|side| fog::sight(self.timeline.world(), side)).unwrap_or_default()
    }

    /// The replay file of the game so far.
    pub fn save(&mut self) -> Vec<u8> {
        self.source.replay(Tick::MAX).to_bytes()
    }
}

fn side(index: Option<usize>) -> Option<Side> {
    Side::BOTH.get(index?).copied()
}

/// The names of the built-in players.
#[wasm_bindgen]
pub fn players() -> Vec<String> {
    source::players().map(str::to_owned).collect()
}
