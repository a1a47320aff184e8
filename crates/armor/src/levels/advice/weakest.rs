//! Finds the weakest legal charms with which a goal is met.
//!
//! A charm that works still works with more, and one that fails still fails with less. So the search tries the strongest
//! charms that cover none of the weakest found so far. Each that works is whittled down to a new weakest one.

use std::collections::BTreeSet;

use crate::levels::goal::{Goal, SetIds};
use crate::levels::rules::Rules;
use crate::levels::slots::{PER_HOLDER, Slot, SlotKind, Slots};
use crate::levels::tables::{CHARM, Item, Points, Roll, Tables, level_in};
use crate::levels::{rolls, search};
use crate::names::Id;
use crate::progress::Watch;

/// Rise's tables do not say what it rolls. A charm is taken to have at most so many skills, and slots of this total size.
const RISE_SKILLS: usize = 2;
const RISE_SLOTS: u8 = 6;
/// How many charms one search chooses among.
const AT_ONCE: usize = 12;

/// Slots, and levels by rising skill.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub slots: Slots,
    pub points: Points,
}

impl Need {
    pub fn levels(&self) -> u8 {
        self.points.iter().map(|entry| entry.1).sum()
    }

    pub fn item(&self) -> Item {
        Item { slots: self.slots, points: self.points.clone(), ..Item::default() }
    }

    fn covers(&self, other: &Self) -> bool {
        self.slots.holds(other.slots)
            && other.points.iter().all(|&(skill, level)| level_in(&self.points, skill) >= level)
    }

    /// Needs that are weaker than this one, of which some are as strong as any that does not cover `other`.
    fn short_of(&self, other: &Self) -> Vec<Self> {
        let lowered = |&(skill, level): &(Id, u8)| {
            let cut = |&entry: &(Id, u8)| if entry.0 == skill { (skill, level - 1) } else { entry };
            Self { slots: self.slots, points: self.points.iter().map(cut).filter(|entry| entry.1 > 0).collect() }
        };
        let smaller = self.slots.smaller().into_iter().filter(|_| other.slots != Slots::default());
        smaller
            .map(|slots| Self { slots, points: self.points.clone() })
            .chain(other.points.iter().map(lowered))
            .collect()
    }

    /// The needs that are one level or one size less.
    fn weaker(&self) -> Vec<Self> {
        let lowered = |index: usize| {
            let mut points = self.points.clone();
            points[index].1 -= 1;
            points.retain(|entry| entry.1 > 0);
            Self { slots: self.slots, points }
        };
        let smaller = self.slots.smaller().into_iter().map(|slots| Self { slots, points: self.points.clone() });
        smaller.chain((0..self.points.len()).map(lowered)).collect()
    }
}

struct Hunt<'a, 'w> {
    tables: &'a Tables,
    goal: &'a mut Goal,
    watch: &'a mut Watch<'w>,
    failed: Vec<Need>,
}

/// The strongest legal charms, cut down to the wanted skills and levels.
fn strongest(tables: &Tables, goal: &Goal) -> BTreeSet<Need> {
    let with_one_more = |all: Vec<Points>, entries: &Points| {
        let cut = |&(skill, level): &(Id, u8)| (skill, level.min(level_in(&goal.wanted, skill)));
        let mut longer: BTreeSet<Points> = all.iter().cloned().collect();
        for entry in entries.iter().map(cut).filter(|entry| entry.1 > 0) {
            for points in all.iter().filter(|points| level_in(points, entry.0) == 0) {
                let mut points = [points.as_slice(), &[entry]].concat();
                points.sort_unstable();
                longer.insert(points);
            }
        }
        longer.into_iter().collect::<Vec<Points>>()
    };
    let needs = |slots: Slots, groups: &[Points]| {
        groups.iter().fold(vec![Points::new()], with_one_more).into_iter().map(move |points| Need { slots, points })
    };
    if !tables.rolls.is_empty() {
        let legal = |roll: &Roll| {
            let all = needs(roll.slots, &roll.groups);
            all.filter(|need| rolls::covering(roll, need.slots, &need.points).is_some()).collect::<Vec<Need>>()
        };
        return tables.rolls.iter().flat_map(legal).collect();
    }
    let may_roll = |&&(skill, _): &&(Id, u8)| Some(skill) != tables.stormsoul;
    let groups = vec![goal.wanted.iter().filter(may_roll).copied().collect::<Points>(); RISE_SKILLS];
    let mut all_slots = BTreeSet::from([Slots::default()]);
    for _ in 0..PER_HOLDER {
        let one = || Slot::all().filter(|slot| slot.kind == SlotKind::Armor).map(Slots::from);
        let more: Vec<Slots> = all_slots.iter().flat_map(|&slots| one().map(move |slot| slots + slot)).collect();
        all_slots.extend(more.into_iter().filter(|slots| slots.total() <= RISE_SLOTS));
    }
    all_slots.into_iter().flat_map(|slots| needs(slots, &groups)).collect()
}

