//! `minmaxer wars explain`.

use std::path::PathBuf;

use minmaxer_text::{InputError, counted};
use minmaxer_wars_bot::{Bot, Explanation, Weights};
use minmaxer_wars_engine::{Playback, Point, Side, Tick};

use super::flags::{player, side};
use super::recorded::{check_tick, open};
use crate::failure::{Failure, Outcome};
use crate::output;

const CANDIDATES_SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Explain {
    /// A replay in which the bot played
    replay: PathBuf,
    /// The bot's side: 1 or 2
    #[arg(long, value_name = "N", value_parser = side)]
    side: Side,
    /// Explain the last order up to this tick
    #[arg(long, value_name = "N")]
    tick: Tick,
    /// The bot as it was given to `wars match` [default: with the weights that the replay records]
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self) -> Outcome {
        let (replay, _) = open(&self.replay)?;
        let last = check_tick(&self.replay, &replay, self.tick)?;
        let mut bot = match &self.player {
            Some(text) => {
                let weights = player(text)?.weights().cloned();
                Bot::new(weights.ok_or_else(|| Failure::usage("only `bot` can explain itself"))?)
            }
            // It may have played under another name, through `wars connect`.
            None => Bot::of_recorded(&replay, self.side).unwrap_or_else(|| Bot::new(Weights::default())),
        };
        let mut playback = Playback::new(replay);
        while !playback.is_over() && playback.world().tick() <= last {
            bot.relive(&mut playback, self.side).map_err(|difference| {
                let side = self.side.number();
                let cause = format!(
                    "side {side} was not played by this bot, or not by this release of it: they part at tick {}",
                    difference.tick
                );
                InputError::new(cause).in_file(self.replay.display())
            })?;
            playback.step();
        }
        let explanation = bot.explanation().ok_or_else(|| Failure::usage("this game has no ticks"))?;
        if self.json { output::json(&explanation) } else { show(&explanation) }
    }
}

fn show(explanation: &Explanation) -> Outcome {
    let place = |at: Point| format!("{:.0},{:.0}", at.x, at.y);
    let squads = explanation.squads.iter().map(|s| {
        let kind = s.kind.name().to_owned();
        let worth = format!("{:.1}", s.worth);
        vec![s.key.to_string(), s.size.to_string(), kind, place(s.centre), s.task.to_owned(), place(s.goal), worth]
    });
    say!("At tick {}, in the bot's own frame:\n", explanation.tick)?;
    say!("{}\n", output::table(&[">squad", ">size", "type", "at", "task", "goal", ">worth"], squads))?;
    let clusters = explanation.clusters.iter().filter(|cluster| cluster.size >= 2.0).map(|c| {
        let known = if c.visible { "seen" } else { "believed" };
        vec![
            format!("{:.0}", c.size),
            c.kind.name().to_owned(),
            place((c.bounds.0 + c.bounds.1) * 0.5),
            known.to_owned(),
        ]
    });
    say!("{}\n", output::table(&[">enemies", "type", "at", ""], clusters))?;
    let Some(decision) = &explanation.decision else { return say!("It has given no order yet.") };
    let squad = decision.squad;
    let tried = counted(decision.candidates.len(), "manoeuvre");
    say!("At tick {} it tried {tried} for squad {squad}, and chose the first of these:", decision.tick)?;
    let terms = decision.candidates.first().into_iter().flat_map(|candidate| candidate.terms.iter());
    let header: Vec<String> = ["manoeuvre", "by", ">danger"]
        .map(str::to_owned)
        .into_iter()
        .chain(terms.map(|(t, _)| format!(">{t}")))
        .collect();
    let shown = decision
        .candidates
        .iter()
        .enumerate()
        .filter(|(rank, c)| *rank < CANDIDATES_SHOWN || c.manoeuvre == "carry on");
    let rows = shown.map(|(_, candidate)| {
        let numbers = [candidate.danger]
            .into_iter()
            .chain(candidate.terms.iter().map(|term| term.1))
            .map(|value| output::decimal(value, 2));
        [candidate.manoeuvre.to_owned(), place(candidate.leg)].into_iter().chain(numbers).collect()
    });
    say!("{}", output::table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows))
}
