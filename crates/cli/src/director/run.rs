//! `minmaxer director run`: the JSON protocol on standard input and output.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use minmaxer_director::{Config, Director, limits};
use minmaxer_director_sim::Playtest;
use minmaxer_text::InputError;

use super::lines::Lines;
use crate::failure::{Failure, Outcome};
use crate::{output, saving};

#[derive(clap::Args)]
pub struct Run {
    /// The config; without it, the defaults of `minmaxer director config`
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The save, which is started if it is missing; without it, nothing is kept
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Append every accepted event to this file, for `minmaxer director report`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Accepted for uniformity: replies are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

impl Run {
    pub fn run(self) -> Outcome {
        let mut director = open(super::read_config(self.config.as_deref())?, self.state.as_deref())?;
        let inputs: Vec<_> = self.config.iter().chain(&self.state).map(PathBuf::as_path).collect();
        self.log.iter().try_for_each(|path| saving::check(path, &inputs))?;
        let mut log = self.log.as_deref().map(open_log).transpose()?;
        let answered = self.answer_all(&mut director, log.as_mut());
        // A game that has closed its end of the pipe still wants its progress kept.
        self.save(&director).and(answered)
    }

    fn answer_all(&self, director: &mut Director, mut log: Option<&mut File>) -> Outcome {
        let mut lines = Lines::new(utf8_input()?, limits::LINE_BYTES);
        let (mut line, mut number, mut all_accepted) = (Vec::new(), 0, true);
        while lines.read(&mut line)? {
            number += 1;
            if is_blank(&line) {
                continue;
            }
            let answer = director.answer(&line, number);
            all_accepted &= answer.ok;
            if answer.save_due {
                self.save(director)?;
            }
            if let Some(log) = log.as_mut().filter(|_| answer.ok) {
                line.push(b'\n');
                log.write_all(&line).map_err(|error| Failure::other(format!("the log cannot be written: {error}")))?;
            }
            output::text(&(answer.json + "\n"))?;
        }
        if all_accepted { Ok(()) } else { Err(Failure::ReportedInput) }
    }

    fn save(&self, director: &Director) -> Outcome {
        let Some(path) = &self.state else { return Ok(()) };
        let save = director.save() + "\n";
        if save.len() > limits::SAVE_BYTES {
            return Err(Failure::other(format!(
                "{}: not replaced: the game has outgrown a save's limit",
                path.display()
            )));
        }
        Ok(minmaxer_files::write_atomic(path, save.as_bytes())?)
    }
}

fn open(config: Config, state: Option<&Path>) -> Result<Director, InputError> {
    let Some(path) = state else { return Director::new(config) };
    if path.try_exists().map_err(|error| minmaxer_files::unreadable(path, &error))? {
        let save = minmaxer_files::read_text(path, "a save", limits::SAVE_BYTES)?;
        return Director::load(config, &save).map_err(|error| error.in_file(path.display()));
    }
    saving::check(path, &[])?;
    Director::new(config)
}

fn open_log(path: &Path) -> Result<File, InputError> {
    let file = OpenOptions::new().create(true).append(true).open(path);
    file.map_err(|error| InputError::new(format!("cannot be written: {error}")).in_file(path.display()))
}

fn is_blank(line: &[u8]) -> bool {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}');
    line.len() <= limits::LINE_BYTES && std::str::from_utf8(line).is_ok_and(|text| text.chars().all(is_filler))
}

/// Standard input. UTF-16 can only be a file that Windows has saved, so that is read to its end and converted.
fn utf8_input() -> Outcome<Box<dyn BufRead>> {
    let mut input = io::stdin().lock();
    if !matches!(input.fill_buf()?, [0xFF, 0xFE, _, 0, ..] | [0xFE, 0xFF, 0, ..] | [b'{', 0, ..] | [0, b'{', ..]) {
        return Ok(Box::new(input));
    }
    let mut bytes = Vec::new();
    input.take(Playtest::LOG_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let text = minmaxer_text::limits::check_size("input in UTF-16", bytes.len(), Playtest::LOG_BYTES)
        .and_then(|()| minmaxer_text::decode(&bytes))
        .map_err(|error| error.in_file("standard input"))?;
    Ok(Box::new(io::Cursor::new(text)))
}
