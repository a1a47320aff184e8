//! The best sets by damage.
//!
//! Damage depends on a dozen trees, and rises with each. A *target* is a least level in each of them, so a set that
//! reaches a target has at least its score. Targets are taken by falling score. While the list is not full it holds
//! every set of every higher target, so each new set of the next one has exactly its score.
//!
//! Most high targets cannot be reached. Each failure is narrowed down to a few levels that do not go together, which
//! then rule out every target that has them without a search.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::rounds;
use super::task::{Aim, Task};
use crate::names::Id;
use crate::points::effects;
use crate::points::goal::Goal;
use crate::points::rules::{Rules, SetIds};
use crate::points::tables::Series;
use crate::progress::Watch;

/// The steps by which one tree's share of the damage rises: positive skills to have, the weakest first, or negative
/// ones to avoid, the worst first.
type Ladder = Vec<Id>;

/// How many steps are taken on each ladder.
type Target = Vec<u8>;

struct Climb<'a, 'w> {
    task: Task<'a>,
    ladders: Vec<Ladder>,
    /// The task's goal with the last target that was tried.
    goal: Goal,
    watch: &'a mut Watch<'w>,
    /// What some valid set has, and what none has.
    reached: Vec<Target>,
    unreachable: Vec<Target>,
}

pub fn top(task: Task<'_>, limit: usize, watch: &mut Watch<'_>) -> Vec<SetIds> {
    let ladders = ladders(task.rules());
    let lowest = vec![0; ladders.len()];
    let mut climb =
        Climb { task, ladders, goal: task.goal.clone(), watch, reached: Vec::new(), unreachable: Vec::new() };
    if !climb.is_reachable(&lowest) {
        return Vec::new();
    }
    let highest = climb.highest();
    let mut open = BinaryHeap::from([(climb.score(&highest), highest)]);
    let mut seen = BTreeSet::new();
    let mut found: Vec<(i64, SetIds)> = Vec::new();
    let mut listed = BTreeSet::new();
    while let Some((score, target)) = open.pop() {
        let is_full = found.len() >= limit && found.last().is_some_and(|last| last.0 > score);
        if is_full || climb.watch.step() {
            break;
        }
        let conflict = climb.conflict(&target);
        // Every other reachable target below this one is lower somewhere: in the conflict, if there is one.
        let bounds = conflict.as_ref().unwrap_or(&target);
        let lower = (0..target.len()).filter(|&at| bounds[at] > 0).map(|at| with(&target, at, bounds[at] - 1));
        let lower: Vec<(i64, Target)> = lower.map(|lower| (climb.score(&lower), lower)).collect();
        // A lower target with the same score has all the sets of this one.
        if conflict.is_none() && lower.iter().all(|lower| lower.0 < score) {
            let sets = climb.search(&target, Aim::Defence, limit);
            found.extend(sets.into_iter().filter(|set| listed.insert(set.pieces)).map(|set| (score, set)));
        }
        open.extend(lower.into_iter().filter(|lower| seen.insert(lower.1.clone())));
    }
    found.sort_by_key(|(score, set)| Reverse((*score, task.rules().defence(set))));
    found.into_iter().take(limit).map(|(_, set)| set).collect()
}

/// The goal with every skill added from which a set has its damage.
pub fn keeping(rules: Rules<'_>, set: &SetIds) -> Goal {
    let ladders = ladders(rules);
    let mut goal = rules.goal.clone();
    require(rules, &ladders, &target_of(rules, &ladders, set), &mut goal);
    goal
}

fn ladders(rules: Rules<'_>) -> Vec<Ladder> {
    let Rules { tables, goal } = rules;
    // What a skill adds to a critical hit counts at any uptime.
    let acts =
        |series: &&Series| effects::uptime(rules, series) > 0 || series.rows.iter().any(|row| row.effect.critical != 0);
    let acting = tables.effects.iter().filter(acts);
    let mut skills: Vec<Id> = acting.flat_map(|series| &series.rows).map(|row| row.skill).collect();
    let is_wanted_low =
        |tree: Id| goal.skills.iter().any(|&id| tables.skill(id).tree == tree && tables.skill(id).threshold < 0);
    let may_be_bad = |tree: Id| goal.allow_bad || goal.tolerated.contains(&tree) || is_wanted_low(tree);
    let side = |id: Id| (tables.skill(id).tree, tables.skill(id).threshold > 0);
    skills.retain(|&id| side(id).1 || may_be_bad(side(id).0));
    skills.sort_by_key(|&id| (side(id), tables.skill(id).threshold, id));
    skills.dedup();
    skills.chunk_by(|&one, &other| side(one) == side(other)).map(<[Id]>::to_vec).collect()
}

