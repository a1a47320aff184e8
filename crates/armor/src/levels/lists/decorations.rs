//! Counts of decorations: a JSON object of names and counts, or a row of a name and a count for each.

use minmaxer_text::limits::check_count;
use minmaxer_text::table::{self, Row};
use minmaxer_text::{InputError, Place, json, message, quote};
use serde::Deserialize;

use super::headings::Headings;
use super::lines;
use super::listed::Listed;
use crate::levels::read::number;
use crate::levels::tables::Tables;
use crate::limits;
use crate::names::{Dictionary, Kind, NameLog};
use crate::request::AsObject;

const MOST_OF_ONE: i64 = 99_999;

#[derive(Deserialize)]
struct Counts(#[serde(with = "AsObject")] Vec<(String, u32)>);

/// The two may stand in either order, and notes may follow. A further number or decoration leaves in doubt what is meant.
fn name_and_count(row: &Row, is_name: impl Fn(&str) -> bool) -> Result<(&str, u32), InputError> {
    let is_number = |cell: &str| table::integer(cell).is_some();
    let is_note = |cell: &&str| !is_number(cell) && !is_name(cell);
    let cells: Vec<&str> = row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    let (name, count) = match cells[..] {
        [count, name, ref notes @ ..] if is_number(count) && notes.iter().all(is_note) => (name, count),
        [name, count, ref notes @ ..] if notes.iter().all(is_note) => (name, count),
        _ => {
            return Err(InputError::new(message!(
                "armor_count_form",
                "a row must be a decoration and its count, unless the list is a JSON object"
            )));
        }
    };
    Ok((name, number(count, "the count", 0..=MOST_OF_ONE)?))
}

fn entries(
    names: &Dictionary,
    text: &str,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<(Place, String, u32)>, InputError> {
    if text.trim_start().starts_with('{') {
        let counts = json::parse::<Counts>(text)?.0;
        return Ok(counts.into_iter().map(|(name, count)| (Place::Whole, name, count)).collect());
    }
    if text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic) {
        return Err(InputError::new(message!(
            "armor_bare_counts",
            "this is a list of bare counts, as Honey Hunter writes it, and it has no names: export the names with their counts, as for wiki-db"
        )));
    }
    let text = lines::separated(text);
    let delimiter = table::delimiter_of_rows(&text);
    let is_name = |text: &str| !names.find(text).is_empty();
    let headings = Headings::of(&text, delimiter, is_name)?;
    let mut entries = Vec::new();
    for row in table::rows(&text, delimiter)? {
        if row.is_comment() {
            warnings.push(row.error(message!("armor_comment", "this line was taken for a comment")));
        } else if let Some(warning) = headings.warning(&row) {
            warnings.push(row.error(warning));
        } else {
            let (name, count) = name_and_count(&row, is_name).map_err(|error| row.error(error))?;
            entries.push((Place::Line(row.line), name.to_owned(), count));
        }
        check_count("comments", warnings.len(), limits::ROWS)?;
    }
    Ok(entries)
}

pub fn read(tables: &Tables, bytes: &[u8]) -> Result<Listed<(String, u32)>, InputError> {
    let names = &tables.decorations.index;
    let mut listed = Listed { items: Vec::new(), warnings: Vec::new() };
    let entries = entries(names, &lines::text("decorations", bytes)?, &mut listed.warnings)?;
    check_count("kinds of decoration", entries.len(), limits::DECORATIONS)?;
    let mut is_listed = vec![false; tables.decorations.rows.len()];
    let mut log = NameLog::default();
    for (place, name, count) in entries {
        let at = |cause| InputError::at(place, cause);
        match names.find(&name) {
            &[id] if std::mem::replace(&mut is_listed[usize::from(id)], true) => {
                log.refuse(at(message!("armor_listed_twice", "{name} is listed twice", name = quote(&name))));
            }
            [_] => listed.items.push((name, count)),
            // An exporter lists every decoration of its version of the game, and the player has none of this one.
            _ if count == 0 => listed.warnings.push(at(message!(
                "armor_unknown_unowned",
                "the tables lack {name}, of which you have none",
                name = quote(&name)
            ))),
            _ if log.is_full() => log.refuse(Kind::Decoration.unknown(&name, [])),
            _ => log.refuse(at(Kind::Decoration.unknown(&name, names.names()).into())),
        }
    }
    log.finish()?;
    if listed.items.is_empty() {
        listed.warnings.push(limits::empty_list());
    }
    Ok(listed)
}
