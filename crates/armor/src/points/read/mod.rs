//! Reads a game's tables. The format is told from the files, and every format fills the same [`draft`].

mod athena;
pub mod cells;
mod charm_tables;
mod columns;
mod draft;
mod effects;
mod folder;
mod freedom;
mod ganshimu;
mod index;
mod languages;

use minmaxer_text::InputError;

use super::tables::Tables;
use draft::Draft;
use folder::Format;
pub use folder::may_read;

pub fn tables(files: &[(&str, &[u8])]) -> Result<Tables, InputError> {
    let (folder, format) = folder::find(files)?;
    let mut draft = Draft::default();
    let layout = match format {
        Format::Athena => Some(athena::read(&folder, &mut draft)?),
        Format::Ganshimu(prefix) => Some(ganshimu::read(&folder, prefix, &mut draft)?),
        Format::Freedom => freedom::read(&folder, &mut draft).map(|()| None)?,
    };
    let mut tables = draft.tables;
    index::complete(&mut tables, layout);
    tables.effects = effects::read(&folder, layout, &tables)?;
    Ok(tables)
}
