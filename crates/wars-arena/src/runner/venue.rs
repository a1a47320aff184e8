//! Where a run's games are played, and where they are kept.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use minmaxer_text::InputError;

use super::job::{Finished, Job};
use super::{dask, local};
use crate::journal::{Journal, Plan};
use crate::{Error, Game};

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
    /// Called with what the user should know about the games, such as a bot's first crash.
    pub on_notice: Option<&'a dyn Fn(&str)>,
    /// Keeps each game's replay and drawings in this folder.
    pub replays: Option<PathBuf>,
    /// Keeps what outside bots print in this folder.
    pub bot_output: Option<PathBuf>,
}

/// A game of a run.
pub(crate) struct Entry {
    /// Its name in the journal.
    pub key: String,
    /// The start of the names of its files.
    pub stem: String,
    pub game: Game,
}

impl Venue<'_> {
    /// With no folder, stop flag or progress.
    pub fn new(runner: Runner) -> Self {
        Self { runner, folder: None, stop: None, on_progress: None, on_notice: None, replays: None, bot_output: None }
    }

    /// As [`Journal::open`].
    pub(crate) fn open<P: Plan>(&self, plan: P) -> Result<(Journal, P), Error> {
        for folder in self.replays.iter().chain(&self.bot_output) {
            let is_writable = minmaxer_files::create_folder(folder)
                .and_then(|()| minmaxer_files::check_writable(&folder.join("game.mmwars")));
            is_writable.map_err(|error| InputError::new(error.to_string()))?;
        }
        let (mut journal, plan) = Journal::open(self.folder.as_deref(), plan)?;
        self.tell_notices(&mut journal);
        Ok((journal, plan))
    }

    fn tell_notices(&self, journal: &mut Journal) {
        for notice in journal.notices.drain(..) {
            self.tell(&notice);
        }
    }

    pub(crate) fn tell(&self, notice: &str) {
        self.on_notice.inspect(|tell| tell(notice));
    }

    /// Plays the games that the journal lacks, earliest first, until all are in or `is_enough` says so. `done` and
    /// `total` place them in the whole run.
    pub(crate) fn complete(
        &self,
        journal: &mut Journal,
        entries: impl Iterator<Item = Entry>,
        (mut done, total): (u64, u64),
        mut is_enough: impl FnMut(&Journal) -> bool,
    ) -> Result<(), Error> {
        let mut names = Vec::new();
        let mut jobs = Vec::new();
        let mut without_replay = 0;
        let lacks_replay =
            |stem: &str| self.replays.as_ref().is_some_and(|folder| !folder.join(format!("{stem}.mmwars")).exists());
        for Entry { key, stem, game } in entries {
            if journal.get(&key).is_some() {
                done += 1;
                without_replay += usize::from(lacks_replay(&stem));
            } else {
                names.push((key, stem));
                jobs.push(Job { game, keeps_replay: self.replays.is_some(), keeps_output: self.bot_output.is_some() });
            }
        }
        if without_replay > 0 {
            self.tell(&format!(
                "reused games are not played again, so {without_replay} of the replays will be missing; \
                 choose another folder for the run to get them all"
            ));
        }
        self.on_progress.inspect(|report| report(done, total));
        if jobs.is_empty() || is_enough(journal) {
            return Ok(());
        }
        journal.check_open()?;
        let mut collect = |index: usize, finished: Finished| {
            let (key, stem) = &names[index];
            // The files come first, so that every game in the journal has them.
            self.keep_files(stem, &finished)?;
            journal.add(key, finished.result)?;
            self.tell_notices(journal);
            done += 1;
            self.on_progress.inspect(|report| report(done, total));
            Ok(if is_enough(journal) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        match &self.runner {
            Runner::Local(threads) => local::run(&jobs, *threads, self.stop, &mut collect),
            Runner::Dask { address, python, program } => {
                dask::run(&jobs, address, python, program, self.stop, &mut collect)
            }
        }
    }

    fn keep_files(&self, stem: &str, finished: &Finished) -> Result<(), Error> {
        for (folder, ending, content) in [
            (&self.replays, ".mmwars", finished.replay.as_slice()),
            (&self.replays, ".mmwars.drawings", finished.drawings.as_bytes()),
            (&self.bot_output, "-player1.txt", finished.output[0].as_bytes()),
            (&self.bot_output, "-player2.txt", finished.output[1].as_bytes()),
        ] {
            if let Some(folder) = folder {
                replace(&folder.join(format!("{stem}{ending}")), content)?;
            }
        }
        Ok(())
    }
}

/// With no content there is no file, not even the one of an earlier game of that name.
fn replace(path: &Path, content: &[u8]) -> std::io::Result<()> {
    match content {
        [] if path.is_file() => std::fs::remove_file(path),
        [] => Ok(()),
        _ => minmaxer_files::write_atomic(path, content),
    }
}
