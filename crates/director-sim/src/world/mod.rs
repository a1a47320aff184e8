//! The stealth game. It knows the director only through its events and answers, and the player only through input.

mod frame;
mod generate;
mod guard;
mod loot;
mod paths;
mod player;
mod raid;
pub(crate) mod rules;
mod scene;
mod senses;

pub use frame::{Container, Frame, GuardFrame, MapRoom, PlayerFrame, RaidMap};
pub(crate) use generate::generate;
pub use guard::GuardState;
pub use player::{Gait, Input, Intent};
pub use raid::Ending;
pub(crate) use raid::{Briefing, Raid};
pub(crate) use senses::{Glimpse, Senses};
