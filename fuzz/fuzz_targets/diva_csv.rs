//! Charts as CSV.
#![no_main]

use minmaxer_fuzz::read_chart;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_chart("a.csv", bytes);
});
