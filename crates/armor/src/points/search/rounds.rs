//! Searches every plan and every mode, in as many rounds as the bad skills and the order need.
//!
//! A round has two passes. The first uses only the pieces that no other beats, which are few. Every valid set is
//! matched by one of those sets in the same mode, so this pass shows which modes matter, and how much defence the list
//! will ask for. The second pass searches those modes again with every piece.

use std::collections::BTreeMap;

use super::candidates::Candidates;
use super::mode::Mode;
use super::plan::{Plan, Planner};
use super::prices::Weighting;
use super::ranking::Ranking;
use super::rows::{State, Switches};
use super::task::{Aim, Task};
use super::{lanes, prices, walk};
use crate::names::Id;
use crate::points::rules::SetIds;
use crate::progress::Watch;

/// The head of the list of all valid sets, best first. They may have decorations to spare.
pub struct Top {
    pub sets: Vec<SetIds>,
    pub is_all: bool,
}

/// A mode in which the first pass came upon a set.
struct Lead {
    plan: usize,
    state: State,
    weightings: Vec<Weighting>,
    most_defence: i32,
}

struct Search<'a, 'w> {
    task: Task<'a>,
    aim: Aim,
    watch: &'a mut Watch<'w>,
    switches: Switches,
    /// The literal plan and, once they are needed, the others.
    plans: Vec<Plan>,
    has_all_plans: bool,
    /// The plans that are open to the goal without its last skill, if they are known.
    open: Option<&'a [Plan]>,
    /// The trees that are kept from setting off a bad skill.
    guarded: Vec<Id>,
    /// The slots that this round's sets leave free.
    free: i16,
    /// By plan, for each of its states, a defence that no set there exceeds. Guarding more trees cannot raise it.
    ceilings: BTreeMap<usize, Vec<i32>>,
}

/// The best set, with nothing to spare.
pub fn first(task: Task<'_>, aim: Aim, watch: &mut Watch<'_>) -> Option<SetIds> {
    first_of(Search::new(task, aim, watch))
}

fn first_of(search: Search<'_, '_>) -> Option<SetIds> {
    let rules = search.task.rules();
    let mut set = run(search, 1, 1).sets.pop()?;
    rules.trim(&mut set, |_| true);
    Some(set)
}

/// The best `limit` sets. If the work is stopped, the best valid ones that were found by then.
pub fn top(task: Task<'_>, aim: Aim, limit: usize, watch: &mut Watch<'_>) -> Vec<SetIds> {
    down_to(task, aim, limit, limit, watch).sets
}

/// The best `limit` sets, but none below the best `unbeaten` sets of pieces that no other piece beats.
pub fn down_to(task: Task<'_>, aim: Aim, limit: usize, unbeaten: usize, watch: &mut Watch<'_>) -> Top {
    run(Search::new(task, aim, watch), limit, unbeaten)
}

/// The plans of a goal that some set may meet. A goal with one more skill has no set outside them.
pub struct OpenPlans(Vec<Plan>);

impl OpenPlans {
    pub fn find(task: Task<'_>, watch: &mut Watch<'_>) -> Self {
        let mut search = Search::new(task, Aim::Any, watch);
        let literal = search.unbeaten();
        search.add_other_plans();
        let mut leads = Vec::new();
        for plan in 0..search.plans.len() {
            if search.watch.step() {
                break;
            }
            let candidates = literal.for_plan(task, &search.plans[plan], &[], Aim::Any);
            search.scout(plan, &candidates, &mut Ranking::new(1), &mut leads);
        }
        leads.dedup_by_key(|lead| lead.plan);
        Self(leads.iter().map(|lead| search.plans[lead.plan].clone()).collect())
    }

    /// Any set, with nothing to spare, for the same goal with one more skill at its end.
    pub fn first(&self, task: Task<'_>, watch: &mut Watch<'_>) -> Option<SetIds> {
        first_of(Search { open: Some(&self.0), ..Search::new(task, Aim::Any, watch) })
    }
}

