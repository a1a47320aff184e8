//! `minmaxer wars match` and `connect`.

use std::path::{Path, PathBuf};

use minmaxer_wars_arena::{Game, Played};

use super::flags::{ConditionFlags, ScenarioFlag, player};
use super::recorded::drawings_path;
use super::report::show;
use super::watch::watched;
use crate::failure::Outcome;
use crate::{output, saving};

#[derive(clap::Args)]
pub struct Match {
    /// Player 1
    #[arg(value_name = "PLAYER")]
    first: String,
    /// Player 2
    #[arg(value_name = "PLAYER")]
    second: String,
    #[command(flatten)]
    conditions: ConditionFlags,
    #[command(flatten)]
    start: ScenarioFlag,
    /// Decides the map, the armies and every draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Save the game here, and whatever the bots drew in FILE.drawings
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Have the built-in bot draw its squads, beliefs and candidate moves beside the replay
    #[arg(long, requires = "replay")]
    explain: bool,
    /// Keep what outside bots print, as player1.txt and player2.txt in this folder
    #[arg(long, value_name = "DIR")]
    bot_output: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Match {
    pub fn run(self) -> Outcome {
        let mut game = Game::new([player(&self.first)?, player(&self.second)?]);
        game.conditions = self.conditions.conditions(self.start.scenario);
        game.seed = self.seed;
        if let Some(path) = &self.replay {
            saving::check(path)?;
            // A pipe or a device has no place beside it.
            if path.is_file() || !path.exists() {
                saving::check(&drawings_path(path))?;
            }
        }
        let played = watched(game.conditions.length(), self.bot_output.as_deref(), |mut options| {
            options.drawings = self.replay.is_some();
            options.explanations = self.explain;
            game.play(&options)
        })?;
        let saved = self.replay.map_or(Ok(()), |path| save(&path, &played));
        let shown = if self.json { output::json(&played.result) } else { show(&played.result) };
        saved.and(shown)
    }
}

fn save(path: &Path, played: &Played) -> Outcome {
    saving::save(path, played.replay.to_bytes())?;
    let beside = drawings_path(path);
    if !played.drawings.is_empty() {
        saving::save(&beside, played.drawings.to_text())?;
    } else if beside.is_file() {
        // They belong to the game that this one has replaced.
        std::fs::remove_file(beside)?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct Connect {
    /// The server's address
    host: String,
    /// Its port
    port: u16,
    /// The token that it expects
    token: String,
    /// The built-in player to play as
    #[arg(long, value_name = "NAME", default_value = "bot")]
    player: String,
}

impl Connect {
    pub fn run(self) -> Outcome {
        Ok(minmaxer_wars_arena::connect(&self.host, self.port, &self.token, &player(&self.player)?, |wait| {
            output::note(wait)
        })?)
    }
}
