//! Saves. One that opens can be played on.
#![no_main]

use minmaxer_director::{Config, Director};
use minmaxer_fuzz::{EVENTS, direct};

const REST_OF_A_RAID: &[u8] = b"{\"event\":\"tick\",\"t\":900}\n{\"event\":\"raid_end\",\"outcome\":\"caught\"}\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let save = String::from_utf8_lossy(bytes);
    let Ok(director) = Director::resume(&save).or_else(|_| Director::load(Config::default(), &save)) else { return };
    let config = director.config().clone();
    direct(director, config, &[REST_OF_A_RAID, EVENTS].concat());
});
