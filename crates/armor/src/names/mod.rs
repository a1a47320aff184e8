//! Names as the tables have them and as players type them. Nothing here knows a game's rules.

mod dictionary;
mod kind;
mod log;
mod name;
mod spelling;

pub(crate) use dictionary::{Dictionary, Id, Lookup};
pub(crate) use kind::Kind;
pub(crate) use log::{NameLog, fault_in};
pub(crate) use name::Name;
