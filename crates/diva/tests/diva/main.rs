//! The engine's tests, in one binary.

mod binary_files;
mod comfy;
mod data;
mod exact_human;
mod human;
mod invent;
mod learning;
mod model;
mod plain_sweep;
mod play;
mod real;
mod sheets;
mod text_files;
mod twins;
