//! A Dask cluster, through a small Python bridge. Dask itself retries the games of a worker that dies.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use minmaxer_text::{InputError, json};
use serde::{Deserialize, Serialize};

use super::{Collector, gather};
use crate::process::Family;
use crate::{Error, Game, GameResult, Options};

const BRIDGE: &str = include_str!("bridge.py");
const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Job<G> {
    release: String,
    game: G,
}

/// A line from the bridge.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Finished(usize, Box<GameResult>),
    BadInput(String),
    Failed(String),
}

pub(super) fn run(
    games: &[Game],
    address: &str,
    python: &Path,
    program: &Path,
    stop: Option<&AtomicBool>,
    collect: &mut Collector,
) -> Result<(), Error> {
    let ((jobs_reader, mut jobs), (reports, reports_writer)) = (io::pipe()?, io::pipe()?);
    let mut command = Command::new(python);
    command.args(["-c", BRIDGE, address]).arg(program).stdin(jobs_reader).stdout(reports_writer);
    let bridge = Family::spawn(&mut command);
    let bridge = bridge.map_err(|error| InputError::new(format!("cannot start {}: {error}", python.display())))?;
    // Its ends of the pipes must close here too, or neither side would see the other finish.
    drop(command);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let job = |game| serde_json::to_string(&Job { release: RELEASE.to_owned(), game }).unwrap_or_default();
            // A bridge that has gone says why on the other pipe.
            let _ = games.iter().try_for_each(|game| writeln!(jobs, "{}", job(game)));
        });
        scope.spawn(move || {
            let failure = |cause: String| Error::Io(io::Error::other(format!("Dask at {address}: {cause}")));
            let read = |line: String| match serde_json::from_str(&line).map_err(|error| failure(error.to_string()))? {
                Report::Finished(index, result) if index < games.len() => Ok((index, *result)),
                Report::Finished(index, _) => Err(failure(format!("game {index} was never sent"))),
                Report::BadInput(cause) => Err(InputError::new(format!("on a Dask worker: {cause}")).into()),
                Report::Failed(cause) => Err(failure(cause)),
            };
            let _ = BufReader::new(reports).lines().map_while(Result::ok).all(|line| sender.send(read(line)).is_ok());
        });
        let outcome = gather(&results, games.len(), stop, collect);
        drop(bridge);
        outcome
    })
}

/// Plays a game on a worker, from the line that the bridge hands it.
///
/// # Errors
/// If the line is no job of this release, whose games might differ from another's, or as [`Game::play`].
pub fn work(job: &str, options: &Options) -> Result<GameResult, Error> {
    let Job { release, game: serde::de::IgnoredAny } = json::parse(job)?;
    if release != RELEASE {
        return Err(InputError::new(format!("this worker has minmaxer {RELEASE}, and the run has {release}")).into());
    }
    Ok(json::parse::<Job<Game>>(job)?.game.play(options)?.result)
}
