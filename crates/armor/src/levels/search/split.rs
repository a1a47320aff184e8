//! The ways to cut a node in two, and which of them has cost the bound most so far.

use std::cmp::Ordering;
use std::ops::Range;

use super::model::Model;
use super::simplex::{Bounds, TOLERANCE, Var};
use crate::names::Id;

/// What a split that has never been tried is taken to cost: a thousandth of the damage.
const UNTRIED_LOSS: f64 = 5.0;
/// A side that costs nothing must not hide what the other costs.
const LEAST_LOSS: f64 = 0.01;

#[derive(Clone, Debug)]
enum Cut {
    /// Of a choice, either one of `inside` is taken, or one of the rest.
    Choice { all: Range<Var>, inside: Range<Var> },
    /// A count is either above `at_most`, or not.
    Count { var: Var, at_most: f64, lower: f64, upper: f64 },
}

#[derive(Clone, Debug)]
pub struct Split {
    cut: Cut,
    /// How much of the solution lies on the inner or upper side, from 0 to 1.
    weight: f64,
    /// Whether that side is searched first.
    is_inside_first: bool,
}

/// For each variable and side, the sum of the losses per unit of weight, and their number.
pub struct History(Vec<[(f64, f64); 2]>);

fn is_fraction(weight: f64) -> bool {
    weight > TOLERANCE && weight < 1.0 - TOLERANCE
}

impl Split {
    /// Cuts the claims of a skill where their weight is most evenly divided.
    pub fn ladder(all: &Range<Var>, solution: &[f64]) -> Option<Self> {
        let mut best: Option<(Var, f64)> = None;
        let mut weight = 0.0;
        for var in (all.start + 1..all.end).rev() {
            weight += solution[var];
            // Among equal cuts the highest is taken, since the claims that it leaves out have no weight.
            if is_fraction(weight) && best.is_none_or(|best| (weight - 0.5).abs() < (best.1 - 0.5).abs() - TOLERANCE) {
                best = Some((var, weight));
            }
        }
        let (first, weight) = best?;
        Some(Self {
            cut: Cut::Choice { all: all.clone(), inside: first..all.end },
            weight,
            is_inside_first: weight >= 0.5,
        })
    }

    /// For each item of a holder that the solution has in part: it is worn, or it is not.
    pub fn items<'s>(all: &'s Range<Var>, solution: &'s [f64]) -> impl Iterator<Item = Self> + 's {
        let parts = all.clone().zip(&solution[all.clone()]).filter(|&(_, &weight)| is_fraction(weight));
        parts.map(|(var, &weight)| Self::single(all, var, weight))
    }

    /// Parts the variable of a choice that has most weight from the rest, unless it is the only one left.
    pub fn isolate(all: &Range<Var>, solution: &[f64], bounds: &Bounds) -> Option<Self> {
        if decided(all, bounds).is_some() {
            return None;
        }
        let open = all.clone().filter(|&var| bounds.upper[var] > 0.0);
        Some(Self::single(all, open.max_by(|&one, &other| solution[one].total_cmp(&solution[other]))?, 1.0))
    }

    fn single(all: &Range<Var>, var: Var, weight: f64) -> Self {
        Self { cut: Cut::Choice { all: all.clone(), inside: var..var + 1 }, weight, is_inside_first: true }
    }

    /// Rounds the count of a decoration up or down.
    pub fn count(var: Var, solution: &[f64], bounds: &Bounds) -> Option<Self> {
        let at_most = f64::from(solution[var] as i32);
        let weight = solution[var] - at_most;
        let (lower, upper) = (bounds.lower[var], bounds.upper[var]);
        let cut = Cut::Count { var, at_most, lower, upper };
        (is_fraction(weight) && (lower..upper).contains(&at_most)).then_some(Self {
            cut,
            weight,
            is_inside_first: weight >= 0.5,
        })
    }

    /// Parts the least count of a decoration from the rest, unless it is fixed.
    pub fn halve(var: Var, bounds: &Bounds) -> Option<Self> {
        let (lower, upper) = (bounds.lower[var], bounds.upper[var]);
        let cut = Cut::Count { var, at_most: lower, lower, upper };
        (lower < upper).then_some(Self { cut, weight: 1.0, is_inside_first: false })
    }

    fn var(&self) -> Var {
        match &self.cut {
            Cut::Choice { inside, .. } => inside.start,
            Cut::Count { var, .. } => *var,
        }
    }

    /// The decoration whose count it splits, if any.
    pub fn decoration(&self, model: &Model) -> Option<Id> {
        model.decorations.iter().find(|&&(var, _)| var == self.var()).map(|&(_, id)| id)
    }

    pub fn by_weight(&self, other: &Self) -> Ordering {
        self.weight.total_cmp(&other.weight)
    }

    /// Narrows the bounds to the side that is searched first, or to the other.
    pub fn take(&self, first: bool, bounds: &mut Bounds) {
        let is_inside = first == self.is_inside_first;
        match &self.cut {
            &Cut::Count { var, at_most, upper, .. } if is_inside => bounds.set(var, at_most + 1.0, upper),
            &Cut::Count { var, at_most, lower, .. } => bounds.set(var, lower, at_most),
            Cut::Choice { all, inside } if is_inside => {
                rule_out((all.start..inside.start).chain(inside.end..all.end), bounds)
            }
            Cut::Choice { inside, .. } => rule_out(inside.clone(), bounds),
        }
    }
}

/// The variable of a choice that must be 1, if the bounds leave only one.
pub fn decided(all: &Range<Var>, bounds: &Bounds) -> Option<Var> {
    let mut open = all.clone().filter(|&var| bounds.upper[var] > 0.0);
    let first = open.next()?;
    if open.next().is_none() { Some(first) } else { all.clone().find(|&var| bounds.lower[var] > 0.0) }
}

/// Sets variables of a choice to 0.
pub fn rule_out(vars: impl Iterator<Item = Var>, bounds: &mut Bounds) {
    for var in vars {
        if bounds.upper[var] > 0.0 {
            bounds.set(var, 0.0, 0.0);
        }
    }
}

impl History {
    pub fn new(model: &Model) -> Self {
        Self(vec![[(0.0, 0.0); 2]; model.jitter.len()])
    }

    /// Notes how much the objective fell on one side of a split.
    pub fn learn(&mut self, split: &Split, first: bool, loss: f64) {
        let is_inside = first == split.is_inside_first;
        if is_fraction(split.weight) && loss.is_finite() {
            let moved = if is_inside { 1.0 - split.weight } else { split.weight };
            let (sum, count) = &mut self.0[split.var()][usize::from(is_inside)];
            *sum += loss.max(0.0) / moved;
            *count += 1.0;
        }
    }

    /// The split that is expected to lower the objective most on both sides.
    pub fn best(&self, splits: impl Iterator<Item = Split>) -> Option<Split> {
        let promise = |split: &Split| -> f64 {
            let loss = |((sum, count), moved): ((f64, f64), f64)| {
                LEAST_LOSS.max(moved * if count > 0.0 { sum / count } else { UNTRIED_LOSS })
            };
            self.0[split.var()].into_iter().zip([split.weight, 1.0 - split.weight]).map(loss).product()
        };
        splits.map(|split| (promise(&split), split)).max_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1)
    }
}
