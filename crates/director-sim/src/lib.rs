//! A stealth game on a grid, with simulated players, for measuring the minmaxer director and trying out a config.
//!
//! A [`Campaign`] advances a quarter of a second at a time, driven by a [`Bot`] or by a person's [`Input`]. An
//! [`Experiment`] plays many and compares the policies. A [`Level`] brings in a map from Tiled or LDtk.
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
//! Features: `draw` for HTML reports and SVG plots, and `threads` for evaluation with rayon.

mod campaign;
mod chance;
mod evaluation;
mod grid;
mod import;
mod metrics;
mod persona;
mod playtest;
#[cfg(feature = "draw")]
mod report;
mod wire;
mod world;

pub use campaign::{Campaign, Game, Location, OrderRecord, RAIDS, RaidRecord, Upgrade};
pub use evaluation::{Curves, Estimate, Evaluation, Experiment, Goal, PatrolMap, Study};
pub use import::Level;
pub use metrics::Metrics;
pub use persona::{Bot, Persona};
pub use playtest::{PlayedOrder, PlayedRaid, Playtest, RoomUse};
#[cfg(feature = "draw")]
pub use report::{Plot, playtest_page};
pub use world::{Container, Ending, Frame, Gait, GuardFrame, GuardState, Input, Intent, MapRoom, PlayerFrame, RaidMap};

/// A small museum as a Tiled map, whose wall layer is `walls`.
pub const SAMPLE_LEVEL: &str = include_str!("../samples/museum.tmj");
