//! Finds the tables among a heap of named files.

use minmaxer_text::{InputError, message};

use super::cells::Table;
use crate::folder::{File, Folder, key};

const TEXT_FILES: [&str; 14] = [
    "head",
    "body",
    "arms",
    "waist",
    "legs",
    "decorations",
    "skills",
    "components",
    "tags",
    "compound_skills",
    "skill_descriptions",
    "fukugo",
    "category",
    "damage",
];
/// What the names of 頑シミュ's files start with, in each of its games.
const GANSHIMU_PREFIXES: [&str; 4] = ["MH4", "MH4G_", "MHX_", "MHXX_"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Athena,
    Freedom,
    /// With the start of its files' names.
    Ganshimu(&'static str),
}

pub fn may_read(path: &str) -> bool {
    let key = key(path);
    let name = key.rsplit('/').next().unwrap_or_default();
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let known = |extension| name.strip_suffix(extension).is_some_and(|stem| TEXT_FILES.contains(&stem));
    let csv = known(".csv")
        || GANSHIMU_PREFIXES.iter().any(|prefix| name.starts_with(&prefix.to_lowercase())) && ends(&[".csv"])
        || ends(&["_skill1.csv", "_skill2.csv", "_slots.csv"]);
    // macOS puts a `._NAME` file of its own beside each file in an archive.
    (known(".txt") || csv) && !name.starts_with("._")
}

pub fn find<'a>(files: &[(&'a str, &'a [u8])]) -> Result<(Folder<'a>, Format), InputError> {
    Folder::find(files, may_read, marked)?.ok_or_else(|| {
        InputError::new(message!(
            "armor_no_tables",
            "no armor tables here: expected head.txt, head.csv or a file like MHXX_EQUIP_HEAD.csv"
        ))
    })
}

impl<'a> Folder<'a> {
    pub fn table(&self, name: &str) -> Result<Table<'a>, InputError> {
        self.need(name)?.table()
    }

    /// A file of rows that have no numbers and no header; empty if it is absent.
    pub fn list(&self, name: &str) -> Result<Table<'a>, InputError> {
        self.get(name).map_or(Ok(Table::default()), |file| Table::list(file.path, file.text()?))
    }
}

impl<'a> File<'a> {
    pub fn table(&self) -> Result<Table<'a>, InputError> {
        Table::new(self.path, self.text()?)
    }
}

/// The folder and the format of a game, if this is its table of helms.
fn marked(path: &str) -> Option<(&str, Format)> {
    let key = key(path);
    let start = key.rfind('/').map_or(0, |slash| slash + 1);
    let format = match &key[start..] {
        "head.txt" if key.rsplit('/').nth(2) != Some("languages") => Format::Athena,
        "head.csv" => Format::Freedom,
        name => {
            let prefix = name.strip_suffix("equip_head.csv")?;
            Format::Ganshimu(GANSHIMU_PREFIXES.into_iter().find(|known| known.eq_ignore_ascii_case(prefix))?)
        }
    };
    Some((&path[..start], format))
}
