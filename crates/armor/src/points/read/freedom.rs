//! The tables of Athena's Armor Set Search for MHFU, which share no layout with the later games'.

use minmaxer_text::table::{Row, integer};
use minmaxer_text::{InputError, canonical, message, narrow};

use super::cells::{self, number, wrong};
use super::columns::pairs;
use super::draft::Draft;
use super::languages;
use crate::folder::Folder;
use crate::limits;
use crate::names::{Id, Name};
use crate::points::tables::{Decoration, Label, MAX_SLOTS, NEVER, Piece, Rank, Unlock};
use crate::terms::{Class, Element, Gender, Language, Part, Region};

/// These tables' word for [`NEVER`].
const NEVER_HERE: u8 = 10;
const TORSO_UP: &str = "Torso Inc";
const GUNNERS_TAGS: [&str; 2] = ["Bowgun", "Bow"];
/// It is tagged for bows, and great swords want it as much.
const FOCUS: &str = "Fast Chrge";
/// The name file's mark on pieces that the western release lacks.
const JAPAN_ONLY: &str = "(dummy)";

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    draft.language = Language::English;
    draft.tables.lacks_charms = true;
    let skills = folder.need("skills.txt")?;
    let mut tree = None;
    for (line, text) in (1..).zip(skills.text()?.lines()) {
        read_skill_line(text.trim(), &mut tree, draft)
            .map_err(|e| InputError::at_line(line, e).in_file(skills.path))?;
    }
    draft.close_skills();
    draft.read_materials(&folder.list("components.txt")?, 0)?;
    for &part in Part::ALL {
        folder.table(&format!("{part}.csv"))?.each(|row| read_piece(row, part, draft))?;
    }
    folder.table("decorations.csv")?.each(|row| read_decoration(row, draft))?;

    // A piece with two recipes has two rows, and one line in the name file.
    draft.drop_repeats();
    languages::read(folder, draft)?;
    for (piece, label) in draft.tables.pieces.iter_mut().flatten().zip(draft.tables.labels.iter().flatten()) {
        piece.region = label.name.english.contains(JAPAN_ONLY).then_some(Region::Japan);
    }
    Ok(())
}

/// A line is a quoted tree, a tag of the tree above, or a threshold and a quoted skill of that tree.
fn read_skill_line(line: &str, tree: &mut Option<Id>, draft: &mut Draft) -> Result<(), InputError> {
    if line.is_empty() || line.starts_with('#') {
        return Ok(());
    }
    let malformed = || {
        InputError::new(message!(
            "armor_skills_form",
            r#"expected "TREE", then tag="TAG" or THRESHOLD "SKILL" on the lines below it"#
        ))
    };
    let (lead, name) = line.strip_suffix('"').and_then(|line| line.split_once('"')).ok_or_else(malformed)?;
    let lead = lead.trim();
    let name = Some(name.trim()).filter(|name| cells::is_name(name)).ok_or_else(malformed)?;
    if lead.is_empty() && name.eq_ignore_ascii_case(TORSO_UP) {
        *tree = None;
        draft.add_torso_up(Name::new(name, ""))
    } else if lead.is_empty() {
        *tree = Some(draft.add_tree(Name::new(name, ""))?);
        Ok(())
    } else if lead.trim_end_matches(['=', ' ']).eq_ignore_ascii_case("tag") {
        let id = tree.ok_or_else(malformed)?;
        let tree = &mut draft.tables.trees[usize::from(id)];
        tree.is_for_gunners |= GUNNERS_TAGS.contains(&name) && tree.name.english != FOCUS;
        draft.file_under(id, name)
    } else {
        let threshold = integer(lead).filter(|points| points.unsigned_abs() <= limits::POINTS as u32);
        draft.add_skill(Name::new(name, ""), tree.ok_or_else(malformed)?, threshold.ok_or_else(malformed)? as i16, None)
    }
}

