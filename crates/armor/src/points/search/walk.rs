//! Chooses the pieces and the charm of one mode, by branch and bound.

use multiversion::multiversion;

use super::candidates::PLACES;
use super::fit::Fitter;
use super::lanes::{self, Bounds, Lanes};
use super::mode::Mode;
use super::prices::Weighting;
use super::ranking::Ranking;
use crate::points::rules::{Rules, SetIds};
use crate::points::tables::{CHARM, PARTS};
use crate::progress::Watch;

/// The choices left for a place: a range of [`Walk::choices`], and their least loss in each lane.
#[derive(Clone, Copy)]
struct Open {
    place: usize,
    start: usize,
    end: usize,
    least: Lanes,
}

struct Walk<'a, 'p> {
    mode: &'a Mode<'a>,
    bounds: &'a Bounds,
    /// `None` once nothing in this mode can enter the ranking.
    budget: Option<Lanes>,
    /// A stack of lists of choices: each level of the walk puts its own above its parent's.
    choices: Vec<u16>,
    chosen: [usize; PLACES],
    fitter: Option<Fitter<'a>>,
    ranking: &'a mut Ranking,
    watch: &'a mut Watch<'p>,
    rules: Rules<'a>,
    most_defence: Option<i32>,
}

/// Offers the ranking every set of the mode that could enter it. Returns the most defence of any such set, also of
/// one that the ranking had already.
pub fn run(
    mode: &Mode<'_>,
    weightings: &[Weighting],
    ranking: &mut Ranking,
    watch: &mut Watch<'_>,
    rules: Rules<'_>,
) -> Option<i32> {
    let bounds = lanes::bounds(mode, weightings, ranking.defence_to_reach());
    let budget = bounds.budget(ranking.defence_to_reach())?;
    let mut choices: Vec<u16> = Vec::new();
    let open: [Open; PLACES] = std::array::from_fn(|place| {
        let start = choices.len();
        let losses = &bounds.losses[place];
        choices.extend((0..losses.len() as u16).filter(|&choice| losses[usize::from(choice)].within(budget)));
        // The least loss under the tightest weighting comes first, so that good sets soon raise the bar.
        choices[start..].sort_by_key(|&choice| losses[usize::from(choice)].0[0]);
        Open { place, start, end: choices.len(), least: Lanes::ZERO }
    });
    let top = choices.len();
    choices.resize(top * PLACES, 0);
    let mut walk = Walk {
        mode,
        bounds: &bounds,
        budget: Some(budget),
        choices,
        chosen: [0; PLACES],
        fitter: None,
        ranking,
        watch,
        rules,
        most_defence: None,
    };
    branch(&mut walk, &open, Lanes::ZERO, top);
    walk.most_defence
}

/// Tries each choice for the open place that has the fewest. `spent` is the loss of the places already filled.
#[multiversion(targets("x86_64+avx2"))]
fn branch(walk: &mut Walk, open: &[Open], spent: Lanes, top: usize) {
    let losses = &walk.bounds.losses;
    let Some(next) = open.iter().min_by_key(|open| open.end - open.start) else { return };
    let mut others = [*next; PLACES - 1];
    let mut count = 0;
    let mut others_least = Lanes::ZERO;
    for other in open.iter().filter(|other| other.place != next.place) {
        others[count] = *other;
        others_least = others_least.plus(other.least);
        count += 1;
    }
    let others = &mut others[..count];
    // Short lists are the likeliest to run out, and the cheapest to try.
    others.sort_unstable_by_key(|other| (other.end - other.start, other.place));

    let mut narrowed = [*next; PLACES - 1];
    'choices: for at in next.start..next.end {
        let Some(budget) = walk.budget else { return };
        let choice = usize::from(walk.choices[at]);
        let spent = spent.plus(losses[next.place][choice]);
        let least = spent.plus(others_least);
        if !least.within(budget) {
            continue;
        }
        if walk.watch.step() {
            return;
        }
        walk.chosen[next.place] = choice;
        if others.is_empty() {
            if walk.complete() && next.place == CHARM {
                return;
            }
            continue;
        }

        // Strike from the other places whatever no longer fits the budget.
        let mut slack = budget.minus(least);
        let mut end = top;
        for (other, narrowed) in others.iter().zip(&mut narrowed) {
            let limit = slack.plus(other.least);
            let losses = &losses[other.place][..];
            let start = end;
            let (below, above) = walk.choices.split_at_mut(start);
            let mut kept = 0;
            for &choice in &below[other.start..other.end] {
                above[kept] = choice;
                kept += usize::from(losses[usize::from(choice)].within(limit));
            }
            if kept == 0 {
                continue 'choices;
            }
            let mut least = Lanes::FULL;
            for &choice in &above[..kept] {
                least = least.least(losses[usize::from(choice)]);
            }
            end += kept;
            slack = limit.minus(least);
            *narrowed = Open { place: other.place, start, end, least };
        }
        branch(walk, &narrowed[..count], spent, end);
    }
}

impl Walk<'_, '_> {
    /// Tries to decorate what is chosen. Returns whether these five pieces need no further try.
    #[inline(never)]
    fn complete(&mut self) -> bool {
        let items: [_; PLACES] = std::array::from_fn(|place| self.mode.places[place].items[self.chosen[place]]);
        let pieces = std::array::from_fn(|part| items[part].id);
        let defence = items.iter().map(|item| i32::from(item.defence)).sum();
        if defence < self.ranking.defence_to_reach() {
            return true;
        }
        if self.ranking.holds(&pieces) {
            self.most_defence = self.most_defence.max(Some(defence));
            return true;
        }
        let fitter = self.fitter.get_or_insert_with(|| Fitter::new(self.mode));
        let Some(decorations) = fitter.fit(&self.chosen, self.watch) else { return false };
        let set = SetIds { pieces, charm: items[PARTS].id, decorations };
        let bad_trees = self.rules.bad_trees(&self.rules.totals(&set)).collect();
        self.most_defence = self.most_defence.max(Some(defence));
        self.ranking.offer(set, defence, bad_trees);
        self.budget = self.bounds.budget(self.ranking.defence_to_reach());
        true
    }
}
