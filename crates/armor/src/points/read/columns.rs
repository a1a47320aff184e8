//! The columns of pieces, decorations and skills that Athena's tables and 頑シミュ's have in common.

use minmaxer_text::InputError;
use minmaxer_text::table::{Row, integer};

use super::cells::{self, Table, number};
use super::draft::Draft;
use crate::limits;
use crate::names::Name;
use crate::points::tables::{Decoration, Label, MAX_SLOTS, NEVER, Piece, Rank, Unlock};
use crate::terms::{Class, Element, Gender, Region};

/// Torso Up as the later games spell it, and as MH4 and MH3U do.
pub const TORSO_UP_NAMES: [&str; 2] = ["胴系統倍加", "胴系統倍化"];
/// In MHP3's table of skills, the place of a tree in the game's menus.
const MENU_ORDER_COLUMN: usize = 7;
const EVENT_NOTE: &str = "※イベントクエスト";
const ARENA_NOTES: [&str; 2] = ["※闘技大会", "※Ｇ級闘技大会"];
/// First materials that tell of the two regional exceptions of MH4U.
const WEST_ONLY_MATERIAL: &str = "女神の抱擁";
const UNISEX_IN_WEST_MATERIAL: &str = "モジュール機能";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Mh4u,
    Mhgu,
    Mh3u,
    Mhp3,
    Mh4,
}

impl Layout {
    /// How far the columns before and after the progress columns stand from MH4U's.
    fn shifts(self) -> (usize, usize) {
        match self {
            Self::Mhp3 => (1, 1),
            Self::Mhgu => (0, 1),
            _ => (0, 0),
        }
    }

    fn name(self, row: &Row, column: usize) -> Result<Name, InputError> {
        let name = cells::name(row, column)?;
        Ok(if self == Self::Mhp3 { Name::new(name, cells::name(row, column + 1)?) } else { Name::new("", name) })
    }

    fn unlock(self, row: &Row, column: usize) -> Result<Unlock, InputError> {
        let rank = |column, what| number(row, column, what, 0..=NEVER.into()).map(|rank| rank as u8);
        let either = Rank { hub: rank(column, "the hub rank")?, village: rank(column + 1, "the village rank")? };
        let needs_both = self == Self::Mhgu && number(row, column + 2, "the and-flag", 0..=1)? == 1;
        Ok(Unlock { either, both: if needs_both { either } else { Rank::default() } })
    }

    pub fn read_skills(self, table: &Table<'_>, draft: &mut Draft) -> Result<(), InputError> {
        let (skill, tree, threshold) = match self {
            Self::Mh3u => (2, 3, 4),
            Self::Mhp3 => (0, 2, 4),
            _ => (0, 1, 2),
        };
        table.each(|row| {
            let name = self.name(row, skill)?;
            let is_named_so = TORSO_UP_NAMES.contains(&row.cell(tree));
            if is_named_so || row.cell(tree).is_empty() && row.cell(threshold).is_empty() {
                return draft.add_torso_up(if is_named_so { self.name(row, tree)? } else { name });
            }
            let tree = draft.add_tree(self.name(row, tree)?)?;
            if let Some(place) = integer(row.cell(MENU_ORDER_COLUMN)).filter(|_| self == Self::Mhp3) {
                draft.menu_order.entry(tree).or_insert(place);
            }
            let class = one_of(row, threshold + 1, "the class", Class::ALL)?;
            draft.add_skill(name, tree, cells::points(row, threshold, "the threshold")?, class)?;
            let mut tags = row.cells.iter().skip(threshold + 2).filter(|tag| !tag.is_empty() && integer(tag).is_none());
            tags.try_for_each(|tag| draft.file_under(tree, tag))
        })
    }

