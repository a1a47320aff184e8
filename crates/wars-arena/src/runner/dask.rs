//! A Dask cluster, through a small Python bridge. A game whose process or worker dies is played again.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use minmaxer_text::{InputError, json};
use minmaxer_wars_bot::{Bot, Partner};
use serde::{Deserialize, Serialize};

use super::job::{Collector, Finished, Job, gather};
use crate::Error;
use crate::process::Family;

const BRIDGE: &str = include_str!("bridge.py");

#[derive(Serialize, Deserialize)]
struct Parcel<J> {
    release: String,
    job: J,
}

/// A line from the bridge.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Finished(usize, Box<Finished>),
    BadInput(String),
    Failed(String),
}

pub(super) fn run(
    jobs: &[Job],
    address: &str,
    python: &Path,
    program: &Path,
    stop: Option<&AtomicBool>,
    collect: &mut Collector,
) -> Result<(), Error> {
    let (jobs_reader, mut jobs_writer) = io::pipe()?;
    let (reports, reports_writer) = io::pipe()?;
    let mut command = Command::new(python);
    command.args(["-c", BRIDGE, address]).arg(program).stdin(jobs_reader).stdout(reports_writer);
    let bridge = Family::spawn(&mut command);
    let bridge = bridge.map_err(|error| InputError::new(format!("cannot start {}: {error}", python.display())))?;
    // Its ends of the pipes must close here too, or neither side would see the other finish.
    drop(command);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let line = |job| serde_json::to_string(&Parcel { release: release(), job }).unwrap_or_default();
            // A bridge that has gone says why on the other pipe.
            let _ = jobs.iter().try_for_each(|job| writeln!(jobs_writer, "{}", line(job)));
        });
        scope.spawn(move || {
            let failure = |cause: String| Error::Io(io::Error::other(format!("Dask at {address}: {cause}")));
            let read = |line: String| match serde_json::from_str(&line).map_err(|error| failure(error.to_string()))? {
                Report::Finished(index, result) if index < jobs.len() => Ok((index, *result)),
                Report::Finished(index, _) => Err(failure(format!("game {index} was never sent"))),
                Report::BadInput(cause) => Err(InputError::new(format!("on a Dask worker: {cause}")).into()),
                Report::Failed(cause) => Err(failure(cause)),
            };
            let _ = BufReader::new(reports).lines().map_while(Result::ok).all(|line| sender.send(read(line)).is_ok());
        });
        let outcome = gather(&results, jobs.len(), stop, collect);
        drop(bridge);
        outcome
    })
}

/// Plays a game on a worker, from the line that the bridge hands it.
///
/// # Errors
/// If the line is no job of this release, whose games might differ from another's, or as
/// [`Game::play`](crate::Game::play).
pub fn work(line: &str, stop: Option<&AtomicBool>) -> Result<impl Serialize + use<>, Error> {
    let Parcel::<Option<serde::de::IgnoredAny>> { release: asked, .. } = json::parse(line)?;
    if asked != release() {
        return Err(InputError::new(format!("this worker has minmaxer {}, and the run has {asked}", release())).into());
    }
    json::parse::<Parcel<Job>>(line)?.job.play(stop)
}

fn release() -> String {
    format!("{} with players {:016x}", env!("CARGO_PKG_VERSION"), Bot::SIGNATURE ^ Partner::SIGNATURE)
}
