//! The armor search's engine, for the browser.

#[macro_use]
mod asking;
mod crossing;
mod levels;
mod points;
mod tables;
