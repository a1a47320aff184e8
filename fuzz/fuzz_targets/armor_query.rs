//! Queries, and the start of their search.
#![no_main]

use minmaxer_armor::Query;
use minmaxer_fuzz::{ARMOR_GAME, search_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(query) = Query::from_json(&String::from_utf8_lossy(bytes), 1) else { return };
    search_briefly(&ARMOR_GAME, &query);
});
