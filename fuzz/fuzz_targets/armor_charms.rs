//! Charm lists in every format, and single charms.
#![no_main]

use minmaxer_fuzz::ARMOR_GAME;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(list) = ARMOR_GAME.read_charms("charms", bytes) {
        ARMOR_GAME.beaten_by(&list.charms).expect("charms that were read can be compared");
    }
    let _ = ARMOR_GAME.read_charm(&String::from_utf8_lossy(bytes));
});
