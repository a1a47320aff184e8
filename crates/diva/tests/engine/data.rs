//! The real charts beside the checkout, and the figures expected of them.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use minmaxer_diva::Chart;

pub struct Expected {
    pub chart: Chart,
    /// The row of expected.tsv, by column.
    pub cells: BTreeMap<String, String>,
}

/// Empty, with a notice, where the data is absent.
pub fn expected() -> Vec<Expected> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/diva");
    let Ok(table) = std::fs::read_to_string(folder.join("expected.tsv")) else {
        // Written directly, since the test harness hides `eprintln!` from a test that passes.
        std::io::stderr().write_all(b"skipped the real charts: ../shared/data/diva is absent\n").unwrap();
        return Vec::new();
    };
    let mut lines = table.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let row = |cells: BTreeMap<String, String>| {
        let chart = Chart::read(&cells["chart"], &std::fs::read(folder.join(&cells["chart"])).unwrap()).unwrap();
        Expected { chart, cells }
    };
    lines.map(|line| row(header.clone().zip(line).collect())).collect()
}
