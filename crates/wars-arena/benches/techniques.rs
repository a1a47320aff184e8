//! Decides by a sequential test whether each technique of the bot helps against a pool of opponents.
//!
//! In every round, the bot plays one game as it is, and the same game once without each technique that is still undecided.
//! An argument `NAME:WEIGHT=VALUE,...` tests that change in place of the usual list, and one that starts with `exec:`
//! joins the pool. The variable `FIRST_SEED` chooses other games.

use std::thread;

use minmaxer_wars_arena::{Entrant, Error, Game, Options};

/// Each technique, with the weights that switch it off.
const TECHNIQUES: &[&str] = &[
    "repair and cover:healing=0,cover=0",
    "orders by urgency:order_interval=10,action_price=0",
    "memory:air_memory=0,ground_memory=0",
    "scattering:dodging=0",
];

/// A bold bot that hunts, a careful one that spreads out, the bot itself, and a script that grabs facilities.
const POOL: &[&str] = &[
    "bot:effort=0.3,caution=0.5,ground_hunt=1.2,air_hunt=2.5,ground_share=0.3",
    "bot:effort=0.3,caution=1.3,split_at=1,ground_batch=18,ground_patience=2300",
    "bot:effort=0.3",
    "grabber",
];

const FIRST_SEED: u64 = 700_000;
const TICKS: u32 = 7000;
/// The test is between no gain of margin and this much, with a 5% chance of each wrong answer.
const GAIN: f64 = 0.06;
const ERROR_RATE: f64 = 0.05;
/// Fewer rounds say too little of the variance.
const LEAST_ROUNDS: usize = 30;
const MOST_ROUNDS: u64 = 400;

struct Test {
    name: String,
    without: Entrant,
    /// The margin with the technique less the margin without it, for each round.
    gains: Vec<f64>,
}

impl Test {
    fn mean_and_variance(&self) -> (f64, f64) {
        let count = self.gains.len() as f64;
        let mean = self.gains.iter().sum::<f64>() / count;
        (mean, self.gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0))
    }

    /// By Wald's test on the mean of a normal distribution.
    fn verdict(&self) -> Option<&'static str> {
        let (mean, variance) = self.mean_and_variance();
        let log_ratio = self.gains.len() as f64 * GAIN * (mean - GAIN / 2.0) / variance;
        let is_decided = self.gains.len() >= LEAST_ROUNDS && log_ratio.abs() >= (1.0 / ERROR_RATE - 1.0).ln();
        is_decided.then_some(if log_ratio > 0.0 { "helps" } else { "does not help" })
    }

    fn report(&self) {
        let (mean, variance) = self.mean_and_variance();
        let rounds = self.gains.len();
        let error = 1.96 * (variance / rounds as f64).sqrt();
        let verdict = self.verdict().unwrap_or("undecided");
        println!("{}: {verdict} after {rounds} rounds, margin {mean:+.3} ± {error:.3}", self.name);
    }
}

fn margin(player: &Entrant, pool: &[Entrant], first_seed: u64, round: u64) -> Result<f64, Error> {
    let side = round as usize / pool.len() % 2;
    let mut players = [player.clone(), pool[round as usize % pool.len()].clone()];
    players.swap(0, side);
    let mut game = Game::new(players);
    game.seed = first_seed + round;
    game.conditions.ticks = Some(TICKS);
    Ok(game.play(&Options::default())?.result.margin(side))
}

fn main() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let (programs, changes): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|argument| argument.starts_with("exec:"));
    let pool = POOL.iter().chain(&programs).map(|name| Entrant::parse(name)).collect::<Result<Vec<_>, _>>()?;
    let first_seed = std::env::var("FIRST_SEED").map_or(FIRST_SEED, |seed| seed.parse().expect("a seed"));
    let whole = Entrant::parse("bot")?;
    let mut tests = Vec::new();
    for change in if changes.is_empty() { TECHNIQUES } else { &changes } {
        let (name, weights) = change.split_once(':').unwrap_or((change, change));
        let without = Entrant::parse(&format!("bot:{weights}"))?;
        tests.push(Test { name: name.to_owned(), without, gains: Vec::new() });
    }
    for round in 0..MOST_ROUNDS {
        let players = [&whole].into_iter().chain(tests.iter().map(|test| &test.without));
        let pool = &pool;
        let margins: Vec<f64> = thread::scope(|scope| {
            let games: Vec<_> =
                players.map(|player| scope.spawn(move || margin(player, pool, first_seed, round))).collect();
            games.into_iter().map(|game| game.join().expect("no game panics")).collect::<Result<_, _>>()
        })?;
        for (test, without) in tests.iter_mut().zip(&margins[1..]) {
            test.gains.push(margins[0] - without);
            if test.verdict().is_some() || test.gains.len() % 10 == 0 {
                test.report();
            }
        }
        tests.retain(|test| test.verdict().is_none());
        if tests.is_empty() {
            break;
        }
    }
    Ok(())
}
