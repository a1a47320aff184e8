//! Lines of events.
#![no_main]

use minmaxer_director::{Config, Director};
use minmaxer_fuzz::direct;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for config in [Config::default(), Config::survival()] {
        direct(Director::new(config.clone()).unwrap(), config, bytes);
    }
});
