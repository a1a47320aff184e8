//! `minmaxer wars tournament`.

use std::path::PathBuf;

use minmaxer_text::{counted, escape};
use minmaxer_wars_arena::stats::{Sprt, Verdict, wilson};
use minmaxer_wars_arena::{self as arena, Standing, Standings};

use super::flags::{ConditionFlags, ScenarioFlag, players};
use super::report::{setting, tally};
use super::venue::VenueFlags;
use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct Tournament {
    /// Two or more players
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// The games for each pair of players; two in a row share a seed, with the sides swapped
    #[arg(long, value_name = "N", default_value_t = 20)]
    games: u32,
    #[command(flatten)]
    conditions: ConditionFlags,
    #[command(flatten)]
    start: ScenarioFlag,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Keep finished games in this folder, so that the same command resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep each game's replay in this folder, with whatever the bots drew
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Keep what outside bots print in each game in this folder
    #[arg(long, value_name = "DIR")]
    bot_output: Option<PathBuf>,
    /// For two players: stop once it is clear whether the first is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    venue: VenueFlags,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Tournament {
    pub fn run(self) -> Outcome {
        let mut tournament = arena::Tournament::new(players(&self.players)?);
        tournament.conditions = self.conditions.conditions(self.start.scenario);
        tournament.seed = self.seed;
        tournament.games = self.games;
        tournament.sprt = self.sprt;
        let standings = self.venue.run(self.out.as_deref(), |mut venue| {
            venue.replays = self.replays;
            venue.bot_output = self.bot_output;
            tournament.run(&venue)
        })?;
        if self.json { output::json(&standings) } else { show(&standings) }
    }
}

fn show(standings: &Standings) -> Outcome {
    let setting = setting(standings.rules, standings.scenario);
    say!("{} ({}), rules {setting}. Intervals are 95%.\n", counted(standings.games, "game"), tally(standings.tally))?;
    let rows = standings.players.iter().enumerate().map(|(index, player)| {
        let points = f64::from(player.wins) + f64::from(player.draws) / 2.0;
        let games = f64::from(player.games);
        let (low, high) = wilson(points, games);
        vec![
            (index + 1).to_string(),
            escape::terminal(&player.name),
            format!("{}-{}-{}", player.wins, player.draws, player.losses),
            format!("{:.0}% ({:.0} to {:.0})", 100.0 * points / games, (100.0 * low).abs(), 100.0 * high),
            rating(player),
            player.crashes.to_string(),
            format!("{:.1} s", player.max_cpu_seconds),
        ]
    });
    say!("{}\n", output::table(&[">#", "player", ">won-drawn-lost", ">score", ">Elo", ">crashes", ">most CPU"], rows))?;
    if standings.players.iter().any(|player| player.elo_high_open) {
        say!("Some players took no point from the rest, so the games show only the least that those gaps can be.\n")?;
    }
    let count = standings.players.len();
    let header: Vec<String> =
        ["against".to_owned()].into_iter().chain((1..=count).map(|number| format!(">{number}"))).collect();
    let rows = (0..count).map(|row| {
        let name = format!("{} {}", row + 1, escape::terminal(&standings.players[row].name));
        [name].into_iter().chain((0..count).map(|column| record(standings, row, column))).collect()
    });
    say!("{}", output::table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows))?;
    let Some(test) = standings.sprt else { return Ok(()) };
    let meaning = match test.verdict {
        Verdict::H0 => "h0, the lower Elo, is accepted",
        Verdict::H1 => "h1, the higher Elo, is accepted",
        Verdict::Undecided => "undecided; ask for more --games",
    };
    say!("\nSPRT: log-likelihood ratio {:.2} of ±2.94: {meaning}.", test.llr)
}

fn rating(player: &Standing) -> String {
    let Standing { elo, elo_low, elo_high, .. } = player;
    match (player.elo_low_open, player.elo_high_open) {
        (false, false) => format!("{elo:+.0} ({elo_low:+.0} to {elo_high:+.0})"),
        (false, true) => format!("{elo:+.0} ({elo_low:+.0} or more)"),
        (true, false) => format!("{elo:+.0} ({elo_high:+.0} or less)"),
        (true, true) => format!("{elo:+.0} (no limits)"),
    }
}

fn record(standings: &Standings, player: usize, opponent: usize) -> String {
    let [won, drawn, lost] = standings.record(player, opponent);
    if player == opponent { "·".to_owned() } else { format!("{won}-{drawn}-{lost}") }
}
