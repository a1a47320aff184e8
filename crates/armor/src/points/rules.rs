//! The rules of the games. The search only proposes sets: this module says what they give and whether they will do.

use super::goal::Goal;
use super::tables::{BODY, CHARM, CharmIds, HOLDERS, PARTS, Piece, SKILL_BONUS, SWITCH_POINTS, Tables, WEAPON};
use crate::names::Id;

/// Five pieces and a fitting for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetIds {
    pub pieces: [Option<Id>; PARTS],
    /// An index into the goal's charms.
    pub charm: Option<Id>,
    /// Each decoration, after the holder that it is in.
    pub decorations: Vec<(usize, Id)>,
}

/// A set's points in every tree.
pub struct Totals {
    /// Before Skill +2.
    sums: Vec<i16>,
    bonus: i16,
    /// How many times what is in each holder counts.
    pub times: [i16; HOLDERS],
}

/// The rules as they apply to one goal.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub tables: &'a Tables,
    pub goal: &'a Goal,
}

impl Totals {
    pub fn get(&self, tree: Id) -> i16 {
        let sum = self.sums[usize::from(tree)];
        if sum == 0 { 0 } else { sum + self.bonus }
    }

    /// The trees whose totals are not 0, with those totals.
    pub fn iter(&self) -> impl Iterator<Item = (Id, i16)> {
        (0..self.sums.len() as Id).map(|tree| (tree, self.get(tree))).filter(|entry| entry.1 != 0)
    }

    fn add(&mut self, points: &[(Id, i16)], times: i16) {
        for &(tree, points) in points {
            self.sums[usize::from(tree)] += points * times;
        }
    }
}

/// The skill that a tree's total activates.
pub fn active_skill(tables: &Tables, tree: Id, total: i16) -> Option<Id> {
    let mut reached = tables.tree(tree).skills.iter().copied().filter(|&skill| tables.skill(skill).is_reached(total));
    if total > 0 { reached.next_back() } else { reached.next() }
}

impl<'a> Rules<'a> {
    pub fn worn(self, set: &'a SetIds) -> impl Iterator<Item = (usize, &'a Piece)> {
        let piece = move |(part, id): (usize, &Option<Id>)| Some((part, self.goal.piece(self.tables, part, (*id)?)));
        set.pieces.iter().enumerate().filter_map(piece)
    }

    pub fn charm(self, set: &SetIds) -> CharmIds {
        set.charm.map(|index| self.goal.charms[usize::from(index)]).unwrap_or_default()
    }

    pub fn defence(self, set: &SetIds) -> i32 {
        self.worn(set).map(|(_, piece)| i32::from(piece.defence)).sum()
    }

    pub fn resistance(self, set: &SetIds, element: usize) -> i16 {
        self.worn(set).map(|(_, piece)| i16::from(piece.resistances[element])).sum()
    }

    /// The parts whose pieces the player does not have yet.
    pub fn to_forge(self, set: &'a SetIds) -> impl Iterator<Item = usize> {
        (0..PARTS).filter(move |&part| set.pieces[part].is_some_and(|id| self.goal.lacks(part, id)))
    }

    pub fn slots(self, set: &SetIds) -> [i16; HOLDERS] {
        let mut slots = [0; HOLDERS];
        for (part, piece) in self.worn(set) {
            slots[part] = piece.slots.into();
        }
        slots[CHARM] = self.charm(set).slots.into();
        slots[WEAPON] = self.goal.weapon_slots.into();
        slots
    }

    /// The slots left in each holder; negative where it is overfull.
    pub fn free_slots(self, set: &SetIds) -> [i16; HOLDERS] {
        let mut free = self.slots(set);
        for &(holder, id) in &set.decorations {
            free[holder] -= i16::from(self.tables.decoration(id).size);
        }
        free
    }

