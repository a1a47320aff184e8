//! The most that the director accepts. Anything larger is refused with an error that names the limit.

/// Bytes in a config.
pub const CONFIG_BYTES: usize = 1 << 20;
/// Bytes in a save.
pub const SAVE_BYTES: usize = 32 << 20;
/// Bytes in one event line.
pub const LINE_BYTES: usize = 16 << 20;
/// Bytes in a playtest log.
pub const LOG_BYTES: usize = 128 << 20;
/// Bytes in a room's id, a location's name or a config's key.
pub const NAME_BYTES: usize = 256;
/// Rooms in a raid.
pub const ROOMS: usize = 20_000;
/// Links in a raid.
pub const LINKS: usize = 100_000;
/// Regular guards in a raid, and also attempts to add extra ones.
pub const GUARDS: u32 = 10_000;
/// Rooms on all the guards' routes together.
pub const ROUTE_STOPS: usize = 1_000_000;
/// Locations in a game.
pub const LOCATIONS: usize = 100_000;
/// Room records kept for a location. Past this the longest unmatched are forgotten.
pub const RECORDS: usize = 50_000;
/// Resources in a config.
pub const RESOURCES: usize = 64;
/// Modes in a config.
pub const MODES: usize = 64;
/// Players of a co-op game in one attempt.
pub const PLAYERS: usize = 64;
