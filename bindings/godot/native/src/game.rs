//! A director with the files that it is kept in.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use godot::global::godot_error;
use minmaxer_director::{Answer, Config, Director, InputError, limits};

/// So much of a file is read to tell whether it is a log.
const LOG_START_BYTES: u64 = 1 << 16;

/// Why a game cannot be opened.
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
}

impl Refusal {
    pub fn config(error: InputError) -> Self {
        Self { code: "bad_config", message: error.to_string() }
    }

    fn save(error: InputError) -> Self {
        Self { code: "bad_save", message: error.to_string() }
    }
}

pub struct Game {
    pub director: Director,
    save_path: Option<PathBuf>,
    log: Option<Log>,
    events: u64,
}

impl Game {
    /// Goes on from `save`, or else from the file at `save_path`. With neither, or with an empty save, it is a new game.
    pub fn open(
        config: Config,
        save: Option<String>,
        save_path: Option<PathBuf>,
        log_path: Option<PathBuf>,
    ) -> Result<Self, Refusal> {
        let new_game = Director::new(config).map_err(Refusal::config)?;
        let loaded = match (save, &save_path) {
            (Some(save), _) => load(new_game, &save),
            (None, Some(path)) if path.exists() => load_file(new_game, path),
            (None, _) => Ok(new_game),
        };
        let director = loaded.map_err(Refusal::save)?;
        let log = log_path.and_then(|path| reported(Log::open(path, &director)));
        Ok(Self { director, save_path, log, events: 0 })
    }

    /// A file that cannot be written is reported, and the game goes on.
    pub fn answer(&mut self, event: &str) -> Answer {
        self.events += 1;
        let answer = self.director.answer(event.as_bytes(), self.events);
        if answer.ok {
            self.log.take_if(|log| reported(log.append(event)).is_none());
        }
        if answer.save_due {
            self.save();
        }
        answer
    }

    pub fn save(&self) {
        if let Some(path) = &self.save_path {
            let save = self.director.save();
            reported(create_folder_of(path).and_then(|()| minmaxer_files::write_atomic(path, save.as_bytes())));
        }
    }
}

fn load(new_game: Director, save: &str) -> Result<Director, InputError> {
    if save.trim().is_empty() { Ok(new_game) } else { Director::load(new_game.config().clone(), save) }
}

fn load_file(new_game: Director, path: &Path) -> Result<Director, InputError> {
    let save = minmaxer_files::read_text(path, "a save", limits::SAVE_BYTES)?;
    load(new_game, &save).map_err(|error| error.in_file(path.display()))
}

struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    /// The heading starts on a line of its own, even after a line that a crash has cut short.
    fn open(path: PathBuf, director: &Director) -> io::Result<Self> {
        create_folder_of(&path)?;
        let (file, start) = open_log(&path).map_err(|error| named(&path, &error))?;
        let gap = if start.is_empty() { "" } else { "\n" };
        let mut log = Self { path, file };
        log.append(&format!("{gap}{}", director.log_heading()))?;
        Ok(log)
    }

    fn append(&mut self, line: &str) -> io::Result<()> {
        self.write(&format!("{line}\n")).map_err(|error| named(&self.path, &error))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        Director::check_log_size(self.file.metadata()?.len() + text.len() as u64).map_err(io::Error::other)?;
        self.file.write_all(text.as_bytes())
    }
}

/// The file, and the bytes at its start that show it to be a log.
fn open_log(path: &Path) -> io::Result<(File, Vec<u8>)> {
    let file = OpenOptions::new().create(true).read(true).append(true).open(path)?;
    let mut start = Vec::new();
    (&file).take(file.metadata()?.len().min(LOG_START_BYTES)).read_to_end(&mut start)?;
    Director::check_log(&start).map_err(io::Error::other)?;
    Ok((file, start))
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), minmaxer_files::create_folder)
}

fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: cannot be written: {error}", path.display()))
}

fn reported<T>(result: io::Result<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("MinmaxerDirector: {error}")).ok()
}
