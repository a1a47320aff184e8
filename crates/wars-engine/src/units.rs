//! The measures of time and space that every game shares.

/// A tick of the game, from 0.
#[cfg_attr(feature = "browser", tsify::declare)]
pub type Tick = u32;

/// The side of the square world.
pub const WORLD_SIZE: f64 = 1024.0;
/// The cells along each side of the terrain and weather maps.
pub const MAP_CELLS: usize = 32;
/// The side of a cell of those maps.
pub const MAP_CELL: f64 = WORLD_SIZE / MAP_CELLS as f64;
/// The radius of every vehicle.
pub const VEHICLE_RADIUS: f64 = 2.0;
/// The side of a facility.
pub const FACILITY_SIZE: f64 = 64.0;
/// The highest group number; the lowest is 1.
pub const MAX_GROUP: u32 = 100;
