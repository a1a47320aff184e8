//! Fits a config to the playtests of a real game.

mod findings;
mod fit;

pub use findings::{Band, Calibration, Finding, Interval, PlaceFit};
