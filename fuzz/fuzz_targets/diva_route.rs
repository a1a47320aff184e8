//! Route files, replayed on the frozen chart.
#![no_main]

use std::sync::LazyLock;

use minmaxer_diva::{Chart, RouteFile, replay};

static CHART: LazyLock<Chart> =
    LazyLock::new(|| Chart::read("a.csv", include_bytes!("../../crates/diva/tests/frozen/chart-v1.csv")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = RouteFile::read(bytes) else { return };
    let Ok(played) = replay(&CHART, &file.rules, &file.route) else { return };
    played.passages();
});
