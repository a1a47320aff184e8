//! The protocol's fixed numbers.

pub(super) const VERSION: i32 = 3;

/// The first byte of each message.
pub(super) mod message {
    pub const GAME_OVER: u8 = 1;
    pub const TOKEN: u8 = 2;
    pub const TEAM_SIZE: u8 = 3;
    pub const VERSION: u8 = 4;
    pub const GAME: u8 = 5;
    pub const TICK: u8 = 6;
    pub const MOVE: u8 = 7;
}

/// The first byte of each record.
pub(super) mod marker {
    pub const NULL: u8 = 0;
    pub const PRESENT: u8 = 1;
    /// Followed by an id: the same as the last full record with that id.
    pub const CACHED: u8 = 0x7F;
}
