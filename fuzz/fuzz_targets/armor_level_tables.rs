//! The tables of World, Rise and Wilds. The first byte picks the sample file that the rest replaces.
#![no_main]

use minmaxer_armor::{LevelGame, LevelQuery, Sort};
use minmaxer_fuzz::levels::{games, search_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, content)) = bytes.split_first() else { return };
    let places: Vec<_> =
        games().into_iter().flat_map(|files| (0..files.len()).map(move |index| (files, index))).collect();
    let (files, index) = places[usize::from(choice) % places.len()];
    let mut files = files.to_vec();
    files[index].1 = content;
    let Ok(game) = LevelGame::load(&files) else { return };
    let mut query = LevelQuery::default();
    query.skills.extend(game.skills("", Default::default()).get(1).map(|skill| skill.skill.to_owned()));
    query.attack = Some(200);
    query.sort = Some(Sort::Damage);
    search_briefly(&game, &query);
});
