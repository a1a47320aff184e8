//! `minmaxer director run`: the JSON protocol on standard input and output.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use minmaxer_director::{ConfigChoice, Director, Policy, limits};
use minmaxer_text::InputError;

use super::flags::{ConfigFlags, policy_parser};
use super::log::Log;
use crate::failure::{Failure, Outcome};
use crate::{output, saving};

#[derive(clap::Args)]
#[command(
    after_help = "With no --config or --preset, a save or a log goes on under its own config, and a new game is a heist."
)]
pub struct Run {
    #[command(flatten)]
    rules: ConfigFlags,
    /// A policy to use instead of the config's
    #[arg(long, ignore_case = true, value_parser = policy_parser())]
    policy: Option<Policy>,
    /// The save, which is started if it is missing; without it, nothing is kept
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Append every accepted event to this file, for `report` and `calibrate`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Accepted for uniformity: replies are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

impl Run {
    pub fn run(self) -> Outcome {
        let choice = self.rules.choice(self.policy)?;
        saving::check_all(&[&self.state, &self.log])?;
        let files = self.state.iter().chain(&self.log).filter(|path| path.is_file() || !path.exists());
        let _locks = files
            .map(|path| minmaxer_files::lock(path))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| Failure::usage(error.to_string()))?;
        let mut session = Session::open(&self, choice)?;
        let answered = session.answer_all();
        session.save().and(answered)
    }
}

struct Session<'a> {
    director: Director,
    choice: ConfigChoice,
    state: Option<&'a Path>,
    log: Option<Log>,
    all_accepted: bool,
}

impl<'a> Session<'a> {
    fn open(flags: &'a Run, choice: ConfigChoice) -> Result<Self, InputError> {
        let state = flags.state.as_deref();
        let director = match (state.filter(|path| path.exists()), &flags.log) {
            (Some(path), _) => open_save(path, &choice).map_err(|error| error.in_file(path.display()))?,
            (None, Some(log)) if choice.is_empty() => Director::new(choice.over(Log::last_config(log)?))?,
            (None, Some(log)) if choice.config.is_none() => {
                Director::new(choice.over(Log::last_config(log).unwrap_or(None)))?
            }
            (None, _) => choice.open(None)?,
        };
        let mut log = flags.log.as_deref().map(Log::open).transpose()?;
        if let Some(log) = &mut log {
            log.start_from(&director);
        }
        Ok(Self { director, choice, state, log, all_accepted: true })
    }

    fn answer_all(&mut self) -> Outcome {
        let mut input = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(io::stdin().lock()));
        let mut chunk = Vec::new();
        let mut number = 0;
        // A longer line is cut just past the limit, so that the director can tell and refuse it.
        while input.by_ref().take(limits::LINE_BYTES as u64 + 2).read_until(b'\n', &mut chunk)? > 0 {
            if chunk.pop_if(|last| *last == b'\n').is_none() {
                input.skip_until(b'\n')?;
            }
            for line in chunk.strip_suffix(b"\r").unwrap_or(&chunk).split(|&byte| byte == b'\r') {
                number += 1;
                self.answer(line, number)?;
            }
            chunk.clear();
        }
        if self.log.as_ref().is_some_and(|log| !log.is_whole()) {
            return Err(Failure::other("the log is incomplete"));
        }
        if self.all_accepted { Ok(()) } else { Err(Failure::ReportedInput) }
    }

    fn answer(&mut self, line: &[u8], number: u64) -> Outcome {
        if is_blank(line) {
            return Ok(());
        }
        let answer = self.director.answer(line, number);
        if !answer.ok
            && let Some(save) = Director::save_in_heading(line).transpose()
        {
            return save
                .and_then(|save| self.follow_heading(&save))
                .map_err(|error| InputError::at_line(number as usize, error.cause).in_file("standard input").into());
        }
        self.all_accepted &= answer.ok;
        // The log comes first: a line too many in it does no harm, since the next run's heading holds the save.
        if let Some(log) = self.log.as_mut().filter(|_| answer.ok) {
            log.append(line);
        }
        if answer.save_due {
            self.save()?;
        }
        match output::text(&(answer.json + "\n")) {
            // Nobody reads the replies any more, but the events still belong in the save and the log.
            Err(Failure::ClosedPipe) if self.state.is_some() || self.log.is_some() => Ok(()),
            printed => printed,
        }
    }

    /// A log that is fed in is replayed as it was played, but it never replaces a saved game or a chosen config.
    fn follow_heading(&mut self, save: &str) -> Result<(), InputError> {
        if self.choice.is_empty() && (self.state.is_none() || self.director.is_new_game()) {
            self.director = Director::resume(save)?;
            if let Some(log) = &mut self.log {
                log.start_from(&self.director);
            }
        }
        Ok(())
    }

    fn save(&self) -> Outcome {
        let Some(path) = self.state else { return Ok(()) };
        let save = self.director.save() + "\n";
        if save.len() > limits::SAVE_BYTES {
            return Err(Failure::other(format!(
                "{}: not replaced: the game has outgrown a save's limit",
                path.display()
            )));
        }
        Ok(minmaxer_files::write_atomic(path, save.as_bytes())?)
    }
}

fn open_save(path: &Path, choice: &ConfigChoice) -> Result<Director, InputError> {
    let save = minmaxer_files::read_text(path, "a save", limits::SAVE_BYTES)?;
    let is_guess = choice.is_empty() && Director::saved_config(&save)?.is_none();
    let director = choice.open(Some(&save)).map_err(|error| match is_guess {
        true => InputError::new(format!("{}: give --config or --policy", error.cause)),
        false => error,
    })?;
    if is_guess {
        let policy = director.config().policy.name();
        output::warn(format_args!(
            "{} holds no config, so it goes on as a heist under its policy, {policy}",
            path.display()
        ));
    }
    Ok(director)
}

fn is_blank(line: &[u8]) -> bool {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}');
    line.len() <= limits::LINE_BYTES && std::str::from_utf8(line).is_ok_and(|text| text.chars().all(is_filler))
}