impl Hunt<'_, '_> {
    fn is_hopeless(&self, need: &Need) -> bool {
        self.failed.iter().any(|failed| failed.covers(need))
    }

    /// One of these needs with which the goal is met, and a set that has it as its first charm.
    fn any_of(&mut self, needs: &[Need]) -> Option<(Need, SetIds)> {
        self.goal.own[CHARM] = needs.iter().map(Need::item).collect();
        let Some(mut set) = search::any(Rules { tables: self.tables, goal: self.goal }, self.watch) else {
            self.failed.extend_from_slice(needs);
            return None;
        };
        let index = set.worn[CHARM].and_then(|id| Goal::own_index(self.tables, CHARM, id));
        set.worn[CHARM] = index.map(|_| Goal::own_id(self.tables, CHARM, 0));
        Some((index.map(|index| needs[index].clone()).unwrap_or_default(), set))
    }

    fn whittle(&mut self, (mut need, mut set): (Need, SetIds)) -> (Need, SetIds) {
        loop {
            let mut weaker = need.weaker();
            weaker.retain(|weaker| !self.is_hopeless(weaker));
            let keeps_the_set = |weaker: &&Need| {
                self.goal.own[CHARM] = vec![weaker.item()];
                Rules { tables: self.tables, goal: self.goal }.meets(&set).is_some()
            };
            if let Some(enough) = weaker.iter().find(keeps_the_set) {
                need = enough.clone();
            } else if let Some(found) = (!weaker.is_empty()).then(|| self.any_of(&weaker)).flatten() {
                (need, set) = found;
            } else {
                return (need, set);
            }
        }
    }
}

/// Each weakest need with a set, or the blank need alone if no charm is needed. The goal's own charms are replaced.
pub fn weakest(tables: &Tables, goal: &mut Goal, watch: &mut Watch<'_>) -> Vec<(Need, SetIds)> {
    let by_weight = |need: Need| (need.slots.total() + need.levels(), need);
    let mut pending: BTreeSet<(u8, Need)> = strongest(tables, goal).into_iter().map(by_weight).collect();
    let mut hunt = Hunt { tables, goal, watch, failed: Vec::new() };
    if let Some(blank) = hunt.any_of(&[]) {
        return vec![blank];
    }
    let mut found: Vec<(Need, SetIds)> = Vec::new();
    while !pending.is_empty() && !hunt.watch.poll() {
        hunt.watch.set_searches(hunt.failed.len(), hunt.failed.len() + pending.len());
        let mut batch: Vec<Need> = Vec::new();
        while let Some((_, need)) = (batch.len() < AT_ONCE).then(|| pending.pop_last()).flatten() {
            match found.iter().find(|known| need.covers(&known.0)) {
                Some((known, _)) => pending.extend(need.short_of(known).into_iter().map(by_weight)),
                // Whatever is pending again later comes with all that it covers.
                None if hunt.is_hopeless(&need) || batch.iter().any(|other| other.covers(&need)) => {}
                None => batch.push(need),
            }
        }
        if let Some(working) = hunt.any_of(&batch) {
            let weakest = hunt.whittle(working);
            found.extend((!hunt.watch.is_stopped()).then_some(weakest));
            pending.extend(batch.into_iter().map(by_weight));
        }
    }
    found
}
