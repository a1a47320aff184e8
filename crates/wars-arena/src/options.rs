//! How a game is watched.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use minmaxer_wars_engine::{Side, Tick};

use crate::error::{Error, check_stop};

/// How to watch a game. None of this changes its course.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Keeps what outside bots print, as `player1.txt` and `player2.txt` in this folder.
    pub bot_output: Option<&'a Path>,
    /// Returns the start of what they print in [`Played::output`](crate::Played::output).
    pub output: bool,
    /// Collects what outside bots draw.
    pub drawings: bool,
    /// Collects the built-in bot's explanations, as drawings.
    pub explanations: bool,
    /// Ends the work with [`Error::Interrupted`] when it is raised.
    pub stop: Option<&'a AtomicBool>,
    /// Called before each tick.
    pub on_tick: Option<&'a dyn Fn(Tick)>,
    /// Called with the port when a `listen` player is ready for its bot.
    pub on_listen: Option<&'a dyn Fn(u16)>,
}

impl Options<'_> {
    /// The file in a [`Options::bot_output`] folder that takes a side's output.
    pub fn output_file(folder: &Path, side: Side) -> PathBuf {
        folder.join(format!("player{}.txt", side.number()))
    }

    pub(crate) fn check_stop(&self) -> Result<(), Error> {
        check_stop(self.stop)
    }

    pub(crate) fn start_tick(&self, tick: Tick) -> Result<(), Error> {
        self.on_tick.inspect(|report| report(tick));
        self.check_stop()
    }
}
