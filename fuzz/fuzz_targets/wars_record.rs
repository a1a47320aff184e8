//! Records of the official runner. The input follows the first line's maps, which would otherwise take most mutations.
#![no_main]

use minmaxer_wars_engine::{MAP_CELLS, record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let layer = |class: &str| format!("{:?}", [[class; MAP_CELLS]; MAP_CELLS]);
    let maps = format!(r#"{{"terrainByCellXY":{},"weatherByCellXY":{},"#, layer("PLAIN"), layer("CLEAR"));
    let _ = record::check(&[maps.as_bytes(), bytes].concat());
    let _ = record::check(bytes);
});