fn run(mut search: Search<'_, '_>, limit: usize, unbeaten: usize) -> Top {
    if search.watch.poll() || search.task.allowed.pieces.iter().any(Vec::is_empty) {
        return Top { sets: Vec::new(), is_all: true };
    }
    let aim = search.aim;
    let mut candidates = search.unbeaten();
    let mut ranking = Ranking::new(limit);

    // To rank by free slots, ask for as many as could be, then for one fewer, until the list is full. Every set with
    // more is listed by then, so each new one has exactly as many as were asked for.
    let most_free = if aim == Aim::FreeSlots { candidates.most_slots() } else { 0 };
    let unbeaten = if aim == Aim::FreeSlots { limit } else { unbeaten };
    for free in (0..=most_free).rev() {
        search.free = free;
        search.ceilings.clear();
        // Bad skills are rare, and each guarded tree leaves fewer pieces beaten. So guard a tree only once it has
        // spoilt a result. Each round solves a looser problem, whose answer is the true one if it is valid.
        loop {
            let mut scouts = Ranking::new(unbeaten);
            let leads = search.first_pass(&candidates, &mut scouts);
            ranking.begin_round(free, scouts);
            if limit > 1 {
                search.second_pass(leads, limit, &mut ranking);
            }
            let bad_trees = ranking.bad_trees();
            if bad_trees.is_empty() || search.watch.is_stopped() {
                break;
            }
            assert!(bad_trees.iter().all(|tree| !search.guarded.contains(tree)), "a guarded tree has a bad skill");
            search.guarded.extend(bad_trees);
            candidates = search.unbeaten();
        }
        if ranking.is_full() || search.watch.is_stopped() {
            break;
        }
    }
    Top { is_all: ranking.is_all(), sets: ranking.into_valid(search.watch.is_stopped()) }
}

impl<'a, 'w> Search<'a, 'w> {
    fn new(task: Task<'a>, aim: Aim, watch: &'a mut Watch<'w>) -> Self {
        Self {
            task,
            aim,
            watch,
            switches: Switches::new(task),
            plans: vec![Plan::literal(task)],
            has_all_plans: false,
            open: None,
            guarded: Vec::new(),
            free: 0,
            ceilings: BTreeMap::new(),
        }
    }

    fn add_other_plans(&mut self) {
        if std::mem::replace(&mut self.has_all_plans, true) {
            return;
        }
        let planner = Planner::new(self.task, &self.plans[0], self.switches, self.aim, self.watch);
        let others = match self.open {
            Some(open) => planner.building_on(open),
            None => planner.with_compounds(),
        };
        self.plans.extend(others);
    }

    fn unbeaten(&self) -> Candidates {
        Candidates::unbeaten(self.task, &self.plans[0], self.switches, &self.guarded, self.aim)
    }

    fn first_pass(&mut self, literal: &Candidates, scouts: &mut Ranking) -> Vec<Lead> {
        let mut leads = Vec::new();
        self.scout(0, literal, scouts, &mut leads);
        if self.aim == Aim::Any && scouts.is_full() {
            return leads;
        }
        self.add_other_plans();
        for plan in 1..self.plans.len() {
            let known = self.ceilings.get(&plan).and_then(|ceilings| ceilings.iter().max());
            let ceiling = self.plans[plan].most_defence.min(known.copied().unwrap_or(i32::MAX));
            if ceiling >= scouts.defence_to_reach() && !self.watch.step() {
                let candidates = literal.for_plan(self.task, &self.plans[plan], &self.guarded, self.aim);
                self.scout(plan, &candidates, scouts, &mut leads);
            }
        }
        leads
    }

    /// Searches every mode of one plan.
    fn scout(&mut self, plan: usize, candidates: &Candidates, scouts: &mut Ranking, leads: &mut Vec<Lead>) {
        let mut last_prices = None;
        let states = candidates.states();
        let ceilings = self.ceilings.entry(plan).or_insert_with(|| vec![i32::MAX; states.len()]);
        for (done, (&state, ceiling)) in states.iter().zip(ceilings).enumerate() {
            self.watch.set_pass(done, states.len());
            let defence = scouts.defence_to_reach();
            if *ceiling < defence || self.watch.is_stopped() {
                continue;
            }
            *ceiling = defence - 1;
            let Some(mode) = Mode::new(candidates, state, self.free, defence) else { continue };
            let Some(weightings) = prices::find(&mode, defence, &mut last_prices) else { continue };
            let found = walk::run(&mode, &weightings, scouts, self.watch, self.task.rules());
            *ceiling = found.unwrap_or(-1).max(scouts.defence_to_reach() - 1);
            leads.extend(found.map(|most_defence| Lead { plan, state, weightings, most_defence }));
        }
    }

    fn second_pass(&mut self, mut leads: Vec<Lead>, limit: usize, ranking: &mut Ranking) {
        leads.sort_by_key(|lead| -lead.most_defence);
        let mut by_plan: BTreeMap<usize, Candidates> = BTreeMap::new();
        for Lead { plan, state, weightings, most_defence } in leads {
            let defence = ranking.defence_to_reach();
            if most_defence < defence || self.watch.is_stopped() {
                break;
            }
            let all = || Candidates::all(self.task, &self.plans[plan], self.switches, &self.guarded, self.aim, defence);
            let Some(mut mode) = Mode::new(by_plan.entry(plan).or_insert_with(all), state, self.free, defence) else {
                continue;
            };
            if lanes::narrow(&mut mode, &weightings, defence, limit) {
                walk::run(&mode, &weightings, ranking, self.watch, self.task.rules());
            }
        }
    }
}
