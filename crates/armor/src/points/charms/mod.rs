//! Charms: the player's lists of them, and which ones the game can give.

pub mod appraise;
pub mod legal;
pub mod list;
pub mod lookup;
mod translation;
