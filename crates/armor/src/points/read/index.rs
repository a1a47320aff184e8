//! Works out what follows from a game's tables, so that no query has to.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::columns::Layout;
use crate::names::{Dictionary, Id};
use crate::points::tables::{NEVER, PARTS, Rank, Tables};

/// The English names that trees had in earlier releases of Athena's program, each before its present one. Charm lists
/// from those releases have them, and a save editor still writes some.
const FORMER_NAMES: &str = include_str!("former_names.csv");

/// `layout` is `None` for MHFU.
pub fn complete(tables: &mut Tables, layout: Option<Layout>) {
    add_former_names(tables);
    tables.tree_names = Dictionary::number(tables.trees.iter_mut().map(|tree| &mut tree.name).collect());
    tables.skill_names = Dictionary::number(tables.skills.iter_mut().map(|skill| &mut skill.name).collect());
    tables.decoration_names = Dictionary::number(tables.decorations.iter_mut().map(|jewel| &mut jewel.name).collect());
    for part in 0..PARTS {
        let names = tables.labels[part].iter_mut().map(|label| &mut label.name);
        tables.piece_names[part] = Dictionary::number(names.collect());
        let pieces = &tables.pieces[part];
        tables.by_defence[part] = (0..pieces.len() as Id).collect();
        tables.by_defence[part].sort_by_cached_key(|&id| {
            let piece = &pieces[usize::from(id)];
            (Reverse((piece.defence, piece.slots)), piece.points.harm())
        });
        for (id, piece) in (0..).zip(pieces) {
            let trees = piece.points.list().iter().map(|entry| entry.0);
            for tree in trees.chain(tables.torso_up.filter(|_| piece.torso_up)) {
                tables.trees[usize::from(tree)].pieces[part].push(id);
            }
        }
    }
    for &(tree, _) in tables.decorations.iter().flat_map(|jewel| jewel.points.list()) {
        tables.trees[usize::from(tree)].has_decorations = true;
    }
    find_ranks(tables, layout);
    link_compounds(tables);
}

fn add_former_names(tables: &mut Tables) {
    let taken: BTreeSet<String> = tables.trees.iter().flat_map(|tree| tree.name.all()).map(str::to_owned).collect();
    let mut english = Vec::new();
    for (former, present) in FORMER_NAMES.lines().filter_map(|line| line.split_once(',')) {
        let Some(at) = tables.trees.iter().position(|tree| tree.name.english == present) else { continue };
        if !taken.contains(former) {
            tables.trees[at].name.add(former, None);
        }
        if tables.trees.iter().all(|tree| tree.name.english != former) {
            english.push((former, at as Id));
        }
    }
    let names = (0..).zip(&tables.trees).map(|(id, tree)| (tree.name.english.as_str(), id));
    let english = Dictionary::plain(names.filter(|entry| !entry.0.is_empty()).chain(english));
    tables.translations.insert(0, ("English".to_owned(), english));
}

fn find_ranks(tables: &mut Tables, layout: Option<Layout>) {
    let unlocks = tables.pieces.iter().flatten().map(|piece| piece.unlock);
    let unlocks = unlocks.chain(tables.decorations.iter().map(|jewel| jewel.unlock));
    let ranks: Vec<Rank> = unlocks.flat_map(|unlock| [unlock.either, unlock.both]).collect();
    let last = |road: fn(&Rank) -> u8| ranks.iter().map(road).filter(|&rank| rank < NEVER).max().unwrap_or(0);
    tables.last = Rank { hub: last(|rank| rank.hub), village: last(|rank| rank.village) };
    tables.g_ranks = match layout {
        // Their last rank stands for everything after the last G rank.
        Some(Layout::Mh4u | Layout::Mhgu) => (9..tables.last.hub).collect(),
        Some(Layout::Mh3u) => (6..=tables.last.hub).collect(),
        Some(Layout::Mhp3 | Layout::Mh4) => Vec::new(),
        None => (7..=tables.last.hub).collect(),
    };
}

/// A compound skill gives what it contains, the weaker skills of those trees, and whatever any of these contains.
fn link_compounds(tables: &mut Tables) {
    for compound in 0..tables.skills.len() as Id {
        let mut given = BTreeSet::new();
        let mut open = tables.skill(compound).contains.clone();
        while let Some(part) = open.pop() {
            let part = tables.skill(part);
            for &id in &tables.tree(part.tree).skills {
                if part.includes(tables.skill(id)) && given.insert(id) {
                    open.extend(&tables.skill(id).contains);
                }
            }
        }
        for id in given {
            if !tables.skill(compound).includes(tables.skill(id)) {
                tables.skills[usize::from(id)].given_by.push(compound);
            }
        }
    }
}
