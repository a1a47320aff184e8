//! Song databases (pv_db.txt and its kin), which give scripts their titles and difficulties.

use std::collections::BTreeMap;

use minmaxer_text::{decode, limits};
use serde::Serialize;

use super::{base_name, tidy_title};
use crate::Grade;

/// Entries past this many are not kept. The whole game has a few thousand.
const MAX_ENTRIES: usize = 500_000;

/// What a database says about a script.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Song {
    /// The English title, or else the original.
    pub title: Option<String>,
    /// The difficulty.
    pub grade: Grade,
    /// The level, such as 9.5.
    pub stars: Option<f32>,
}

/// Any number of song databases, merged.
#[derive(Clone, Debug, Default)]
pub struct SongDatabase {
    /// Titles and levels, by their whole keys.
    values: BTreeMap<String, String>,
    /// For a script's file name, the start of its keys, such as `pv_001.difficulty.hard.0`.
    scripts: BTreeMap<String, String>,
}

impl SongDatabase {
    /// The most bytes of a database that are read.
    pub const MAX_BYTES: usize = 64 * limits::MIB;

    /// Whether a file is a song database, by its name.
    pub fn is_database(path: &str) -> bool {
        base_name(path).ends_with("pv_db.txt")
    }

    /// Merges a database in; where it differs from an earlier one, it wins. What cannot be read is passed over,
    /// since a chart can be solved without it.
    pub fn add(&mut self, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(Self::MAX_BYTES)];
        let text = decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
        for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
            if !key.starts_with("pv_") || value.is_empty() || self.values.len() + self.scripts.len() >= MAX_ENTRIES {
                continue;
            }
            if let Some(entry) = key.strip_suffix(".script_file_name").filter(|entry| parse_entry(entry).is_some()) {
                self.add_script(base_name(value), entry);
            } else if [".song_name", ".song_name_en", ".level"].iter().any(|field| key.ends_with(field)) {
                self.values.insert(key, value.to_owned());
            }
        }
    }

    /// Songs sometimes borrow a script, which then stays with the entry that it is named after.
    fn add_script(&mut self, file: String, entry: &str) {
        let likeness = |entry: &str| {
            let parts = entry.split('.').step_by(2).take(2);
            parts.filter(|part| file.starts_with(&format!("{part}_")) || file.contains(&format!("_{part}"))).count()
        };
        if self.scripts.get(&file).is_none_or(|known| likeness(entry) >= likeness(known)) {
            self.scripts.insert(file, entry.to_owned());
        }
    }

    /// Looks a script up by its file name. Folders in the path play no part.
    pub fn find(&self, path: &str) -> Option<Song> {
        let entry = self.scripts.get(&base_name(path))?;
        let (song, grade) = parse_entry(entry)?;
        let value = |owner: &str, field: &str| self.values.get(&format!("{owner}.{field}"));
        let title = value(song, "song_name_en").or(value(song, "song_name")).and_then(|title| tidy_title(title));
        let stars =
            value(entry, "level").and_then(|level| level.strip_prefix("PV_LV_")?.replace('_', ".").parse().ok());
        Some(Song { title, grade, stars: stars.filter(|stars: &f32| stars.is_finite()) })
    }
}

fn parse_entry(entry: &str) -> Option<(&str, Grade)> {
    let (song, rest) = entry.split_once(".difficulty.")?;
    match rest.split_once('.')? {
        ("extreme", "1") => Some((song, Grade::ExtraExtreme)),
        (grade, _) => Some((song, grade.parse().ok()?)),
    }
}
