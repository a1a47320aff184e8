//! `minmaxer wars match` and `connect`.

use std::path::{Path, PathBuf};

use minmaxer_text::escape;
use minmaxer_wars_arena::{Conditions, Entrant, Game, GameResult, Options};
use minmaxer_wars_engine::{Constants, End, RuleSet, Tick};

use super::replays::drawings_path;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output, saving};

/// The flags that a match and a tournament share.
#[derive(clap::Args)]
pub struct ConditionFlags {
    /// The rule set: round1 (no facilities, no fog), round2 (facilities) or final (facilities and fog)
    #[arg(long, default_value = "final")]
    rules: RuleSet,
    /// Stop after this many ticks and score the game as it stands
    #[arg(long, value_name = "N")]
    ticks: Option<Tick>,
    /// The CPU time of an outside bot; its wall time scales with this, and 0 lifts both limits
    #[arg(long, value_name = "SECONDS", default_value = "220", value_parser = long_work::seconds)]
    cpu_limit: std::time::Duration,
}

impl ConditionFlags {
    pub fn conditions(&self) -> Conditions {
        let mut conditions = Conditions::default();
        (conditions.rules, conditions.ticks, conditions.cpu_limit) =
            (self.rules, self.ticks, self.cpu_limit.as_secs_f64());
        conditions
    }
}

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
        let mut game = Game::new([Entrant::parse(&self.first)?, Entrant::parse(&self.second)?]);
        (game.conditions, game.seed) = (self.conditions.conditions(), self.seed);
        self.replay.iter().try_for_each(|path| saving::check(path, &[]))?;
        let ticks = game.conditions.ticks.unwrap_or(Tick::MAX).min(Constants::default().ticks);
        let played = watched(ticks, self.bot_output.as_deref(), |mut options| {
            (options.drawings, options.explanations) = (self.replay.is_some(), self.explain);
            game.play(&options)
        })?;
        if let Some((path, replay)) = self.replay.zip(played.replay) {
            minmaxer_files::write_atomic(&path, &replay.to_bytes())?;
            if !played.drawings.is_empty() {
                minmaxer_files::write_atomic(&drawings_path(&path), played.drawings.to_text().as_bytes())?;
            } else if drawings_path(&path).is_file() {
                // They belong to the game that this one has replaced.
                std::fs::remove_file(drawings_path(&path))?;
            }
        }
        if self.json { output::json(&played.result) } else { show(&played.result) }
    }
}

/// Runs a game of so many ticks with a progress bar, and ends its bots on Ctrl-C.
pub fn watched<T>(
    ticks: Tick,
    bot_output: Option<&Path>,
    play: impl FnOnce(Options) -> Result<T, minmaxer_wars_arena::Error>,
) -> Outcome<T> {
    let bar = long_work::progress(ticks.into(), "ticks");
    let on_tick = |tick: Tick| bar.set_position(tick.into());
    let on_listen = |port: u16| bar.suspend(|| output::note(format_args!("Waiting for a bot on 127.0.0.1:{port}")));
    let mut options = Options::default();
    (options.stop, options.bot_output) = (Some(long_work::interrupt()), bot_output);
    options.on_tick = Some(&on_tick);
    options.on_listen = Some(&on_listen);
    play(options).map_err(Failure::from)
}

/// A game's outcome in a sentence.
pub fn headline(names: [&str; 2], scores: [u32; 2], end: End, ticks: Tick) -> String {
    let (winner, loser) = if scores[0] >= scores[1] { (0, 1) } else { (1, 0) };
    let outcome = match scores[0] == scores[1] {
        true => "A draw".to_owned(),
        false => format!("{} (player {}) wins", escape::terminal(names[winner]), winner + 1),
    };
    let how = match end {
        End::Elimination => ", when an army was wiped out",
        End::BothCrashed => ", when both bots had crashed",
        _ => "",
    };
    format!("{outcome}, {} to {}, after {ticks} ticks{how}.", scores[winner], scores[loser])
}

pub fn show(result: &GameResult) -> Outcome {
    let names = result.players.each_ref().map(|player| player.name.as_str());
    say!("{} Rules {}, seed {}.", headline(names, result.scores, result.end, result.ticks), result.rules, result.seed)?;
    let rows = result.players.iter().map(|player| {
        let counts = [player.score, player.vehicles, player.facilities, player.actions, player.ignored_actions];
        let cpu = format!("{:.1} s", player.cpu_seconds);
        [escape::terminal(&player.name)].into_iter().chain(counts.map(|count| count.to_string())).chain([cpu]).collect()
    });
    say!("{}", output::table(&["player", ">score", ">vehicles", ">facilities", ">actions", ">ignored", ">CPU"], rows))?;
    for (number, player) in (1..).zip(&result.players) {
        if let Some((tick, detail)) = player.crash_tick.zip(player.crash_detail.as_ref()) {
            say!("Player {number} crashed at tick {tick}: {detail}.")?;
        }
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
        Ok(minmaxer_wars_arena::connect(&self.host, self.port, &self.token, &Entrant::parse(&self.player)?)?)
    }
}
