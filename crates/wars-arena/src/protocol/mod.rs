//! Version 3 of the contest protocol: bytes in, values out, with no socket in sight.
//!
//! Messages are little-endian and have no length, so one wrong byte spoils all that follows. A reader's error is of kind
//! `InvalidData` for a broken message, and `UnexpectedEof` for one that is cut short.

mod client;
mod codes;
mod constants;
mod moves;
mod server;
mod wire;

pub use client::{Client, client_hello};
pub use moves::{MoveRecord, encode_move, read_move};
pub use server::{GAME_OVER, encode_opening, encode_tick, read_token, read_version};