    /// Every tree's total, after Torso Up, Double Talisman and Skill +2, in that order.
    pub fn totals(self, set: &SetIds) -> Totals {
        let mut totals = Totals { sums: vec![0; self.tables.trees.len()], bonus: 0, times: [1; HOLDERS] };
        totals.times[BODY] += self.worn(set).map(|(_, piece)| i16::from(piece.torso_up)).sum::<i16>();
        for (part, piece) in self.worn(set) {
            totals.add(piece.points.list(), totals.times[part]);
        }

        // Only pieces have points in the two switching trees: the readers refuse them anywhere else.
        let sum = |tree: Option<Id>| tree.map_or(0, |tree| totals.sums[usize::from(tree)]);
        let bonus = if sum(self.tables.secret_arts) >= SWITCH_POINTS { SKILL_BONUS } else { 0 };
        let is_doubled = sum(self.tables.talisman_boost) + bonus >= SWITCH_POINTS;
        totals.times[CHARM] += i16::from(is_doubled);
        totals.bonus = bonus;

        totals.add(self.charm(set).points.list(), totals.times[CHARM]);
        totals.add(&self.goal.weapon_points, 1);
        for &(holder, id) in &set.decorations {
            totals.add(self.tables.decoration(id).points.list(), totals.times[holder]);
        }
        totals
    }

    /// Whether the totals give a skill: itself, a stronger one of its tree, or a compound skill that contains one.
    pub fn has(self, totals: &Totals, skill: Id) -> bool {
        let is_reached = |&id: &Id| self.tables.skill(id).is_reached(totals.get(self.tables.skill(id).tree));
        is_reached(&skill) || self.goal.compounds(self.tables, skill).iter().any(is_reached)
    }

    /// The trees whose totals set off a bad skill that the goal forbids.
    pub fn bad_trees(self, totals: &'a Totals) -> impl Iterator<Item = Id> {
        let is_wanted = move |tree: Id| {
            let mut wanted = self.goal.skills.iter().map(|&skill| self.tables.skill(skill));
            wanted.any(|skill| skill.tree == tree && skill.threshold < 0) || self.goal.tolerated.contains(&tree)
        };
        let is_bad = move |&tree: &Id| {
            self.tables.tree(tree).bad_at.is_some_and(|threshold| totals.get(tree) <= threshold) && !is_wanted(tree)
        };
        let sums = if self.goal.allow_bad { &[][..] } else { &totals.sums };
        (0..).zip(sums).filter(|(_, sum)| **sum < 0).map(|(tree, _)| tree).filter(is_bad)
    }

    /// Whether the decorations fit, and the skills and resistances are as the goal asks.
    pub fn meets(self, set: &SetIds) -> bool {
        self.free_slots(set).iter().all(|&free| free >= 0)
            && self.goal.min_resist.iter().all(|&(element, least)| self.resistance(set, element as usize) >= least)
            && self.goal.most_to_forge.is_none_or(|most| self.to_forge(set).count() <= most as usize)
            && self.has_skills(&self.totals(set))
    }

    fn has_skills(self, totals: &Totals) -> bool {
        self.goal.skills.iter().all(|&skill| self.has(totals, skill))
            && self.goal.floors.iter().all(|&(tree, floor)| totals.get(tree) > floor)
            && self.bad_trees(totals).next().is_none()
    }

    /// Takes off the decorations and the charm that a valid set does not need, as far as `is_as_good` agrees.
    pub fn trim(self, set: &mut SetIds, is_as_good: impl Fn(&Totals) -> bool) {
        assert!(self.meets(set), "the search proposed a set that the rules refuse");
        let mut totals = self.totals(set);
        let mut does_without = |points: &[(Id, i16)], holder: usize| {
            let times = totals.times[holder];
            totals.add(points, -times);
            let is_spare = self.has_skills(&totals) && is_as_good(&totals);
            totals.add(points, if is_spare { 0 } else { times });
            is_spare
        };
        // Removing one can make another needless, such as the one that made up for its penalty, so start again.
        loop {
            let is_spare = |&(holder, id): &(usize, Id)| does_without(self.tables.decoration(id).points.list(), holder);
            if let Some(at) = set.decorations.iter().position(is_spare) {
                set.decorations.remove(at);
            } else if set.charm.is_some()
                && self.charm(set).slots == 0
                && does_without(self.charm(set).points.list(), CHARM)
            {
                set.charm = None;
            } else {
                return;
            }
        }
    }
}
