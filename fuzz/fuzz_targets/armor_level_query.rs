//! Queries of World, Rise and Wilds, and the start of their search.
#![no_main]

use minmaxer_armor::LevelQuery;
use minmaxer_fuzz::levels::{GAMES, search_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(query) = LevelQuery::from_json(&String::from_utf8_lossy(bytes), 1) else { return };
    for game in &*GAMES {
        search_briefly(game, &query);
    }
});
