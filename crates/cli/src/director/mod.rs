//! `minmaxer director`.

mod demo;
mod evaluate;
mod import;
mod lines;
mod report;
mod run;
mod simulate;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use demo::{demo, samples};
use minmaxer_director::{Config, Policy, limits};
use minmaxer_director_sim::Game;
use minmaxer_text::InputError;

use crate::failure::Outcome;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Answer a game's events, one JSON line each, from standard input
    Run(run::Run),
    /// Print a config with comments, units and limits, or check one
    Config(PrintConfig),
    /// Play a 40-raid campaign with a simulated player
    Simulate(simulate::Simulate),
    /// Compare the three policies over many simulated campaigns
    Evaluate(evaluate::Evaluate),
    /// Draw a page of plots from the events of your game's playtests
    Report(report::Report),
    /// Find the rooms and links of a Tiled or LDtk level
    Import(import::Import),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Run(command) => command.run(),
            Self::Config(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Evaluate(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Import(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
pub struct PrintConfig {
    /// The kind of game
    #[arg(long, value_enum, ignore_case = true, default_value = "heist")]
    preset: Preset,
    /// Check this file, and print it in full instead of a preset
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    config: Option<PathBuf>,
    /// Set the policy; adaptive is recommended
    #[arg(long, ignore_case = true, value_parser = policy_parser())]
    policy: Option<Policy>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// Repeated raids with loot, orders and equipment
    Heist,
    /// Linear missions with retries
    Missions,
}

impl PrintConfig {
    fn run(self) -> Outcome {
        let config = match self.preset {
            Preset::Heist => read_config(self.config.as_deref())?,
            Preset::Missions => Config::missions(),
        };
        output::text(&with_policy(config, self.policy).to_toml())
    }
}

/// Parses one of `all` by its name, in any letter case.
fn one_of<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(move |text| all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(&text)).ok_or("unknown name"))
}

fn policy_parser() -> impl TypedValueParser<Value = Policy> {
    one_of(Policy::ALL, Policy::name)
}

fn with_policy(mut config: Config, policy: Option<Policy>) -> Config {
    config.policy = policy.unwrap_or(config.policy);
    config
}

/// The config in a file, or the defaults.
fn read_config(path: Option<&Path>) -> Result<Config, InputError> {
    let Some(path) = path else { return Ok(Config::default()) };
    let bytes = minmaxer_files::read(path, "a config", limits::CONFIG_BYTES)?;
    Config::from_toml(bytes).map_err(|error| error.in_file(path.display()))
}

/// The flags that say what the simulator plays.
#[derive(clap::Args)]
struct GameFiles {
    /// A config to play instead of the defaults
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A Tiled or LDtk level to play instead of generated maps
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The map's wall layer or tile property [default: one called collisions, collides, walls or solid]
    #[arg(long, value_name = "NAME", requires = "map")]
    walls: Option<String>,
}

impl GameFiles {
    fn paths(&self) -> Vec<&Path> {
        self.config.iter().chain(&self.map).map(PathBuf::as_path).collect()
    }

    fn game(&self, config: Config) -> Result<Game, InputError> {
        let game = Game::new(config).map_err(|error| match &self.config {
            Some(path) => error.in_file(path.display()),
            None => error,
        })?;
        let Some(path) = &self.map else { return Ok(game) };
        game.on_level(&import::read_level(path, self.walls.as_deref())?).map_err(|error| error.in_file(path.display()))
    }
}
