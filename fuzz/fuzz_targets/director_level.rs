//! Tiled and LDtk levels. A zero byte parts the level from the file that it gets for any path.
#![no_main]

use minmaxer_director::{Config, Policy};
use minmaxer_director_sim::{Game, Level};
use minmaxer_fuzz::{parts, play_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [level, named] = parts(bytes);
    let Ok(level) = Level::read(level, None, |_| Ok(named.to_vec())) else { return };
    let Ok(game) = Game::new(Config::heist(Policy::Adaptive)).unwrap().on_level(&level) else { return };
    play_briefly(&game);
});
