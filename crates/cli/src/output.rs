//! Standard output and standard error. Nothing here panics on a closed pipe, as `println!` does.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use crate::failure::{Failure, Outcome};

/// `println!` that returns an [`Outcome`].
macro_rules! say {
    () => { $crate::output::line(format_args!("")) };
    ($($argument:tt)*) => { $crate::output::line(format_args!($($argument)*)) };
}

pub fn line(text: std::fmt::Arguments<'_>) -> Outcome {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints text as it is, with no line end added.
pub fn text(text: &str) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) -> Outcome {
    text(&(serde_json::to_string(value).map_err(Failure::other)? + "\n"))
}

pub fn warn(text: impl std::fmt::Display) {
    note(format_args!("warning: {text}"));
}

/// Tells the user something on standard error, beside the result.
pub fn note(text: impl std::fmt::Display) {
    // With standard error closed there is nobody to tell.
    let _ = writeln!(io::stderr(), "{text}");
}

/// A number with this many decimals. One that rounds to zero has no minus sign.
pub fn decimal(value: f64, decimals: u8) -> String {
    let scale = 10_f64.powi(decimals.into());
    let shown = if (value * scale).round() == 0.0 { 0.0 } else { value };
    format!("{shown:.*}", decimals.into())
}

/// Lays rows out in columns under a header. A header that starts with `>` aligns its column to the right.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header.iter().map(|name| name.trim_start_matches('>')));
    table.add_rows(rows);
    for (column, name) in table.column_iter_mut().zip(header) {
        column.set_padding((0, 2));
        if name.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
