//! The charms that Wilds can roll: one row's slots, and one entry from each of its groups, with no skill twice.

use super::slots::Slots;
use super::tables::{Item, Points, Roll, Tables, level_in};
use crate::names::Id;

/// The entries of the groups, one from each, that have at least these levels and pass `accepts`; the weakest first.
fn pick(groups: &[Points], wanted: &[(Id, u8)], picked: &mut Points, accepts: &impl Fn((Id, u8)) -> bool) -> bool {
    let missing = wanted.iter().filter(|&&(skill, level)| level_in(picked, skill) < level).count();
    let Some((group, rest)) = groups.split_first().filter(|_| missing <= groups.len()) else { return missing == 0 };
    let is_new = |entry: &(Id, u8)| level_in(picked, entry.0) == 0 && accepts(*entry);
    let mut useful: Points = group
        .iter()
        .copied()
        .filter(is_new)
        .filter(|&(skill, level)| (1..=level).contains(&level_in(wanted, skill)))
        .collect();
    useful.sort_by_key(|entry| entry.1);
    // Any other entry will do as well as the next, but a later group may have nothing else to give.
    let others = group.iter().copied().filter(is_new).filter(|entry| level_in(wanted, entry.0) == 0).take(groups.len());
    useful.extend(others.collect::<Points>());
    useful.into_iter().any(|entry| {
        picked.push(entry);
        pick(rest, wanted, picked, accepts) || picked.pop().is_none()
    })
}

/// The skills of a charm of this roll that has at least these slots and levels, if it can give one.
pub fn covering(roll: &Roll, slots: Slots, wanted: &[(Id, u8)]) -> Option<Points> {
    let mut picked = Points::new();
    (roll.slots.holds(slots) && pick(&roll.groups, wanted, &mut picked, &|_| true)).then_some(picked)
}

/// Whether the game can roll exactly this charm. A game whose tables have no rolls allows any.
pub fn is_legal(tables: &Tables, charm: &Item) -> bool {
    let gives = |roll: &Roll| {
        roll.slots == charm.slots
            && pick(&roll.groups, &charm.points, &mut Points::new(), &|entry| charm.points.contains(&entry))
    };
    tables.rolls.is_empty() || tables.rolls.iter().any(gives)
}
