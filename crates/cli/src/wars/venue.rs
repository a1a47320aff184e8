//! The flags that say where a tournament or a tuning run is played.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use minmaxer_text::counted;
use minmaxer_text::limits::MIB;
use minmaxer_wars_arena::{Error, Runner, Venue};

use crate::failure::{Failure, Outcome};
use crate::{long_work, output};

#[derive(clap::Args)]
pub struct VenueFlags {
    /// Play this many games at once [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Play on the Dask cluster whose scheduler is here, such as tcp://127.0.0.1:8786
    #[arg(long, value_name = "ADDRESS")]
    dask: Option<String>,
    /// The Python that has Dask [default: python3, or python on Windows]
    #[arg(long, value_name = "PROGRAM", requires = "dask")]
    python: Option<PathBuf>,
}

impl VenueFlags {
    /// Does the work with a progress bar, keeping finished games in `folder`.
    pub fn run<T>(self, folder: Option<&Path>, work: impl FnOnce(Venue) -> Result<T, Error>) -> Outcome<T> {
        let python = self.python.unwrap_or_else(|| if cfg!(windows) { "python" } else { "python3" }.into());
        let mut venue = Venue::new(match self.dask {
            Some(address) => Runner::Dask { address, python, program: std::env::current_exe()? },
            None => Runner::Local(long_work::thread_count(self.threads)),
        });
        let bar = long_work::progress(0, "games");
        let on_progress = |done: u64, total: u64| {
            bar.set_length(total);
            bar.set_position(done);
        };
        venue.folder = folder.map(Path::to_owned);
        venue.stop = Some(long_work::interrupt());
        venue.on_progress = Some(&on_progress);
        let on_notice = |notice: &str| bar.suspend(|| output::warn(notice));
        venue.on_notice = Some(&on_notice);
        work(venue).map_err(|error| match (error, folder) {
            (Error::Interrupted, Some(folder)) => Failure::other(format!(
                "interrupted; {} keeps {}, and the same command goes on from there",
                folder.display(),
                counted(bar.position(), "finished game")
            )),
            (Error::Interrupted, None) => Failure::other("interrupted; give --out DIR to keep finished games"),
            (error, _) => error.into(),
        })
    }
}

/// `minmaxer wars work`.
pub fn work() -> Outcome {
    let mut job = String::new();
    std::io::stdin().take(MIB as u64).read_to_string(&mut job)?;
    output::json(&minmaxer_wars_arena::work(&job, Some(long_work::interrupt()))?)
}
