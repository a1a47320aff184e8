//! The engine's tests.

mod against_twin;
mod chaos;
mod generator;
mod records;
mod rules;
mod stored;
mod twin;
