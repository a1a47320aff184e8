//! Ratings and tests, as pure functions of counts.

mod elo;
mod formulas;
#[cfg(feature = "tune")]
mod mean;
mod sprt;

pub(crate) use elo::ratings;
pub use elo::wilson;
#[cfg(feature = "tune")]
pub(crate) use mean::{mean, mean_interval};
pub use sprt::{Sprt, SprtResult, Verdict};
