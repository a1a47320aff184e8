//! Mends the ways in which typed text falls short of TOML, where only one meaning is possible. Lines keep their numbers.

use minmaxer_text::{InputError, Message, canonical, message, narrow, nearest};

use super::root::Policy;
use super::schema::{Schema, Shape};

pub(super) fn tidy(text: &str) -> Result<String, InputError> {
    let mut tidied = String::with_capacity(text.len());
    let mut above_the_content = true;
    let schema = Schema::of_config();
    let top_level: Vec<_> = schema.root().keys().chain(["version"]).collect();
    let tables = top_level.iter().filter_map(|table| schema.root().entry(table));
    let names: Vec<_> = tables.flat_map(Shape::keys).chain(top_level.iter().copied()).collect();
    for (number, line) in (1..).zip(text.lines()) {
        let line = outside_quotes(line);
        let line = line.trim();
        above_the_content = above_the_content && (line.is_empty() || is_title(line, &top_level, &names));
        if !above_the_content {
            tidied += &tidy_value(line).map_err(|cause| InputError::at_line(number, cause))?;
        }
        tidied.push('\n');
    }
    // Prose with nothing under it is some other file, not the title of an empty config.
    Ok(if above_the_content { text.to_owned() } else { tidied })
}

/// Prose, as opposed to a setting that lacks its `=`.
fn is_title(line: &str, top_level: &[&str], key_names: &[&str]) -> bool {
    let words: Vec<_> = line.split([' ', ':', '.']).filter(|word| !word.is_empty()).collect();
    let starts_like_a_key = words.first().is_some_and(|first| !nearest(first, top_level.iter().copied()).is_empty());
    let could_be_a_setting = starts_like_a_key && (words.len() <= 2 || line.contains(':'));
    let gives_a_key_a_value =
        matches!(words[..], [key, .., value] if key_names.contains(&canonical(key).as_str()) && is_value(value));
    !(line.contains(['=', '[', ']', '{', '_']) || could_be_a_setting || gives_a_key_a_value)
}

fn is_value(word: &str) -> bool {
    let word = canonical(word.trim_matches(['"', '\'', '-']));
    let mut named = Policy::ALL.iter().map(|policy| policy.name()).chain(["true", "false"]);
    word.starts_with(|c: char| c.is_ascii_digit()) || named.any(|name| name == word)
}

/// Drops the comment, and narrows full-width characters and straightens quotation marks outside strings.
fn outside_quotes(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut closers: &[char] = &[];
    let mut escaped = false;
    for c in line.chars() {
        if closers.is_empty() {
            closers = match c {
                '#' | '＃' => break,
                '"' => &['"'],
                '“' | '”' | '„' | '＂' => &['"', '“', '”', '＂'],
                '\'' | '‘' | '’' => &['\'', '’'],
                _ => &[],
            };
            match closers.first() {
                Some(&mark) => plain.push(mark),
                None => plain += &narrow(c.encode_utf8(&mut [0; 4])).replace('、', ","),
            }
        } else if closers.contains(&c) && !escaped {
            plain.push(closers[0]);
            closers = &[];
        } else {
            escaped = c == '\\' && !escaped && closers[0] == '"';
            plain.push(c);
        }
    }
    plain
}

fn tidy_value(line: &str) -> Result<String, Message> {
    let Some((key, value)) = line.split_once('=').filter(|(_, value)| !value.contains(['"', '\'', '{'])) else {
        return Ok(line.to_owned());
    };
    let value = canonical(&value.trim().replace('\t', ";"));
    let value = value.trim_end_matches(';');
    let value = match value.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(list) => format!("[{}]", tidy_list(list)?),
        None if canonical(key) == "policy" => format!("{value:?}"),
        None if value.starts_with('[') => value.to_owned(),
        None => number(value)?,
    };
    Ok(format!("{key}= {value}"))
}

/// A comma is a decimal one only where semicolons or tabs stand between the items.
fn tidy_list(list: &str) -> Result<String, Message> {
    if !list.contains(';') {
        // The spaces stay, since `has_decimal_commas` goes by them.
        let respelt = |item: &str| Ok(item.replacen(item.trim(), &number(item.trim())?, 1));
        return Ok(list.split(',').map(respelt).collect::<Result<Vec<_>, Message>>()?.join(","));
    }
    let items = list.split(';').map(|item| item.trim().trim_end_matches(',')).filter(|item| !item.is_empty());
    Ok(items.map(number).collect::<Result<Vec<_>, _>>()?.join(", "))
}

/// Spells a number with a decimal point and a leading zero. Anything else is left for the TOML parser to judge.
fn number(text: &str) -> Result<String, Message> {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (sign, unsigned) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    match unsigned.split_once([',', '.']) {
        Some((whole, part)) if digits(whole) && digits(part) && !part.is_empty() => {
            if unsigned.contains(',') && part.len() == 3 && !matches!(whole, "" | "0") {
                return Err(message!(
                    "director_ambiguous_comma",
                    "{text} could mean {fraction} or {thousands}; write one of those",
                    text = text,
                    fraction = format!("{sign}{whole}.{part}"),
                    thousands = format!("{sign}{whole}{part}"),
                ));
            }
            Ok(format!("{sign}{}.{part}", if whole.is_empty() { "0" } else { whole }))
        }
        _ => Ok(text.to_owned()),
    }
}

/// Whether a list such as `[0, 0,15, 0,3]` uses commas in two ways. TOML would read it as five whole numbers.
pub(super) fn has_decimal_commas(list: &str) -> bool {
    let between_digits = |window: &[u8]| window[0].is_ascii_digit() && window[1] == b',' && window[2].is_ascii_digit();
    !list.contains('.') && list.contains(", ") && list.as_bytes().windows(3).any(between_digits)
}
