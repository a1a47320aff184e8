//! Song databases (pv_db.txt and its kin), which give scripts their titles and difficulties.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, decode, limits};

use super::names::{base_name, tidy_title};
use crate::Grade;

/// Entries past this many are not kept. The whole game has a few thousand.
const MAX_ENTRIES: usize = 500_000;

/// What a database says about a script.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Song {
    /// The English title, or else the original.
    pub title: Option<String>,
    /// The original title, which is in Japanese for the game's own songs.
    pub original_title: Option<String>,
    /// The difficulty.
    pub grade: Grade,
    /// The level, such as 9.5.
    pub stars: Option<f32>,
}

/// Any number of song databases, with the order in which they are believed.
///
/// Mods reuse song numbers, so the databases beside a script come first, then those one folder up, and then all others.
/// Among equals, a patch such as `mod_pv_db.txt` comes before the game's own `pv_db.txt`, and a later path before an
/// earlier one. The order in which they are added plays no part.
#[derive(Clone, Debug, Default)]
pub struct SongDatabase {
    files: Vec<DatabaseFile>,
}

#[derive(Clone, Debug, Default)]
struct DatabaseFile {
    /// The parts of its path.
    path: Vec<String>,
    /// Titles and levels, by their whole keys.
    values: BTreeMap<String, String>,
    /// For a script's file name, the start of its keys, such as `pv_001.difficulty.hard.0`.
    scripts: BTreeMap<String, String>,
}

impl SongDatabase {
    /// The most bytes that a database may have.
    pub const MAX_BYTES: usize = 64 * limits::MIB;

    /// Whether a file is a song database, by its name.
    pub fn is_database(path: &str) -> bool {
        base_name(path).ends_with("pv_db.txt")
    }

    /// Adds a database. Its path must start from the same folder as the paths of the scripts do.
    ///
    /// # Errors
    /// If it is too big or is not text. Charts can still be read without it.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), InputError> {
        limits::check_size("a song database", bytes.len(), Self::MAX_BYTES).map_err(|error| error.in_file(path))?;
        let text = decode(bytes).map_err(|error| error.in_file(path))?;
        let room = MAX_ENTRIES - self.files.iter().map(DatabaseFile::entries).sum::<usize>();
        let mut file = DatabaseFile { path: parts(path), ..DatabaseFile::default() };
        for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
            if file.entries() < room {
                file.insert(key.trim().to_ascii_lowercase(), value.trim());
            }
        }
        self.files.push(file);
        Ok(())
    }

    /// Looks a script up by its path.
    pub fn find(&self, path: &str) -> Option<Song> {
        let script = parts(path);
        let name = base_name(path);
        let mut files: Vec<&DatabaseFile> = self.files.iter().collect();
        files.sort_by_key(|file| (file.nearness(&script), file.is_patch(), &file.path));
        let is_own = |file: &DatabaseFile| file.nearness(&script) > 0;
        let entries = files.iter().filter_map(|file| Some((is_own(file), file.scripts.get(&name)?)));
        let (_, entry) = entries.max_by_key(|&(own, entry)| (own, likeness(&name, entry)))?;
        let (song, grade) = parse_entry(entry)?;
        let value = |key: String, own_only: bool| {
            files.iter().rev().filter(|file| !own_only || is_own(file)).find_map(|file| file.values.get(&key))
        };
        let titles = |own_only: bool| ["song_name_en", "song_name"].map(|key| value(format!("{song}.{key}"), own_only));
        let [english, original] = titles(titles(true) != [None, None]);
        let level = value(format!("{entry}.level"), false);
        let stars = level.and_then(|level| level.strip_prefix("PV_LV_")?.replace('_', ".").parse().ok());
        Some(Song {
            title: english.or(original).and_then(|title| tidy_title(title)),
            original_title: original.and_then(|title| tidy_title(title)),
            grade,
            stars: stars.filter(|stars: &f32| stars.is_finite()),
        })
    }
}

impl DatabaseFile {
    fn entries(&self) -> usize {
        self.values.len() + self.scripts.len()
    }

    fn insert(&mut self, key: String, value: &str) {
        if !key.starts_with("pv_") || value.is_empty() {
            return;
        }
        if let Some(entry) = key.strip_suffix(".script_file_name").filter(|entry| parse_entry(entry).is_some()) {
            let name = base_name(value);
            if self.scripts.get(&name).is_none_or(|known| likeness(&name, entry) >= likeness(&name, known)) {
                self.scripts.insert(name, entry.to_owned());
            }
        } else if [".song_name", ".song_name_en", ".level"].iter().any(|field| key.ends_with(field)) {
            self.values.insert(key, value.to_owned());
        }
    }

    fn is_patch(&self) -> bool {
        !self.path.last().is_some_and(|name| name.eq_ignore_ascii_case("pv_db.txt"))
    }

    /// 2 beside a script, 1 in the folder above it, and 0 anywhere else.
    fn nearness(&self, script: &[String]) -> u8 {
        match script.strip_prefix(&self.path[..self.path.len() - 1]) {
            Some([_]) => 2,
            Some([_, _]) => 1,
            _ => 0,
        }
    }
}

/// A path's folders and then its file name, so never nothing.
fn parts(path: &str) -> Vec<String> {
    path.split(['/', '\\']).map(str::to_owned).collect()
}

/// How much of an entry's song and difficulty is in a script's name. Songs sometimes borrow a script, which then stays
/// with the entry that it is named after.
fn likeness(script: &str, entry: &str) -> usize {
    let parts = entry.split('.').step_by(2).take(2);
    parts.filter(|part| script.starts_with(&format!("{part}_")) || script.contains(&format!("_{part}"))).count()
}

fn parse_entry(entry: &str) -> Option<(&str, Grade)> {
    let (song, rest) = entry.split_once(".difficulty.")?;
    match rest.split_once('.')? {
        ("extreme", "1") => Some((song, Grade::ExtraExtreme)),
        (grade, _) => Some((song, grade.parse().ok()?)),
    }
}
