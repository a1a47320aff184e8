//! JSON whose errors have a place. Nesting is limited to 128 levels.

use serde::de::DeserializeOwned;

use crate::{InputError, Place};

/// Parses a [decoded](crate::decode) JSON document.
///
/// # Errors
/// Names the line and column at which the text stops being a `T`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    parse_at(text, 1)
}

/// Parses JSON that starts on the given line of its file, such as one line of JSON Lines.
///
/// # Errors
/// As [`parse`].
pub fn parse_at<T: DeserializeOwned>(text: &str, first_line: usize) -> Result<T, InputError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause: String = cause.chars().take(400).collect();
        InputError::at(Place::LineColumn(first_line + error.line().max(1) - 1, error.column().max(1)), cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_placed_in_the_file() {
        let error = parse_at::<Vec<u8>>("[1,\n x]", 10).unwrap_err();
        assert_eq!(error.to_string(), "line 11, column 2: expected value");
    }
}
