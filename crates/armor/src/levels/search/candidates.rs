//! Drops the items and decorations that cannot be in a best set.
//!
//! More of anything never hurts. So if N items of a holder are as good as another in every watched respect, each of them
//! makes a set at least as good as any that the other is in, and the other is not needed for the top N.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::watched::Watched;
use crate::levels::order::Order;
use crate::levels::rules::Rules;
use crate::levels::slots::{COUNTS, Slot};
use crate::levels::tables::{Item, Points};
use crate::names::Id;

const LANES: usize = 32;
const UNWATCHED: u16 = u16::MAX;

/// An item, or the empty place.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub id: Option<Id>,
    pub item: &'a Item,
}

/// A decoration, and the most that a set may have a use for.
#[derive(Clone, Copy)]
pub struct Jewel {
    pub id: Id,
    pub most: u8,
}

/// Compares things by a row of bytes, each of which is better when it is higher.
pub struct Sieve<'a> {
    rules: Rules<'a>,
    order: Order,
    watched: &'a [Watched],
    /// Each skill's index among the watched.
    places: Vec<u16>,
    /// Whether it matters which skills are innate.
    lifts: bool,
}

impl<'a> Sieve<'a> {
    pub fn new(rules: Rules<'a>, order: Order, watched: &'a [Watched], lifts: bool) -> Self {
        let mut places = vec![UNWATCHED; rules.tables.skills.len()];
        for (place, watched) in (0..).zip(watched) {
            places[usize::from(watched.skill)] = place;
        }
        Self { rules, order, watched, places, lifts }
    }

    /// A skill's index among the watched.
    pub fn place(&self, skill: Id) -> Option<usize> {
        Some(self.places[usize::from(skill)]).filter(|&place| place != UNWATCHED).map(usize::from)
    }

    /// The levels that can make a difference, by the skills' indexes among the watched.
    pub fn useful<'s>(&'s self, points: &'s Points) -> impl Iterator<Item = (usize, u8)> + 's {
        let useful = |&(skill, level): &(Id, u8)| {
            let place = self.place(skill)?;
            Some((place, level.min(self.watched[place].useful)))
        };
        points.iter().filter_map(useful).filter(|&(_, level)| level > 0)
    }

    /// The items that fewer than `rivals` others beat, by falling worth.
    pub fn items<'i>(&self, holder: usize, all: &[Candidate<'i>], rivals: usize) -> Vec<Candidate<'i>> {
        let goal = self.rules.goal;
        let skills = self.watched.len();
        let innate = COUNTS + skills;
        let resistances = innate + if self.lifts { skills } else { 0 };
        let owned = resistances + goal.min_resist.len();
        let width = (owned + 1).next_multiple_of(LANES);
        let mut rows = vec![0; all.len() * width];
        // Whatever beats an item must come before it.
        let mut turns: Vec<u64> = Vec::with_capacity(all.len());
        for (index, (row, &Candidate { id, item })) in rows.chunks_exact_mut(width).zip(all).enumerate() {
            row[..COUNTS].copy_from_slice(&item.slots.0);
            for (place, level) in self.useful(&item.points) {
                row[COUNTS + place] = level;
            }
            for place in item.innate.iter().filter(|_| self.lifts).filter_map(|&skill| self.place(skill)) {
                row[innate + place] = 1;
            }
            for (cell, &(element, _)) in row[resistances..].iter_mut().zip(&goal.min_resist) {
                *cell = item.resistances[element as usize].abs_diff(i8::MIN);
            }
            row[owned] = id.is_none_or(|id| !goal.lacks(holder, id)).into();
            let worth = if self.order.breaks_ties() || goal.min_defence > 0 { self.order.worth(item) } else { 0 };
            let sum: u32 = row.iter().map(|&cell| u32::from(cell)).sum();
            turns.push(u64::from(worth.abs_diff(i16::MAX)) << 48 | u64::from(!sum) << 16 | index as u64);
        }
        turns.sort_unstable();
        let turns: Vec<usize> = turns.into_iter().map(|turn| usize::from(turn as u16)).collect();
        // The turns take care of the worth. A least defence is a further respect only where the worth is another figure.
        let defence = |candidate: &Candidate<'_>| if goal.min_defence > 0 { candidate.item.defence } else { 0 };
        let defences: Vec<i16> = all.iter().map(defence).collect();
        let mut kept: Vec<Candidate<'_>> =
            unbeaten(&rows, width, &defences, &turns, rivals).into_iter().map(|index| all[index]).collect();
        kept.sort_by_key(|candidate| Reverse(self.order.worth(candidate.item)));
        kept
    }

    /// The decorations that give something watched, but for those that a plentiful one beats.
    pub fn decorations(&self, usable: &[u8]) -> Vec<Jewel> {
        let decorations = &self.rules.tables.decorations;
        let mut all: Vec<(Jewel, Slot, u8, bool)> = Vec::new();
        for ((id, decoration), &usable) in (0..).zip(&decorations.rows).zip(usable) {
            let enough =
                self.useful(&decoration.points).map(|(place, level)| self.watched[place].useful.div_ceil(level));
            if let Some(enough) = enough.max().filter(|_| usable > 0) {
                let levels = self.useful(&decoration.points).map(|(_, level)| level).sum();
                all.push((Jewel { id, most: enough.min(usable) }, decoration.slot, levels, usable >= enough));
            }
        }
        all.sort_by_key(|&(_, slot, levels, is_plentiful)| (slot.size, Reverse(levels), !is_plentiful));
        let gives_as_much = |one: Id, other: Id| {
            let has = |(place, level): (usize, u8)| {
                self.useful(&decorations.row(one).points).any(|given| given.0 == place && given.1 >= level)
            };
            self.useful(&decorations.row(other).points).all(has)
        };
        // Only a decoration that has another's first skill can beat it.
        let mut plentiful: Vec<Vec<(Id, Slot)>> = vec![Vec::new(); self.watched.len()];
        let mut kept = Vec::new();
        for (jewel, slot, _, is_plentiful) in all {
            let places = || self.useful(&decorations.row(jewel.id).points).map(|(place, _)| place);
            let mut rivals = places().take(1).flat_map(|place| &plentiful[place]);
            if !rivals.any(|&(rival, room)| slot.takes(room) && gives_as_much(rival, jewel.id)) {
                kept.push(jewel);
                for place in places().filter(|_| is_plentiful) {
                    plentiful[place].push((jewel.id, slot));
                }
            }
        }
        kept
    }
}

/// The rows, taken in turn, that fewer than `rivals` of those kept before match or exceed in every byte.
#[multiversion(targets("x86_64+avx2"))]
fn unbeaten(rows: &[u8], width: usize, defences: &[i16], turns: &[usize], rivals: usize) -> Vec<usize> {
    let rows = rows.as_chunks::<LANES>().0;
    let width = width / LANES;
    let mut kept: Vec<usize> = Vec::new();
    for &index in turns {
        let row = &rows[index * width..][..width];
        let mut beaten = 0;
        for &other in &kept {
            let mut shortfall = [0_u8; LANES];
            for (mine, theirs) in row.iter().zip(&rows[other * width..][..width]) {
                for lane in 0..LANES {
                    shortfall[lane] |= mine[lane].saturating_sub(theirs[lane]);
                }
            }
            beaten += usize::from(
                shortfall.iter().fold(0, |all, lane| all | lane) == 0 && defences[other] >= defences[index],
            );
            if beaten == rivals {
                break;
            }
        }
        if beaten < rivals {
            kept.push(index);
        }
    }
    kept
}
