//! Plays many games, here or on a cluster. A game is a pure function of its description, so the place makes no difference.

mod dask;
mod job;
mod local;
mod venue;

pub use dask::work;
pub(crate) use venue::Entry;
pub use venue::{Runner, Venue};
