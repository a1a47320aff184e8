//! Replays, both as they are and as the content of a sound zlib frame, played for a few ticks.
#![no_main]

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use minmaxer_fuzz::REPLAY_HEADER;
use minmaxer_wars_engine::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut packer = ZlibEncoder::new(REPLAY_HEADER.to_vec(), Compression::none());
    let framed = packer.write_all(bytes).and_then(|()| packer.finish()).unwrap();
    for replay in [bytes, &framed].into_iter().flat_map(Replay::from_bytes) {
        replay.advance(&mut replay.opening(), 8);
    }
});
