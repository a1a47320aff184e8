//! The ways to get the wanted skills: each from its own tree, or some of them through compound skills.
//!
//! Take any valid set, and of its compound skills a least group that covers the same wanted skills as all of them do.
//! The set meets the plan of that group. So the plans of all such groups, with the literal one, miss no set.

use std::collections::BTreeSet;

use super::rows::Switches;
use super::task::{Aim, Task};
use crate::names::Id;
use crate::points::tables::{BODY, PARTS, Points, SKILL_BONUS};
use crate::progress::Watch;

#[derive(Clone)]
pub struct Plan {
    /// The skills that must be reached in their own trees, the compound ones among them.
    pub skills: Vec<Id>,
    pub compounds: Vec<Id>,
    /// No set of this plan has more.
    pub most_defence: i32,
}

impl Plan {
    /// Every wanted skill from its own tree, unless another wanted skill gives it anyway.
    pub fn literal(task: Task<'_>) -> Self {
        let mut skills = task.goal.skills.clone();
        for at in (0..skills.len()).rev() {
            let gives = |(other, &had): (usize, &Id)| other != at && task.goal.implies(task.tables, had, skills[at]);
            if skills.iter().enumerate().any(gives) {
                skills.remove(at);
            }
        }
        Self { skills, compounds: Vec::new(), most_defence: i32::MAX }
    }
}

pub struct Planner<'a, 'w> {
    task: Task<'a>,
    wanted: &'a [Id],
    switches: Switches,
    aim: Aim,
    watch: &'a mut Watch<'w>,
    chosen: Vec<Id>,
    plans: Vec<Plan>,
}

impl<'a, 'w> Planner<'a, 'w> {
    pub fn new(task: Task<'a>, literal: &'a Plan, switches: Switches, aim: Aim, watch: &'a mut Watch<'w>) -> Self {
        Self { task, wanted: &literal.skills, switches, aim, watch, chosen: Vec::new(), plans: Vec::new() }
    }

    /// Every other plan that the gear might meet, the most promising first.
    pub fn with_compounds(mut self) -> Vec<Plan> {
        let compounds = self.wanted.iter().flat_map(|&skill| self.task.goal.compounds(self.task.tables, skill));
        let mut compounds: Vec<Id> = compounds.copied().collect();
        compounds.sort_unstable();
        compounds.dedup();
        self.extend(&compounds);
        self.plans.sort_by_key(|plan| -plan.most_defence);
        self.plans
    }

    /// The other plans that join one of `open`, which are those of the goal without its last skill, to a way of getting
    /// that skill. Any valid set meets one of them or the literal one.
    pub fn building_on(mut self, open: &[Plan]) -> Vec<Plan> {
        let Task { tables, goal, .. } = self.task;
        let Some(&last) = goal.skills.last() else { return Vec::new() };
        let ways = || std::iter::once(None).chain(goal.compounds(tables, last).iter().map(Some));
        let mut groups = BTreeSet::new();
        for (plan, way) in open.iter().flat_map(|plan| ways().map(move |way| (plan, way))) {
            groups.insert(plan.compounds.iter().chain(way).copied().collect::<BTreeSet<Id>>());
        }
        for group in groups {
            self.chosen = group.into_iter().collect();
            // What a plan does not need would only make it harder to meet.
            while let Some(spare) = self.spare() {
                self.chosen.remove(spare);
            }
            let is_new = !self.chosen.is_empty() && self.plans.iter().all(|plan| plan.compounds != self.chosen);
            if is_new && !self.watch.step() {
                self.add_plan();
            }
        }
        self.plans
    }

    /// Adds the plan of the chosen compounds, if the gear might meet it.
    fn add_plan(&mut self) -> bool {
        let Some(most_defence) = self.most_defence() else { return false };
        let left = self.wanted.iter().filter(|&&skill| self.givers(skill).next().is_none());
        let skills = left.chain(&self.chosen).copied().collect();
        self.plans.push(Plan { skills, compounds: self.chosen.clone(), most_defence });
        true
    }

