//! Drops the items and decorations that cannot be in a best set.
//!
//! More of anything never hurts. So if N items of a holder are as good as another in every watched respect, each of them
//! makes a set at least as good as any that the other is in, and the other is not needed for the top N.

use std::cmp::Reverse;

use super::leaders::{Amount, Leaders};
use super::watched::Watched;
use crate::levels::order::Order;
use crate::levels::rules::Rules;
use crate::levels::slots::{COUNTS, Slot};
use crate::levels::tables::{ELEMENTS, Item, Points};
use crate::names::Id;

const UNWATCHED: u16 = u16::MAX;
/// The respects in which items are compared are numbered. The counts of slots come first.
const OWNED: usize = COUNTS;
const FIRST_RESISTANCE: usize = OWNED + 1;
/// Each watched skill has two: its level, and whether it is innate.
const FIRST_SKILL: usize = FIRST_RESISTANCE + ELEMENTS;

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

/// Compares things in several respects, in each of which more is better.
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
        let counts_worth = self.order.breaks_ties() || goal.min_defence > 0;
        let mut amounts = Vec::new();
        // Whatever beats an item must come before it.
        let mut turns: Vec<u64> = Vec::with_capacity(all.len());
        let mut starts = vec![0];
        for (index, &candidate) in all.iter().enumerate() {
            self.measure(holder, candidate, &mut amounts);
            let sum: u32 = amounts[starts[index]..].iter().map(|&(_, amount)| u32::from(amount)).sum();
            let worth = if counts_worth { self.order.worth(candidate.item) } else { 0 };
            turns.push(u64::from(worth.abs_diff(i16::MAX)) << 48 | u64::from(!sum) << 16 | index as u64);
            starts.push(amounts.len());
        }
        turns.sort_unstable();

        let mut kept: Vec<Candidate<'_>> = Vec::new();
        let mut leaders = Leaders::new(FIRST_SKILL + 2 * self.watched.len());
        for index in turns.into_iter().map(|turn| usize::from(turn as u16)) {
            let amounts = &amounts[starts[index]..starts[index + 1]];
            // The turns take care of the worth, but a least defence may be about another figure.
            let is_as_sturdy =
                |other: usize| goal.min_defence <= 0 || kept[other].item.defence >= all[index].item.defence;
            if !leaders.has_matches(amounts, rivals, is_as_sturdy) {
                leaders.push(amounts);
                kept.push(all[index]);
            }
        }
        kept.sort_by_key(|candidate| Reverse(self.order.worth(candidate.item)));
        kept
    }

    /// Adds what an item has in each respect in which it has anything.
    fn measure(&self, holder: usize, Candidate { id, item }: Candidate<'_>, amounts: &mut Vec<Amount>) {
        let goal = self.rules.goal;
        amounts.extend(item.slots.0.into_iter().enumerate().filter(|&(_, count)| count > 0));
        if id.is_none_or(|id| !goal.lacks(holder, id)) {
            amounts.push((OWNED, 1));
        }
        for &(element, _) in &goal.min_resist {
            let element = element as usize;
            amounts.push((FIRST_RESISTANCE + element, item.resistances[element].abs_diff(i8::MIN)));
        }
        amounts.extend(self.useful(&item.points).map(|(place, level)| (FIRST_SKILL + 2 * place, level)));
        if self.lifts {
            let innate = item.innate.iter().filter_map(|&skill| self.place(skill));
            amounts.extend(innate.map(|place| (FIRST_SKILL + 2 * place + 1, 1)));
        }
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
