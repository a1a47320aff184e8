//! The armor search's engine, for the browser.

mod crossing;
mod points;
mod tables;
