//! The real charts beside the checkout, and the figures expected of them.

use std::collections::BTreeMap;

use minmaxer_diva::Chart;

pub struct Expected {
    pub chart: Chart,
    /// The row of expected.tsv, by column.
    pub cells: BTreeMap<String, String>,
}

/// Empty, with a notice, where the data is absent.
pub fn expected() -> Vec<Expected> {
    let Some(folder) = minmaxer_real_data::real_data("diva") else { return Vec::new() };
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let row = |cells: BTreeMap<String, String>| {
        let chart = Chart::read(&cells["chart"], &std::fs::read(folder.join(&cells["chart"])).unwrap()).unwrap();
        Expected { chart, cells }
    };
    lines.map(|line| row(header.clone().zip(line).collect())).collect()
}
