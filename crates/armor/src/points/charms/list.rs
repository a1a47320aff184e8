//! Reads and writes players' lists of charms.

use minmaxer_text::limits::{check_count, check_size};
use minmaxer_text::table::{Row, integer};
use minmaxer_text::{InputError, canonical, decode, json, message, narrow, quote};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{legal, lookup, translation};
use crate::limits;
use crate::points::query::Charm;
use crate::points::read::cells::{self, Table};
use crate::points::tables::{MAX_SLOTS, Tables};
use crate::request::{Lenient, Misfit, VERSION, each_lenient, is_json};
use crate::terms::Language;

const EXPECTED: &str = "expected SLOTS,TREE,POINTS[,TREE,POINTS]";
/// What save editors write where a charm has no second tree.
const NO_TREE: [&str; 7] = ["", "(none)", "none", "-", "なし", "(なし)", "無し"];

/// The charms of a file, in its order and with its duplicates.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CharmList {
    /// The charms, with their trees named as the file does, unless that name means another tree outside the file.
    pub charms: Vec<Charm>,
    /// Charms that the game's tables rule out, which are kept; lines that were taken for a heading; an empty list.
    pub warnings: Vec<InputError>,
}

/// How to write a list of charms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CharmFormat {
    /// The project's own, versioned JSON.
    Json,
    /// The `mycharms.txt` of Athena's Armor Set Search.
    Athena,
}

/// Each charm after its line.
type Placed = Vec<(usize, Charm)>;

pub fn read(tables: &Tables, name: &str, bytes: &[u8], misfit: Misfit) -> Result<CharmList, InputError> {
    let read = || {
        check_size("a list of charms", bytes.len(), limits::FILE_BYTES)?;
        let text = decode(bytes)?;
        let mut warnings = Vec::new();
        let charms = if is_json(&text) { read_json(&text) } else { read_lines(tables, name, &text, &mut warnings) }?;
        check_count("charms", charms.len(), limits::CHARMS)?;
        admit(tables, charms, misfit, warnings)
    };
    let mut list = read().map_err(|error| error.in_file(name))?;
    list.warnings.extend(
        list.charms.is_empty().then(|| InputError::new(message!("armor_empty_list", "this file has no charms"))),
    );
    list.warnings = list.warnings.into_iter().map(|warning| warning.in_file(name)).collect();
    Ok(list)
}

pub fn read_line(line: &str) -> Result<Charm, InputError> {
    match &Table::list("", separated(line)).map_err(InputError::new)?.first_rows[..] {
        [row] if !has_name(row) => from_row(row, false),
        _ => Err(expected()),
    }
}

pub fn write(tables: &Tables, charms: &[Charm], format: CharmFormat, language: Language) -> Result<String, InputError> {
    let translated = |charm: &Charm| match lookup::charm(tables, charm, None) {
        Ok(known) => lookup::named(tables, &known, language),
        Err(_) => charm.clone(),
    };
    let charms: Vec<Charm> = charms.iter().map(translated).collect();
    if format == CharmFormat::Json {
        #[derive(Serialize)]
        struct Versioned {
            version: u32,
            charms: Vec<Charm>,
        }
        let json = serde_json::to_string(&Versioned { version: VERSION, charms });
        return json.map(|json| json + "\n").map_err(|error| InputError::new(error.to_string()));
    }
    let mut text = "#Format: NumSlots,Skill1,Points1,Skill2,Points2\n".to_owned();
    for charm in charms {
        let pair = |at: usize| {
            charm.skills.get(at).map_or(",".to_owned(), |(tree, points)| format!("{},{points}", cell(tree)))
        };
        let pairs: Vec<String> = (0..charm.skills.len().max(2)).map(pair).collect();
        text += &format!("{},{}\n", charm.slots, pairs.join(","));
    }
    Ok(text)
}

fn expected() -> InputError {
    InputError::new(message!("armor_charm_form", "{form}", form = EXPECTED))
}

fn admit(tables: &Tables, charms: Placed, misfit: Misfit, warnings: Vec<InputError>) -> Result<CharmList, InputError> {
    let names = charms.iter().flat_map(|(_, charm)| &charm.skills).map(|(name, _)| name.as_str());
    let mut translation = translation::tell(tables, names);
    let mut list = CharmList { charms: Vec::new(), warnings };
    for (line, mut charm) in charms {
        for (name, _) in &mut charm.skills {
            list.warnings.extend(translation.doubts.remove(name).map(|doubt| InputError::at_line(line, doubt)));
            if let Some(meant) = translation.renamed.get(name) {
                name.clone_from(meant);
            }
        }
        match (lookup::charm(tables, &charm, None), misfit) {
            (Ok(known), _) if legal::is_legal(tables, &known) => {}
            (Ok(_), _) => {
                let warning =
                    message!("armor_illegal_charm", "the game's tables rule this charm out; it is used all the same");
                list.warnings.push(InputError::at_line(line, warning));
            }
            (Err(error), Misfit::Keep) => {
                list.warnings.push(InputError::at_line(line, error));
                // Most readers of JSON keep only one of two equal keys, and the charm would then pass for sound.
                if let [(first, _), (second, _)] = &mut charm.skills[..]
                    && first == second
                {
                    second.push(' ');
                }
            }
            (Err(error), Misfit::Refuse) => return Err(InputError::at_line(line, error)),
        }
        list.charms.push(charm);
    }
    Ok(list)
}

