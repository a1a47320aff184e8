//! The frame that lists of charms and of pieces share: rows of fields, a JSON list of such rows, or JSON objects.

use minmaxer_text::limits::{check_count, check_size};
use minmaxer_text::table::{self, Row};
use minmaxer_text::{InputError, Place, decode, json, message, narrow, quote};
use serde::de::DeserializeOwned;

use super::headings::Headings;
use super::listed::Listed;
use crate::levels::read::number;
use crate::levels::tables::MOST_LEVELS;
use crate::limits;
use crate::names::NameLog;
use crate::request::{Lenient, Misfit, in_brackets, is_json, is_json_strings};

/// One row of a list.
pub struct Line<'a> {
    pub row: &'a Row,
    /// How many fields it has, empty ones at its end included.
    pub fields: usize,
    /// The names of the columns, in half-width letters; empty if the list has no header.
    pub header: &'a [String],
}

/// A kind of list.
pub trait Format {
    type Entry: DeserializeOwned;
    /// The project's own JSON, which has a version.
    type Versioned: DeserializeOwned + Into<Vec<Self::Entry>>;
    const WHAT: &'static str;
    const MOST: usize;
    /// How a simulator's header starts.
    const HEADER: &'static str;

    /// Whether an entry could start with this name.
    fn is_name(&self, text: &str) -> bool;

    fn entry(&self, line: &Line<'_>) -> Result<Self::Entry, InputError>;

    /// Refuses an entry that is not of this game, or else says what is odd about it.
    fn judge(&mut self, entry: &mut Self::Entry, index: usize) -> Result<Option<InputError>, InputError>;
}

impl Line<'_> {
    /// The column whose name in the header has this text.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|cell| cell.contains(name))
    }

    /// A whole number, for which an empty field stands for 0.
    pub fn number<T: TryFrom<i64>>(&self, column: usize, least: i64, most: i64) -> Result<T, InputError> {
        let text = Some(self.row.cell(column)).filter(|text| !text.is_empty()).unwrap_or("0");
        number(text, &format!("field {}", column + 1), least..=most)
    }

    /// The pairs of a skill and a level in these columns. A pair with no name or with level 0 is none.
    pub fn pairs(&self, columns: std::ops::Range<usize>, least: i64) -> Result<Vec<(String, i32)>, InputError> {
        let mut pairs: Vec<(String, i32)> = Vec::new();
        for column in columns.step_by(2) {
            let name = self.row.cell(column);
            if narrow(name).parse::<i64>().is_ok_and(|number| number != 0) {
                return Err(InputError::new(message!(
                    "armor_number_for_skill",
                    "field {field} must be a skill, not {text}",
                    field = column + 1,
                    text = quote(name)
                )));
            }
            if !name.is_empty() {
                let what = format!("the level of {}", quote(name));
                let level = number(self.row.cell(column + 1), &what, least..=MOST_LEVELS.into())?;
                match pairs.iter_mut().find(|pair| pair.0 == name) {
                    Some(pair) => pair.1 += level,
                    None => pairs.push((name.to_owned(), level)),
                }
            }
        }
        pairs.retain(|pair| pair.1 != 0);
        Ok(pairs)
    }
}

pub fn text(what: &str, bytes: &[u8]) -> Result<String, InputError> {
    check_size(&format!("a list of {what}"), bytes.len(), limits::FILE_BYTES)?;
    decode(bytes)
}

/// A Japanese keyboard types other signs for a comma. In a line that has a plain separator, they belong to a name.
pub fn separated(text: &str) -> String {
    let line =
        |line: &str| if line.contains([',', ';', '\t']) { line.to_owned() } else { line.replace(['，', '、'], ",") };
    text.split_inclusive('\n').map(line).collect()
}

/// Reads one entry that is typed as a row.
pub fn one<F: Format>(format: &F, text: &str) -> Result<F::Entry, InputError> {
    let mut entries = rows(format, &narrow(text).replace('、', ","), Place::Line, &mut Vec::new())?;
    match (entries.pop(), entries.is_empty()) {
        (Some((_, entry)), true) => entry,
        _ => Err(InputError::new(message!("armor_one_line", "one line of fields is needed"))),
    }
}

