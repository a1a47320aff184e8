//! Playtest logs. One that reads can be calibrated.
#![no_main]

use minmaxer_director::{Config, ConfigChoice};
use minmaxer_director_sim::{Calibration, Playtest};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Playtest::replay("log", bytes, ConfigChoice::default());
    let Ok(playtest) = Playtest::replay("log", bytes, Config::survival()) else { return };
    if let Ok(calibration) = Calibration::fit(&[playtest], &Config::survival()) {
        Config::from_toml(calibration.config.to_toml()).expect("a fitted config reads");
    }
});
