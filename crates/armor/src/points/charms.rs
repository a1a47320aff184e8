//! Players' lists of charms: reading, writing and comparing them.

use minmaxer_text::limits::{check_count, check_size};
use minmaxer_text::table::Row;
use minmaxer_text::{InputError, decode, json, narrow, quote};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::points::read::cells::{self, Table};
use crate::points::tables::{Game, Id, MAX_SLOTS, Talisman};
use crate::request::{VERSION, check_version};
use crate::{Charm, Language, limits};

const EXPECTED: &str = "expected SLOTS,TREE,POINTS[,TREE,POINTS]";

/// The charms of a file, in its order and with its duplicates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CharmList {
    /// The charms, with their trees named as the file does.
    pub charms: Vec<Charm>,
    /// Charms that the game's tables rule out, which are kept; lines that were taken for a heading; an empty list.
    pub warnings: Vec<InputError>,
}

/// How to write a list of charms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CharmFormat {
    /// The project's own, versioned JSON.
    Json,
    /// The `mycharms.txt` of Athena's Armor Set Search.
    Athena,
}

/// What to do with a well-formed charm that is not of this game.
#[derive(Clone, Copy)]
enum Misfit {
    Refuse,
    Keep,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Versioned {
    version: u32,
    #[serde(deserialize_with = "crate::request::each_lenient")]
    charms: Vec<Charm>,
}

impl Game {
    /// Reads Athena's `mycharms.txt`, 頑シミュ's `CHARM.csv` or JSON, told apart by content. `name` is for messages.
    ///
    /// # Errors
    /// Names the first line that is not a charm of this game. No line is ever skipped without a warning.
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<CharmList, InputError> {
        self.read_list(name, bytes, Misfit::Refuse)
    }

    /// As [`Game::read_charms`], for an editor: a well-formed charm that is not of this game, such as one with a
    /// misspelt tree, is kept with a warning. It must be mended before a search will take it.
    ///
    /// ```
    /// let list = minmaxer_armor::Game::sample().read_charms_to_mend("mine.txt", b"1,Might,3\n2,Mihgt,4")?;
    /// assert_eq!((list.charms.len(), list.warnings.last().and_then(|warning| warning.line())), (2, Some(2)));
    /// # Ok::<(), minmaxer_armor::InputError>(())
    /// ```
    ///
    /// # Errors
    /// Names the first line that does not have the form of a charm.
    pub fn read_charms_to_mend(&self, name: &str, bytes: &[u8]) -> Result<CharmList, InputError> {
        self.read_list(name, bytes, Misfit::Keep)
    }

    fn read_list(&self, name: &str, bytes: &[u8], misfit: Misfit) -> Result<CharmList, InputError> {
        let read = || {
            check_size("a list of charms", bytes.len(), limits::FILE_BYTES)?;
            let text = decode(bytes)?;
            if is_json(&text) { self.read_json(&text, misfit) } else { self.read_lines(name, &text, misfit) }
        };
        let mut list = read().map_err(|error| error.in_file(name))?;
        list.warnings.extend(list.charms.is_empty().then(|| InputError::new("this file has no charms")));
        list.warnings = list.warnings.into_iter().map(|warning| warning.in_file(name)).collect();
        Ok(list)
    }

    /// Reads one charm, typed as `SLOTS,TREE,POINTS` with an optional second tree and its points.
    ///
    /// # Errors
    /// If it is not a charm of this game.
    pub fn read_charm(&self, line: &str) -> Result<Charm, InputError> {
        let table = Table::list("", separated(line)).map_err(|error| InputError::new(error.cause))?;
        let charm = match &table.first_rows[..] {
            [row] if !has_name(row) => from_row(row, false)?,
            _ => return Err(InputError::new(EXPECTED)),
        };
        self.talisman(&charm).map(|_| charm)
    }

    /// Writes charms with their trees named in a language. [`Game::read_charms`] reads them back.
    ///
    /// # Errors
    /// If one is not a charm of this game.
    pub fn write_charms(
        &self,
        charms: &[Charm],
        format: CharmFormat,
        language: Language,
    ) -> Result<String, InputError> {
        let charms: Vec<Charm> =
            self.talismans(charms)?.iter().map(|talisman| self.charm(talisman, language)).collect();
        let line = |charm: &Charm| {
            let pair = |at: usize| {
                charm.skills.get(at).map_or(",".to_owned(), |(tree, points)| format!("{},{points}", cell(tree)))
            };
            format!("{},{},{}\n", charm.slots, pair(0), pair(1))
        };
        Ok(match format {
            CharmFormat::Json => {
                serde_json::to_string(&Versioned { version: VERSION, charms })
                    .map_err(|e| InputError::new(e.to_string()))?
                    + "\n"
            }
            CharmFormat::Athena => {
                "#Format: NumSlots,Skill1,Points1,Skill2,Points2\n".to_owned()
                    + &charms.iter().map(line).collect::<String>()
            }
        })
    }

    /// Whether the game's charm tables allow a charm. A game without them allows any.
    ///
    /// # Errors
    /// If it is not a charm of this game, such as one with an unknown tree.
    pub fn is_legal(&self, charm: &Charm) -> Result<bool, InputError> {
        self.talisman(charm).map(|talisman| self.allows(&talisman))
    }

