//! The tables of Athena's Armor Set Search for MH4U, MHGen, MHGU, MH3U and MHP3.

use minmaxer_text::InputError;

use super::columns::Layout;
use super::draft::Draft;
use super::{charm_tables, languages};
use crate::folder::Folder;
use crate::terms::{Language, Part};

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<Layout, InputError> {
    let skills = folder.table("skills.txt")?;
    let helms = folder.table("head.txt")?;
    let decorations = folder.table("decorations.txt")?;
    let layout = if skills.is_numeric(0) {
        Layout::Mh3u
    } else if !skills.is_numeric(2) && skills.is_numeric(4) {
        Layout::Mhp3
    } else if helms.is_numeric(14) || decorations.is_numeric(5) {
        Layout::Mhgu
    } else {
        Layout::Mh4u
    };
    draft.language = if layout == Layout::Mhp3 { Language::English } else { Language::Japanese };

    folder.list("tags.txt")?.each(|row| draft.category(row.cell(0)).map(drop))?;
    draft.listed_categories = draft.tables.categories.len();
    layout.read_skills(&skills, draft)?;
    draft.close_skills();
    draft.read_compounds(&folder.list("compound_skills.txt")?)?;

    // Without its marks, event and arena pieces would pass for ordinary ones.
    folder.need("components.txt")?;
    draft.read_materials(&folder.list("components.txt")?, usize::from(layout == Layout::Mh3u))?;
    layout.read_pieces(&helms, Part::Head as usize, draft)?;
    for &part in &Part::ALL[1..] {
        layout.read_pieces(&folder.table(&format!("{part}.txt"))?, part as usize, draft)?;
    }
    layout.read_decorations(&decorations, draft)?;
    charm_tables::read(folder, layout, draft)?;

    languages::read(folder, draft)?;
    if layout == Layout::Mhp3 {
        // Its name files have a line for each repeat.
        draft.drop_repeats();
    }
    Ok(layout)
}
