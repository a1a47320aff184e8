//! Lines of events.
#![no_main]

use minmaxer_director::{Config, Director, Policy};
use minmaxer_fuzz::direct;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let config = Config::heist(Policy::Adaptive);
    direct(Director::new(config.clone()).unwrap(), config, bytes);
});
