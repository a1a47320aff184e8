//! Replays the events of a real game's playtest through a director, to see what it decided.

mod lines;
mod record;
mod replay;
mod wins;

pub(crate) use record::Tables;
pub use record::{PlayedOrder, PlayedRaid, Playtest, RoomUse};
pub use wins::{LocationWins, Wins};
