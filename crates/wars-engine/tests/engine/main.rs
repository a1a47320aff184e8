//! The engine's tests.

mod against_twin;
mod chaos;
mod twin;
