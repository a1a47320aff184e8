//! Reads the tables of World, Rise and Wilds.

pub mod draft;
mod effects;
mod folder;
mod rise;
mod wilds;
mod world;

pub use folder::{marked, may_read, number};
use minmaxer_text::InputError;

use super::tables::{Edition, Tables};

pub fn tables(files: &[(&str, &[u8])]) -> Result<Tables, InputError> {
    let (folder, edition) = folder::find(files)?;
    let mut draft = draft::Draft::new(edition);
    match edition {
        Edition::World => world::read(&folder, &mut draft)?,
        Edition::Rise => rise::read(&folder, &mut draft)?,
        Edition::Wilds => wilds::read(&folder, &mut draft)?,
    }
    let mut tables = draft.finish();
    effects::read(&folder, &mut tables)?;
    Ok(tables)
}
