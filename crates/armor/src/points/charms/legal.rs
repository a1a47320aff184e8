//! Which charms the game's tables allow, and how likely they are.

use crate::names::Id;
use crate::points::tables::{CharmIds, CharmKind, CharmRoll, Points, Tables};

/// The game rolls a number below this for a charm's slots, and for whether it has a second skill.
const ROLLS: u8 = 100;
/// The fullness of a skill at its greatest.
const FULL: i32 = 10;

/// A skill as it was rolled.
type Rolled = (CharmRoll, i16);

/// Whether the tables allow a charm. Without tables, any is allowed.
pub fn is_legal(tables: &Tables, charm: &CharmIds) -> bool {
    let same = |fixed: &Points| {
        fixed.list().len() == charm.points.list().len()
            && fixed.list().iter().all(|&(tree, points)| charm.points.get(tree) == points)
    };
    tables.charm_kinds.is_empty()
        || (charm.slots == 0 && tables.fixed_charms.iter().any(same))
        || tables.charm_kinds.iter().any(|kind| gives(kind, charm))
}

/// The rolls that give a charm with these skills a first, a second and a third slot.
fn slot_rolls(kind: &CharmKind, first: Rolled, second: Option<Rolled>) -> [u8; 3] {
    let share = |(roll, points): Rolled| (i32::from(points.max(0)), i32::from(roll.most));
    let (points, most) = share(first);
    let (more, most_more) = second.map_or((0, 1), share);
    let fullness = FULL * (points * most_more + more * most) / (most * most_more);
    kind.slot_rolls[(fullness as usize).clamp(1, kind.slot_rolls.len()) - 1]
}

/// The slot counts that a charm with these skills can have, as a bit for each.
fn slot_counts(kind: &CharmKind, first: Rolled, second: Option<Rolled>) -> u8 {
    let needed = slot_rolls(kind, first, second);
    // The count changes only where a roll reaches one of the three numbers.
    let rolls = needed.into_iter().chain([0]).filter(|&roll| roll < ROLLS);
    rolls.fold(0, |counts, roll| counts | 1 << needed.iter().filter(|&&needed| roll >= needed).count())
}

fn gives(kind: &CharmKind, charm: &CharmIds) -> bool {
    let roll = |rolls: &[CharmRoll], (tree, points): (Id, i16)| {
        let roll = rolls.iter().find(|roll| roll.tree == tree && (roll.least..=roll.most).contains(&points));
        roll.map(|&roll| (roll, points))
    };
    let pair = |first, second| Some(slot_counts(kind, roll(&kind.first, first)?, Some(roll(&kind.second, second)?)));
    let counts = match *charm.points.list() {
        [only] => roll(&kind.first, only).map_or(0, |first| slot_counts(kind, first, None)),
        [a, b] => pair(a, b).unwrap_or(0) | pair(b, a).unwrap_or(0),
        _ => 0,
    };
    counts >> charm.slots & 1 == 1
}

/// Calls `visit` with the weakest skills of each way in which a charm of this kind has at least these points, or for
/// negative points at most. Fuller charms never have more slots, so the stronger ones do not matter.
fn each_covering(kind: &CharmKind, wanted: &[(Id, i16)], mut visit: impl FnMut(Rolled, Option<Rolled>)) {
    let covering = |rolls: &[CharmRoll], (tree, wanted): (Id, i16)| {
        let roll = *rolls.iter().find(|roll| roll.tree == tree)?;
        let points = if wanted > 0 { wanted.max(roll.least) } else { wanted };
        (roll.least..=roll.most).contains(&points).then_some((roll, points))
    };
    let others = kind.first.iter().filter(|roll| wanted.iter().all(|entry| entry.0 != roll.tree));
    let others = others.map(|&roll| (roll, roll.least));
    match *wanted {
        [] => {
            for other in others {
                visit(other, None);
            }
        }
        [only] => {
            if let Some(first) = covering(&kind.first, only) {
                visit(first, None);
            }
            if let Some(second) = covering(&kind.second, only) {
                for other in others {
                    visit(other, Some(second));
                }
            }
        }
        [a, b, ..] => {
            for (first, second) in [(a, b), (b, a)] {
                if let (Some(first), Some(second)) = (covering(&kind.first, first), covering(&kind.second, second)) {
                    visit(first, Some(second));
                }
            }
        }
    }
}

