//! A game's tables. The first byte picks the sample file that the rest replaces.
#![no_main]

use minmaxer_armor::{Game, Query, SAMPLE_FILES};
use minmaxer_fuzz::search_briefly;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, content)) = bytes.split_first() else { return };
    let mut files = SAMPLE_FILES.to_vec();
    files[usize::from(choice) % SAMPLE_FILES.len()].1 = content;
    let Ok(game) = Game::load(&files) else { return };
    search_briefly(&game, &Query::new(["Might (M)"]));
});
