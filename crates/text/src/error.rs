use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::Message;

/// Where in a file something is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// The file as a whole.
    Whole,
    /// A line, counted from 1.
    Line(usize),
    /// A line and a column, both counted from 1.
    LineColumn(usize, usize),
    /// An offset in a binary file, counted from 0.
    Byte(usize),
    /// An entry of a JSON list, counted from 1.
    Entry(usize),
}

/// Bad input: the file, the place and the cause.
///
/// A reader that is handed bare bytes leaves the file out, and its caller adds it with [`InputError::in_file`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct InputError {
    /// The file's name as the user gave it.
    pub file: Option<String>,
    /// Where in the file.
    pub place: Place,
    /// What is wrong and, where that is known, how to mend it.
    pub cause: String,
    /// The [code](Message::code) of the cause.
    pub code: &'static str,
    /// The [values](Message::values) in the cause.
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, string>"))]
    pub values: BTreeMap<&'static str, String>,
}

impl InputError {
    /// An error about the input as a whole.
    pub fn new(cause: impl Into<Message>) -> Self {
        Self::at(Place::Whole, cause)
    }

    /// An error at the given place.
    pub fn at(place: Place, cause: impl Into<Message>) -> Self {
        let Message { text, code, values } = cause.into();
        Self { file: None, place, cause: text, code, values }
    }

    /// An error on a line, counted from 1.
    pub fn at_line(line: usize, cause: impl Into<Message>) -> Self {
        Self::at(Place::Line(line), cause)
    }

    /// An error at an offset in a binary file.
    pub fn at_byte(offset: usize, cause: impl Into<Message>) -> Self {
        Self::at(Place::Byte(offset), cause)
    }

    /// Names the file, replacing any earlier name.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string()), ..self }
    }

    /// The line that the error is on, if it is on one.
    pub fn line(&self) -> Option<usize> {
        match self.place {
            Place::Line(line) | Place::LineColumn(line, _) => Some(line),
            Place::Whole | Place::Byte(_) | Place::Entry(_) => None,
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        match self.place {
            Place::Whole => {}
            Place::Line(line) => write!(f, "line {line}: ")?,
            Place::LineColumn(line, column) => write!(f, "line {line}, column {column}: ")?,
            Place::Byte(offset) => write!(f, "byte {offset}: ")?,
            Place::Entry(number) => write!(f, "entry {number}: ")?,
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for InputError {}

/// The cause alone, so that it can be given another place.
impl From<InputError> for Message {
    fn from(error: InputError) -> Self {
        Self { text: error.cause, code: error.code, values: error.values }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_gives_file_place_and_cause() {
        assert_eq!(InputError::at_line(3, "no time").in_file("a.csv").to_string(), "a.csv: line 3: no time");
        assert_eq!(InputError::at_byte(8, "cut short").to_string(), "byte 8: cut short");
    }
}
