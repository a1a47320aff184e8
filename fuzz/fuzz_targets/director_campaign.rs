//! Stored heist campaigns. One that opens can be played on, and opens again.
#![no_main]

use minmaxer_director_sim::{Gait, Playthrough, Steering};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut playthrough) = Playthrough::load(&String::from_utf8_lossy(bytes)) else { return };
    let _ = playthrough.start_raid("moon base");
    playthrough.step(8, Steering { heading: [0, -1], gait: Gait::Walk });
    Playthrough::load(&playthrough.save()).expect("a campaign that was just saved opens");
});
