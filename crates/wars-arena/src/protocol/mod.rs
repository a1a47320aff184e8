//! Version 3 of the contest protocol: bytes in, values out, with no socket in sight.
//!
//! Messages are little-endian and have no length, so one wrong byte spoils all that follows. A reader's error is of kind
//! `InvalidData` for a broken message, and `UnexpectedEof` for one that is cut short.

mod client;
mod constants;
mod moves;
mod server;
mod wire;

pub use client::{Client, client_hello};
pub use moves::{encode_move, read_move};
pub use server::{GAME_OVER, encode_opening, encode_tick, read_token, read_version};

const VERSION: i32 = 3;

/// The first byte of each message.
mod message {
    pub const GAME_OVER: u8 = 1;
    pub const TOKEN: u8 = 2;
    pub const TEAM_SIZE: u8 = 3;
    pub const VERSION: u8 = 4;
    pub const GAME: u8 = 5;
    pub const TICK: u8 = 6;
    pub const MOVE: u8 = 7;
}

/// The first byte of each record.
mod marker {
    pub const NULL: u8 = 0;
    pub const PRESENT: u8 = 1;
    /// Followed by an id: the same as the last full record with that id.
    pub const CACHED: u8 = 0x7F;
}
