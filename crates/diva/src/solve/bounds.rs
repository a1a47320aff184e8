//! The few bounds that a search keeps, and the choice of their prices.

use super::bound::{Bound, Room};
use super::course::Course;
use super::graph::Graph;
use super::label::Label;
use super::prices::{Demand, Dial, Prices};
use super::watch::{Halt, Watch};

const MOST_BOUNDS: usize = 3;
const MOST_BYTES: usize = 260 << 20;
/// Full bounds for a graph with more edges might not fit.
const MOST_EDGES_IN_FULL: usize = 1_500_000;

#[derive(Default)]
pub(super) struct Bounds {
    /// The tightest at the start of the song comes first.
    kept: Vec<Bound>,
    pub thin: bool,
}

impl Bounds {
    /// Turns each dial for as long as that tightens the bound at the start, which is convex in each of them.
    pub fn tune(
        &mut self,
        (course, graph): (&Course, &Graph),
        (start, dials): (Prices, &[Dial]),
        demand: &Demand,
        watch: &mut Watch<'_>,
    ) -> Result<(), Halt> {
        if self.kept.is_empty() {
            self.thin |= graph.edge_count() > MOST_EDGES_IN_FULL;
            self.kept.push(Bound::build(course, graph, start, self.room(), watch)?);
        }
        let surplus = |bound: &Bound| {
            Some(bound.ceiling(course, 0, &Label::start(course))? - bound.prices.least_worth(course, demand))
        };
        self.kept.sort_by_key(surplus);
        for (&dial, notches) in dials.iter().flat_map(|dial| [(dial, 1), (dial, -1)]) {
            while let Some(prices) = self.kept[0].prices.turn(dial, notches) {
                if self.kept.iter().any(|bound| bound.prices == prices) {
                    break;
                }
                self.kept.truncate(MOST_BOUNDS - 1);
                match Bound::build(course, graph, prices, self.room(), watch) {
                    Ok(bound) => self.kept.push(bound),
                    Err(Halt::TooBig) => return Ok(()),
                    Err(halt) => return Err(halt),
                }
                self.kept.sort_by_key(surplus);
                if self.kept[0].prices != prices {
                    break;
                }
            }
        }
        Ok(())
    }

    fn room(&self) -> Room {
        Room { bytes: MOST_BYTES.saturating_sub(self.kept.iter().map(Bound::bytes).sum()), thin: self.thin }
    }

    /// A test of partial routes: by how much one may still exceed the demand, or None if it cannot meet it.
    pub fn against(&self, course: &Course, demand: &Demand) -> impl Fn(usize, &Label) -> Option<i64> {
        let tests: Vec<_> = self.kept.iter().map(|bound| (bound, bound.prices.least_worth(course, demand))).collect();
        move |node, label| {
            tests.iter().try_fold(i64::MAX, |least, (bound, needed)| {
                let surplus = bound.ceiling(course, node, label)? - needed;
                (surplus >= 0).then_some(least.min(surplus))
            })
        }
    }
}