fn read_piece(row: &Row, part: Part, draft: &mut Draft) -> Result<(), InputError> {
    use Element::{Dragon, Fire, Ice, Thunder, Water};
    let name = Name::new(cells::name(row, 0)?, "");
    let mut piece = Piece {
        defence: number(row, 10, "the defence", 0..=limits::DEFENCE)?,
        gender: one_or_both(row, 16, "the gender", [("male", Gender::Male), ("female", Gender::Female)])?,
        class: one_or_both(row, 17, "the class", [("blade", Class::Blademaster), ("gunner", Class::Gunner)])?,
        unlock: unlock(row, 19)?,
        slots: slots(row, 21, 0)?,
        arena: name.english.contains("Piercing"),
        ..Piece::default()
    };
    for (column, element) in (11..).zip([Fire, Thunder, Dragon, Water, Ice]) {
        piece.resistances[element as usize] = cells::points(row, column, "the resistance")? as i8;
    }
    (piece.points, piece.torso_up) = draft.points(row, pairs(22, 5), true)?;
    piece.first_defence = piece.defence;
    let label = Label { name, recipe: draft.recipe(row, pairs(2, 4))? };
    draft.add_piece(part as usize, piece, label)
}

fn read_decoration(row: &Row, draft: &mut Draft) -> Result<(), InputError> {
    let swapped = |first, count| pairs(first, count).map(|(number, name)| (name, number));
    let name = Name::new(cells::name(row, 0)?, "");
    let size = slots(row, 2, 1)?;
    let unlock = unlock(row, 3)?;
    cells::name(row, 6)?;
    let (points, torso_up) = draft.points(row, swapped(5, 2), false)?;
    let recipe = draft.recipe(row, swapped(9, 4))?;
    draft.add_decoration(Decoration { name, size, points, unlock, recipe }, torso_up)
}

fn one_or_both<T: Copy>(row: &Row, column: usize, what: &str, two: [(&str, T); 2]) -> Result<Option<T>, InputError> {
    let [(first, a), (second, b)] = two;
    match canonical(row.cell(column)).split('/').map(str::trim).collect::<Vec<_>>()[..] {
        [one] if one == first => Ok(Some(a)),
        [one] if one == second => Ok(Some(b)),
        [one, other] if (one, other) == (first, second) || (other, one) == (first, second) => Ok(None),
        _ => Err(wrong(row, column, what, &format!("{first}, {second} or {first}/{second}"))),
    }
}

/// Slots are drawn: `OO-` is two.
fn slots(row: &Row, column: usize, least: u8) -> Result<u8, InputError> {
    let drawn = canonical(row.cell(column));
    let count = (least..=MAX_SLOTS).find(|&count| drawn == format!("{:-<3}", "o".repeat(count.into())));
    count.ok_or_else(|| wrong(row, column, "the slots", "drawn like O-- or OOO"))
}

/// `5` is enough on that road. `5!` is also required. `5!8` requires 5, and 8 is enough.
fn unlock(row: &Row, column: usize) -> Result<Unlock, InputError> {
    let road = |column: usize| {
        let rank = |text: &str| match integer(text)? {
            rank if rank == i32::from(NEVER_HERE) => Some(NEVER),
            rank => u8::try_from(rank).ok().filter(|&rank| rank < NEVER_HERE),
        };
        let cell = narrow(row.cell(column));
        let ranks = match cell.split_once('!') {
            None => rank(&cell).map(|enough| (0, enough)),
            Some((required, "")) => rank(required).map(|required| (required, required)),
            Some((required, enough)) => rank(required).zip(rank(enough)),
        };
        ranks.ok_or_else(|| wrong(row, column, "the rank", "like 5, 5! or 5!8, with numbers up to 10"))
    };
    let hub = road(column)?;
    let village = road(column + 1)?;
    Ok(Unlock { both: Rank { hub: hub.0, village: village.0 }, either: Rank { hub: hub.1, village: village.1 } })
}
