//! A game as its rule set, scenario, seed and actions.

mod codec;
mod recording;

pub use recording::Replay;
