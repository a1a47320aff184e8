//! Every number that the director uses. [`Config::to_toml`] prints each with its meaning, unit and limits.
//!
//! The config is a plain struct. The comment on a field is the one that is printed beside its key, and the range on a
//! field is the one that is checked.

mod adaptive;
mod check;
mod heist;
mod parameter;
mod presets;
mod print;
mod read;
mod root;
mod schema;
mod survival;
mod tidy;

pub use adaptive::{Adaptive, HIGHEST_LEVEL, LOWEST_LEVEL, Mode, Pacing};
pub use heist::{Equipment, HeistParams, Orders, Points, Rooms, Vigilance};
pub use parameter::{ParamValue, Parameter};
pub use presets::Preset;
pub use root::{Config, Policy};
pub use survival::{Live, Resource, Supplies};
