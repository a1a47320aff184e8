//! JSON whose errors have a place. Nesting is limited to 128 levels. A whole number may be written `2.0`.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::{InputError, Place, escape, message};

const LONGEST_CAUSE: usize = 400;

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
    serde_json::from_str(&without_zero_fractions(text)).map_err(|error| placed(&error, first_line))
}

fn placed(error: &serde_json::Error, first_line: usize) -> InputError {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause);
    let cause = escape::terminal(&in_plain_words(cause).chars().take(LONGEST_CAUSE).collect::<String>());
    let place = Place::LineColumn(first_line + error.line().max(1) - 1, error.column().max(1));
    InputError::at(place, message!("bad_json", "{cause}", cause = cause))
}

/// The parser says what it expected by the name of a Rust type.
fn in_plain_words(cause: &str) -> String {
    let Some((found, expected)) = cause.rsplit_once(", expected ") else { return cause.to_owned() };
    let plain = match expected {
        "u8" => "a whole number from 0 to 255",
        "i8" => "a whole number from -128 to 127",
        "u16" => "a whole number from 0 to 65535",
        "i16" => "a whole number from -32768 to 32767",
        "u32" => "a whole number from 0 to about 4 billion",
        "i32" => "a whole number from about -2 billion to 2 billion",
        "u64" | "usize" => "a whole number, 0 or more",
        "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "a sequence" => "a list",
        "a map" => "an object",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    format!("{found}, expected {plain}")
}

/// Blanks the `.0` or `.000000` with which Godot, pandas and C end a whole number. Everything keeps its line and column.
/// Going through `serde_json::Value` instead would lose the place of an error, and let a repeated key pass.
fn without_zero_fractions(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    let mut in_string = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if in_string => drop(bytes.next()),
            b'"' => in_string = !in_string,
            b'.' if !in_string => {
                let rest = text[at + 1..].trim_start_matches('0');
                let end = text.len() - rest.len();
                if end > at + 1 && !rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                    plain.to_mut().replace_range(at..end, &" ".repeat(end - at));
                }
            }
            _ => {}
        }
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
        let read = parse::<(i8, String, Vec<f64>, u8)>(r#"[-2.0, "\" 1.0 \\", [1.0, 1.05, 1.0e2], 3.000000]"#);
        assert_eq!(read, Ok((-2, r#"" 1.0 \"#.to_owned(), vec![1.0, 1.05, 100.0], 3)));
        let error = parse::<Vec<u8>>("[1.0, 2.5]").unwrap_err();
        assert!(error.to_string().starts_with("line 1, column 9: invalid type: floating point `2.5`"), "{error}");
    }

    #[test]
    fn an_error_names_no_type_of_rust() {
        #[derive(Debug, serde::Deserialize)]
        struct Empty {}
        assert!(parse::<u8>("300").unwrap_err().cause.ends_with("expected a whole number from 0 to 255"));
        assert!(parse::<f32>("\"a\"").unwrap_err().cause.ends_with("expected a number"));
        assert!(parse::<Vec<u8>>("1").unwrap_err().cause.ends_with("expected a list"));
        assert!(parse::<Empty>("1").unwrap_err().cause.ends_with("expected an object"));
    }
}
