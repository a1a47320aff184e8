//! Lists of owned pieces and of a player's own, and the names of a set to check.
#![no_main]

use minmaxer_armor::{Options, Query, Worn, unwatched};
use minmaxer_fuzz::{ARMOR_GAME, search_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut query = Query::new(["Keen Edge"]);
    query.pieces = ARMOR_GAME.read_pieces("pieces", bytes).unwrap_or_default();
    query.owned = ARMOR_GAME.read_owned("owned", bytes).ok();
    search_briefly(&ARMOR_GAME, &query);

    let names: Vec<String> = String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect();
    let mut worn = Worn::default();
    let (decorations, pieces): (Vec<String>, _) = names.into_iter().partition(|name| name.contains("Gem"));
    worn.pieces = pieces;
    worn.decorations = decorations.into_iter().map(|name| (None, name)).collect();
    worn.fill = true;
    let _ = ARMOR_GAME.check(&query, &worn, &Options::default(), unwatched);
});
