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

pub mod config;
mod decision;
mod dice;
mod director;
mod error;
mod event;
pub mod limits;
mod location;
mod orders;
mod pacing;
mod params;
mod protocol;
mod raid;
mod rooms;
mod routes;
mod save;
mod skill;
mod why;

pub use config::{Config, Policy};
pub use decision::{Debrief, Guard, Order, RaidPlan, Reply, RoomWeight, Source, Status};
pub use director::Director;
pub use error::{ErrorCode, EventError};
pub use event::{Action, Event, Outcome, RaidEnd, RaidStart, Room, Tick};
pub use minmaxer_text::{InputError, Place};
pub use pacing::{Directive, Pace, Phase};
pub use params::{ParamValue, Params};
pub use protocol::Answer;
pub use why::Why;

/// Holds a sum that overflowed at the largest number. A config may have any finite values, and JSON has no infinity.
fn finite(number: f64) -> f64 {
    number.clamp(f64::MIN, f64::MAX)
}
