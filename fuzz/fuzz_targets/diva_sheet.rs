//! Sheets, read for the frozen chart. One that is read must be playable, and must survive being written.
#![no_main]

use std::sync::LazyLock;

use minmaxer_diva::{Chart, Difficulty, Rules, SheetFile, replay};

static CHART: LazyLock<Chart> =
    LazyLock::new(|| Chart::read("a.csv", include_bytes!("../../crates/diva/tests/frozen/chart-v1.csv")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rules = Rules::for_a_human(Difficulty::Extreme);
    let typed = String::from_utf8_lossy(bytes);
    assert_eq!(SheetFile::without_note_numbers(&typed).lines().count(), typed.lines().count());
    assert!(SheetFile::remarks(&typed).lines().all(|line| line.starts_with("# ")));
    let Ok(sheet) = SheetFile::read(bytes, &CHART, &rules) else { return };
    let played = replay(&CHART, &rules, &sheet.route).expect("a sheet's route is legal");
    for written in
        [SheetFile::write(&CHART, &rules, &sheet.route), SheetFile::write_lines(&CHART, &rules, &sheet.route)]
    {
        let again = SheetFile::read(written.unwrap().as_bytes(), &CHART, &rules).expect("a written sheet reads");
        assert_eq!(replay(&CHART, &rules, &again.route).unwrap().tally, played.tally);
    }
});
