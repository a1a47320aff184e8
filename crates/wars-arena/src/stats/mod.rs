//! Ratings and tests, as pure functions of counts.

mod elo;
mod formulas;
mod sprt;

pub(crate) use elo::ratings;
pub use elo::wilson;
#[cfg(feature = "tune")]
pub(crate) use formulas::Z_95;
pub use sprt::{Sprt, SprtResult, Verdict};
