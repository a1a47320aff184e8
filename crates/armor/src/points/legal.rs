//! Which charms the game's tables allow.

use crate::points::tables::{CharmKind, CharmRoll, Game, Id, Talisman};

/// The game rolls a number below this for a charm's slots.
const ROLLS: u8 = 100;
/// The fullness of a skill at its greatest.
const FULL: i32 = 10;

impl CharmKind {
    /// The slot counts that a charm with these skills can have, as a bit for each.
    fn slot_counts(&self, first: (CharmRoll, i16), second: Option<(CharmRoll, i16)>) -> u8 {
        let (points, most) = (i32::from(first.1), i32::from(first.0.most));
        let (more, most_more) =
            second.map_or((0, 1), |(roll, points)| (i32::from(points.max(0)), i32::from(roll.most)));
        let fullness = FULL * (points * most_more + more * most) / (most * most_more);
        let needed = self.slot_rolls[(fullness as usize).clamp(1, self.slot_rolls.len()) - 1];
        // The count changes only where a roll reaches one of the three numbers.
        let rolls = needed.into_iter().chain([0]).filter(|&roll| roll < ROLLS);
        rolls.fold(0, |counts, roll| counts | 1 << needed.iter().filter(|&&needed| roll >= needed).count())
    }

    fn gives(&self, charm: &Talisman) -> bool {
        let roll = |rolls: &[CharmRoll], (tree, points): (Id, i16)| {
            rolls
                .iter()
                .find(|roll| roll.tree == tree && (roll.least..=roll.most).contains(&points))
                .map(|&roll| (roll, points))
        };
        let pair = |first, second| Some(self.slot_counts(roll(&self.first, first)?, Some(roll(&self.second, second)?)));
        let counts = match *charm.points.list() {
            [only] => roll(&self.first, only).map_or(0, |first| self.slot_counts(first, None)),
            [a, b] => pair(a, b).unwrap_or(0) | pair(b, a).unwrap_or(0),
            _ => 0,
        };
        counts >> charm.slots & 1 == 1
    }

    /// The most slots of a charm of this kind that has at least these points, or for negative points at most.
    pub fn most_slots_with(&self, wanted: &[(Id, i16)]) -> Option<u8> {
        // Fuller charms never have more slots, so only the weakest skill that covers a wanted entry matters.
        let covering = |rolls: &[CharmRoll], (tree, wanted): (Id, i16)| {
            let roll = *rolls.iter().find(|roll| roll.tree == tree)?;
            let points = if wanted > 0 { wanted.max(roll.least) } else { wanted };
            (roll.least..=roll.most).contains(&points).then_some((roll, points))
        };
        let others = self.first.iter().filter(|roll| wanted.iter().all(|entry| entry.0 != roll.tree));
        let after_another =
            |second| others.clone().fold(0, |counts, &roll| counts | self.slot_counts((roll, roll.least), second));
        let pair = |a, b| Some(self.slot_counts(covering(&self.first, a)?, Some(covering(&self.second, b)?)));
        let counts = match *wanted {
            [] => after_another(None),
            [only] => {
                let as_first = covering(&self.first, only).map_or(0, |first| self.slot_counts(first, None));
                as_first | covering(&self.second, only).map_or(0, |second| after_another(Some(second)))
            }
            [a, b, ..] => pair(a, b).unwrap_or(0) | pair(b, a).unwrap_or(0),
        };
        counts.checked_ilog2().map(|most| most as u8)
    }
}

impl Game {
    /// Whether the folder had the tables that say which charms can exist, as those of MH4U and MHGU do.
    pub fn has_charm_tables(&self) -> bool {
        !self.charm_kinds.is_empty()
    }

    /// Whether the tables allow a charm. Without tables, any is allowed.
    pub(crate) fn allows(&self, charm: &Talisman) -> bool {
        let same = |fixed: &crate::points::tables::Points| {
            fixed.list().len() == charm.points.list().len()
                && fixed.list().iter().all(|&(tree, points)| charm.points.get(tree) == points)
        };
        !self.has_charm_tables()
            || (charm.slots == 0 && self.fixed_charms.iter().any(same))
            || self.charm_kinds.iter().any(|kind| kind.gives(charm))
    }
}