    /// Adds the plans that have the chosen compounds and some of these. What cannot join the chosen ones alone cannot
    /// in company either.
    fn extend(&mut self, compounds: &[Id]) {
        let mut joining = Vec::new();
        for &compound in compounds {
            self.chosen.push(compound);
            if !self.watch.step() && self.spare().is_none() && self.add_plan() {
                joining.push(compound);
            }
            self.chosen.pop();
        }
        for (at, &compound) in joining.iter().enumerate() {
            self.chosen.push(compound);
            self.extend(&joining[at + 1..]);
            self.chosen.pop();
        }
    }

    fn givers(&self, skill: Id) -> impl Iterator<Item = Id> {
        self.chosen.iter().copied().filter(move |&had| self.task.goal.implies(self.task.tables, had, skill))
    }

    /// The place of a chosen compound that gives no wanted skill but those that others do.
    fn spare(&self) -> Option<usize> {
        self.chosen.iter().position(|&compound| !self.wanted.iter().any(|&skill| self.givers(skill).eq([compound])))
    }

    /// The most defence of pieces whose points in the chosen compounds' trees, all added together, reach the sum of
    /// their thresholds. Everything else is taken at its best. `None` if no pieces do.
    fn most_defence(&self) -> Option<i32> {
        let Task { tables, goal, allowed } = self.task;
        let compounds = || self.chosen.iter().map(|&id| tables.skill(id));
        let worth =
            |points: &Points| compounds().map(|skill| skill.threshold.signum() * points.get(skill.tree)).sum::<i16>();
        let bonus = self.switches.secret_arts.map_or(0, |_| SKILL_BONUS);
        let charm = goal.charms.iter().map(|charm| worth(&charm.points)).fold(0, i16::max);
        let charm = if self.switches.talisman_boost.is_some() { 2 * charm } else { charm };
        let weapon = goal.weapon_points.iter().map(|&entry| worth(&Points::from_iter([entry]))).sum::<i16>();
        let thresholds = compounds().map(|skill| skill.threshold.abs() - if skill.threshold > 0 { bonus } else { 0 });
        let has_decoration = compounds().any(|skill| tables.tree(skill.tree).has_decorations);
        let need = if has_decoration { 0 } else { (thresholds.sum::<i16>() - charm - weapon).max(0) as usize };

        let defence = |part: usize, id: Option<Id>| match self.aim {
            Aim::Any => 0,
            aim => id.map_or(0, |id| aim.defence(goal.piece(tables, part, id)).into()),
        };
        let choices = |part: usize| {
            let pieces = compounds().flat_map(move |skill| self.task.in_tree(part, skill.tree));
            pieces.map(move |(id, piece)| (worth(&piece.points).max(0) as usize, defence(part, Some(id))))
        };
        let body = choices(BODY).map(|choice| choice.0).max().unwrap_or(0);
        // For each number of points up to the need, the most defence with at least as many.
        let mut best: Vec<Option<i32>> = (0..=need).map(|points| (points == 0).then_some(0)).collect();
        for part in 0..PARTS {
            let pieces = &allowed.pieces[part];
            let first_few = if self.aim == Aim::FirstDefence { pieces.len() } else { 1 };
            let mut by_points = vec![None; need + 1];
            by_points[0] = pieces[..first_few].iter().map(|&id| defence(part, id)).max();
            let torso_up = tables.torso_up.iter().flat_map(|&tree| self.task.in_tree(part, tree));
            let torso_up = torso_up.filter(|(_, piece)| piece.torso_up);
            let copies =
                torso_up.map(|(id, piece)| (body + worth(&piece.points).max(0) as usize, defence(part, Some(id))));
            for (points, defence) in choices(part).chain(copies) {
                let known = &mut by_points[points.min(need)];
                *known = Some(defence).max(*known);
            }
            let with = |total: usize| {
                let sums = by_points
                    .iter()
                    .enumerate()
                    .filter_map(|(points, defence)| Some((*defence)? + best[total.saturating_sub(points)]?));
                sums.max()
            };
            best = (0..=need).map(with).collect();
        }
        best[need]
    }
}
