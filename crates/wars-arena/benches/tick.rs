//! The wall time of a whole tick between two trivial outside bots, beside the same game inside one process.
//!
//! Given `NAME HOST PORT TOKEN`, this program is itself the outside bot.

use std::time::Instant;

use minmaxer_wars_arena::{Entrant, Error, Game, Options, connect};
use minmaxer_wars_engine::RuleSet;

const TICKS: u32 = 4000;

fn milliseconds_a_tick(player: &str, rules: RuleSet) -> Result<f64, Error> {
    let mut game = Game::new([Entrant::parse(player)?, Entrant::parse(player)?]);
    game.conditions.rules = rules;
    game.conditions.ticks = Some(TICKS);
    let start = Instant::now();
    let result = game.play(&Options::default())?.result;
    assert!(result.players.iter().all(|player| !player.crashed));
    Ok(1e3 * start.elapsed().as_secs_f64() / f64::from(result.ticks))
}

fn main() -> Result<(), Error> {
    if let [name, host, port, token] = &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        return connect(host, port.parse().expect("a port"), token, &Entrant::parse(name)?, |_| {});
    }
    let program = std::env::current_exe()?;
    for (name, rules) in [("idle", RuleSet::Final), ("tornado", RuleSet::Round1), ("tornado", RuleSet::Final)] {
        let outside = format!("exec:{}", shell_words::join([&program.to_string_lossy(), name]));
        let outside = milliseconds_a_tick(&outside, rules)?;
        let inside = milliseconds_a_tick(name, rules)?;
        println!("{name} against {name}, {rules}: {outside:.3} ms a tick over sockets, {inside:.3} ms in one process");
    }
    Ok(())
}
