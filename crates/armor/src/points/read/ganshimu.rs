//! The tables of 頑シミュ for MH4.

use minmaxer_text::InputError;

use super::Draft;
use super::columns::Layout;
use super::folder::Folder;
use crate::Language;
use crate::names::Name;

/// Pieces have this tree, though the table of skills lacks it.
const TORSO_UP: &str = "胴系統倍化";

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    draft.language = Language::Japanese;
    Layout::Mh4.read_skills(&folder.table("MH4SKILL.csv")?, draft)?;
    if draft.game.torso_up.is_none() {
        draft.add_torso_up(Name::new("", TORSO_UP))?;
    }
    draft.close_skills();
    draft.read_compounds(&folder.list("conf/FUKUGO.txt")?)?;
    folder.list("conf/CATEGORY.txt")?.each(|row| {
        row.cells[1..].iter().filter(|name| !name.is_empty()).try_for_each(|name| {
            let tree = draft.game.skill(draft.skill(name)?).tree;
            draft.file_under(tree, row.cell(0))
        })
    })?;
    for (part, name) in ["HEAD", "BODY", "ARM", "WST", "LEG"].into_iter().enumerate() {
        Layout::Mh4.read_pieces(&folder.table(&format!("MH4EQUIP_{name}.csv"))?, part, draft)?;
    }
    Layout::Mh4.read_decorations(&folder.table("MH4DECO.csv")?, draft)
}
