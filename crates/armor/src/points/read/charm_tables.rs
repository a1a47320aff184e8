//! The tables that say which charms can exist.

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message};

use super::cells::{Table, number};
use super::columns::Layout;
use super::draft::Draft;
use crate::folder::Folder;
use crate::limits::{self, ROLLED_POINTS};
use crate::points::tables::{CharmKind, CharmRoll, NEVER, Points, Rank, Unlock};

/// Each kind, with the hub and the village rank that open it.
const MH4U_KINDS: &[(&str, u8, u8)] = &[
    ("mystery", 1, NEVER),
    ("shining", 4, 7),
    ("ancient", 5, 8),
    ("distorted", 8, NEVER),
    ("enduring", 8, NEVER),
    ("graven", 12, NEVER),
];
const MHGU_KINDS: &[(&str, u8, u8)] =
    &[("mystery", 1, NEVER), ("shining", 3, NEVER), ("ancient", 5, NEVER), ("enduring", 10, NEVER)];
/// How often a charm has a second skill, in per cent, by its kind's place in its game's list.
const SECOND_CHANCES: [u8; 6] = [0, 65, 75, 80, 85, 75];
/// Auto-Guard, and Mounting with Frenzy Res.
const MH4U_FIXED: [&[(&str, i16)]; 2] = [&[("自動防御", 10)], &[("乗り", 10), ("狂撃耐性", 2)]];

pub fn read(folder: &Folder<'_>, layout: Layout, draft: &mut Draft) -> Result<(), InputError> {
    let known = if layout == Layout::Mhgu { MHGU_KINDS } else { MH4U_KINDS };
    let mut names: Vec<&str> =
        folder.under("charm generation/").filter_map(|(name, _)| name.strip_suffix("_skill1.csv")).collect();
    check_count("kinds of charm", names.len(), limits::CHARM_KINDS)?;
    names.sort_by_key(|&name| known.iter().position(|kind| kind.0 == name).unwrap_or(known.len()));
    for name in names {
        let path = |table: &str| format!("Charm Generation/{name}_{table}.csv");
        let opens = known.iter().find(|kind| kind.0 == name).map(|&(_, hub, village)| Rank { hub, village });
        let second = folder.get(&path("skill2")).map(|file| rolls(&file.table()?, -ROLLED_POINTS, draft));
        draft.tables.charm_kinds.push(CharmKind {
            name: name.to_owned(),
            unlock: Unlock { either: opens.unwrap_or_default(), ..Unlock::default() },
            first: rolls(&folder.table(&path("skill1"))?, 1, draft)?,
            second: second.transpose()?.unwrap_or_default(),
            second_chance: second_chance(known, name),
            slot_rolls: slot_rolls(&folder.table(&path("slots"))?)?,
        });
    }
    if layout == Layout::Mh4u {
        let fixed = |charm: &[(&str, i16)]| {
            charm.iter().map(|&(tree, points)| Some((draft.tree(tree).ok()?, points))).collect::<Option<Points>>()
        };
        draft.tables.fixed_charms = MH4U_FIXED.into_iter().filter_map(fixed).collect();
    }
    Ok(())
}

fn second_chance(known: &[(&str, u8, u8)], name: &str) -> Option<u8> {
    known.iter().position(|kind| kind.0 == name).map(|place| SECOND_CHANCES[place])
}

fn rolls(table: &Table<'_>, lowest: i16, draft: &Draft) -> Result<Vec<CharmRoll>, InputError> {
    let mut rolls: Vec<CharmRoll> = Vec::new();
    table.each(|row| {
        let tree = draft.tree(row.cell(0))?;
        if draft.tables.is_for_pieces_only(tree) || rolls.iter().any(|roll| roll.tree == tree) {
            return Err(InputError::new(message!(
                "armor_charm_tree",
                "this tree is listed twice, or cannot be on a charm"
            )));
        }
        let least = number(row, 1, "the least points", lowest..=ROLLED_POINTS)?;
        rolls.push(CharmRoll { tree, least, most: number(row, 2, "the most points", least.max(1)..=ROLLED_POINTS)? });
        Ok(())
    })?;
    Ok(rolls)
}

fn slot_rolls(table: &Table<'_>) -> Result<Vec<[u8; 3]>, InputError> {
    let mut rolls = Vec::new();
    table.each(|row| {
        let fullness = rolls.len() as i16 + 1;
        number(row, 0, "the fullness", fullness..=fullness)?;
        // A fuller charm never gets a slot more easily, which the search for the weakest charms relies on.
        let above = rolls.last().copied().unwrap_or([0_u8; 3]);
        let roll =
            |column: usize| number(row, column, "the roll", above[column - 1].into()..=100).map(|roll| roll as u8);
        rolls.push([roll(1)?, roll(2)?, roll(3)?]);
        Ok(())
    })?;
    if rolls.is_empty() {
        Err(InputError::new(message!("armor_empty_table", "this table has no rows")).in_file(table.path))
    } else {
        Ok(rolls)
    }
}
