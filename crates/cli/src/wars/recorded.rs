//! Opens a replay and the drawings beside it.

use std::path::{Path, PathBuf};

use minmaxer_text::InputError;
use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{Replay, Tick, World};

use crate::failure::Outcome;
use crate::output;

/// Reads a replay and plays it through, so that a mismatch is reported before anything is shown.
pub fn open(path: &Path) -> Outcome<(Replay, World)> {
    let bytes = minmaxer_files::read(path, "a replay", Replay::MAX_BYTES)?;
    let replay = Replay::from_bytes(&bytes).map_err(|error| error.in_file(path.display()))?;
    let end = replay.play().map_err(|error| error.in_file(path.display()))?;
    Ok((replay, end))
}

pub fn drawings_path(replay: &Path) -> PathBuf {
    replay.with_added_extension("drawings")
}

/// The drawings beside a replay's file, unless they are another game's.
pub fn drawings_beside(file: &Path, replay: &Replay) -> Outcome<Option<Drawings>> {
    let path = drawings_path(file);
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = minmaxer_files::read(&path, "a drawings file", Drawings::MAX_BYTES)?;
    let drawings = Drawings::from_bytes(&bytes).map_err(|error| error.in_file(path.display()))?;
    if drawings.are_of(replay) == Some(false) {
        output::warn(format_args!("{}: these were drawn in another game, and are left out", path.display()));
        return Ok(None);
    }
    Ok(Some(drawings))
}

pub fn check_tick(path: &Path, replay: &Replay, tick: Tick) -> Outcome<Tick> {
    let refusal = || InputError::new(format!("there is no tick {tick}: the game ends at {}", replay.ticks()));
    if tick <= replay.ticks() { Ok(tick) } else { Err(refusal().in_file(path.display()).into()) }
}
