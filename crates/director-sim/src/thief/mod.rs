//! The simulated players of the heist. All share one planner, and differ only in their traits.

mod bot;
mod hazard;
mod planner;
mod traits;

pub use bot::Bot;
pub(crate) use traits::{Throw, Traits, Travel};
