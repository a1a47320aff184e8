//! Players' lists of charms, pieces and decorations, in every format. The first byte picks the game.
#![no_main]

use minmaxer_armor::{Language, LevelCharmFormat, LevelQuery};
use minmaxer_fuzz::levels::{GAMES, search_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, content)) = bytes.split_first() else { return };
    let game = &GAMES[usize::from(choice) % GAMES.len()];
    let mut query = LevelQuery::default();
    if let Ok(list) = game.read_charms("charms", content) {
        let written = game.write_charms(&list.items, LevelCharmFormat::Json, Language::Japanese).expect("charms write");
        assert_eq!(
            game.read_charms("again", written.as_bytes()).expect("written charms read").items.len(),
            list.items.len()
        );
        query.charms = list.items;
    }
    query.pieces = game.read_pieces("pieces", content).map(|list| list.items).unwrap_or_default();
    query.decorations = game.read_decorations("decorations", content).ok().map(|list| list.items);
    query.owned = game.read_owned("owned", content).ok();
    let _ = game.read_charm(&String::from_utf8_lossy(content));
    search_briefly(game, &query);
});
