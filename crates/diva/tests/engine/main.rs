//! The engine's tests, in one binary.

mod binary_files;
mod comfy;
mod data;
mod invent;
mod model;
mod plain_sweep;
mod play;
mod real;
mod text_files;
mod twins;