/// The most slots of a charm of this kind that has at least these points.
pub fn most_slots_with(kind: &CharmKind, wanted: &[(Id, i16)]) -> Option<u8> {
    let mut counts = 0;
    each_covering(kind, wanted, |first, second| counts |= slot_counts(kind, first, second));
    counts.checked_ilog2().map(|most| most as u8)
}

/// The legal charms of this kind that have at least as much as `need`, and are the weakest of their sort.
pub fn weakest_covering(kind: &CharmKind, need: &CharmIds) -> Vec<CharmIds> {
    let mut charms = Vec::new();
    each_covering(kind, need.points.list(), |first, second| {
        let enough = slot_counts(kind, first, second) >> need.slots;
        let points = [first].into_iter().chain(second).map(|(roll, points)| (roll.tree, points)).collect();
        charms.extend((enough != 0).then(|| CharmIds { slots: need.slots + enough.trailing_zeros() as u8, points }));
    });
    charms
}

/// The chance that one charm of this kind has at least as much as `need`, if the kind's chances are known.
///
/// Each row of a table is as likely as any other, and so is each number of points in its range. A second skill in the
/// tree of the first is dropped.
pub fn chance(kind: &CharmKind, need: &CharmIds) -> Option<f64> {
    let second_chance = if kind.second.is_empty() { 0.0 } else { f64::from(kind.second_chance?) / f64::from(ROLLS) };
    let wanted = need.points.list();
    let covers = |rolled: &Rolled, &(tree, points): &(Id, i16)| {
        rolled.0.tree == tree && rolled.1 * points.signum() >= points.abs()
    };
    let slots_chance = |first: Rolled, second: Option<Rolled>| {
        let mut needed = slot_rolls(kind, first, second);
        needed.sort_unstable();
        let least_roll = usize::from(need.slots).checked_sub(1).map_or(0, |slot| needed[slot]);
        f64::from(ROLLS - least_roll) / f64::from(ROLLS)
    };
    let seconds = outcomes(&kind.second);
    let mut sum = 0.0;
    for (first, first_share) in outcomes(&kind.first).into_iter().flatten() {
        let mut lacking = wanted.iter().filter(|entry| !covers(&first, entry));
        let lack = lacking.next();
        if lacking.next().is_some() {
            continue;
        }
        let mut share = if lack.is_none() { (1.0 - second_chance) * slots_chance(first, None) } else { 0.0 };
        let useful = match lack {
            Some(lack) => seconds.iter().find(|run| run[0].0.0.tree == lack.0).map_or(&[][..], std::slice::from_ref),
            None => &seconds[..],
        };
        for &(second, second_share) in useful.iter().flatten() {
            let second = Some(second).filter(|second| second.0.tree != first.0.tree);
            if lack.is_none_or(|lack| second.is_some_and(|second| covers(&second, lack))) {
                share += second_chance * second_share * slots_chance(first, second);
            }
        }
        sum += first_share * share;
    }
    Some(sum)
}

/// For each row of a table, what it can give, each with its chance.
fn outcomes(rolls: &[CharmRoll]) -> Vec<Vec<(Rolled, f64)>> {
    let of_row = |&roll: &CharmRoll| {
        let share = 1.0 / (rolls.len() as f64 * f64::from(roll.most - roll.least + 1));
        (roll.least..=roll.most).map(|points| ((roll, points), share)).collect()
    };
    rolls.iter().map(of_row).collect()
}
