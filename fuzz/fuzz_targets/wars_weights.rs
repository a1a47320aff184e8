//! The bot's weights, as a file and as a typed list.
#![no_main]

use minmaxer_wars_bot::Weights;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let Ok(weights) = Weights::from_toml(&text).or_else(|_| Weights::from_list(&text)) else { return };
    let written = weights.to_toml();
    assert_eq!(Weights::from_toml(&written).expect("written weights read").to_toml(), written);
});
