//! Branch and bound on one model, depth first.

use std::ops::Range;

use super::model::{MARGIN, Model};
use super::ranking::{Pieces, Ranking};
use super::simplex::{Outcome, TOLERANCE, Tableau, Var};
use super::split::{History, Split, decided};
use super::tangent::Tangent;
use crate::damage::{Effect, Weapon};
use crate::levels::order::{Order, Rank};
use crate::levels::rules::Rules;
use crate::levels::slots::SlotKind;
use crate::levels::tables::PARTS;
use crate::progress::Watch;

/// What the tableau's objective stands for.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// The worth of sets that all have at least this score.
    Worth(i64),
    /// A bound on the damage.
    Damage(Weapon, Tangent),
}

/// What to do with a node that its bound does not close.
enum Next {
    Split(Split),
    /// Its claims fix the damage at this score, so only defence is left to decide.
    Tie(i64),
    /// The bar has risen, so the node must be judged again.
    Again,
    Done,
}

pub struct Search<'a, 'w> {
    pub rules: Rules<'a>,
    pub order: Order,
    pub ranking: Ranking,
    /// Sets under this score are not looked for, though those that turn up are kept.
    pub floor: i64,
    pub watch: &'a mut Watch<'w>,
    /// A tableau for each depth.
    stack: Vec<Tableau>,
    solution: Vec<f64>,
}

impl<'a, 'w> Search<'a, 'w> {
    pub fn new(rules: Rules<'a>, order: Order, limit: usize, watch: &'a mut Watch<'w>) -> Self {
        let ranking = Ranking::new(limit);
        Self { rules, order, ranking, floor: i64::MIN, watch, stack: Vec::new(), solution: Vec::new() }
    }

    /// Solves a tableau, and counts the work.
    pub fn solve(watch: &mut Watch<'_>, tableau: &mut Tableau, model: &Model, least: f64) -> Outcome {
        let (outcome, pivots) = tableau.solve(&model.bounds, least);
        if (0..=pivots).fold(false, |_, _| watch.step()) { Outcome::Closed } else { outcome }
    }

    /// Finds every set of the model, within its present bounds, that can enter the ranking.
    pub fn run(&mut self, model: &mut Model, history: &mut History, root: &Tableau, aim: Aim) {
        let mark = model.bounds.mark();
        self.stack.resize_with(self.stack.len().max(1), Tableau::default);
        self.stack[0].shrink(root, &mut model.bounds);
        self.explore(model, history, 0, aim, None);
        model.bounds.undo(mark);
    }

    fn bar(&self, pieces: Option<&Pieces>) -> Rank {
        let bar = pieces.map_or_else(|| self.ranking.bar(), |pieces| self.ranking.bar_for(pieces));
        bar.max(Rank { score: self.floor, ..Rank::LOWEST })
    }

    /// The least objective with which a node may hold a set that beats the bar.
    pub fn least(&self, aim: Aim, pieces: Option<&Pieces>) -> f64 {
        let bar = self.bar(pieces);
        match aim {
            Aim::Worth(score) if score < bar.score => f64::INFINITY,
            Aim::Worth(score) if score > bar.score => f64::NEG_INFINITY,
            Aim::Worth(_) => f64::from(bar.worth) + 1.0 - MARGIN,
            Aim::Damage(_, tangent) => tangent.objective(bar.score) - MARGIN,
        }
    }

    /// Searches the node whose tableau is at `depth`. Its first child gets a copy, and its second takes its place.
    /// Returns what its objective was when first solved.
    fn explore(
        &mut self,
        model: &mut Model,
        history: &mut History,
        depth: usize,
        mut aim: Aim,
        mut pieces: Option<Pieces>,
    ) -> f64 {
        self.stack.resize_with(self.stack.len().max(depth + 2), Tableau::default);
        let mut first_objective = None;
        let mut second_of: Option<(Split, f64)> = None;
        loop {
            let least = self.least(aim, pieces.as_ref());
            let outcome = Self::solve(self.watch, &mut self.stack[depth], model, least);
            let objective = if outcome == Outcome::Open { self.stack[depth].objective() } else { least };
            first_objective.get_or_insert(objective);
            if let Some((split, before)) = second_of.take() {
                history.learn(&split, false, before - objective);
            }
            if outcome == Outcome::Closed {
                break;
            }
            self.stack[depth].fix_costly(&mut model.bounds, least);
            self.stack[depth].solution(&model.bounds, &mut self.solution);
            if pieces.is_none() {
                pieces = decided_pieces(model);
                if pieces.is_some() {
                    continue;
                }
            }
            match self.next(model, history, aim, pieces.as_ref()) {
                Next::Done => break,
                Next::Again => {}
                Next::Tie(score) => {
                    aim = Aim::Worth(score);
                    self.stack[depth].follow(&model.bounds);
                    self.stack[depth].set_costs(&model.worth, &model.bounds);
                }
                Next::Split(split) => {
                    let mark = model.bounds.mark();
                    split.take(true, &mut model.bounds);
                    let [parent, child] = &mut self.stack[depth..=depth + 1] else { unreachable!("two are there") };
                    child.shrink(parent, &mut model.bounds);
                    let after = self.explore(model, history, depth + 1, aim, pieces);
                    model.bounds.undo(mark);
                    if matches!(aim, Aim::Damage(..)) {
                        history.learn(&split, true, objective - after);
                        second_of = Some((split.clone(), objective));
                    }
                    split.take(false, &mut model.bounds);
                    let free = self.stack[depth].follow(&model.bounds);
                    if self.stack[depth].is_wasteful(free) {
                        self.stack.swap(depth, depth + 1);
                        let [smaller, larger] = &mut self.stack[depth..=depth + 1] else {
                            unreachable!("two are there")
                        };
                        smaller.shrink(larger, &mut model.bounds);
                    }
                }
            }
        }
        first_objective.unwrap_or_default()
    }

