//! Reads a level from Tiled or LDtk, and finds its rooms.

mod files;
mod ldtk;
mod level;
mod playable;
mod read;
mod rooms;
mod shape;
mod sketch;
mod tile_data;
mod tiled_loader;
mod tiled_map;
mod tmj;
mod tmx;

pub use level::Level;
