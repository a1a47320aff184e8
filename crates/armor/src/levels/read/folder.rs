//! Finds a game's tables among a heap of named files, and reads their columns by name.

use std::ops::RangeInclusive;

use minmaxer_text::table::{self, Row};
use minmaxer_text::{InputError, Place, json, message, quote};
use serde::de::DeserializeOwned;

use crate::folder::{File, Folder, key};
use crate::levels::tables::Edition;

/// The file that marks each game's folder.
const MARKS: [(&str, Edition); 3] =
    [("armor.json", Edition::Wilds), ("mhr_skill.csv", Edition::Rise), ("armors/armor_base.csv", Edition::World)];
/// How the names of the other tables start.
const STEMS: [&str; 18] = [
    "armor.json",
    "skill.json",
    "accessory.json",
    "amulet.json",
    "mhwilds_def_upgrade",
    "mhwilds_combo_shiningcharm",
    "mhwilds_group_shiningcharm",
    "mhr_",
    "armor_base",
    "armor_skills_ext",
    "armorset_",
    "skill_",
    "decoration_base",
    "charm_base",
    "weapon_base.",
    "mhw-damage",
    "mhrise-",
    "mhwilds-damage",
];

/// A row of a table with a header.
pub struct Record<'r> {
    header: &'r [String],
    row: &'r Row,
}

pub fn may_read(path: &str) -> bool {
    let key = key(path);
    let mut names = key.rsplit('/');
    let name = names.next().unwrap_or_default();
    let is_weapons = names.next() == Some("weapons") && name.ends_with(".json") && !name.starts_with("._");
    is_weapons || STEMS.iter().any(|stem| name.starts_with(stem)) && (name.ends_with(".csv") || name.ends_with(".json"))
}

/// The folder and the game that this file marks.
pub fn marked(path: &str) -> Option<(&str, Edition)> {
    let key = key(path);
    let root = |&(mark, edition): &(&str, Edition)| {
        let root = key.strip_suffix(mark).filter(|root| root.is_empty() || root.ends_with('/'))?;
        Some((&path[..root.len()], edition))
    };
    MARKS.iter().find_map(root)
}

pub fn find<'a>(files: &[(&'a str, &'a [u8])]) -> Result<(Folder<'a>, Edition), InputError> {
    Folder::find(files, may_read, marked)?.ok_or_else(|| {
        InputError::new(message!(
            "armor_no_level_tables",
            "no armor tables here: expected Armor.json, MHR_SKILL.csv or armors/armor_base.csv"
        ))
    })
}

impl File<'_> {
    /// Hands each entry of a JSON list to `read`.
    pub fn entries<T: DeserializeOwned>(
        self,
        mut read: impl FnMut(T) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let mut read_all = || {
            for (number, entry) in (1..).zip(json::parse::<Vec<T>>(&self.text()?)?) {
                read(entry).map_err(|error| InputError::at(Place::Entry(number), error))?;
            }
            Ok(())
        };
        read_all().map_err(|error: InputError| error.in_file(self.path))
    }

    /// Hands each row after the header to `read`. The header may start with `#`.
    pub fn records(self, mut read: impl FnMut(&Record<'_>) -> Result<(), InputError>) -> Result<(), InputError> {
        let mut read_all = || {
            let text = self.text()?;
            let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
            let mut reader = table::Reader::new(&text, table::delimiter(first_line));
            let header = reader
                .next_row()?
                .ok_or_else(|| InputError::new(message!("armor_empty_table", "this table is empty")))?;
            let header: Vec<String> = header.cells.iter().map(|cell| cell.trim_start_matches('#').to_owned()).collect();
            while let Some(row) = reader.next_row()? {
                read(&Record { header: &header, row }).map_err(|error| row.error(error))?;
            }
            Ok(())
        };
        read_all().map_err(|error: InputError| error.in_file(self.path))
    }
}

impl Record<'_> {
    /// The cell of a column that the table may lack.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.header.iter().position(|name| name == column).map(|index| self.row.cell(index))
    }

    pub fn text(&self, column: &str) -> Result<&str, InputError> {
        self.get(column).ok_or_else(|| {
            InputError::new(message!(
                "armor_missing_column",
                "the header has no column {column}",
                column = quote(column)
            ))
        })
    }

    /// A number that must be there.
    pub fn number<T: TryFrom<i64>>(&self, column: &str, range: RangeInclusive<i64>) -> Result<T, InputError> {
        number(self.text(column)?, column, range)
    }

    /// A number for which an empty cell stands for 0.
    pub fn number_or_zero<T: TryFrom<i64>>(&self, column: &str, range: RangeInclusive<i64>) -> Result<T, InputError> {
        number(Some(self.text(column)?).filter(|cell| !cell.is_empty()).unwrap_or("0"), column, range)
    }
}

/// Reads a whole number, which a message calls `what`.
pub fn number<T: TryFrom<i64>>(text: &str, what: &str, range: RangeInclusive<i64>) -> Result<T, InputError> {
    let number = table::integer(text).map(i64::from).filter(|number| range.contains(number));
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
        InputError::new(message!(
            "armor_bad_number",
            "{what} must be a whole number from {least} to {most}, not {text}",
            what = what,
            least = range.start(),
            most = range.end(),
            text = quote(text)
        ))
    })
}
