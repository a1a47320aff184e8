//! Fits a config to the playtests of a real game.

mod findings;
mod fit;
mod stamp;

pub use findings::{Band, Calibration, Finding, Interval, PlaceFit};
