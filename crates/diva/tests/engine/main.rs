//! The engine's tests, in one binary.

mod invent;
mod model;
mod plain_sweep;
mod twins;
