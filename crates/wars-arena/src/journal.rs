//! The folder of a tournament or tuning run: what the run is, and a line for each finished game.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use minmaxer_files::Lock;
use minmaxer_text::{InputError, escape, json, limits, quote};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::entrant::Likeness;
use crate::{Entrant, Error, GameResult};

const VERSION: u32 = 2;
const PLAN_FILE: &str = "run.json";
const GAMES_FILE: &str = "games.jsonl";
const MAX_PLAN_BYTES: usize = 64 * limits::MIB;
const MAX_GAMES_BYTES: usize = 512 * limits::MIB;
pub(crate) const MAX_GAMES: usize = 200_000;
/// A run keeps so many of a player's ignored actions in each game.
const IGNORED_KEPT: usize = 10;

/// What a run is: everything that decides which games are played and how they go.
pub(crate) trait Plan: Serialize + DeserializeOwned {
    const FORMAT: &str;

    fn players(&mut self) -> Vec<&mut Entrant>;

    /// The name of a setting, other than the players, in which a stored plan is not the one now asked for.
    fn differs_in(&self, asked: &Self) -> Option<&'static str>;
}

/// Where the games of a result came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Those that were played just now.
    pub played: usize,
    /// Those that the folder already held.
    pub reused: usize,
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
    file: Option<(File, Lock)>,
    stored: BTreeMap<String, GameResult>,
    fresh: BTreeMap<String, GameResult>,
    /// Why no game may be added.
    closed: Option<InputError>,
    /// What the user has yet to be told about the games.
    pub notices: Vec<String>,
    /// The players of whose first crash there has been a notice.
    crashed: BTreeSet<String>,
}

impl Journal {
    /// Starts or resumes a run. Returns the plan as it was first stored, so that a resumed run keeps its players.
    pub fn open<P: Plan>(folder: Option<&Path>, mut plan: P) -> Result<(Self, P), Error> {
        let mut journal = Self::default();
        let Some(folder) = folder else { return Ok((journal, plan)) };
        let plan_path = folder.join(PLAN_FILE);
        let games_path = folder.join(GAMES_FILE);
        minmaxer_files::create_folder(folder).map_err(|error| InputError::new(error.to_string()))?;
        let lock = minmaxer_files::lock(&games_path).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => InputError::new("another run is using this folder").in_file(folder.display()),
            _ => InputError::new(error.to_string()),
        })?;
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&games_path);
        let mut file = file.map_err(|error| minmaxer_files::unreadable(&games_path, &error))?;
        for player in plan.players() {
            player.take_fingerprint();
        }
        let in_file = |error: InputError| error.in_file(plan_path.display());
        let mut must_store = true;
        if file.metadata()?.len() == 0 {
            // A run that has finished no game binds nobody to its plan, but a file of another kind is left alone.
            if plan_path.exists() {
                read_plan::<P>(&plan_path)?;
            }
        } else {
            let mut stored: P = read_plan(&plan_path)?;
            if let Some(setting) = stored.differs_in(&plan) {
                return Err(in_file(holds_another(setting)).into());
            }
            must_store = journal.compare_players(stored.players(), plan.players()).map_err(in_file)?;
            journal.closed = journal.closed.map(in_file);
            plan = stored;
        }
        let header = Header { format: P::FORMAT.to_owned(), version: VERSION, plan };
        if must_store {
            minmaxer_files::write_atomic(&plan_path, &serde_json::to_vec_pretty(&header).map_err(io::Error::from)?)?;
        }
        let stored = resume(&mut file, &games_path)?;
        for result in stored.values() {
            journal.notice_crashes(result);
        }
        journal.stored = stored;
        journal.file = Some((file, lock));
        minmaxer_files::note_input(&plan_path);
        minmaxer_files::note_input(&games_path);
        Ok((journal, header.plan))
    }

    /// Returns whether a stored player has been given the fingerprint that it lacked.
    fn compare_players(&mut self, stored: Vec<&mut Entrant>, named: Vec<&mut Entrant>) -> Result<bool, InputError> {
        if stored.len() != named.len() {
            return Err(holds_another("players"));
        }
        let mut has_learnt = false;
        for (stored, named) in stored.into_iter().zip(named) {
            let name = quote(stored.name());
            self.notices.extend(stored.notice().filter(|_| named.notice().is_none()));
            match stored.likeness(named) {
                Likeness::Same => {}
                Likeness::Other => return Err(holds_another("players")),
                Likeness::Changed(file) => {
                    return Err(InputError::new(format!(
                        "player {name} has changed since this folder's games were played ({file} differs); \
                         choose another folder"
                    )));
                }
                Likeness::Unknown => {
                    self.notices.push(format!(
                        "this folder has no fingerprint of {name}, which is taken to be the bot that played its games"
                    ));
                    *stored = named.clone();
                    has_learnt = true;
                }
                Likeness::Outdated => {
                    let cause = format!("this folder's games were played by the {name} of another release");
                    self.closed = Some(InputError::new(format!(
                        "{cause}, which has changed since, so no games can be added; choose another folder"
                    )));
                    self.notices.push(cause);
                }
            }
        }
        self.notices.dedup();
        Ok(has_learnt && self.closed.is_none())
    }

    /// Results only count crashes, so each player's first is told with its cause.
    fn notice_crashes(&mut self, result: &GameResult) {
        for player in &result.players {
            let Some((tick, detail)) = player.crash_tick.zip(player.crash_detail.as_ref()) else { continue };
            if !self.crashed.insert(player.name.clone()) {
                continue;
            }
            let name = quote(&player.name);
            let detail = escape::terminal(detail);
            let mut notice = format!("player {name} crashed at tick {tick} with seed {}: {detail}", result.seed);
            if !player.last_output.is_empty() {
                notice += ". Its last lines of output were:";
            }
            notice.extend(player.last_output.iter().map(|line| format!("\n  {}", escape::terminal(line))));
            self.notices.push(notice);
        }
    }

    pub fn get(&self, key: &str) -> Option<&GameResult> {
        self.stored.get(key).or_else(|| self.fresh.get(key))
    }

    pub fn tally(&self, keys: impl IntoIterator<Item = String>) -> Tally {
        let (reused, played): (Vec<_>, Vec<_>) = keys.into_iter().partition(|key| self.stored.contains_key(key));
        Tally { played: played.len(), reused: reused.len() }
    }

    /// Refuses if games must not be added.
    pub fn check_open(&self) -> Result<(), InputError> {
        self.closed.clone().map_or(Ok(()), Err)
    }

    /// Returns once the game is on the disk.
    pub fn add(&mut self, key: &str, mut result: GameResult) -> Result<(), Error> {
        for player in &mut result.players {
            player.ignored.truncate(IGNORED_KEPT);
            player.ignored.shrink_to_fit();
        }
        self.notice_crashes(&result);
        let line = Line { game: key.to_owned(), result };
        if let Some((file, _)) = &mut self.file {
            file.write_all((serde_json::to_string(&line).map_err(io::Error::from)? + "\n").as_bytes())?;
            file.sync_data()?;
        }
        self.fresh.insert(line.game, line.result);
        Ok(())
    }
}

