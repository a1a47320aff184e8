//! Delimited text, row by row, with the line that each row came from.

use csv_core::ReadFieldResult;

use crate::{InputError, Message, message, narrow};

/// The most rows that a table may have.
const MAX_ROWS: usize = 500_000;
/// The most cells that a row may have, empty ones at its end aside.
const MAX_COLUMNS: usize = 256;
/// The most cells that a table may have.
const MAX_CELLS: usize = 4_000_000;
const SAMPLED_LINES: usize = 100;
const COMMENT_MARKS: [char; 2] = ['#', '＃'];

/// A row with something in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// Its line, counted from 1.
    pub line: usize,
    /// Its cells, unquoted and trimmed, up to the last one that is not empty.
    pub cells: Vec<String>,
}

impl Row {
    /// The cell in a column counted from 0; empty past the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether the row starts with `#`, of either width.
    pub fn is_comment(&self) -> bool {
        self.cell(0).starts_with(COMMENT_MARKS)
    }

    /// An error on this row's line.
    pub fn error(&self, cause: impl Into<Message>) -> InputError {
        InputError::at_line(self.line, cause)
    }
}

/// Which of comma, semicolon and tab separates the cells of a line, such as a header. A tie goes to tab, then semicolon.
pub fn delimiter(line: &str) -> u8 {
    let count = |wanted: u8| line.bytes().filter(|&byte| byte == wanted).count();
    [b',', b';', b'\t'].into_iter().filter(|&byte| count(byte) > 0).max_by_key(|&byte| count(byte)).unwrap_or(b',')
}

/// The [`delimiter`] of a text that may have no header, judged by its first lines that are not comments.
pub fn delimiter_of_rows(text: &str) -> u8 {
    let content = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(COMMENT_MARKS));
    let sample: String = content.take(SAMPLED_LINES).collect();
    delimiter(if sample.is_empty() { text } else { &sample })
}

/// A whole number, also in full-width digits or with the `.0` that a spreadsheet may add.
pub fn integer(cell: &str) -> Option<i32> {
    cell.parse().ok().or_else(|| {
        let cell = narrow(cell);
        let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((&cell, ""));
        // Three zeros could be a group of thousands.
        whole.parse().ok().filter(|_| ["", "0", "00"].contains(&fraction))
    })
}

/// Splits [decoded](crate::decode) text into rows, and leaves out those whose cells are all empty.
///
/// A cell may be quoted, but never runs past its line: one stray quote must not swallow the rows after it.
///
/// # Errors
/// If the table is over the limit on rows, on cells in a row or on cells in all.
pub fn rows(text: &str, delimiter: u8) -> Result<Vec<Row>, InputError> {
    let mut reader = Reader::new(text, delimiter);
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row()? {
        rows.push(row.clone());
    }
    Ok(rows)
}

/// Gives the [`rows`] of a text one at a time.
#[derive(Debug)]
pub struct Reader<'a> {
    lines: std::str::Lines<'a>,
    delimiter: u8,
    splitter: csv_core::Reader,
    cell: Vec<u8>,
    row: Row,
    rows: usize,
    cells: usize,
}

impl<'a> Reader<'a> {
    /// A reader of [decoded](crate::decode) text.
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let row = Row { line: 0, cells: Vec::new() };
        let splitter = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Self { lines: text.lines(), delimiter, splitter, cell: Vec::new(), row, rows: 0, cells: 0 }
    }

    /// The next row, or `None` at the end.
    ///
    /// # Errors
    /// If the table is over the limit on rows, on cells in a row or on cells in all.
    pub fn next_row(&mut self) -> Result<Option<&Row>, InputError> {
        while let Some(content) = self.lines.next() {
            self.row.line += 1;
            self.split(content)?;
            if self.row.cells.is_empty() {
                continue;
            }
            self.rows += 1;
            self.cells += self.row.cells.len();
            if self.rows > MAX_ROWS || self.cells > MAX_CELLS {
                return Err(self.row.error(message!(
                    "big_table",
                    "a table may have {rows} rows and {cells} cells",
                    rows = MAX_ROWS,
                    cells = MAX_CELLS
                )));
            }
            return Ok(Some(&self.row));
        }
        Ok(None)
    }

    fn split(&mut self, line: &str) -> Result<(), InputError> {
        let delimiter = self.delimiter;
        let mut rest = line.trim_end_matches(|c: char| c == char::from(delimiter) || c.is_whitespace()).as_bytes();
        self.splitter.reset();
        self.cell.resize(rest.len() + 1, 0);
        self.row.cells.clear();
        while !rest.is_empty() {
            if self.row.cells.len() == MAX_COLUMNS {
                return Err(self.row.error(message!(
                    "long_row",
                    "this row has more than {most} cells",
                    most = MAX_COLUMNS
                )));
            }
            // A quote opens a cell only as its first byte, and people put spaces after a delimiter.
            let spaces = rest.iter().take_while(|&&byte| byte != delimiter && byte.is_ascii_whitespace()).count();
            let (result, read, written) = self.splitter.read_field(&rest[spaces..], &mut self.cell);
            self.row.cells.push(String::from_utf8_lossy(&self.cell[..written]).trim().to_owned());
            rest = if matches!(result, ReadFieldResult::Field { .. }) { &rest[spaces + read..] } else { &[] };
        }
        let cells = &mut self.row.cells;
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_lines_and_lose_their_padding() {
        let rows = rows("a, \"b,\"\"c\"\"\" ,,\n,,,\n\n \"open,x\n,d\n", b',').unwrap();
        let seen: Vec<_> = rows.iter().map(|row| (row.line, row.cells.join("|"))).collect();
        assert_eq!(seen, [(1, "a|b,\"c\"".into()), (4, "open,x".into()), (5, "|d".into())]);
    }

    #[test]
    fn the_delimiter_is_the_commonest() {
        assert_eq!([delimiter("a,b"), delimiter("1,5;b"), delimiter("a\tb"), delimiter("a")], *b",;\t,");
    }

    #[test]
    fn no_comment_decides_the_delimiter() {
        assert_eq!([delimiter_of_rows("# a; b; c\nd,e"), delimiter_of_rows("＃ a; b; c\nd,e")], *b",,");
    }

    #[test]
    fn an_overlong_row_is_refused() {
        assert_eq!(rows(&format!("a\n{}", "x,".repeat(300)), b',').unwrap_err().line(), Some(2));
    }
}
