//! The commands that read a replay: `replay`, `render` and `repeat`.

use std::path::PathBuf;

use minmaxer_text::counted;
use minmaxer_wars_engine::{self as engine, End, Side, Tick};
use serde_json::json;

use super::flags::{player, side};
use super::recorded::{check_tick, drawings_beside, open};
use super::report::{headline, setting, show_last_output};
use super::watch::watched;
use crate::failure::Outcome;
use crate::output;
use crate::saving;

fn names(replay: &engine::Replay) -> [&str; 2] {
    Side::BOTH.map(|side| replay.name(side))
}

#[derive(clap::Args)]
pub struct Replay {
    /// A replay from `wars match --replay`
    file: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self) -> Outcome {
        let (replay, world) = open(&self.file)?;
        let end = world.end().unwrap_or(End::Ticks);
        let checksum = format!("{:016x}", world.checksum());
        if !self.json {
            say!("{}", headline(names(&replay), world.scores(), end, world.tick()))?;
            return say!(
                "Rules {}, seed {}. The final state matches its checksum, {checksum}.",
                setting(replay.rules(), replay.scenario()),
                replay.seed()
            );
        }
        let players = Side::BOTH.map(|side| {
            json!({
                "name": replay.name(side),
                "score": world.scores()[side as usize],
                "crashed": replay.crash_tick(side).is_some(),
                "crash_tick": replay.crash_tick(side),
                "vehicles": world.army_sizes()[side as usize],
                "facilities": world.facilities_owned(side),
            })
        });
        output::json(&json!({
            "rules": replay.rules(),
            "seed": replay.seed(),
            "ticks": world.tick(),
            "scores": world.scores(),
            "winner": world.leader().map(|side| side as usize),
            "end": end,
            "players": players,
            "checksum": checksum,
            "scenario": replay.scenario(),
        }))
    }
}

#[derive(clap::Args)]
pub struct Render {
    /// A replay; FILE.drawings is drawn too, if it is there
    file: PathBuf,
    /// The tick to draw [default: the last]
    #[arg(long, value_name = "N")]
    tick: Option<Tick>,
    /// Write the picture here rather than to standard output
    #[arg(long, short, value_name = "FILE.svg")]
    output: Option<PathBuf>,
}

impl Render {
    pub fn run(self) -> Outcome {
        let (replay, mut world) = open(&self.file)?;
        if let Some(tick) = self.tick {
            world = replay.opening();
            replay.advance(&mut world, check_tick(&self.file, &replay, tick)?);
        }
        let svg = engine::draw_svg(&world, names(&replay), &drawings_beside(&self.file, &replay)?.unwrap_or_default());
        let Some(path) = &self.output else { return output::text(&svg) };
        saving::save(path, svg)
    }
}

#[derive(clap::Args)]
pub struct Repeat {
    /// A replay from `wars match --replay`
    replay: PathBuf,
    /// The bot to show the game to
    player: String,
    /// The side that it is shown: 1 or 2
    #[arg(long, value_name = "N", value_parser = side)]
    side: Side,
    /// Keep what the bot prints in this folder
    #[arg(long, value_name = "DIR")]
    bot_output: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Repeat {
    pub fn run(self) -> Outcome {
        let player = player(&self.player)?;
        let (replay, _) = open(&self.replay)?;
        let repetition = watched(replay.ticks(), self.bot_output.as_deref(), |options| {
            minmaxer_wars_arena::repeat(&replay, self.side, &player, &options)
        })?;
        if self.json {
            return output::json(&repetition);
        }
        if let Some(first) = &repetition.first_difference {
            say!(
                "Its orders first differ at tick {}, and do in {} of {}.",
                first.tick,
                repetition.differences,
                counted(repetition.ticks, "tick")
            )?;
            let describe = |action: Option<engine::Action>| {
                action.map_or("no action".to_owned(), |action| json!(action).to_string())
            };
            say!("  recorded: {}\n  now:      {}", describe(first.recorded), describe(first.played))?;
        } else if repetition.same {
            say!("Its orders are the recorded ones in the {} that it was shown.", counted(repetition.ticks, "tick"))?;
        } else if repetition.crash_tick > Some(0) {
            say!("Its orders are the recorded ones up to its crash.")?;
        }
        if let Some((tick, detail)) = repetition.crash_tick.zip(repetition.crash_detail.as_ref()) {
            say!("It crashed at tick {tick}: {detail}.")?;
        }
        show_last_output(&repetition.last_output)
    }
}
