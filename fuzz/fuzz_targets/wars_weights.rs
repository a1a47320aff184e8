//! The bot's weights.
#![no_main]

use minmaxer_wars_bot::Weights;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(weights) = Weights::from_toml(&String::from_utf8_lossy(bytes)) else { return };
    let written = weights.to_toml();
    assert_eq!(Weights::from_toml(&written).expect("written weights read").to_toml(), written);
});