    /// For each charm, the index of another that has at least its slots and its points in every tree, if there is one.
    /// Of equal charms the first beats the rest.
    ///
    /// A beaten charm is of use only to a player who wants a negative skill.
    ///
    /// # Errors
    /// If one is not a charm of this game.
    pub fn beaten_by(&self, charms: &[Charm]) -> Result<Vec<Option<usize>>, InputError> {
        let charms = self.talismans(charms)?;
        let matches = |a: &Talisman, b: &Talisman| {
            let as_many = |&(tree, _): &(Id, i16)| a.points.get(tree) >= b.points.get(tree);
            a.slots >= b.slots && b.points.list().iter().chain(a.points.list()).all(as_many)
        };
        let beats = |a: usize, b: usize| {
            a != b && matches(&charms[a], &charms[b]) && (a < b || !matches(&charms[b], &charms[a]))
        };
        Ok((0..charms.len()).map(|index| (0..charms.len()).find(|&other| beats(other, index))).collect())
    }

    pub(crate) fn charm(&self, talisman: &Talisman, language: Language) -> Charm {
        Charm::new(
            talisman.slots,
            talisman.points.list().iter().map(|&(tree, points)| (self.tree(tree).name.get(language), points.into())),
        )
    }

    fn read_lines(&self, name: &str, text: &str, misfit: Misfit) -> Result<CharmList, InputError> {
        let table = Table::new(name, separated(text))?;
        let mut list = CharmList::default();
        for heading in &table.headings {
            if heading.cells.iter().any(|cell| !self.tree_names.find(cell).is_empty()) || looks_like_a_charm(heading) {
                return Err(heading.error(EXPECTED));
            }
            list.warnings
                .push(heading.error(format!("took {} for a heading, not a charm", quote(&heading.cells.join(",")))));
        }
        // The whole file has names or lacks them, so that a slip in one line's slots cannot pass for a name.
        let named = table.mostly(has_name);
        table.each(|row| {
            // `Attack,3` would otherwise be a charm named Attack with three slots.
            if named && [&self.tree_names, &self.skill_names].iter().any(|names| !names.find(row.cell(0)).is_empty()) {
                return Err(InputError::new(format!("{EXPECTED}, with the slots first")));
            }
            self.admit(from_row(row, named)?, row.line, misfit, &mut list)
        })?;
        Ok(list)
    }

    fn read_json(&self, text: &str, misfit: Misfit) -> Result<CharmList, InputError> {
        // Read once for faults of form, and again for each charm's place.
        let located: Result<Vec<&RawValue>, _>;
        let charms: Vec<Charm> = if text.trim_start().starts_with('[') {
            located = serde_json::from_str(text);
            json::parse::<Vec<crate::request::Lenient<Charm>>>(text)?.into_iter().map(|charm| charm.0).collect()
        } else {
            #[derive(Deserialize)]
            struct Version {
                version: u32,
            }
            #[derive(Deserialize)]
            struct Places<'a> {
                #[serde(borrow)]
                charms: Vec<&'a RawValue>,
            }
            check_version(json::parse::<Version>(text)?.version)?;
            located = serde_json::from_str::<Places<'_>>(text).map(|file| file.charms);
            json::parse::<Versioned>(text)?.charms
        };
        let (mut list, mut line, mut passed) = (CharmList::default(), 1, 0);
        for (charm, raw) in charms.into_iter().zip(located.map_err(|error| InputError::new(error.to_string()))?) {
            let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
            line += text[passed..offset].matches('\n').count();
            passed = offset;
            self.admit(charm, line, misfit, &mut list).map_err(|error| InputError::at_line(line, error.cause))?;
        }
        Ok(list)
    }

    fn admit(&self, charm: Charm, line: usize, misfit: Misfit, list: &mut CharmList) -> Result<(), InputError> {
        check_count("charms", list.charms.len() + 1, limits::CHARMS)?;
        let warning = match (self.is_legal(&charm), misfit) {
            (Ok(true), _) => None,
            (Ok(false), _) => Some("the game's tables rule this charm out; it is used all the same".to_owned()),
            (Err(error), Misfit::Keep) => Some(error.cause),
            (Err(error), Misfit::Refuse) => return Err(error),
        };
        list.warnings.extend(warning.map(|cause| InputError::at_line(line, cause)));
        list.charms.push(charm);
        Ok(())
    }
}

/// A title in brackets is not JSON.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('{')
        || text
            .strip_prefix('[')
            .is_some_and(|rest| rest.trim().is_empty() || rest.trim_start().starts_with(['{', ']', '[']))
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
    cells::integer(row.cell(0)).is_none() && cells::integer(row.cell(1)).is_some()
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
        return Err(InputError::new("too many cells: a charm has its slots and at most two trees with their points"));
    }
    let mut skills = Vec::new();
    for column in [first + 1, first + 3] {
        if !row.cell(column).is_empty() {
            skills.push((row.cell(column).to_owned(), cells::points(row, column + 1, "the points")?.into()));
        } else if !matches!(row.cell(column + 1), "" | "0") {
            return Err(InputError::new(format!("the points in cell {} have no tree", column + 2)));
        }
    }
    Ok(Charm { slots, skills })
}
