//! The pieces, charms and decorations that are worth trying, measured in a goal's rows.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::rows::{Block, FREE_SLOTS, Rows, State, WIDTH};
use super::{Aim, Task};
use crate::points::tables::{Id, PARTS, Piece, Points};

/// The five parts and the charm.
pub const PLACES: usize = PARTS + 1;

#[derive(Clone, Copy)]
pub struct Item {
    /// A piece, a charm's index or a decoration; `None` leaves the place empty.
    pub id: Option<Id>,
    pub defence: i16,
    /// Its penalties in any tree. Of two equal items the gentler is less likely to set off a bad skill.
    harm: i16,
}

/// Items of one kind, each with `blocks` blocks of amounts.
pub struct Shelf {
    pub items: Vec<Item>,
    pub amounts: Vec<Block>,
    pub blocks: usize,
}

pub struct Stock {
    pub rows: Rows,
    /// Without the Torso Up pieces.
    pub places: [Shelf; PLACES],
    pub torso_up: [Shelf; PARTS],
    pub decorations: Shelf,
    pub weapon_slots: i16,
}

impl Shelf {
    pub fn new(blocks: usize, capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), amounts: Vec::with_capacity(capacity * blocks), blocks }
    }

    #[inline(always)]
    pub fn of(&self, index: usize) -> &[Block] {
        &self.amounts[index * self.blocks..][..self.blocks]
    }

    /// A holder's slots, or a decoration's size with a minus.
    #[inline(always)]
    pub fn slots(&self, index: usize) -> i16 {
        self.amounts[index * self.blocks][FREE_SLOTS]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Item, &[Block])> {
        self.items.iter().copied().zip(self.amounts.chunks_exact(self.blocks))
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item, amounts: &[Block]) {
        self.items.push(item);
        amounts.iter().for_each(|&block| self.amounts.push(block));
    }

    #[inline(always)]
    fn add(&mut self, rows: &Rows, id: Option<Id>, defence: i16, slots: i16, resistances: &[i8; 5], points: &Points) {
        self.items.push(Item { id, defence, harm: points.harm() });
        let start = self.amounts.len();
        (0..self.blocks).for_each(|_| self.amounts.push([0; WIDTH]));
        rows.measure(slots, resistances, points, &mut self.amounts[start..]);
    }

    /// The items that fewer than `keep` others beat or equal, best first.
    ///
    /// Swapping a dropped piece for each of those others gives `keep` different sets that are valid if its own is, and
    /// as good. So the top `keep` never needs it.
    fn thin(self, keep: usize) -> Self {
        // The first pass drops most, so that few have to be sorted. The sort puts each before all that it beats.
        let few = if self.items.first().is_some_and(|item| item.defence > 0) { unbeaten(self, keep) } else { self };
        let mut order: Vec<_> = few
            .iter()
            .zip(0..)
            .map(|((item, amounts), index): (_, usize)| {
                let sum: i32 = amounts.as_flattened().iter().map(|&amount| i32::from(amount)).sum();
                (Reverse((item.defence, sum)), item.harm, index)
            })
            .collect();
        order.sort_unstable();
        let mut sorted = Self::new(few.blocks, order.len());
        order.iter().for_each(|&(_, _, index)| sorted.push(few.items[index], few.of(index)));
        unbeaten(sorted, keep)
    }
}

/// Drops each item that `keep` earlier ones match in every row. Items come by falling defence.
#[multiversion(targets("x86_64+avx2"))]
fn unbeaten(shelf: Shelf, keep: usize) -> Shelf {
    if shelf.items.len() <= keep {
        return shelf;
    }
    let mut kept = Shelf::new(shelf.blocks, shelf.items.len());
    for (item, amounts) in shelf.iter() {
        let mut better = 0;
        for other in kept.amounts.chunks_exact(kept.blocks) {
            better += usize::from(covers(other, amounts));
            if better == keep {
                break;
            }
        }
        if better < keep {
            kept.push(item, amounts);
        }
    }
    kept
}

