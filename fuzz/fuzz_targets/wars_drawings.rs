//! Drawings files, and the lines that bots print.
#![no_main]

use minmaxer_wars_engine::sketch::{Drawings, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Shape::from_printed(&String::from_utf8_lossy(bytes));
    let Ok(drawings) = Drawings::from_bytes(bytes) else { return };
    Drawings::from_bytes(drawings.to_text().as_bytes()).expect("written drawings read");
});
