//! `minmaxer wars explain`.

use std::path::PathBuf;

use minmaxer_text::InputError;
use minmaxer_wars_arena::Entrant;
use minmaxer_wars_bot::{Bot, Explanation};
use minmaxer_wars_engine::{Match, Player, Point, Side, Tick};

use super::replays::{check_tick, open, side};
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
    /// The bot as it was given to `wars match`
    #[arg(long, value_name = "PLAYER", default_value = "bot")]
    player: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self) -> Outcome {
        let weights = Entrant::parse(&self.player)?.weights().cloned();
        let mut bot = Bot::new(weights.ok_or_else(|| Failure::usage("only `bot` can explain itself"))?);
        let (replay, _) = open(&self.replay)?;
        let mut game = Match::new(replay.rules(), replay.seed());
        for tick in 0..replay.ticks().min(check_tick(&self.replay, &replay, self.tick)? + 1) {
            if bot.act(game.view(self.side)) != replay.action(self.side, tick) {
                let cause = format!("side {} was not played by this bot: they part at tick {tick}", self.side.number());
                return Err(InputError::new(cause).in_file(self.replay.display()).into());
            }
            game.step(Side::BOTH.map(|side| replay.action(side, tick)));
        }
        let explanation = bot.explanation().ok_or_else(|| Failure::usage("this game has no ticks"))?;
        if self.json { output::json(&explanation) } else { show(&explanation) }
    }
}

fn show(explanation: &Explanation) -> Outcome {
    let place = |at: Point| format!("{:.0},{:.0}", at.x, at.y);
    let squads = explanation.squads.iter().map(|s| {
        let (kind, worth) = (s.kind.name().to_owned(), format!("{:.1}", s.worth));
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
    let (squad, tried) = (decision.squad, decision.candidates.len());
    say!("At tick {} it tried {tried} manoeuvres for squad {squad}, and chose the first of these:", decision.tick)?;
    let terms = decision.candidates.first().into_iter().flat_map(|candidate| candidate.terms.keys());
    let header: Vec<String> =
        ["manoeuvre", "by", ">danger"].map(str::to_owned).into_iter().chain(terms.map(|t| format!(">{t}"))).collect();
    let shown = decision
        .candidates
        .iter()
        .enumerate()
        .filter(|(rank, c)| *rank < CANDIDATES_SHOWN || c.manoeuvre == "carry on");
    let rows = shown.map(|(_, candidate)| {
        let numbers =
            [&candidate.danger].into_iter().chain(candidate.terms.values()).map(|value| format!("{:.2}", value + 0.0));
        [candidate.manoeuvre.to_owned(), place(candidate.leg)].into_iter().chain(numbers).collect()
    });
    say!("{}", output::table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows))
}
