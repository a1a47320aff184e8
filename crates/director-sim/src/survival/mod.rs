//! A survival game of checkpoints, enemies, ammunition and healing. It knows the director only through its events.

mod campaign;
mod measures;
mod player;
mod rules;
mod stretch;

pub use campaign::{Attempt, CHECKPOINTS, Survival, SurvivalFrame};
pub(crate) use measures::Ratio;
pub use player::Kit;
pub(crate) use rules::Rules;
pub use stretch::Enemy;
