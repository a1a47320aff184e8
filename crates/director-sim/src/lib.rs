//! A heist and a survival game, with simulated players, for measuring the minmaxer director and trying out a config.
//!
//! A heist [`Campaign`] advances a quarter of a second at a time, driven by a [`Bot`] or by a person's [`Input`]. A
//! [`Survival`] is the same for the game of checkpoints. An [`Experiment`] plays many and compares the policies. A
//! [`Level`] brings in a map from Tiled or LDtk, and a [`Calibration`] fits a config to a real game's [`Playtest`]s.
//!
//! ```
//! use minmaxer_director::{Config, Policy};
//! use minmaxer_director_sim::{Bot, Campaign, Ending, Gait, Game, Input, Intent, Persona};
//!
//! let game = Game::new(Config::heist(Policy::Adaptive))?;
//! let mut campaign = Campaign::new(&game, 7);
//!
//! // A person looks in at the door, and thinks better of it.
//! campaign.start_raid("moon base")?;
//! assert_eq!(campaign.step(Input::new(Intent::Leave, Gait::Walk)), Some(Ending::Exit));
//!
//! Bot::new(Persona::Novice, 7).play(&mut campaign);
//! assert_eq!(campaign.raids().len(), 40);
//! # Ok::<(), minmaxer_director::InputError>(())
//! ```
//!
//! Features: `draw` for HTML reports and SVG plots, `threads` for evaluation with rayon, and `browser` for TypeScript types.

mod calibration;
mod campaign;
mod chance;
mod errand;
mod evaluation;
mod game;
mod grid;
mod import;
mod metrics;
mod persona;
mod playtest;
mod playthrough;
mod recording;
#[cfg(feature = "draw")]
mod report;
mod survival;
mod terms;
mod thief;
mod unit;
mod wire;
mod world;

pub use calibration::{Band, Calibration, Finding, Interval, PlaceFit};
pub use campaign::{Campaign, Location, OrderRecord, RAIDS, RaidRecord, Upgrade};
pub use errand::Aim;
pub use evaluation::{Curves, Estimate, Evaluation, Experiment, Goal, PatrolMap, Study};
pub use game::{Game, GameKind};
pub use import::Level;
pub use metrics::Metrics;
pub use persona::Persona;
pub use playtest::{LocationWins, PlayedOrder, PlayedRaid, Playtest, RoomUse, Wins};
pub use playthrough::{Moment, Overview, Playthrough, Steering};
#[cfg(feature = "draw")]
pub use report::{Plot, Table, playtest_page};
pub use survival::{Attempt, CHECKPOINTS, Enemy, Kit, Survival, SurvivalFrame};
pub use thief::Bot;
pub use world::{Container, Ending, Frame, Gait, GuardFrame, GuardState, Input, Intent, MapRoom, PlayerFrame, RaidMap};

/// A small museum as a Tiled map, whose wall layer is `walls`.
pub const SAMPLE_LEVEL: &str = include_str!("../samples/museum.tmj");