fn read_lines(tables: &Tables, name: &str, text: &str, warnings: &mut Vec<InputError>) -> Result<Placed, InputError> {
    let is_tree = |cell: &str| !tables.tree_names.find(cell).is_empty();
    // A player may name her charms `#1` and `#2`. Those are no comments, though a charm that is commented out is.
    let table = Table::with_comments(name, separated(text), |row| row.is_comment() && !has_name(row))?;
    for heading in &table.headings {
        if heading.cells.iter().any(|cell| is_tree(cell)) || looks_like_a_charm(heading) {
            return Err(heading.error(expected()));
        }
        let text = quote(&heading.cells.join(","));
        warnings.push(heading.error(message!("armor_heading", "took {text} for a heading, not a charm", text = text)));
    }
    // The whole file has names or lacks them, so that a slip in one line's slots cannot pass for a name.
    let named = table.mostly(has_name);
    let mut charms = Vec::new();
    table.each(|row| {
        // `Attack,3` would otherwise be a charm named Attack with three slots.
        if named && (is_tree(row.cell(0)) || !tables.skill_names.find(row.cell(0)).is_empty()) && !row.is_comment() {
            return Err(InputError::new(message!("armor_charm_form", "{form}, with the slots first", form = EXPECTED)));
        }
        if row.is_comment() && !named {
            let text = quote(&row.cells.join(","));
            warnings.push(row.error(message!("armor_comment", "took {text} for a comment, not a charm", text = text)));
        } else {
            charms.push((row.line, from_row(row, named)?));
        }
        Ok(())
    })?;
    Ok(charms)
}

fn read_json(text: &str) -> Result<Placed, InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(deserialize_with = "each_lenient")]
        charms: Vec<Charm>,
    }
    #[derive(Deserialize)]
    struct Places<'a> {
        #[serde(borrow)]
        charms: Vec<&'a RawValue>,
    }
    // Read once for faults of form, and again for each charm's place.
    let (charms, places) = if text.trim_start().starts_with('[') {
        let charms: Vec<Lenient<Charm>> = json::parse(text)?;
        (charms.into_iter().map(|charm| charm.0).collect(), serde_json::from_str(text))
    } else {
        let Lenient(Versioned { charms }) = json::parse(text)?;
        (charms, serde_json::from_str(text).map(|Lenient(Places { charms })| charms))
    };
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line = |raw: &&RawValue| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        1 + line_starts.partition_point(|&start| start < offset)
    };
    // The second reading is stricter about `2.0`, and a charm with no place is still a charm.
    let places: Vec<&RawValue> = places.unwrap_or_default();
    Ok(places.iter().map(line).chain(std::iter::repeat(1)).zip(charms).collect())
}

/// A Japanese keyboard types these for a comma.
fn separated(text: &str) -> String {
    text.replace(['，', '、'], ",")
}

fn cell(text: &str) -> String {
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
}

/// 頑シミュ puts the charm's name before its slots.
fn has_name(row: &Row) -> bool {
    integer(row.cell(0)).is_none() && integer(row.cell(1)).is_some()
}

/// Such as `3 Attack 5`, whose cells were never separated, or JSON below a line that is not.
fn looks_like_a_charm(row: &Row) -> bool {
    let text = narrow(row.cell(0));
    let mut characters = text.chars();
    let mut next_is_digit = || characters.next().is_some_and(|next| next.is_ascii_digit());
    (next_is_digit() && !next_is_digit()) || row.cells.iter().any(|cell| cell.contains('{'))
}

fn from_row(row: &Row, named: bool) -> Result<Charm, InputError> {
    let first = usize::from(named);
    let slots = cells::number(row, first, "the slots", 0..=MAX_SLOTS.into())? as u8;
    if row.cells.len() > first + 5 {
        return Err(InputError::new(message!(
            "armor_many_cells",
            "too many cells: a charm has its slots and at most two trees with their points"
        )));
    }
    let mut skills = Vec::new();
    for column in [first + 1, first + 3] {
        if !NO_TREE.contains(&canonical(row.cell(column)).as_str()) {
            skills.push((row.cell(column).to_owned(), cells::points(row, column + 1, "the points")?.into()));
        } else if !row.cell(column + 1).is_empty() && integer(row.cell(column + 1)) != Some(0) {
            return Err(cells::points_without_tree(column + 1));
        }
    }
    Ok(Charm { slots, skills })
}