fn target_of(rules: Rules<'_>, ladders: &[Ladder], set: &SetIds) -> Target {
    let totals = rules.totals(set);
    let is_taken = |&&id: &&Id| match rules.tables.skill(id) {
        skill if skill.threshold > 0 => rules.has(&totals, id),
        skill => !skill.is_reached(totals.get(skill.tree)),
    };
    ladders.iter().map(|ladder| ladder.iter().take_while(is_taken).count() as u8).collect()
}

/// Makes `goal` ask for what the rules' own goal does, and for the target.
fn require(rules: Rules<'_>, ladders: &[Ladder], target: &[u8], goal: &mut Goal) {
    goal.skills.clone_from(&rules.goal.skills);
    goal.floors.clone_from(&rules.goal.floors);
    for (ladder, &steps) in ladders.iter().zip(target).filter(|entry| *entry.1 > 0) {
        let id = ladder[usize::from(steps) - 1];
        match rules.tables.skill(id) {
            skill if skill.threshold > 0 => goal.skills.push(id),
            skill => goal.floors.push((skill.tree, skill.threshold)),
        }
    }
}

fn with(target: &[u8], at: usize, steps: u8) -> Target {
    let mut changed = target.to_vec();
    changed[at] = steps;
    changed
}

fn is_within(target: &[u8], other: &[u8]) -> bool {
    target.iter().zip(other).all(|(steps, most)| steps <= most)
}

impl Climb<'_, '_> {
    fn score(&self, target: &[u8]) -> i64 {
        let rules = self.task.rules();
        let has = |id: Id| {
            let place =
                |(ladder, &steps): (&Ladder, &u8)| Some(ladder.iter().position(|&step| step == id)? < steps.into());
            let is_taken = self.ladders.iter().zip(target).find_map(place);
            is_taken.is_some_and(|is_taken| is_taken == (rules.tables.skill(id).threshold > 0))
        };
        effects::score_with(rules, has)
    }

    fn search(&mut self, target: &[u8], aim: Aim, limit: usize) -> Vec<SetIds> {
        require(self.task.rules(), &self.ladders, target, &mut self.goal);
        rounds::top(Task { goal: &self.goal, ..self.task }, aim, limit, self.watch)
    }

    fn is_reachable(&mut self, target: &[u8]) -> bool {
        if self.reached.iter().any(|known| is_within(target, known)) {
            return true;
        }
        if self.unreachable.iter().any(|known| is_within(known, target)) {
            return false;
        }
        let found = self.search(target, Aim::Any, 1).pop();
        match &found {
            Some(set) => self.reached.push(target_of(self.task.rules(), &self.ladders, set)),
            None => self.unreachable.push(target.to_vec()),
        }
        found.is_some()
    }

    /// How far each ladder can be climbed on its own.
    fn highest(&mut self) -> Target {
        let lowest = vec![0; self.ladders.len()];
        let mut highest = lowest.clone();
        for (at, steps) in highest.iter_mut().enumerate() {
            while usize::from(*steps) < self.ladders[at].len() && self.is_reachable(&with(&lowest, at, *steps + 1)) {
                *steps += 1;
            }
        }
        highest
    }

    /// If no set reaches the target, a part of it that none reaches either, and that would be with any step less.
    fn conflict(&mut self, target: &[u8]) -> Option<Target> {
        if let Some(known) = self.unreachable.iter().rfind(|known| is_within(known, target)) {
            return Some(known.clone());
        }
        // Searches for few skills are the quickest, so build the conflict up before cutting it down.
        let mut conflict = vec![0; target.len()];
        let last = (0..target.len()).find(|&at| {
            conflict[at] = target[at];
            !self.is_reachable(&conflict)
        })?;
        for at in 0..=last {
            let lowest = (0..conflict[at]).find(|&steps| !self.is_reachable(&with(&conflict, at, steps)));
            conflict[at] = lowest.unwrap_or(conflict[at]);
        }
        self.unreachable.retain(|known| !is_within(&conflict, known));
        self.unreachable.push(conflict.clone());
        Some(conflict)
    }
}
