//! Configs. One that is read can be printed, read again and played.
#![no_main]

use minmaxer_director::{Config, Director};
use minmaxer_director_sim::Game;
use minmaxer_fuzz::{EVENTS, direct, play_briefly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(config) = Config::from_toml(bytes) else { return };
    Config::from_toml(config.to_toml()).expect("a printed config reads");
    if let Ok(game) = Game::new(config.clone()) {
        play_briefly(&game);
    }
    direct(Director::new(config.clone()).expect("a config that was read is valid"), config, EVENTS);
});
