//! A director with the files that it is kept in.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use godot::global::godot_error;
use minmaxer_director::{Answer, Config, ConfigChoice, Director, InputError, limits};

pub struct Game {
    pub director: Director,
    save_path: Option<PathBuf>,
    log: Option<File>,
    events: u64,
}

impl Game {
    /// Goes on from `save`, or else from the file at `save_path`. With neither, or with an empty save, it is a new game.
    pub fn open(
        config: Config,
        save: Option<String>,
        save_path: Option<PathBuf>,
        log_path: Option<PathBuf>,
    ) -> Result<Self, InputError> {
        let stored = save_path.as_deref().filter(|path| save.is_none() && path.exists());
        let save =
            stored.map(|path| minmaxer_files::read_text(path, "a save", limits::SAVE_BYTES)).transpose()?.or(save);
        let opened = ConfigChoice::from(config).open(save.as_deref().filter(|save| !save.trim().is_empty()));
        let director =
            opened.map_err(|error| stored.into_iter().fold(error, |error, path| error.in_file(path.display())))?;
        let log = log_path.and_then(|path| reported(open_log(&path, &director)));
        Ok(Self { director, save_path, log, events: 0 })
    }

    /// A file that cannot be written is reported, and the game goes on.
    pub fn answer(&mut self, event: &str) -> Answer {
        self.events += 1;
        let answer = self.director.answer(event.as_bytes(), self.events);
        if answer.ok {
            self.log = self
                .log
                .take()
                .and_then(|mut log| reported(log.write_all(format!("{event}\n").as_bytes()).map(|()| log)));
        }
        if answer.save_due {
            self.save();
        }
        answer
    }

    pub fn save(&self) {
        if let Some(path) = &self.save_path {
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            reported(folder.and_then(|()| minmaxer_files::write_atomic(path, self.director.save().as_bytes())));
        }
    }
}

/// The heading starts on a line of its own, even after a line that a crash has cut short.
fn open_log(path: &Path, director: &Director) -> io::Result<File> {
    let mut log = OpenOptions::new().create(true).append(true).open(path)?;
    let gap = if log.metadata()?.len() > 0 { "\n" } else { "" };
    writeln!(log, "{gap}{}", director.log_heading())?;
    Ok(log)
}

fn reported<T>(result: io::Result<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("MinmaxerDirector cannot write a file: {error}")).ok()
}
