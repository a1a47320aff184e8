//! A game as a runner takes it, and what comes back.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Receiver;
use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::check_stop;
use crate::{Error, Game, GameResult, Options};

/// How long a wait for a result lasts before the stop flag is looked at again.
const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Job {
    pub game: Game,
    pub keeps_replay: bool,
    pub keeps_output: bool,
}

/// A game's result, with the content of the files that were asked for.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Finished {
    pub result: GameResult,
    pub replay: Vec<u8>,
    pub drawings: String,
    pub output: [String; 2],
}

impl Job {
    pub fn play(&self, stop: Option<&AtomicBool>) -> Result<Finished, Error> {
        let options = Options { stop, drawings: self.keeps_replay, output: self.keeps_output, ..Options::default() };
        let played = self.game.play(&options)?;
        Ok(Finished {
            result: played.result,
            replay: if self.keeps_replay { played.replay.to_bytes() } else { Vec::new() },
            drawings: if played.drawings.is_empty() { String::new() } else { played.drawings.to_text() },
            output: played.output,
        })
    }
}

/// Takes the index of a job and its outcome, and says whether more are wanted.
pub(super) type Collector<'a> = dyn FnMut(usize, Finished) -> Result<ControlFlow<()>, Error> + 'a;

/// Hands results on as they arrive, until there have been `count`.
pub(super) fn gather(
    results: &Receiver<Result<(usize, Finished), Error>>,
    count: usize,
    stop: Option<&AtomicBool>,
    collect: &mut Collector,
) -> Result<(), Error> {
    let mut left = count;
    while left > 0 {
        match results.recv_timeout(POLL) {
            Ok(finished) => {
                let (index, result) = finished?;
                left = if collect(index, result)?.is_break() { 0 } else { left - 1 };
            }
            Err(Timeout) => {}
            Err(Disconnected) => return Err(std::io::Error::other("the games stopped coming").into()),
        }
        if left > 0 {
            check_stop(stop)?;
        }
    }
    Ok(())
}