    pub fn read_pieces(self, table: &Table<'_>, part: usize, draft: &mut Draft) -> Result<(), InputError> {
        use Element::{Dragon, Fire, Ice, Thunder, Water};
        let (early, late) = self.shifts();
        let ice_first = matches!(self, Self::Mh3u | Self::Mhp3);
        let elements =
            if ice_first { [Fire, Water, Ice, Thunder, Dragon] } else { [Fire, Water, Thunder, Ice, Dragon] };
        table.each(|row| {
            let name = self.name(row, 0)?;
            let mut piece = Piece {
                gender: one_of(row, early + 1, "the gender", Gender::ALL)?,
                class: one_of(row, early + 2, "the class", Class::ALL)?,
                slots: number(row, early + 4, "the slots", 0..=MAX_SLOTS.into())? as u8,
                unlock: self.unlock(row, early + 5)?,
                first_defence: number(row, late + 7, "the first defence", 0..=limits::DEFENCE)?,
                defence: number(row, late + 8, "the final defence", 0..=limits::DEFENCE)?,
                ..Piece::default()
            };
            for (column, element) in (late + 9..).zip(elements) {
                piece.resistances[element as usize] = cells::points(row, column, "the resistance")? as i8;
            }
            (piece.points, piece.torso_up) = draft.points(row, pairs(late + 14, 5), false)?;
            let recipe = draft.recipe(row, pairs(late + 24, 4))?;

            let marks = || recipe.iter().map(|&(material, _)| draft.marks[usize::from(material)]);
            let noted = |note: &str| pairs(late + 24, 4).any(|(column, _)| row.cell(column) == note);
            let starts_with = |material: &str| self == Self::Mh4u && row.cell(24) == material;
            let piercing = match self {
                Self::Mh3u | Self::Mh4 => name.japanese.ends_with("ピアス"),
                Self::Mhp3 => name.english.contains("Piercing"),
                Self::Mh4u | Self::Mhgu => false,
            };
            let flagged = row.cell(33).eq_ignore_ascii_case("jEvent");
            piece.event = flagged || marks().any(|marks| marks.event) || noted(EVENT_NOTE);
            piece.arena = piercing || marks().any(|marks| marks.arena) || ARENA_NOTES.into_iter().any(noted);
            piece.unisex_in_west = starts_with(UNISEX_IN_WEST_MATERIAL);
            let japan_only = flagged || marks().any(|marks| marks.japan_only);
            let west_only = starts_with(WEST_ONLY_MATERIAL) || marks().any(|marks| marks.west_only);
            piece.region = match (japan_only, west_only) {
                (true, true) => {
                    piece.unlock.either = Rank { hub: NEVER, village: NEVER };
                    None
                }
                (true, false) => Some(Region::Japan),
                (false, west_only) => west_only.then_some(Region::West),
            };
            draft.add_piece(part, piece, Label { name, recipe })
        })
    }

    pub fn read_decorations(self, table: &Table<'_>, draft: &mut Draft) -> Result<(), InputError> {
        let (early, late) = self.shifts();
        table.each(|row| {
            let name = self.name(row, 0)?;
            let size = number(row, early + 2, "the size", 1..=MAX_SLOTS.into())? as u8;
            let unlock = self.unlock(row, early + 3)?;
            cells::name(row, late + 5)?;
            let (points, torso_up) = draft.points(row, pairs(late + 5, 2), false)?;
            let recipe = draft.recipe(row, pairs(late + 9, 4))?;
            draft.add_decoration(Decoration { name, size, points, unlock, recipe }, torso_up)
        })
    }
}

/// `count` pairs of neighbouring columns.
pub fn pairs(first: usize, count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).map(move |pair| (first + 2 * pair, first + 2 * pair + 1))
}

/// A column in which 0 means both, and 1 and 2 mean one of the two.
fn one_of<T: Copy>(row: &Row, column: usize, what: &str, two: &[T]) -> Result<Option<T>, InputError> {
    Ok((number(row, column, what, 0..=2)? as usize).checked_sub(1).map(|index| two[index]))
}
