//! The simulator's tables, on a terminal.

use minmaxer_director_sim::Table;
use minmaxer_text::escape;

use crate::failure::Outcome;
use crate::output;

pub fn show(table: &Table) -> Outcome {
    let header: Vec<_> = table.header.iter().map(String::as_str).collect();
    let rows =
        table.rows.iter().map(|row| row.iter().map(|cell| escape::terminal(&cell.replace('\n', "; "))).collect());
    say!("{}\n{}\n", table.title, output::table(&header, rows))
}
