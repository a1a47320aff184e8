//! Rows and cells of a table, with errors that name the file, the line and the column.

use std::ops::RangeInclusive;

use minmaxer_text::limits::check_count;
use minmaxer_text::table::{self, Reader, Row, integer};
use minmaxer_text::{InputError, message, quote};

use crate::limits::{self, HEADINGS};

/// The rows that a table's format is told from.
const FIRST_ROWS: usize = 21;

#[derive(Default)]
pub struct Table<'a> {
    pub path: &'a str,
    text: String,
    delimiter: u8,
    is_comment: Option<fn(&Row) -> bool>,
    /// Titles and headers above the first row that were not marked with `#`.
    pub headings: Vec<Row>,
    pub first_rows: Vec<Row>,
}

impl<'a> Table<'a> {
    /// Every row that is not a comment.
    pub fn list(path: &'a str, text: String) -> Result<Self, InputError> {
        Self::split(path, text, Row::is_comment)
    }

    fn split(path: &'a str, text: String, is_comment: fn(&Row) -> bool) -> Result<Self, InputError> {
        let delimiter = table::delimiter_of_rows(&text);
        let mut reader = Reader::new(&text, delimiter);
        let mut first_rows = Vec::new();
        while first_rows.len() < HEADINGS + FIRST_ROWS
            && let Some(row) = reader.next_row().map_err(|error| error.in_file(path))?
        {
            first_rows.extend((!is_comment(row)).then(|| row.clone()));
        }
        Ok(Self { path, text, delimiter, is_comment: Some(is_comment), headings: Vec::new(), first_rows })
    }

    /// A table whose every row has a number, so that what stands above the first such row is a title or a header.
    pub fn new(path: &'a str, text: String) -> Result<Self, InputError> {
        Self::with_comments(path, text, Row::is_comment)
    }

    /// As [`Table::new`], where not every row that starts with `#` is a comment.
    pub fn with_comments(path: &'a str, text: String, is_comment: fn(&Row) -> bool) -> Result<Self, InputError> {
        let mut table = Self::split(path, text, is_comment)?;
        let rows = &mut table.first_rows;
        let first = rows.iter().take(HEADINGS + 1).position(|row| row.cells.iter().any(|cell| integer(cell).is_some()));
        if first.is_none() && rows.len() > 2 {
            let cause = message!(
                "armor_no_numbers",
                "no row here has a number: cells must be separated by commas, semicolons or tabs"
            );
            return Err(rows[0].error(cause).in_file(path));
        }
        table.headings = rows.drain(..first.unwrap_or(rows.len())).collect();
        Ok(table)
    }

    /// Reads each row, and puts the file and the line on an error.
    pub fn each(&self, mut read: impl FnMut(&Row) -> Result<(), InputError>) -> Result<(), InputError> {
        let mut reader = Reader::new(&self.text, self.delimiter);
        let mut count = 0;
        let above = self.headings.last().map_or(0, |heading| heading.line);
        while let Some(row) = reader.next_row().map_err(|error| error.in_file(self.path))? {
            if row.line > above && !self.is_comment.is_some_and(|is_comment| is_comment(row)) {
                count += 1;
                let read = check_count("rows", count, limits::ROWS).and_then(|()| read(row));
                read.map_err(|error| row.error(error).in_file(self.path))?;
            }
        }
        Ok(())
    }

    /// Whether most of the first rows are so. One bad row then gets an error, and does not change the format.
    pub fn mostly(&self, is_so: impl Fn(&Row) -> bool) -> bool {
        2 * self.first_rows.iter().filter(|row| is_so(row)).count() > self.first_rows.len()
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.mostly(|row| integer(row.cell(column)).is_some())
    }
}

/// The number in a column, which holds `what` ("the slots").
pub fn number(row: &Row, column: usize, what: &str, range: RangeInclusive<i16>) -> Result<i16, InputError> {
    let number = integer(row.cell(column)).and_then(|number| i16::try_from(number).ok());
    let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
    number.filter(|number| range.contains(number)).ok_or_else(|| wrong(row, column, what, &wanted()))
}

pub fn points(row: &Row, column: usize, what: &str) -> Result<i16, InputError> {
    number(row, column, what, -limits::POINTS..=limits::POINTS)
}

pub fn name(row: &Row, column: usize) -> Result<&str, InputError> {
    let name = row.cell(column);
    if is_name(name) { Ok(name) } else { Err(wrong(row, column, "the name", &name_rule())) }
}

pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.len() <= limits::NAME_BYTES && !name.contains(char::is_control)
}

pub fn name_rule() -> String {
    format!("printable text of 1 to {} bytes", limits::NAME_BYTES)
}

pub fn wrong(row: &Row, column: usize, what: &str, wanted: &str) -> InputError {
    let found = if row.cell(column).is_empty() { "empty".to_owned() } else { quote(row.cell(column)) };
    InputError::new(message!(
        "armor_bad_cell",
        "{what} in cell {cell} must be {wanted}, and is {found}",
        what = what,
        cell = column + 1,
        wanted = wanted,
        found = found
    ))
}

pub fn points_without_tree(column: usize) -> InputError {
    InputError::new(message!("armor_no_tree", "the points in cell {cell} have no tree", cell = column + 1))
}