/// Whether `a` has at least as much as `b` in every row.
#[inline(always)]
pub fn covers(a: &[Block], b: &[Block]) -> bool {
    for (a, b) in a.iter().zip(b) {
        let mut short = false;
        for row in 0..WIDTH {
            short |= a[row] < b[row];
        }
        if short {
            return false;
        }
    }
    true
}

impl Stock {
    pub fn new(task: Task<'_>, guarded: &[Id], aim: Aim, limit: usize) -> Self {
        let Task { game, goal, wardrobe } = task;
        let rows = Rows::new(task, guarded);
        let mut places: [Shelf; PLACES] = std::array::from_fn(|place| {
            Shelf::new(rows.blocks, wardrobe.pieces.get(place).map_or(goal.charms.len() + 1, Vec::len))
        });
        let mut torso_up: [Shelf; PARTS] = std::array::from_fn(|_| Shelf::new(rows.blocks, 0));
        let bare = Piece::default();
        for (part, choices) in wardrobe.pieces.iter().enumerate() {
            for &id in choices {
                let piece = id.map_or(&bare, |id| game.piece(part, id));
                let shelf = if piece.torso_up { &mut torso_up[part] } else { &mut places[part] };
                shelf.add(&rows, id, piece.defence, piece.slots.into(), &piece.resistances, &piece.points);
            }
        }
        places[PARTS].add(&rows, None, 0, 0, &bare.resistances, &bare.points);
        for (index, charm) in (0..).zip(&goal.charms) {
            places[PARTS].add(&rows, Some(index), 0, charm.slots.into(), &bare.resistances, &charm.points);
        }

        let mut decorations = Shelf::new(rows.blocks, 32);
        let mut amounts = vec![[0; WIDTH]; rows.blocks];
        for &id in &wardrobe.decorations {
            let decoration = game.decoration(id);
            amounts.fill([0; WIDTH]);
            rows.measure(-i16::from(decoration.size), &bare.resistances, &decoration.points, &mut amounts);
            if amounts.iter().any(|block| !covers(&[[0; WIDTH]], &[*block])) {
                decorations.push(Item { id: Some(id), defence: 0, harm: decoration.points.harm() }, &amounts);
            }
        }

        // A set is its five pieces, so one better charm or decoration is enough to drop another.
        let thin = |shelf: Shelf, keep: usize| {
            let mut shelf = shelf.thin(keep);
            if aim == Aim::Any {
                shelf.items.iter_mut().for_each(|item| item.defence = 0);
                shelf = shelf.thin(keep);
            }
            shelf
        };
        let mut keeps = [limit, limit, limit, limit, limit, 1].into_iter();
        Self {
            places: places.map(|shelf| thin(shelf, keeps.next().unwrap_or(1))),
            torso_up: torso_up.map(|shelf| thin(shelf, limit)),
            decorations: decorations.thin(1),
            weapon_slots: goal.weapon_slots.into(),
            rows,
        }
    }

    pub fn most_slots(&self) -> i16 {
        let most = |shelf: &Shelf| (0..shelf.items.len()).map(|index| shelf.slots(index)).max().unwrap_or(0);
        let of_place = |place: usize| most(&self.places[place]).max(self.torso_up.get(place).map_or(0, most));
        (0..PLACES).map(of_place).sum::<i16>() + self.weapon_slots
    }

    /// Every state that an outfit could be in, the plain ones first.
    pub fn states(&self) -> Vec<State> {
        let possible =
            (0..PARTS).filter(|&part| !self.torso_up[part].items.is_empty()).fold(0, |bits, part| bits | 1 << part);
        let switch = |tree: Option<Id>| &[false, true][..1 + usize::from(tree.is_some())];
        let mut states = Vec::new();
        for torso_up in (0..1_u8 << PARTS).filter(|bits| bits & !possible == 0) {
            for &skill_bonus in switch(self.rows.secret_arts) {
                for &double_talisman in switch(self.rows.talisman_boost) {
                    states.push(State { torso_up, skill_bonus, double_talisman });
                }
            }
        }
        states.sort_by_key(|state| state.torso_up.count_ones());
        states
    }
}
