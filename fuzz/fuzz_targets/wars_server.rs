//! What a bot sends: its greeting, then moves, which are played.
#![no_main]

use std::sync::LazyLock;

use minmaxer_wars_arena::protocol::{read_move, read_token, read_version};
use minmaxer_wars_engine::{RuleSet, World};

static OPENING: LazyLock<World> = LazyLock::new(|| World::new(RuleSet::Final, 1));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut source = bytes;
    if read_token(&mut source).and_then(|_| read_version(&mut source)).is_err() {
        return;
    }
    let mut world = OPENING.clone();
    while let Ok(action) = read_move(&mut source) {
        world.step([action, None]);
    }
});
