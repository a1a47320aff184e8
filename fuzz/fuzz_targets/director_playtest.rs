//! Playtest logs.
#![no_main]

use minmaxer_director::{Config, Policy};
use minmaxer_director_sim::Playtest;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Playtest::replay("log", bytes, Config::heist(Policy::Adaptive));
});