    fn next(&mut self, model: &Model, history: &History, aim: Aim, pieces: Option<&Pieces>) -> Next {
        let bar = self.bar(pieces);
        if let Aim::Damage(weapon, _) = aim
            && let Some(score) = self.claimed_score(model, weapon)
        {
            let mut scored = model.ladders.iter().filter(|ladder| ladder.is_scored);
            match scored.find_map(|ladder| Split::isolate(&ladder.vars, &self.solution, &model.bounds)) {
                None => return Next::Tie(score),
                // The bound is too high, or this is a tie. Only other claims can change the first, and no piece can.
                Some(split) if score <= bar.score => return Next::Split(split),
                Some(_) => {}
            }
        }
        let decorations = &self.rules.tables.decorations;
        let fills =
            |split: &Split, kind| split.decoration(model).is_some_and(|id| decorations.row(id).slot.kind == kind);
        let split = match aim {
            // No piece has room for the weapon's decorations. If they cannot fit, that is better shown once than under
            // every choice of pieces.
            Aim::Damage(..) => {
                let for_weapon = self.fractional_counts(model).filter(|split| fills(split, SlotKind::Weapon));
                history.best(for_weapon).or_else(|| history.best(self.fractional(model)))
            }
            Aim::Worth(_) => self.surest(model),
        };
        if split.is_none() && self.offer(model, pieces) {
            return Next::Again;
        }
        // A list needs only one fitting of each five pieces, so those are fixed before their slots are filled.
        let fills_a_list = matches!(aim, Aim::Worth(_)) && self.ranking.is_list();
        let isolate = |vars: &Range<Var>| Split::isolate(vars, &self.solution, &model.bounds);
        if split.as_ref().is_none_or(|split| fills_a_list && fills(split, SlotKind::Armor))
            && let Some(split) = model.holders[..PARTS].iter().find_map(isolate)
        {
            return Next::Split(split);
        }
        // Whole values that the rules do not accept come only from rounding. Splitting anything still ends the search.
        let any = || {
            let choices = model.holders.iter().chain(model.ladders.iter().map(|ladder| &ladder.vars));
            let counts = || model.decorations.iter().find_map(|&(var, _)| Split::halve(var, &model.bounds));
            choices.into_iter().find_map(isolate).or_else(counts)
        };
        split.or_else(any).map_or(Next::Done, Next::Split)
    }

    fn fractional_claims<'s>(&'s self, model: &'s Model) -> impl Iterator<Item = Split> + 's {
        model.ladders.iter().filter_map(|ladder| Split::ladder(&ladder.vars, &self.solution))
    }

    fn fractional_items<'s>(&'s self, model: &'s Model) -> impl Iterator<Item = Split> + 's {
        model.holders.iter().flat_map(|vars| Split::items(vars, &self.solution))
    }

    fn fractional_counts<'s>(&'s self, model: &'s Model) -> impl Iterator<Item = Split> + 's {
        model.decorations.iter().filter_map(|&(var, _)| Split::count(var, &self.solution, &model.bounds))
    }

    /// A split for each thing that the solution has only in part.
    fn fractional<'s>(&'s self, model: &'s Model) -> impl Iterator<Item = Split> + 's {
        self.fractional_claims(model).chain(self.fractional_items(model)).chain(self.fractional_counts(model))
    }

    /// The split of a claim, or else of the item that the solution has most of, or else of the largest decoration. That
    /// has the fewest slots to choose from, so a fitting that cannot work fails soonest there.
    fn surest(&self, model: &Model) -> Option<Split> {
        let item = || self.fractional_items(model).max_by(Split::by_weight);
        let size = |split: &Split| split.decoration(model).map(|id| self.rules.tables.decorations.row(id).slot.size);
        self.fractional_claims(model).next().or_else(item).or_else(|| self.fractional_counts(model).max_by_key(size))
    }

    /// The exact score of the solution's claims, if it makes one whole claim for each skill that adds damage.
    fn claimed_score(&self, model: &Model, weapon: Weapon) -> Option<i64> {
        let mut effects: Vec<(usize, Effect)> = Vec::new();
        for ladder in &model.ladders {
            let is_made =
                |&index: &usize| !ladder.is_scored || self.solution[ladder.vars.start + index] > 1.0 - TOLERANCE;
            effects.extend(&ladder.claims[(0..ladder.claims.len()).find(is_made)?].effects);
        }
        effects.sort_unstable_by_key(|&(series, _)| series);
        Some(weapon.score(effects.into_iter().map(|(series, effect)| (effect, self.rules.goal.series_uptimes[series]))))
    }

    /// Offers the solution's set to the ranking, if the rules accept it. Returns whether the node's bar rose.
    fn offer(&mut self, model: &Model, pieces: Option<&Pieces>) -> bool {
        let before = self.bar(pieces);
        let set = model.set(self.rules, &self.solution);
        if let Some(rank) = self.order.rank(self.rules, &set) {
            self.ranking.offer(rank, set);
        }
        self.bar(pieces) > before
    }
}

/// The five pieces, if the bounds leave no choice of them.
fn decided_pieces(model: &Model) -> Option<Pieces> {
    let mut pieces = [None; PARTS];
    for (piece, vars) in pieces.iter_mut().zip(&model.holders).rev() {
        *piece = model.items[decided(vars, &model.bounds)?];
    }
    Some(pieces)
}
