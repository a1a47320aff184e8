//! A finished game in words.

use std::collections::BTreeMap;

use minmaxer_text::{counted, escape};
use minmaxer_wars_arena::{GameResult, PlayerResult, Tally};
use minmaxer_wars_engine::{End, RuleSet, Scenario, Tick};

use crate::failure::Outcome;
use crate::output;

/// The ticks that are listed for each reason why actions were ignored.
const TICKS_LISTED: usize = 8;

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
    format!("{outcome}, {} to {}, after {}{how}.", scores[winner], scores[loser], counted(ticks, "tick"))
}

pub fn show(result: &GameResult) -> Outcome {
    let names = result.players.each_ref().map(|player| player.name.as_str());
    let setting = setting(result.rules, result.scenario);
    say!("{} Rules {setting}, seed {}.", headline(names, result.scores, result.end, result.ticks), result.seed)?;
    let rows = result.players.iter().map(|player| {
        let counts = [player.score, player.vehicles, player.facilities, player.actions, player.ignored_actions];
        let cpu = format!("{:.1} s", player.cpu_seconds);
        [escape::terminal(&player.name)].into_iter().chain(counts.map(|count| count.to_string())).chain([cpu]).collect()
    });
    say!("{}", output::table(&["player", ">score", ">vehicles", ">facilities", ">actions", ">ignored", ">CPU"], rows))?;
    (1..).zip(&result.players).try_for_each(|(number, player)| show_troubles(number, player))
}

/// The rule set, and the scenario unless it is the contest's.
pub fn setting(rules: RuleSet, scenario: Scenario) -> String {
    if scenario == Scenario::Whole { rules.to_string() } else { format!("{rules}, scenario {scenario}") }
}

pub fn tally(Tally { played, reused, .. }: Tally) -> String {
    format!("{played} played now, {reused} reused")
}

fn show_troubles(number: u8, player: &PlayerResult) -> Outcome {
    let mut by_reason = BTreeMap::<_, Vec<Tick>>::new();
    for ignored in &player.ignored {
        by_reason.entry(ignored.reason).or_default().push(ignored.tick);
    }
    for (reason, ticks) in by_reason {
        let listed: Vec<String> = ticks.iter().take(TICKS_LISTED).map(Tick::to_string).collect();
        let rest = match ticks.len() - listed.len() {
            0 => String::new(),
            more => format!(" and {more} more, which --json lists"),
        };
        let what = if ticks.len() == 1 { "action was ignored at tick" } else { "actions were ignored at ticks" };
        say!("Player {number}'s {what} {}{rest}: {}.", listed.join(", "), reason.explanation())?;
    }
    if let Some(bad) = &player.bad_drawings {
        say!("{} of player {number}'s `draw` lines could not be drawn. In the first, {}:", bad.count, bad.cause)?;
        say!("  {}", escape::terminal(&bad.first))?;
    }
    if let Some((tick, detail)) = player.crash_tick.zip(player.crash_detail.as_ref()) {
        say!("Player {number} crashed at tick {tick}: {detail}.")?;
    }
    show_last_output(&player.last_output)
}

pub fn show_last_output(lines: &[String]) -> Outcome {
    if !lines.is_empty() {
        say!("Its last lines of output were:")?;
    }
    lines.iter().try_for_each(|line| say!("  {}", escape::terminal(line)))
}
