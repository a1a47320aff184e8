//! Referees games of CodeWars between built-in players and outside programs, singly or as a tournament.
//!
//! Outside bots speak the protocol of Russian AI Cup 2017 on loopback, so the bots of that year play unchanged.
//!
//! ```
//! use minmaxer_wars_arena::{Entrant, Game, Options};
//!
//! let mut game = Game::new([Entrant::parse("rush")?, Entrant::parse("idle")?]);
//! game.conditions.ticks = Some(100);
//! assert_eq!(game.play(&Options::default())?.result.ticks, 100);
//! # Ok::<(), minmaxer_wars_arena::Error>(())
//! ```

mod connect;
mod container;
mod crash;
mod entrant;
mod error;
mod fingerprint;
mod game;
mod journal;
mod options;
mod process;
// Public only for the tests, the fuzz targets and the Python package.
#[doc(hidden)]
pub mod protocol;
mod repeat;
mod result;
mod runner;
mod seat;
pub mod stats;
mod tournament;
#[cfg(feature = "tune")]
mod tune;

pub use connect::{Connection, connect};
pub use crash::CrashReason;
pub use entrant::Entrant;
pub use error::Error;
pub use game::{Conditions, Game, Played};
pub use journal::Tally;
pub use minmaxer_text::{InputError, Place};
pub use options::Options;
pub use repeat::{Repetition, repeat};
pub use result::{BadDrawings, GameResult, PlayerResult};
#[doc(hidden)]
pub use runner::work;
pub use runner::{Runner, Venue};
pub use tournament::{Encounter, Standing, Standings, Tournament};
#[cfg(feature = "tune")]
pub use tune::{Gain, Tuned, Tuning};
