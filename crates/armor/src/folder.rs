//! Finds a game's folder in a heap of named files.

use std::collections::BTreeMap;

use minmaxer_text::limits::check_size;
use minmaxer_text::{InputError, decode, message};

use crate::limits;

#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    /// As the caller gave it.
    pub path: &'a str,
    pub bytes: &'a [u8],
}

pub(crate) struct Folder<'a> {
    /// The caller's spelling of the folder, for a message about a file that is not in it.
    root: &'a str,
    /// By the [`key`] of the path below the folder.
    files: BTreeMap<String, File<'a>>,
}

/// A path in one spelling. It keeps every byte's offset, so that a prefix of the key is a prefix of the path.
pub(crate) fn key(path: &str) -> String {
    path.to_ascii_lowercase().replace('\\', "/")
}

impl<'a> Folder<'a> {
    /// The topmost folder that has a game, with the game's kind. `marked` gives both for a file that shows them.
    pub fn find<Kind: Copy>(
        files: &[(&'a str, &'a [u8])],
        may_read: fn(&str) -> bool,
        marked: fn(&str) -> Option<(&str, Kind)>,
    ) -> Result<Option<(Self, Kind)>, InputError> {
        let files = || files.iter().filter(|file| may_read(file.0)).map(|&(path, bytes)| File { path, bytes });
        check_size("a game's tables", files().map(|file| file.bytes.len()).sum(), limits::GAME_BYTES)?;
        let depth = |root: &str| root.matches(['/', '\\']).count();
        let mut roots: Vec<(&str, Kind)> = files().filter_map(|file| marked(file.path)).collect();
        roots.sort_by_key(|&(root, _)| (depth(root), root));
        match roots[..] {
            [] => Ok(None),
            [(one, _), (other, _), ..] if depth(one) == depth(other) => Err(InputError::new(message!(
                "armor_two_games",
                "more than one game is here, in {one} and {other}: choose one",
                one = format!("{one:?}"),
                other = format!("{other:?}")
            ))),
            [(root, kind), ..] => {
                let below = |file: File<'a>| Some((key(file.path.strip_prefix(root)?), file));
                Ok(Some((Self { root, files: files().filter_map(below).collect() }, kind)))
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<File<'a>> {
        self.files.get(&key(name)).copied()
    }

    pub fn need(&self, name: &str) -> Result<File<'a>, InputError> {
        let missing = || InputError::new(message!("armor_missing_table", "this table is missing"));
        self.get(name).ok_or_else(|| missing().in_file(format!("{}{name}", self.root)))
    }

    /// The files whose keys start so, in order, each with the rest of its key.
    pub fn under<'s>(&'s self, prefix: &'s str) -> impl Iterator<Item = (&'s str, File<'a>)> {
        self.files.iter().filter_map(move |(key, &file)| Some((key.strip_prefix(prefix)?, file)))
    }
}

impl File<'_> {
    pub fn text(self) -> Result<String, InputError> {
        let text = check_size("a table", self.bytes.len(), limits::FILE_BYTES).and_then(|()| decode(self.bytes));
        text.map_err(|error| error.in_file(self.path))
    }
}
