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
mod entrant;
mod error;
mod game;
mod journal;
mod position;
mod process;
// Public only for the tests and the fuzz targets.
#[doc(hidden)]
pub mod protocol;
mod repeat;
mod runner;
mod seat;
pub mod stats;
mod tournament;
mod tune;

pub use connect::connect;
pub use entrant::Entrant;
pub use error::Error;
pub use game::{Conditions, Game, GameResult, Options, Played, PlayerResult};
pub use minmaxer_text::{InputError, Place};
pub use position::Position;
pub use repeat::{Difference, Repetition, repeat};
#[doc(hidden)]
pub use runner::work;
pub use runner::{Runner, Venue};
pub use seat::CrashReason;
pub use tournament::{Encounter, Standing, Standings, Tournament};
pub use tune::{Tuned, Tuning};
