//! JSON whose errors have a place. Nesting is limited to 128 levels. A whole number may be written `2.0`.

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
    // Godot and pandas write whole numbers as floats.
    let retry = |error: serde_json::Error| match error.to_string().starts_with("invalid type: floating point") {
        true => serde_json::from_str(&without_zero_fractions(text)),
        false => Err(error),
    };
    serde_json::from_str(text).or_else(retry).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let cause: String = cause.chars().take(400).collect();
        InputError::at(Place::LineColumn(first_line + error.line().max(1) - 1, error.column().max(1)), cause)
    })
}

/// Blanks the `.0` that ends a number, so that everything keeps its line and column.
fn without_zero_fractions(text: &str) -> String {
    let (mut plain, mut in_string, mut escaped) = (String::with_capacity(text.len()), false, false);
    let mut characters = text.chars();
    while let Some(c) = characters.next() {
        let ends_a_number = |rest: &str| !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
        if c == '.' && !in_string && characters.as_str().strip_prefix('0').is_some_and(ends_a_number) {
            characters.next();
            plain.push_str("  ");
            continue;
        }
        in_string ^= c == '"' && !escaped;
        escaped = in_string && c == '\\' && !escaped;
        plain.push(c);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_placed_in_the_file() {
        let error = parse_at::<Vec<u8>>("[1,\n x]", 10).unwrap_err();
        assert_eq!(error.to_string(), "line 11, column 2: expected value");
    }

    #[test]
    fn a_whole_number_may_end_in_point_zero() {
        let read = parse::<(i8, String, Vec<f64>, u8)>(r#"[-2.0, "\" 1.0 \\", [1.0, 1.05, 1.0e2], 3.0]"#);
        assert_eq!(read, Ok((-2, r#"" 1.0 \"#.to_owned(), vec![1.0, 1.05, 100.0], 3)));
        let error = parse::<Vec<u8>>("[1.0, 2.5]").unwrap_err();
        assert_eq!(error.to_string(), "line 1, column 9: invalid type: floating point `2.5`, expected u8");
    }
}
