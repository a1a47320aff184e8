//! The folder of a tournament or tuning run: what the run is, and a line for each finished game.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, Write};
use std::path::Path;

use minmaxer_text::{InputError, json, limits};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, GameResult};

const VERSION: u32 = 1;
const PLAN_FILE: &str = "run.json";
const GAMES_FILE: &str = "games.jsonl";
const MAX_PLAN_BYTES: usize = limits::MIB;
const MAX_GAMES_BYTES: usize = 256 * limits::MIB;

/// What a run is: everything that decides which games are played and how they go.
pub(crate) trait Plan: Serialize + DeserializeOwned {
    const FORMAT: &str;

    /// The name of a setting in which a stored plan is not the one now asked for.
    fn differs_in(&self, asked: &Self) -> Option<&'static str>;
}

#[derive(Serialize, Deserialize)]
struct Header<P> {
    format: String,
    version: u32,
    plan: P,
}

#[derive(Serialize, Deserialize)]
struct Line {
    game: String,
    result: GameResult,
}

/// Finished games by their keys. Without a folder they are kept in memory only.
#[derive(Default)]
pub(crate) struct Journal {
    file: Option<File>,
    results: BTreeMap<String, GameResult>,
}

impl Journal {
    /// Starts or resumes a run. Returns the plan as it was first stored, so that a resumed run keeps its players.
    pub fn open<P: Plan>(folder: Option<&Path>, plan: P) -> Result<(Self, P), Error> {
        let Some(folder) = folder else { return Ok((Self::default(), plan)) };
        let (plan_path, games_path) = (folder.join(PLAN_FILE), folder.join(GAMES_FILE));
        minmaxer_files::create_folder(folder).map_err(|error| InputError::new(error.to_string()))?;
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&games_path);
        let mut file = file.map_err(|error| minmaxer_files::unreadable(&games_path, &error))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(InputError::new("another run is using this folder").in_file(folder.display()).into());
        }
        let plan = if plan_path.exists() || file.metadata()?.len() > 0 {
            let text = minmaxer_files::read_text(&plan_path, "a run's description", MAX_PLAN_BYTES)?;
            stored_plan(&text, &plan).map_err(|error| error.in_file(plan_path.display()))?
        } else {
            let header = Header { format: P::FORMAT.to_owned(), version: VERSION, plan };
            minmaxer_files::write_atomic(
                &plan_path,
                &serde_json::to_vec_pretty(&header).map_err(std::io::Error::from)?,
            )?;
            header.plan
        };
        let mut bytes = Vec::new();
        (&file).take(MAX_GAMES_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        // A line without its end was cut short by a crash, and its game is played again.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let results = limits::check_size("a list of games", bytes.len(), MAX_GAMES_BYTES)
            .and_then(|()| read_games(&bytes[..whole]));
        let results = results.map_err(|error| error.in_file(games_path.display()))?;
        file.set_len(whole as u64)?;
        file.seek(std::io::SeekFrom::End(0))?;
        Ok((Self { file: Some(file), results }, plan))
    }

    pub fn get(&self, key: &str) -> Option<&GameResult> {
        self.results.get(key)
    }

    /// Returns once the game is on the disk.
    pub fn add(&mut self, key: &str, result: GameResult) -> Result<(), Error> {
        let line = Line { game: key.to_owned(), result };
        if let Some(file) = &mut self.file {
            file.write_all((serde_json::to_string(&line).map_err(std::io::Error::from)? + "\n").as_bytes())?;
            file.sync_data()?;
        }
        self.results.insert(line.game, line.result);
        Ok(())
    }
}

fn stored_plan<P: Plan>(text: &str, asked: &P) -> Result<P, InputError> {
    let Header { format, version, plan: serde::de::IgnoredAny } = json::parse(text)?;
    if format != P::FORMAT || version != VERSION {
        let found = minmaxer_text::quote(&format);
        return Err(InputError::new(format!(
            "this is {found} version {version}, not \"{}\" version {VERSION}",
            P::FORMAT
        )));
    }
    let stored = json::parse::<Header<P>>(text)?.plan;
    match stored.differs_in(asked) {
        Some(setting) => {
            Err(InputError::new(format!("this folder holds a run with other {setting}; choose another folder")))
        }
        None => Ok(stored),
    }
}

fn read_games(bytes: &[u8]) -> Result<BTreeMap<String, GameResult>, InputError> {
    let text = minmaxer_text::decode(bytes)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| json::parse_at(line, number).map(|line: Line| (line.game, line.result))).collect()
}
