//! Decoding, and tables of cells.
#![no_main]

use minmaxer_text::{decode, table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    let delimiter = table::delimiter(text.lines().next().unwrap_or_default());
    let Ok(rows) = table::rows(&text, delimiter) else { return };
    assert!(rows.is_sorted_by_key(|row| row.line));
});
