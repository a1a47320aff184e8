//! Saves. One that opens can be played on.
#![no_main]

use minmaxer_director::{Config, Director, Policy};
use minmaxer_fuzz::{EVENTS, direct};

const REST_OF_A_RAID: &[u8] = b"{\"event\":\"tick\",\"t\":900}\n{\"event\":\"raid_end\",\"outcome\":\"caught\"}\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let config = Config::heist(Policy::Adaptive);
    let Ok(director) = Director::load(config.clone(), &String::from_utf8_lossy(bytes)) else { return };
    direct(director, config, &[REST_OF_A_RAID, EVENTS].concat());
});
