//! A CodeWars bot, and some cheap sparring partners. All of them see only what the contest protocol sends.
//!
//! The bot perceives, forms squads, gives each a goal, proposes manoeuvres, simulates them, scores them with a danger
//! function, and spends its actions where they lower the danger most. It counts its work rather than its time, so a game
//! repeats exactly.
//!
//! ```
//! use minmaxer_wars_bot::{Bot, Partner, Weights};
//! use minmaxer_wars_engine::{Match, RuleSet};
//!
//! let mut bot = Bot::new(Weights::default());
//! let mut game = Match::new(RuleSet::Final, 1);
//! game.play([&mut bot, Partner::Idle.player().as_mut()], 200);
//! assert!(bot.explanation().is_some_and(|why| why.squads.len() >= 5));
//! ```

mod bot;
mod danger;
mod explain;
mod fight;
mod footprint;
mod goals;
mod interleave;
mod muster;
mod orders;
mod partners;
mod perceive;
mod production;
mod propose;
mod simulate;
mod situation;
mod squads;
mod strike;
mod weights;

pub use bot::Bot;
pub use explain::{BeliefNote, CandidateNote, ClusterNote, Decision, Explanation, SquadNote};
pub use partners::Partner;
pub use weights::{Weight, Weights};

/// Falls from 1 at 0 much as `exp(-x)` does, with a heavier tail, and is the same on every platform. 1 below 0.
#[inline]
fn fade(x: f64) -> f64 {
    let x = if x > 0.0 { x } else { 0.0 };
    1.0 / (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 24.0))))
}
