//! The gear that a goal's filters let through.

use std::cmp::Reverse;

use super::goal::Goal;
use super::tables::{PARTS, Piece, Tables};
use crate::names::Id;
use crate::terms::Region;

#[derive(Clone, Default)]
pub struct Allowed {
    /// By falling defence. `None` is the empty part.
    pub pieces: [Vec<Option<Id>>; PARTS],
    pub decorations: Vec<Id>,
    /// For each piece, whether it is among `pieces`.
    mask: [Vec<bool>; PARTS],
    /// Whether each part has a Torso Up piece.
    pub torso_up: [bool; PARTS],
}

/// Why a hunter cannot wear a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Class,
    Gender,
    Region,
    Rank,
    Event,
    Arena,
}

/// Each obstacle, and whether it stands between the hunter and the piece.
#[inline(always)]
fn obstacles(piece: &Piece, goal: &Goal) -> [(Obstacle, bool); 6] {
    let unisex = piece.unisex_in_west & (goal.region == Region::West);
    [
        (Obstacle::Class, piece.class.unwrap_or(goal.class) != goal.class),
        (Obstacle::Gender, (piece.gender.unwrap_or(goal.gender) != goal.gender) & !unisex),
        (Obstacle::Region, piece.region.unwrap_or(goal.region) != goal.region),
        (Obstacle::Rank, !piece.unlock.is_open(goal.rank)),
        (Obstacle::Event, piece.event & !goal.allow_event),
        (Obstacle::Arena, piece.arena & !goal.allow_arena),
    ]
}

pub fn obstacle(piece: &Piece, goal: &Goal) -> Option<Obstacle> {
    obstacles(piece, goal).into_iter().find(|entry| entry.1).map(|entry| entry.0)
}

impl Allowed {
    pub fn new(tables: &Tables, goal: &Goal) -> Self {
        let mut allowed = Self::default();
        for part in 0..PARTS {
            let mask = mask(tables, goal, part);
            let pieces = &mut allowed.pieces[part];
            pieces.resize(mask.len() + 1, None);
            // Whether a piece passes cannot be predicted, so each is written and only the count depends on it.
            let mut count = 0;
            for id in tables.by_defence[part].iter().copied().chain(goal.own_ids(tables, part)) {
                pieces[count] = Some(id);
                count += usize::from(mask[usize::from(id)]);
            }
            pieces.truncate(count);
            if !goal.own_pieces[part].is_empty() {
                pieces.sort_by_key(|id| Reverse(id.map(|id| goal.piece(tables, part, id).defence)));
            }
            pieces.extend(goal.pins[part].is_empty().then_some(None));
            allowed.mask[part] = mask;
            let mut torso_up = tables.torso_up.iter().flat_map(|&tree| allowed.in_tree(tables, goal, part, tree));
            let has_torso_up = torso_up.any(|(_, piece)| piece.torso_up);
            drop(torso_up);
            allowed.torso_up[part] = has_torso_up;
        }
        let mut banned = vec![false; tables.decorations.len()];
        for &id in goal.exclusions.iter().flat_map(|gear| &gear.decorations) {
            banned[usize::from(id)] = true;
        }
        let usable = |&id: &Id| !banned[usize::from(id)] && tables.decoration(id).unlock.is_open(goal.rank);
        allowed.decorations = (0..tables.decorations.len() as Id).filter(usable).collect();
        allowed
    }

    /// The pieces of a part that may have points in a tree: those of the tables that do, and the player's own.
    pub fn in_tree<'a>(
        &'a self,
        tables: &'a Tables,
        goal: &'a Goal,
        part: usize,
        tree: Id,
    ) -> impl Iterator<Item = (Id, &'a Piece)> {
        let ids = tables.tree(tree).pieces[part].iter().copied().chain(goal.own_ids(tables, part));
        ids.filter(move |&id| self.mask[part][usize::from(id)]).map(move |id| (id, goal.piece(tables, part, id)))
    }
}

fn mask(tables: &Tables, goal: &Goal, part: usize) -> Vec<bool> {
    let fits = |piece: &Piece| !obstacles(piece, goal).iter().fold(false, |any, entry| any | entry.1);
    let mut mask: Vec<bool> = tables.pieces[part].iter().map(fits).collect();
    if let Some(owned) = goal.owned.as_ref().filter(|_| !goal.prefer_owned) {
        for (allowed, owned) in mask.iter_mut().zip(&owned[part]) {
            *allowed &= owned;
        }
    }
    mask.extend(goal.own_pieces[part].iter().map(fits));
    for id in goal.exclusions.iter().flat_map(|gear| gear.on(part)) {
        mask[usize::from(id)] = false;
    }
    if !goal.pins[part].is_empty() {
        for (id, allowed) in (0..).zip(&mut mask) {
            *allowed &= goal.pins[part].contains(&id);
        }
    }
    mask
}