type Entries<T> = Vec<(Place, Result<T, InputError>)>;

fn rows<F: Format>(
    format: &F,
    text: &str,
    place: fn(usize) -> Place,
    warnings: &mut Vec<InputError>,
) -> Result<Entries<F::Entry>, InputError> {
    let text = &separated(text);
    let lines: Vec<&str> = text.lines().collect();
    let delimiter = table::delimiter_of_rows(text);
    let headings = Headings::of(text, delimiter, |text| format.is_name(text))?;
    let mut header: Vec<String> = Vec::new();
    let mut entries = Vec::new();
    let mut reader = table::Reader::new(text, delimiter);
    while let Some(row) = reader.next_row()? {
        if narrow(row.cell(0)).trim_start_matches('#').starts_with(F::HEADER) {
            header = row.cells.iter().map(|cell| narrow(cell).into_owned()).collect();
        } else if let Some(warning) = headings.warning(row) {
            warnings.push(InputError::at(place(row.line), warning));
        } else if row.is_comment() {
            warnings
                .push(InputError::at(place(row.line), message!("armor_comment", "this line was taken for a comment")));
            check_count("comments", warnings.len(), limits::ROWS)?;
        } else {
            let fields = lines[row.line - 1].bytes().filter(|&byte| byte == delimiter).count() + 1;
            entries.push((place(row.line), format.entry(&Line { row, fields, header: &header })));
            check_count(F::WHAT, entries.len(), F::MOST)?;
        }
    }
    Ok(entries)
}

pub fn read<F: Format>(mut format: F, bytes: &[u8], misfit: Misfit) -> Result<Listed<F::Entry>, InputError> {
    let text = text(F::WHAT, bytes)?;
    let numbered = |entries: Vec<F::Entry>| (1..).map(Place::Entry).zip(entries.into_iter().map(Ok)).collect();
    let mut warnings = Vec::new();
    let entries: Entries<F::Entry> = if is_json_strings(&text) {
        let lines: Vec<String> = json::parse(&text)?;
        let lines: Vec<String> = lines.iter().map(|line| line.replace(['\r', '\n'], " ")).collect();
        rows(&format, &lines.join("\n"), Place::Entry, &mut warnings)?
    } else if !is_json(&text) {
        rows(&format, &text, Place::Line, &mut warnings)?
    } else if in_brackets(&text).is_some() {
        numbered(json::parse::<Vec<Lenient<F::Entry>>>(&text)?.into_iter().map(|entry| entry.0).collect())
    } else {
        numbered(json::parse::<Lenient<F::Versioned>>(&text)?.0.into())
    };
    check_count(F::WHAT, entries.len(), F::MOST)?;

    let mut items = Vec::new();
    let mut log = NameLog::default();
    let mut misfits = NameLog::default();
    for (place, entry) in entries {
        // Finding near names is slow, and a long list of another game must fail quickly.
        if log.is_full() || misfits.is_full() {
            log.finish()?;
            return misfits.finish().map(|_| Listed { items, warnings });
        }
        match entry.map(|mut entry| (format.judge(&mut entry, items.len()), entry)) {
            Ok((Ok(oddity), entry)) => {
                warnings.extend(oddity.map(|oddity| InputError::at(place, oddity)));
                items.push(entry);
            }
            Ok((Err(fault), entry)) if misfit == Misfit::Keep => {
                misfits.refuse(InputError::at(place, fault.clone()));
                warnings.push(InputError::at(place, fault));
                items.push(entry);
            }
            Ok((Err(fault), _)) | Err(fault) => log.refuse(InputError::at(place, fault)),
        }
    }
    log.finish()?;
    if items.is_empty() {
        warnings.push(limits::empty_list());
    }
    Ok(Listed { items, warnings })
}
