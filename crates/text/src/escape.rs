//! Keeps titles and names plain text in the files that the project writes.

/// Escapes text for an element or a quoted attribute of HTML or SVG. Characters that XML forbids become spaces.
pub fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(' '),
            _ if c.is_control() && c != '\n' => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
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
