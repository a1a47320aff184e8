//! The tables of 頑シミュ for MH4, MH4G, MHX and MHXX.

use minmaxer_text::InputError;

use super::columns::{Layout, TORSO_UP_NAMES};
use super::draft::Draft;
use crate::folder::Folder;
use crate::names::Name;
use crate::terms::{Language, Region};

/// `prefix` is what the names of the game's files start with.
pub fn read(folder: &Folder<'_>, prefix: &str, draft: &mut Draft) -> Result<Layout, InputError> {
    let layout = match prefix {
        "MH4" => Layout::Mh4,
        "MH4G_" => Layout::Mh4u,
        _ => Layout::Mhgu,
    };
    draft.language = Language::Japanese;
    draft.tables.region = Region::Japan;
    layout.read_skills(&folder.table(&format!("{prefix}SKILL.csv"))?, draft)?;
    // Pieces have this tree even where the table of skills lacks it.
    if draft.tables.torso_up.is_none() {
        draft.add_torso_up(Name::new("", TORSO_UP_NAMES[usize::from(layout == Layout::Mh4)]))?;
    }
    draft.close_skills();
    draft.read_compounds(&folder.list("conf/FUKUGO.txt")?)?;
    folder.list("conf/CATEGORY.txt")?.each(|row| {
        for name in row.cells[1..].iter().filter(|name| !name.is_empty() && !TORSO_UP_NAMES.contains(&name.as_str())) {
            draft.file_under(draft.tables.skill(draft.skill(name)?).tree, row.cell(0))?;
        }
        Ok(())
    })?;
    for (part, name) in ["HEAD", "BODY", "ARM", "WST", "LEG"].into_iter().enumerate() {
        layout.read_pieces(&folder.table(&format!("{prefix}EQUIP_{name}.csv"))?, part, draft)?;
    }
    layout.read_decorations(&folder.table(&format!("{prefix}DECO.csv"))?, draft)?;
    Ok(layout)
}
