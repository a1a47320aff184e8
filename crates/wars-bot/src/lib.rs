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
mod built_in;
mod commentary;
mod danger;
mod explain;
mod fade;
mod fight;
mod footprint;
mod goals;
mod interleave;
mod manoeuvre;
mod member;
mod mind;
mod muster;
mod orders;
mod partners;
mod perceive;
mod production;
mod propose;
mod schedule;
mod simulate;
mod situation;
mod squads;
mod strike;
mod task;
mod weights;

pub use bot::Bot;
pub use built_in::BuiltIn;
pub use commentary::{Account, Commentary};
pub use danger::Terms;
pub use explain::{BeliefNote, CandidateNote, ClusterNote, Decision, Explanation, SquadNote};
pub use partners::Partner;
pub use weights::{Weight, Weights};
