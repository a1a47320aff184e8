//! What people and spreadsheets put above a list: a title, the names of its columns, Excel's `sep=` line.

use minmaxer_text::table::{Reader, Row, integer};
use minmaxer_text::{InputError, message, quote};

use crate::limits;
use crate::request::{is_json, is_json_strings};

/// More words than any name has.
const MOST_WORDS: usize = 8;

/// The rows above the first that has a number or a name of the game.
pub struct Headings {
    lines: Vec<usize>,
}

impl Headings {
    pub fn of(text: &str, delimiter: u8, is_name: impl Fn(&str) -> bool) -> Result<Self, InputError> {
        let mut reader = Reader::new(text, delimiter);
        let mut lines = Vec::new();
        let mut ends_in_header = false;
        while let Some(row) = reader.next_row()? {
            if row.is_comment() {
                continue;
            }
            if is_json(row.cell(0)) || is_json_strings(row.cell(0)) {
                let cause = message!("armor_late_json", "JSON must start the file: delete the lines above this one");
                return Err(row.error(cause));
            }
            if row.cells.iter().any(|cell| integer(cell).is_some() || is_name(cell) || is_unseparated(cell, &is_name)) {
                return Ok(Self { lines });
            }
            if lines.len() == limits::HEADINGS {
                return Ok(Self { lines: Vec::new() });
            }
            lines.push(row.line);
            ends_in_header = row.cells.len() > 1;
        }
        // Text with no entry below it is an empty list only if it names the columns. Otherwise it is no list at all.
        Ok(Self { lines: if ends_in_header { lines } else { Vec::new() } })
    }

    /// What to say of a row, if it is a heading.
    pub fn warning(&self, row: &Row) -> Option<InputError> {
        let text = || quote(&row.cells.join(","));
        let warning = || InputError::new(message!("armor_heading", "took {text} for a heading", text = text()));
        self.lines.contains(&row.line).then(warning)
    }
}

/// An entry whose fields were never separated, such as `Attack Boost 4 2 1 0`, must not pass for a title.
fn is_unseparated(cell: &str, is_name: impl Fn(&str) -> bool) -> bool {
    let mut word_ends = cell.match_indices(char::is_whitespace).take(MOST_WORDS);
    cell.contains(char::is_numeric) && word_ends.any(|(end, _)| is_name(&cell[..end]))
}
