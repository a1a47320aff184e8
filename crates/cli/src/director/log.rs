//! The playtest log that `director run` appends to.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use minmaxer_director::{Config, Director, limits};
use minmaxer_director_sim::Playtest;
use minmaxer_text::InputError;

use crate::output;

pub struct Log {
    /// `None` once a write has failed.
    file: Option<File>,
    /// What is written before this run's first event.
    heading: Vec<u8>,
}

impl Log {
    /// The config that a log was last played under, or `None` if it is missing or empty.
    pub fn last_config(path: &Path) -> Result<Option<Config>, InputError> {
        let log = if path.is_file() { minmaxer_files::read(path, "a log", limits::LOG_BYTES)? } else { Vec::new() };
        Playtest::last_config(&log).map_err(|error| error.in_file(path.display()))
    }

    /// Opens the log, and drops a last line that an earlier run could not finish.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let unwritable = |error: io::Error| InputError::new(format!("cannot be written: {error}"));
        let open = || -> Result<Self, InputError> {
            let mut heading = Vec::new();
            if path.is_file() {
                let mut file = OpenOptions::new().read(true).write(true).open(path).map_err(unwritable)?;
                let (start, tail) = read_tail(&mut file).map_err(unwritable)?;
                let whole = Playtest::appendable(&tail)?;
                file.set_len(start + whole.len() as u64).map_err(unwritable)?;
                heading.extend(whole.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
            }
            let file = OpenOptions::new().create(true).append(true).open(path).map_err(unwritable)?;
            Ok(Self { file: Some(file), heading })
        };
        open().map_err(|error| error.in_file(path.display()))
    }

    /// Notes the game that the next events follow from.
    pub fn start_from(&mut self, director: &Director) {
        self.heading.extend(director.log_heading().bytes().chain([b'\n']));
    }

    /// A log that cannot be written is given up, so that the game goes on.
    pub fn append(&mut self, event: &[u8]) {
        let lines = [&std::mem::take(&mut self.heading), event, b"\n"].concat();
        if let Some(Err(error)) = self.file.as_mut().map(|file| write_within_the_limit(file, &lines)) {
            output::warn(format_args!("the log cannot be written, and stops here: {error}"));
            self.file = None;
        }
    }

    pub fn is_whole(&self) -> bool {
        self.file.is_some()
    }
}

/// Enough of a log's end to hold its last line, and where that part starts.
fn read_tail(file: &mut File) -> io::Result<(u64, Vec<u8>)> {
    let longest_line = (limits::SAVE_BYTES + limits::LINE_BYTES) as u64;
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(longest_line)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    Ok((start, tail))
}

fn write_within_the_limit(file: &mut File, lines: &[u8]) -> io::Result<()> {
    Director::check_log_size(file.metadata()?.len() + lines.len() as u64).map_err(io::Error::other)?;
    file.write_all(lines)
}
