//! Song databases.
#![no_main]

use minmaxer_diva::SongDatabase;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut songs = SongDatabase::default();
    songs.add(bytes);
    songs.find("pv_001_extreme.dsc");
});
