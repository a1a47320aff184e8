//! The rules of the games, in integers. Every set that the search proposes is judged here.

use std::cmp::Reverse;

use super::goal::{Goal, SetIds};
use super::slots::{Slot, Slots};
use super::tables::{CHOSEN, Item, PARTS, STORMSOUL_IDLE, STORMSOUL_MOST, Series, Tables};
use crate::damage::Weapon;
use crate::names::Id;

/// The level of every skill, and the pieces of every bonus.
#[derive(Clone, Debug)]
pub struct Levels(Vec<u8>);

/// Where a set's decorations go, by holder.
#[derive(Default)]
pub struct Placing {
    pub decorations: [Vec<Id>; CHOSEN + 1],
    pub free: [Vec<Slot>; CHOSEN + 1],
}

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub tables: &'a Tables,
    pub goal: &'a Goal,
}

impl Levels {
    pub fn of(&self, skill: Id) -> u8 {
        self.0[usize::from(skill)]
    }

    pub fn without(&self, skill: Id) -> Self {
        let mut levels = self.clone();
        levels.0[usize::from(skill)] = 0;
        levels
    }

    pub fn sum(&self) -> u32 {
        self.0.iter().map(|&level| u32::from(level)).sum()
    }

    fn add(&mut self, skill: Id, more: u8) {
        self.0[usize::from(skill)] = self.of(skill).saturating_add(more);
    }
}

impl<'a> Rules<'a> {
    /// The item of each holder that has one, the weapon last.
    pub fn holders(self, set: &SetIds) -> impl Iterator<Item = (usize, &'a Item)> + use<'a> {
        let item = move |(holder, id): (usize, Option<Id>)| Some((holder, self.goal.item(self.tables, holder, id?)));
        set.worn.into_iter().enumerate().filter_map(item).chain([(CHOSEN, &self.goal.weapon)])
    }

    pub fn sum(self, set: &SetIds, figure: impl Fn(&Item) -> i16) -> i32 {
        self.holders(set).map(|(_, item)| i32::from(figure(item))).sum()
    }

    pub fn defence(self, set: &SetIds) -> i32 {
        self.sum(set, |item| item.defence)
    }

    pub fn resistance(self, set: &SetIds, element: usize) -> i32 {
        self.sum(set, |item| item.resistances[element].into())
    }

    /// The parts whose pieces the player has yet to forge.
    pub fn to_forge(self, set: &SetIds) -> impl Iterator<Item = usize> + use<'a> {
        let worn = set.worn;
        (0..PARTS).filter(move |&part| worn[part].is_some_and(|id| self.goal.lacks(part, id)))
    }

    /// The sums, with what Stormsoul and the bonuses add, before any is cut at a cap.
    pub fn totals(self, set: &SetIds) -> Levels {
        let mut levels = Levels(vec![0; self.tables.skills.len()]);
        let decorations = set.decorations.iter().map(|&id| &self.tables.decorations.row(id).points);
        for &(skill, level) in self.holders(set).map(|(_, item)| &item.points).chain(decorations).flatten() {
            levels.add(skill, level);
        }
        if let Some(stormsoul) = self.tables.stormsoul.filter(|&skill| levels.of(skill) > STORMSOUL_IDLE) {
            let lift = STORMSOUL_MOST.min(levels.of(stormsoul) - STORMSOUL_IDLE);
            let mut innate: Vec<Id> = self.holders(set).flat_map(|(_, item)| &item.innate).copied().collect();
            innate.sort_unstable();
            innate.dedup();
            for skill in innate.into_iter().filter(|&skill| skill != stormsoul) {
                levels.add(skill, lift);
            }
        }
        for (id, skill) in (0..).zip(&self.tables.skills) {
            if skill.granted_by.iter().any(|&(bonus, pieces)| levels.of(bonus) >= pieces) {
                levels.add(id, 1);
            }
        }
        levels
    }

    /// The levels that are in effect.
    pub fn levels(self, set: &SetIds) -> Levels {
        let mut levels = self.totals(set);
        for (index, skill) in self.tables.skills.iter().enumerate() {
            let locked = skill.secret.as_ref().filter(|secret| secret.keys.iter().all(|&key| levels.of(key) == 0));
            levels.0[index] = levels.0[index].min(locked.map_or(skill.last, |secret| secret.cap));
        }
        levels
    }

    /// The slots that stay free; `None` if the decorations do not fit.
    pub fn free(self, set: &SetIds) -> Option<Slots> {
        let slots = self.holders(set).fold(Slots::default(), |sum, (_, item)| sum + item.slots);
        slots.left_after(set.decorations.iter().map(|&id| self.tables.decorations.row(id).slot).collect())
    }

    /// The set's levels, if it meets the goal. Whether its items and decorations may be used is not judged here.
    pub fn meets(self, set: &SetIds) -> Option<Levels> {
        let goal = self.goal;
        let levels = self.levels(set);
        let meets = self.free(set)?.holds(goal.keep)
            && goal.wanted.iter().all(|&(skill, level)| levels.of(skill) >= level)
            && self.defence(set) >= goal.min_defence
            && goal.min_resist.iter().all(|&(element, least)| self.resistance(set, element as usize) >= least);
        meets.then_some(levels)
    }

    /// The exact score of the damage.
    pub fn score(self, weapon: Weapon, levels: &Levels) -> i64 {
        let applies = |(series, &uptime): (&Series, &u8)| {
            let has_needs = series.needs.is_none_or(|(skill, least)| levels.of(skill) >= least);
            Some((series.at(levels.of(series.skill)).filter(|_| has_needs)?, uptime))
        };
        weapon.score(self.tables.series.iter().zip(&self.goal.series_uptimes).filter_map(applies))
    }

    /// Puts each decoration, largest first, in the tightest slot that takes it. The decorations must fit.
    pub fn place(self, set: &SetIds) -> Placing {
        let mut placing = Placing::default();
        for (holder, item) in self.holders(set) {
            placing.free[holder] = item.slots.list();
        }
        let room = |id: Id| self.tables.decorations.row(id).slot;
        let mut decorations = set.decorations.clone();
        decorations.sort_by_key(|&id| (Reverse(room(id).size), id));
        for id in decorations {
            let slots =
                placing.free.iter().enumerate().flat_map(|(holder, slots)| {
                    slots.iter().enumerate().map(move |(index, &slot)| (slot, holder, index))
                });
            let tightest = slots.filter(|(slot, ..)| slot.takes(room(id))).min();
            let (_, holder, index) = tightest.expect("decorations that fit by count have places");
            placing.free[holder].remove(index);
            placing.decorations[holder].push(id);
        }
        placing
    }
}
