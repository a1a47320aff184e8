//! The real charts beside the checkout, and the figures expected of them.

use std::collections::BTreeMap;

use minmaxer_diva::Chart;

pub struct Expected {
    pub chart: Chart,
    /// Its row of the table, by column.
    pub cells: BTreeMap<String, String>,
}

/// The proved optima. Empty, with a notice, where the data is absent.
pub fn expected() -> Vec<Expected> {
    table("expected.tsv")
}

/// The mean scores of simulated players.
pub fn hands() -> Vec<Expected> {
    table("hands.tsv")
}

/// Four charts of the game's own songs, by file name.
pub fn arcade() -> Vec<(String, Chart)> {
    let Some(folder) = minmaxer_real_data::real_data("diva/arcade") else { return Vec::new() };
    let read = |song: &str| {
        let name = format!("{song}-extreme.csv");
        let chart = Chart::read(&name, &std::fs::read(folder.join(&name)).unwrap()).unwrap();
        (name, chart)
    };
    ["knife", "nightmare-party-night-extra", "one-sixth", "hello-planet"].map(read).into()
}

fn table(name: &str) -> Vec<Expected> {
    let Some(folder) = minmaxer_real_data::real_data("diva") else { return Vec::new() };
    let table = std::fs::read_to_string(folder.join(name)).unwrap();
    let mut lines = table.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let row = |cells: BTreeMap<String, String>| {
        let chart = Chart::read(&cells["chart"], &std::fs::read(folder.join(&cells["chart"])).unwrap()).unwrap();
        Expected { chart, cells }
    };
    lines.map(|line| row(header.clone().zip(line).collect())).collect()
}
