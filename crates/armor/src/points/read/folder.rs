//! Finds the tables among a heap of named files.

use std::collections::BTreeMap;

use minmaxer_text::limits::check_size;
use minmaxer_text::{InputError, decode, message};

use super::cells::Table;
use crate::limits;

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

#[derive(Clone, Copy)]
pub struct File<'a> {
    /// As the caller gave it.
    pub path: &'a str,
    bytes: &'a [u8],
}

pub struct Folder<'a> {
    pub format: Format,
    /// The caller's spelling of the folder, for a message about a file that is not in it.
    root: &'a str,
    /// By path below the folder, in lower case.
    files: BTreeMap<String, File<'a>>,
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

/// Keeps every byte's offset, so that a prefix of the key is a prefix of the path.
fn key(path: &str) -> String {
    path.to_ascii_lowercase().replace('\\', "/")
}

impl<'a> Folder<'a> {
    pub fn new(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<Self, InputError> {
        let files: Vec<File<'a>> =
            files.filter(|file| may_read(file.0)).map(|(path, bytes)| File { path, bytes }).collect();
        check_size("a game's tables", files.iter().map(|file| file.bytes.len()).sum(), limits::GAME_BYTES)?;
        let mut roots: Vec<(usize, &str, Format)> = files.iter().filter_map(|file| root_of(file.path)).collect();
        roots.sort_by_key(|&(depth, root, _)| (depth, root));
        let (root, format) = match roots[..] {
            [] => {
                return Err(InputError::new(message!(
                    "armor_no_tables",
                    "no armor tables here: expected head.txt, head.csv or a file like MHXX_EQUIP_HEAD.csv"
                )));
            }
            [a, b, ..] if a.0 == b.0 => {
                return Err(InputError::new(format!(
                    "more than one game is here, in {:?} and {:?}: choose one",
                    a.1, b.1
                )));
            }
            [(_, root, format), ..] => (root, format),
        };
        let below = |file: File<'a>| Some((key(file.path.strip_prefix(root)?), file));
        Ok(Self { format, root, files: files.into_iter().filter_map(below).collect() })
    }

    pub fn get(&self, name: &str) -> Option<File<'a>> {
        self.files.get(&key(name)).copied()
    }

    pub fn need(&self, name: &str) -> Result<File<'a>, InputError> {
        self.get(name).ok_or_else(|| {
            InputError::new(message!("armor_missing_table", "this table is missing"))
                .in_file(format!("{}{name}", self.root))
        })
    }

    pub fn table(&self, name: &str) -> Result<Table<'a>, InputError> {
        self.need(name)?.table()
    }

    /// A file of rows that have no numbers and no header; empty if it is absent.
    pub fn list(&self, name: &str) -> Result<Table<'a>, InputError> {
        self.get(name).map_or(Ok(Table::default()), |file| Table::list(file.path, file.text()?))
    }

    /// What lies between `prefix` and `suffix` in each path that has both.
    pub fn between<'s>(&'s self, prefix: &'s str, suffix: &'s str) -> impl Iterator<Item = &'s str> {
        self.files.keys().filter_map(move |path| path.strip_prefix(prefix)?.strip_suffix(suffix))
    }
}

impl<'a> File<'a> {
    pub fn text(&self) -> Result<String, InputError> {
        let text = check_size("a table", self.bytes.len(), limits::FILE_BYTES).and_then(|()| decode(self.bytes));
        text.map_err(|error| error.in_file(self.path))
    }

    pub fn table(&self) -> Result<Table<'a>, InputError> {
        Table::new(self.path, self.text()?)
    }
}

/// The depth, folder and format of a game, if this is its table of helms.
fn root_of(path: &str) -> Option<(usize, &str, Format)> {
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
    Some((key.matches('/').count(), &path[..start], format))
}
