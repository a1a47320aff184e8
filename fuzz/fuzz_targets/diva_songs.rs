//! Song databases.
#![no_main]

use minmaxer_diva::SongDatabase;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut songs = SongDatabase::default();
    if songs.add("pv_db.txt", bytes).is_ok() {
        songs.find("pv_001_extreme.dsc");
    }
});
