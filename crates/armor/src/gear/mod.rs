//! How a query names pieces, forged charms and decorations. It is the same in both families of games.

mod filters;
mod lookup;
mod own;
mod tables;

pub(crate) use filters::{Filters, Owned, read_owned};
pub(crate) use lookup::{Gear, GearNames, not_a_piece};
pub(crate) use own::{OwnIdentity, OwnNames, base_of, in_own_piece, name_taken};
pub(crate) use tables::GearTables;