fn holds_another(setting: &str) -> InputError {
    InputError::new(format!("this folder holds a run with other {setting}; choose another folder"))
}

fn read_plan<P: Plan>(path: &Path) -> Result<P, InputError> {
    let text = minmaxer_files::read_text(path, "a run's description", MAX_PLAN_BYTES)?;
    parse_plan(&text).map_err(|error| error.in_file(path.display()))
}

fn parse_plan<P: Plan>(text: &str) -> Result<P, InputError> {
    let Header { format, version, plan: IgnoredAny } = json::parse(text)?;
    if format != P::FORMAT || !(1..=VERSION).contains(&version) {
        let found = quote(&format);
        let wanted = quote(P::FORMAT);
        return Err(InputError::new(format!(
            "this is {found} version {version}, not {wanted} up to version {VERSION}"
        )));
    }
    Ok(json::parse::<Header<P>>(text)?.plan)
}

/// Reads the finished games, and leaves the file ready for the next.
fn resume(file: &mut File, path: &Path) -> Result<BTreeMap<String, GameResult>, Error> {
    let mut bytes = Vec::new();
    (&*file).take(MAX_GAMES_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    // A line without its end was cut short by a crash, and its game is played again.
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    let results =
        limits::check_size("a list of games", bytes.len(), MAX_GAMES_BYTES).and_then(|()| read_games(&bytes[..whole]));
    let results = results.map_err(|error| error.in_file(path.display()))?;
    file.set_len(whole as u64)?;
    file.seek(SeekFrom::End(0))?;
    Ok(results)
}

fn read_games(bytes: &[u8]) -> Result<BTreeMap<String, GameResult>, InputError> {
    let text = minmaxer_text::decode(bytes)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let read = |(number, line)| {
        let Line { game, result } = json::parse_at(line, number)?;
        match result.winner {
            Some(2..) => Err(InputError::at_line(number, "the winner must be 0, 1 or null")),
            _ => Ok((game, result)),
        }
    };
    lines.map(read).collect()
}
