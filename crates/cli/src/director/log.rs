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
        let log = if path.is_file() { minmaxer_files::read(path, "a log", Playtest::LOG_BYTES)? } else { Vec::new() };
        let mut lines = Playtest::whole_lines(&log)
            .rsplit(|&byte| byte == b'\n')
            .filter(|line| !line.trim_ascii().is_empty())
            .peekable();
        if lines.peek().is_none() {
            return Ok(None);
        }
        let unknown = || {
            Err(InputError::new("this log does not say which config it was played under; give --config or --policy"))
        };
        let save = lines.find_map(|line| Director::save_in_heading(line).transpose()).unwrap_or_else(unknown);
        save.and_then(|save| Director::saved_config(&save)).map_err(|error| error.in_file(path.display()))
    }

    /// Opens the log, and drops a last line that an earlier run could not finish.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        let open = || -> io::Result<Self> {
            let mut heading = Vec::new();
            if path.is_file() {
                let mut file = OpenOptions::new().read(true).write(true).open(path)?;
                let longest_line = (limits::SAVE_BYTES + limits::LINE_BYTES) as u64;
                let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(longest_line)))?;
                let mut tail = Vec::new();
                file.read_to_end(&mut tail)?;
                let whole = Playtest::whole_lines(&tail);
                file.set_len(start + whole.len() as u64)?;
                heading.extend(whole.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
            }
            Ok(Self { file: Some(OpenOptions::new().create(true).append(true).open(path)?), heading })
        };
        open().map_err(|error| InputError::new(format!("cannot be written: {error}")).in_file(path.display()))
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

/// A longer log could not be read back.
fn write_within_the_limit(file: &mut File, lines: &[u8]) -> io::Result<()> {
    if file.metadata()?.len() + lines.len() as u64 > Playtest::LOG_BYTES as u64 {
        return Err(io::Error::other("it has reached the most that a log may hold"));
    }
    file.write_all(lines)
}
