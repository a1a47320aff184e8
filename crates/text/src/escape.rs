//! Keeps titles and names plain text in the files that the project writes.

/// Escapes text for an element or a quoted attribute of HTML or SVG. Characters that XML forbids become spaces.
pub fn markup(text: &str) -> String {
    let is_forbidden = |c: char| matches!(c, '\u{FFFE}' | '\u{FFFF}') || (c.is_control() && c != '\n');
    html_escape::encode_quoted_attribute(&text.replace(is_forbidden, " ")).into_owned()
}

/// Keeps a spreadsheet from running a cell as a formula. The CSV writer still has to quote the result.
pub fn spreadsheet_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

/// Replaces control characters, so that a name cannot move a terminal's cursor or break a line.
pub fn terminal(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(markup("<b a=\"1\">&\u{1}"), "&lt;b a=&quot;1&quot;&gt;&amp; ");
        assert_eq!([spreadsheet_text("=1+1"), spreadsheet_text("Song")], ["'=1+1", "Song"]);
        assert_eq!(terminal("a\u{1b}b"), "a b");
    }
}
