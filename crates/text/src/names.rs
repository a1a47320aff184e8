use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

const QUOTED_CHARS: usize = 60;
const SUGGESTIONS: usize = 3;
const LEAST_LIKENESS: f64 = 0.7;

/// Turns full-width letters, digits, signs and spaces into plain ones (Unicode NFKC), and keeps the case.
pub fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let visible = |c: &char| !matches!(c, '\u{200B}' | '\u{FEFF}');
    Cow::Owned(text.nfkc().filter(visible).map(|c| if c == '\u{2212}' { '-' } else { c }).collect())
}

/// The form in which typed names are compared: [`narrow`], in lower case, with single spaces between words.
pub fn canonical(name: &str) -> String {
    narrow(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Up to three of the candidates that are most like `name`, the likest first.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    nearest_of(name, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once and not for each caller.
fn nearest_of<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    let key = |text: &str| -> String { canonical(text).chars().filter(|&c| c != ' ').take(QUOTED_CHARS).collect() };
    let wanted = key(name);
    let likeness = |other: &str| {
        let part = !wanted.is_empty() && other.contains(&wanted);
        strsim::jaro_winkler(&wanted, other).max(if part { 0.85 } else { 0.0 })
    };
    let mut scored: Vec<(f64, &str)> = candidates.map(|other| (likeness(&key(other)), other)).collect();
    scored.retain(|&(score, _)| score >= LEAST_LIKENESS);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup_by_key(|&mut (_, other)| other);
    scored.into_iter().take(SUGGESTIONS).map(|(_, other)| other).collect()
}

/// The end of a message about an unknown name: `; did you mean "A" or "B"?`, or nothing if no candidate is near.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let near: Vec<String> = nearest(name, candidates).into_iter().map(quote).collect();
    if near.is_empty() { String::new() } else { format!("; did you mean {}?", near.join(" or ")) }
}

/// Quotes a piece of input for a message, cut short if it is long and with control characters spelt out.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for (count, c) in text.chars().enumerate() {
        if count == QUOTED_CHARS {
            quoted.push('…');
            break;
        }
        if c.is_control() { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_canonical_form_ignores_width_case_and_spacing() {
        assert_eq!(canonical("　Ａttack   UP（Ｌ） "), "attack up(l)");
        assert_eq!(narrow("−１０"), "-10");
    }

    #[test]
    fn a_slip_is_offered_its_neighbours_only() {
        let names = ["FastCharge", "Guard", "Evasion"];
        assert_eq!(did_you_mean("Fast Charg", names), "; did you mean \"FastCharge\"?");
        assert_eq!(did_you_mean("zzz", names), "");
    }

    #[test]
    fn quoted_input_is_short_and_cannot_drive_a_terminal() {
        assert_eq!(quote("a\u{1b}[2J"), "\"a\\u{1b}[2J\"");
        assert_eq!(quote(&"x".repeat(1000)).chars().count(), QUOTED_CHARS + 3);
    }
}
