//! Plays many games, here or on a cluster. A game is a pure function of its description, so the place makes no difference.

mod dask;
mod local;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Receiver;
use std::sync::mpsc::RecvTimeoutError::{Disconnected, Timeout};
use std::time::Duration;

pub use self::dask::work;
use crate::error::check_stop;
use crate::journal::Journal;
use crate::{Error, Game, GameResult};

/// How long a wait for a result lasts before the stop flag is looked at again.
const POLL: Duration = Duration::from_millis(50);

/// Where games are played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Runner {
    /// On this many threads of this machine.
    Local(usize),
    /// On a Dask cluster.
    Dask {
        /// The scheduler's address.
        address: String,
        /// A Python that has `distributed`.
        python: PathBuf,
        /// The `minmaxer` binary. A worker that has none at this path takes the one on its `PATH`.
        program: PathBuf,
    },
}

/// How a long run is carried out. None of this changes its results.
#[derive(Clone)]
#[non_exhaustive]
pub struct Venue<'a> {
    /// Where games are played.
    pub runner: Runner,
    /// Keeps finished games, so that the same run resumes.
    pub folder: Option<PathBuf>,
    /// Ends the run with [`Error::Interrupted`] when it is raised.
    pub stop: Option<&'a AtomicBool>,
    /// Called with the games finished so far and the most that there will be.
    pub on_progress: Option<&'a dyn Fn(u64, u64)>,
}

/// Takes the index and result of a finished game, and says whether more are wanted.
type Collector<'a> = dyn FnMut(usize, GameResult) -> Result<ControlFlow<()>, Error> + 'a;

impl Venue<'_> {
    /// With no folder, stop flag or progress.
    pub fn new(runner: Runner) -> Self {
        Self { runner, folder: None, stop: None, on_progress: None }
    }

    /// Plays the games that the journal lacks, earliest first, until all are in or `is_enough` says so. `done` and
    /// `total` place them in the whole run.
    pub(crate) fn complete(
        &self,
        journal: &mut Journal,
        games: impl Iterator<Item = (String, Game)>,
        (mut done, total): (u64, u64),
        mut is_enough: impl FnMut(&Journal) -> bool,
    ) -> Result<(), Error> {
        let is_missing = |(key, _): &(String, Game)| {
            done += u64::from(journal.get(key).is_some());
            journal.get(key).is_none()
        };
        let (keys, games): (Vec<String>, Vec<Game>) = games.filter(is_missing).unzip();
        self.on_progress.inspect(|report| report(done, total));
        if games.is_empty() || is_enough(journal) {
            return Ok(());
        }
        let mut collect = |index: usize, result: GameResult| {
            journal.add(&keys[index], result)?;
            done += 1;
            self.on_progress.inspect(|report| report(done, total));
            Ok(if is_enough(journal) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        match &self.runner {
            Runner::Local(threads) => local::run(&games, *threads, self.stop, &mut collect),
            Runner::Dask { address, python, program } => {
                dask::run(&games, address, python, program, self.stop, &mut collect)
            }
        }
    }
}

/// Hands results on as they arrive, until there have been `count`.
fn gather(
    results: &Receiver<Result<(usize, GameResult), Error>>,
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
