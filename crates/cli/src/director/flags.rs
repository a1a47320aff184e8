//! The flags that several of the director's commands take, and the files that they name.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use minmaxer_director::{Config, ConfigChoice, Policy, Preset, limits};
use minmaxer_director_sim::{Game, Playtest};
use minmaxer_files::{is_input, is_same_file};
use minmaxer_text::{InputError, escape};

use super::import;
use crate::output;

/// Parses one of `all` by its name, in any letter case.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: Vec<T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(move |text| all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(&text)).ok_or("unknown name"))
}

pub fn policy_parser() -> impl TypedValueParser<Value = Policy> {
    one_of(Policy::ALL.to_vec(), Policy::name)
}

/// The flags that name a config.
#[derive(clap::Args)]
pub struct ConfigFlags {
    /// A config file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// A built-in config, instead of a file: raids with loot, missions with retries, or checkpoints with supplies
    #[arg(long, ignore_case = true, conflicts_with = "config", value_parser = one_of(Preset::ALL.to_vec(), Preset::name))]
    pub preset: Option<Preset>,
}

impl ConfigFlags {
    pub fn choice(&self, policy: Option<Policy>) -> Result<ConfigChoice, InputError> {
        let read = |path: &Path| {
            let bytes = minmaxer_files::read(path, "a config", limits::CONFIG_BYTES)?;
            Config::from_toml(bytes).map_err(|error| error.in_file(path.display()))
        };
        let config = self.config.as_deref().map(read).transpose()?.or(self.preset.map(Preset::config));
        Ok(ConfigChoice { config, policy })
    }
}

/// The flags that say what the simulator plays.
#[derive(clap::Args)]
pub struct GameFlags {
    #[command(flatten)]
    pub rules: ConfigFlags,
    /// A Tiled or LDtk level to play instead of the heist's generated maps
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// The map's wall layer or tile property [default: one called collisions, collides, walls or solid]
    #[arg(long, value_name = "NAME", requires = "map")]
    walls: Option<String>,
}

impl GameFlags {
    pub fn game(&self, policy: Option<Policy>) -> Result<Game, InputError> {
        let game = Game::new(self.rules.choice(policy)?.over(None)).map_err(|error| match &self.rules.config {
            Some(path) => error.in_file(path.display()),
            None => error,
        })?;
        let unplayed = game.unplayed();
        if !unplayed.is_empty() {
            let names = escape::terminal(&unplayed.join(", "));
            output::warn(format_args!(
                "these parameters and resources have no effect in the simulated {} game: {names}",
                game.kind().name()
            ));
        }
        let Some(path) = &self.map else { return Ok(game) };
        game.on_level(&import::read_level(path, self.walls.as_deref())?).map_err(|error| error.in_file(path.display()))
    }
}

/// The flags that name playtest logs.
#[derive(clap::Args)]
pub struct LogFlags {
    /// Logs from `director run --log`, one file for each player
    #[arg(required = true, value_name = "LOG")]
    pub logs: Vec<PathBuf>,
    #[command(flatten)]
    rules: ConfigFlags,
    /// A policy to use instead of the config's
    #[arg(long, ignore_case = true, value_parser = policy_parser())]
    policy: Option<Policy>,
}

impl LogFlags {
    pub fn choice(&self) -> Result<ConfigChoice, InputError> {
        self.rules.choice(self.policy)
    }

    pub fn read(
        &self,
        replay: impl Fn(&str, &[u8]) -> Result<Playtest, InputError>,
    ) -> Result<Vec<Playtest>, InputError> {
        let read = |(index, path): (usize, &PathBuf)| {
            if is_input(path) && self.logs[..index].iter().any(|earlier| is_same_file(path, earlier)) {
                let cause = "this log is given twice, and would count as two players";
                return Err(InputError::new(cause).in_file(path.display()));
            }
            let log = minmaxer_files::read(path, "a log", limits::LOG_BYTES)?;
            let playtest = replay(&self.name_of(path), &log).map_err(|error| error.in_file(path.display()))?;
            if playtest.skipped > 0 {
                output::warn(format_args!(
                    "{}: lines skipped as cut short or out of order: {}",
                    path.display(),
                    playtest.skipped
                ));
            }
            if playtest.is_what_if {
                output::warn(format_args!(
                    "{}: this was played under another config, so the levels shown are not those played",
                    path.display()
                ));
            }
            Ok(playtest)
        };
        self.logs.iter().enumerate().map(read).collect()
    }

    /// A game gives every player's log one name, so only its folder may tell it from the others.
    fn name_of(&self, log: &Path) -> String {
        let is_shared = self.logs.iter().any(|other| other != log && other.file_name() == log.file_name());
        log.file_name().filter(|_| !is_shared).unwrap_or(log.as_os_str()).display().to_string()
    }
}
