//! Proves the best routes for many limits on mistakes at once.
//!
//! With a price on each mistake, one sweep keeps every route whose score, less the price of its mistakes, reaches some
//! bar. If the best of those within a limit would reach the bar even with all of the limit's mistakes paid for, no
//! route that was dropped can beat it. Each price serves the limits for which it gives the tightest bound, and its bar
//! is lowered until all of them are proved.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::course::Course;
use super::graph::{Graph, Origin};
use super::label::Label;
use super::prices::{Demand, Prices};
use super::sieve::Concerns;
use super::sweep::Sweep;
use crate::Step;
use crate::watch::{Halt, Watch};

const PRICES: [i32; 15] = [0, 25, 55, 95, 150, 230, 350, 520, 800, 1200, 1800, 2700, 4000, 6000, 9000];
/// How far under the bound the first bar lies. Each further one lies half as far again.
const LEAST_SLACK: i32 = 500;
/// A sweep that needs more room than this leaves its limits to be solved one by one.
const WIDTH: usize = 1 << 14;

/// For some limits, the best route and the label that it ends in.
pub(super) type Proofs = BTreeMap<u32, (Label, Vec<Step>)>;

pub(super) struct Batches<'a> {
    course: &'a Course,
    graph: &'a Graph,
    /// For each limit, the best [`Label::safe`] of the clearing routes that have been seen.
    best: Vec<i32>,
    /// The slack that the price before needed.
    slack: i32,
    pub proofs: Proofs,
}

struct Priced {
    price: i32,
    bounds: Bounds,
    /// No route's score, less the price of its mistakes, is higher.
    peak: i32,
}

impl<'a> Batches<'a> {
    /// For the limits from 1 to `most`. `perfect` is the best [`Label::safe`] with no mistake.
    pub fn new(course: &'a Course, graph: &'a Graph, perfect: i32, most: u32) -> Self {
        Self { course, graph, best: vec![perfect; most as usize + 1], slack: LEAST_SLACK, proofs: Proofs::new() }
    }

    /// Proves what it can. A limit at which the clear line decides is left out.
    pub fn run(&mut self, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let mut open: Vec<i32> = (1..self.best.len() as i32).collect();
        let mut cheaper = self.price(PRICES[0], watch)?;
        for &price in &PRICES[1..] {
            if open.is_empty() {
                return Ok(());
            }
            let dearer = self.price(price, watch)?;
            let first =
                open.partition_point(|&limit| dearer.peak + price * limit < cheaper.peak + cheaper.price * limit);
            self.prove(&cheaper, open.split_off(first), watch)?;
            cheaper = dearer;
        }
        self.prove(&cheaper, open, watch)
    }

    fn price(&self, price: i32, watch: &mut Watch<'_>) -> Result<Priced, Halt> {
        let bounds = Bounds::at(self.course, self.graph, Prices::with_mistakes_at(price), Origin::default(), watch)?;
        Ok(Priced { price, peak: bounds.peak(self.course), bounds })
    }

    fn prove(&mut self, priced: &Priced, mut open: Vec<i32>, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let Priced { price, peak, .. } = *priced;
        let clear_line = self.course.rules.clear_line(self.course.reference);
        let mut slack = LEAST_SLACK.max(self.slack * 2 / 3);
        while let Some(&most) = open.last() {
            watch.progress.max_mistakes = Some(most as u32);
            let enough = open.iter().map(|&limit| self.best[limit as usize] - price * limit).min().unwrap_or(peak);
            let bar = enough.max(peak - slack);
            let sweep = Sweep {
                course: self.course,
                graph: self.graph,
                bounds: &priced.bounds,
                demand: Demand { safe: bar + price * most, meter: clear_line, mistakes: most as u16 },
                concerns: Concerns { mistakes: true, ..Concerns::default() },
                width: WIDTH,
            };
            let found = sweep.run(watch)?;
            if !found.complete {
                break;
            }
            let clears = |label: &Label| label.meter(self.course) >= clear_line;
            for (_, label) in found.labels().filter(|(_, label)| clears(label)) {
                for best in &mut self.best[usize::from(label.mistakes)..] {
                    *best = label.safe.max(*best);
                }
            }
            open.retain(|&limit| {
                let within = found.labels().filter(|(_, label)| i32::from(label.mistakes) <= limit);
                let top = within.max_by_key(|(_, label)| (label.safe, Reverse(label.effort)));
                let Some((index, label)) = top.filter(|(_, label)| label.safe - price * limit >= bar) else {
                    return bar > enough;
                };
                if clears(label) {
                    self.proofs.insert(limit as u32, (*label, found.route(self.course, index)));
                }
                false
            });
            self.slack = peak - bar;
            slack += slack / 2;
        }
        Ok(())
    }
}
