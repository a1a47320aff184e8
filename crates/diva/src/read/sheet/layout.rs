//! How a sheet's text is laid out: its remarks, its header, and the lines that hold decisions.

use minmaxer_text::{InputError, Message, canonical, limits, message, quote, table};

use super::line::{Line, usual};
use crate::Chart;

pub(crate) const SHEET_MARK: &str = "minmaxer-diva-sheet";
pub(crate) const SHEET_COLUMNS: [&str; 8] = ["number", "combo", "note", "time", "buttons", "do", "timing", "holds"];
pub(super) const VERSION: u32 = 1;
const MAX_LINE_BYTES: usize = 2000;
/// The header must be among this many lines.
const MAX_PREAMBLE: usize = 1000;

/// The decisions in a text, each with its line.
pub(super) fn lines(text: &str) -> Result<Vec<(usize, Line)>, InputError> {
    let mut lines = Vec::new();
    let header =
        text.lines().take(MAX_PREAMBLE).enumerate().find_map(|(index, text)| Some((index + 1, Header::read(text)?)));
    for (at, content) in (1..).zip(text.lines()) {
        let refuse = |cause: Message| InputError::at_line(at, cause);
        limits::check_size("a line", content.len(), MAX_LINE_BYTES).map_err(|error| refuse(error.into()))?;
        let bare = without_padding(content);
        if let Some(remark) = bare.strip_prefix('#').filter(|remark| !is_spreadsheet_error(remark)) {
            check_version(remark).map_err(refuse)?;
            continue;
        }
        let line = match &header {
            _ if bare.is_empty() || Header::read(content).is_some() => continue,
            // Sorting in a spreadsheet can put rows above the header. So can typing, beside a title or printed figures.
            Some((header_at, header)) if at < *header_at => {
                match header.parse(content).or_else(|_| Line::of_text(content)) {
                    Err(_) if !Line::names_a_note(content) || is_printed_title(content) => continue,
                    line => line,
                }
            }
            Some((_, header)) => header.parse(content),
            None => Line::of_text(content),
        };
        lines.push((at, line.map_err(refuse)?));
        limits::check_count("decisions", lines.len(), Chart::MAX_ROWS).map_err(|error| refuse(error.into()))?;
    }
    Ok(lines)
}

/// A song's title may start as a time does. On a printed sheet its difficulty follows it in brackets.
fn is_printed_title(text: &str) -> bool {
    text.contains("(hard)") || text.contains("extreme)")
}

/// Whether what follows a `#` is the rest of a cell such as `#REF!` or `####`, so that the line is no remark.
fn is_spreadsheet_error(remark: &str) -> bool {
    let cell = remark.split([',', ';', '\t']).next().unwrap_or_default();
    cell.len() < remark.len() && !cell.contains(' ') && cell.ends_with(['!', '?', '#'])
}

/// The version that a remark gives, if it is the sheet's mark.
pub(super) fn version_in(remark: &str) -> Option<&str> {
    let (key, version) = remark.split_once(':')?;
    (canonical(key) == SHEET_MARK).then(|| without_padding(version))
}

/// A spreadsheet pads a line with empty cells, and may quote it.
fn without_padding(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c))
}

fn check_version(remark: &str) -> Result<(), Message> {
    let Some(version) = version_in(remark) else { return Ok(()) };
    if version.parse() == Ok(VERSION) {
        return Ok(());
    }
    Err(message!(
        "diva_sheet_version",
        "this sheet has version {version}, but this minmaxer reads version 1",
        version = quote(version)
    ))
}

/// The line that names a sheet's columns. A printed sheet has only spaces between them.
struct Header {
    delimiter: Option<u8>,
    names: Vec<String>,
}

impl Header {
    fn read(text: &str) -> Option<Self> {
        if text.len() > MAX_LINE_BYTES || text.trim_start_matches([' ', '"']).starts_with('#') {
            return None;
        }
        let delimiter = text.contains([',', ';', '\t']).then(|| table::delimiter(text));
        let names: Vec<String> = match delimiter {
            Some(delimiter) => table::rows(text, delimiter).ok()?.pop()?.cells.iter().map(|cell| usual(cell)).collect(),
            None => text.split_whitespace().map(usual).collect(),
        };
        let has = |column: &str| names.iter().any(|name| name == column);
        (has("do") && ["number", "time", "note"].into_iter().any(has)).then_some(Self { delimiter, names })
    }

    fn parse(&self, text: &str) -> Result<Line, Message> {
        let row =
            self.delimiter.map(|delimiter| table::rows(text, delimiter)).transpose()?.and_then(|mut rows| rows.pop());
        // A line may be typed under a table, in one cell.
        let Some(row) = row.filter(|row| row.cells.len() > 1) else { return Line::of_text(text) };
        let place = |column: &str| self.names.iter().position(|name| name == column);
        let mut line = Line::of_cells(|column| place(column).map_or("", |place| row.cell(place)))?;
        // Under a misspelt heading or after one comma too many, the press would be taken to be on the beat.
        if let Some(cell) = row.cells.iter().find(|cell| line.offset.is_none() && Line::is_timing(cell)) {
            return Err(message!("diva_sheet_timing", "{cell} is not in a column named timing", cell = quote(cell)));
        }
        // With no column for the combo to count from, a note is a note's number.
        if place("combo").is_none() && line.number.is_none() {
            line.number = line.count.take();
        }
        Ok(line)
    }
}
