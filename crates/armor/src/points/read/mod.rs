//! Reads a game's tables. The format is told from the files, and every format fills the same [`Draft`].

mod athena;
pub(crate) mod cells;
mod charm_tables;
mod columns;
mod draft;
mod folder;
mod freedom;
mod ganshimu;
mod languages;

use minmaxer_text::InputError;

use crate::Game;
use draft::Draft;
use folder::{Folder, Format};

impl Game {
    /// Reads a game from the files of its data folder, each with its path.
    ///
    /// Paths may have any prefix, either kind of slash and any letter case. Files that are not tables are ignored, so
    /// the whole content of an archive will do.
    ///
    /// # Errors
    /// Names the file, the line and the cause of the first fault.
    pub fn load(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Self, InputError> {
        let folder = Folder::new(files.iter().map(|(path, bytes)| (path.as_ref(), bytes.as_ref())))?;
        let mut draft = Draft::new();
        match folder.format {
            Format::Athena => athena::read(&folder, &mut draft),
            Format::Freedom => freedom::read(&folder, &mut draft),
            Format::Ganshimu => ganshimu::read(&folder, &mut draft),
        }?;
        Ok(draft.finish())
    }

    /// Whether [`Game::load`] might read a file of this path, so that others need not be opened.
    pub fn may_read(path: &str) -> bool {
        folder::may_read(path)
    }
}
