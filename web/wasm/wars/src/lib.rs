//! The CodeWars viewer's engine, for the browser.
//!
//! A [`Game`] is worked out a few ticks at a time, so that the page can show its start while the rest is computed.
//! Everything that it hands out is in the world's frame, and sides are numbered 0 and 1.

mod fog;
mod scene;
mod source;

use minmaxer_text::browser::Thrown;
use minmaxer_text::{InputError, message};
use minmaxer_wars_bot::{Account, BuiltIn};
use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{Replay, RuleSet, Sample, Side, Tick, Timeline};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::scene::{Scene, Stage};
use crate::source::Source;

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
    fault: Option<InputError>,
}

/// How a game ended.
#[derive(Serialize, Tsify)]
pub struct Verdict {
    leader: Option<Side>,
    /// Whether it was stopped early, so that its leader has not won.
    is_cut_short: bool,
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
    pub fn recorded(file: &str, bytes: &[u8]) -> Result<Game, Thrown> {
        let replay = Replay::from_bytes(bytes).map_err(|error| error.in_file(file))?;
        Ok(Self::of(Source::recorded(file, replay)))
    }

    /// Starts a game between two of the [`players`].
    pub fn live(first: &str, second: &str, rules: &str, seed: &str) -> Result<Game, Thrown> {
        let bad_rules = |_| InputError::new(message!("wars_bad_rules", "the rule sets are round1, round2 and final"));
        let bad_seed = |_| InputError::new(message!("wars_bad_seed", "the seed must be a whole number below 2^64"));
        let bad_player =
            || InputError::new(message!("wars_bad_player", "the players are {names}", names = players().join(", ")));
        let rules: RuleSet = rules.parse().map_err(bad_rules)?;
        let seed = seed.trim().parse().map_err(bad_seed)?;
        let players = [BuiltIn::named(first).ok_or_else(bad_player)?, BuiltIn::named(second).ok_or_else(bad_player)?];
        Ok(Self::of(Source::live([first, second], players, rules, seed)))
    }

    fn of(source: Source) -> Self {
        Self { timeline: Timeline::new(source.head()), source, drawings: Drawings::default() }
    }

    /// Takes what the bots drew from a drawings file.
    pub fn annotate(&mut self, file: &str, bytes: &[u8]) -> Result<(), Thrown> {
        let drawings = Drawings::from_bytes(bytes).map_err(|error| error.in_file(file))?;
        // A file of version 1 does not say which game it is of, so only its name can tell.
        let is_named_after_it = self.source.file().is_some_and(|replay| file == format!("{replay}.drawings"));
        let refusal = match drawings.are_of(self.source.replay(Tick::MAX)) {
            Some(false) => Some(message!("wars_other_game", "these were drawn in another game")),
            None if !is_named_after_it => Some(message!(
                "wars_unknown_game",
                "these drawings do not say which game they are of; open them with the replay that they are named after"
            )),
            _ => None,
        };
        if let Some(cause) = refusal {
            return Err(InputError::new(cause).in_file(file).into());
        }
        self.drawings = drawings;
        Ok(())
    }

    /// Works out some more ticks. Returns whether any work is left.
    pub fn work(&mut self, ticks: u32) -> bool {
        (0..ticks).all(|_| self.source.step(&mut self.timeline))
    }

    /// What never changes.
    pub fn stage(&mut self) -> Result<Ts<Stage>, Thrown> {
        Ok(Stage::of(self.source.replay(0)).into_ts()?)
    }

    /// How much is known so far.
    pub fn progress(&self) -> Result<Ts<Progress>, Thrown> {
        let Self { source, timeline, drawings } = self;
        let head = source.head();
        let is_over = source.is_over();
        let mut layers: Vec<String> =
            Side::BOTH.into_iter().flat_map(|side| drawings.layers(side)).map(str::to_owned).collect();
        layers.sort();
        layers.dedup();
        let result = is_over.then(|| Verdict {
            leader: head.leader(),
            is_cut_short: source.is_cut_short(),
            scores: head.scores(),
            checksum: format!("{:016x}", head.checksum()),
        });
        let progress = Progress {
            ready: head.tick(),
            length: if is_over { head.tick() } else { source.length() },
            explained: source.explained(),
            accounts: source.commentaries.each_ref().map(|commentary| commentary.account),
            samples: timeline.samples(head),
            layers,
            result,
            fault: source.fault(),
        };
        Ok(progress.into_ts()?)
    }

    /// Goes to a tick, or to the last that is ready, and describes it as `eye` sees it and `mind` thinks of it.
    pub fn seek(&mut self, tick: Tick, eye: Option<usize>, mind: usize) -> Result<Ts<Scene>, Thrown> {
        let tick = tick.min(self.source.head().tick());
        self.timeline.seek(self.source.replay(tick), tick);
        let explanation = self.source.commentaries.get(mind).and_then(|commentary| commentary.at(tick));
        Ok(Scene::of(&self.timeline, side(eye), &self.drawings, explanation).into_ts()?)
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

    /// The replay file, once the whole game is known.
    pub fn save(&mut self) -> Option<Vec<u8>> {
        (self.source.file().is_some() || self.source.is_over()).then(|| self.source.replay(Tick::MAX).to_bytes())
    }
}

fn side(index: Option<usize>) -> Option<Side> {
    Side::BOTH.get(index?).copied()
}

/// The names of the built-in players.
#[wasm_bindgen]
pub fn players() -> Vec<String> {
    BuiltIn::names().map(str::to_owned).collect()
}
