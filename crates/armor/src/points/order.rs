//! The best sets in each of the orders that a player can ask for.

use minmaxer_text::{InputError, message};

use super::effects;
use super::goal::Goal;
use super::rules::{Rules, SetIds};
use super::search::{self, Aim, Task, Top, damage};
use super::tables::PARTS;
use crate::progress::Watch;
use crate::terms::Sort;

#[derive(Clone, Copy)]
pub struct Order {
    sort: Sort,
    /// Whether the fewest pieces to forge come before all else.
    prefers_owned: bool,
}

impl Order {
    pub fn new(goal: &Goal, sort: Sort) -> Result<Self, InputError> {
        if sort == Sort::Damage && goal.weapon.is_none() {
            return Err(InputError::new(message!(
                "armor_needs_attack",
                "to rank sets by damage, give the weapon's attack"
            )));
        }
        Ok(Self { sort, prefers_owned: goal.prefer_owned })
    }

    /// The same order for a goal that was changed.
    pub fn under(self, goal: &Goal) -> Self {
        Self { prefers_owned: goal.prefer_owned, ..self }
    }

    pub fn is_by_defence(self) -> bool {
        self.sort == Sort::Defence && !self.prefers_owned
    }

    pub fn is_by_damage(self) -> bool {
        self.sort == Sort::Damage
    }

    /// The search's own aim, where one search gives the whole order.
    fn aim(self) -> Option<Aim> {
        match self.sort {
            _ if self.prefers_owned => None,
            Sort::Defence => Some(Aim::Defence),
            Sort::Forged => Some(Aim::FirstDefence),
            Sort::Slots => Some(Aim::FreeSlots),
            Sort::Damage => None,
        }
    }

    /// The best `limit` sets, best first. They may have decorations to spare until they are [trimmed](Order::trim).
    pub fn top(self, task: Task<'_>, limit: usize, watch: &mut Watch<'_>) -> Vec<SetIds> {
        if !self.prefers_owned {
            return match self.aim() {
                Some(aim) => search::top(task, aim, limit, watch),
                None => damage::top(task, limit, watch),
            };
        }
        // While the list is not full it has every set with fewer pieces to forge, so each new one has exactly `most`.
        let mut sets: Vec<SetIds> = Vec::new();
        let mut goal = task.goal.clone();
        for most in 0..=PARTS {
            if sets.len() < limit {
                goal.most_to_forge = Some(most as i16);
                let found = Self { prefers_owned: false, ..self }.top(Task { goal: &goal, ..task }, limit, watch);
                sets.extend(found.into_iter().filter(|set| task.rules().to_forge(set).count() == most));
            }
        }
        sets.truncate(limit);
        sets
    }

    /// Up to `limit` of the best sets. It may end after `unlike` of them that differ in more than a lesser piece.
    pub fn head(self, task: Task<'_>, limit: usize, unlike: usize, watch: &mut Watch<'_>) -> Top {
        if let Some(aim) = self.aim() {
            return search::down_to(task, aim, limit, unlike, watch);
        }
        let sets = self.top(task, limit, watch);
        Top { is_all: sets.len() < limit, sets }
    }

    /// Takes off what a set needs neither for the goal nor for its place in this order.
    pub fn trim(self, rules: Rules<'_>, set: &mut SetIds) {
        let score = self.score(rules, set);
        rules.trim(set, |totals| score.is_none_or(|score| effects::score(rules, totals) >= score));
    }

    /// The set's exact damage, if sets are ranked by that.
    pub fn score(self, rules: Rules<'_>, set: &SetIds) -> Option<i64> {
        self.is_by_damage().then(|| effects::score(rules, &rules.totals(set)))
    }

    pub fn best(self, task: Task<'_>, watch: &mut Watch<'_>) -> Option<SetIds> {
        let mut set = self.top(task, 1, watch).pop()?;
        self.trim(task.rules(), &mut set);
        Some(set)
    }
}
