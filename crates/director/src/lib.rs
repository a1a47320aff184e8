//! Dynamic difficulty for stealth and survival games.
//!
//! A game tells a [`Director`] what happens, and the director answers with a level, the parameters at that level,
//! guards' routes, orders and pacing. Every answer says [`Why`]. It opens no file and starts no thread, and the same
//! config and events always give the same answers.
//!
//! ```
//! use minmaxer_director::{Action, Config, Director, Outcome, Policy, RaidEnd, RaidStart, Room, Tick};
//!
//! let mut director = Director::new(Config::heist(Policy::Adaptive))?;
//! let bank = RaidStart::new("bank")
//!     .room(Room::new("street", [0.0, 0.0, 0.0]).unpatrolled())
//!     .room(Room::new("vault", [9.0, 0.0, 0.0]))
//!     .link("street", "vault")
//!     .guards(1);
//!
//! let first = director.start_raid(&bank)?;
//! assert_eq!(first.guards[0].rooms, ["vault"]);
//! director.activity("vault", Action::Safe, 12.0)?;
//! let pace = director.tick(Tick::at(12.5).room("vault").guard_distance(7.0))?;
//! assert!(pace.intensity > 0.0);
//! director.end_raid(RaidEnd::new(Outcome::Caught).carried(5000.0))?;
//!
//! // The player lost, so the retry has slower guards, even after a restart.
//! let mut director = Director::load(Config::heist(Policy::Adaptive), &director.save())?;
//! let retry = director.start_raid(&bank)?;
//! assert!(retry.params.number("speed") < first.params.number("speed"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A survival game of checkpoints reports health and ammunition too, and asks what its crates should hold.
//!
//! ```
//! use minmaxer_director::{AttemptEnd, Config, Director, Supply, Tick};
//!
//! let mut director = Director::new(Config::survival())?;
//! let first = director.start_attempt("cellar")?;
//! director.tick(Tick::at(1.0).have(&[("health", 100.0), ("ammo", 30.0)]).threats(2))?;
//! director.tick(Tick::at(9.0).have(&[("health", 95.0), ("ammo", 6.0)]).threats(1))?;
//! let gifts = director.supply(Supply::at(10.0, &[("ammo", 15.0)]))?;
//! assert_eq!(gifts.give("ammo"), Some(15.0));
//! director.end_attempt(&AttemptEnd::won())?;
//!
//! // That was hardly a scratch. The save holds the config, so none is needed to go on.
//! let mut director = Director::resume(&director.save())?;
//! assert!(director.start_attempt("stairs")?.level > first.level + 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
pub mod config;
mod decision;
mod dice;
mod director;
mod error;
mod event;
mod form;
pub mod limits;
mod line;
mod live;
mod location;
mod log;
mod number;
mod orders;
mod pacing;
mod params;
mod patch;
mod place;
mod protocol;
mod raid;
mod rating;
mod rooms;
mod routes;
mod save;
mod skill;
mod stock;
mod supply;
mod team;
mod why;

pub use choice::ConfigChoice;
pub use config::{Config, ParamValue, Policy, Preset};
pub use decision::{Debrief, Guard, ModeChange, Order, RaidPlan, Reply, RoomWeight, Source, Status};
pub use director::Director;
pub use error::{ErrorCode, EventError};
pub use event::{Action, Amounts, AttemptEnd, Outcome, OwnedAmounts, RaidEnd, RaidStart, Room, Supply, Tick};
pub use line::Event;
pub use minmaxer_text::{InputError, Place};
pub use pacing::{Directive, Grounds, Pace, Phase};
pub use params::Params;
pub use protocol::Answer;
pub use supply::Gifts;
pub use why::Why;
