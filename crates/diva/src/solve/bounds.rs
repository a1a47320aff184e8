//! The few bounds that a search keeps, and the choice of their prices.

use super::course::Course;
use super::graph::{Graph, Origin};
use super::label::Label;
use super::outlook::{Bound, Budget};
use super::prices::{Demand, Dial, Prices};
use crate::watch::{Halt, Watch};

const MOST_BOUNDS: usize = 3;
const MOST_BYTES: usize = 260 << 20;

#[derive(Default)]
pub(super) struct Bounds {
    /// The tightest at the start of the song comes first.
    kept: Vec<Bound>,
    /// The bounds know only the nodes of at least this origin.
    pub least_origin: Origin,
}

impl Bounds {
    /// One bound, at prices that are not tuned.
    pub fn at(
        course: &Course,
        graph: &Graph,
        prices: Prices,
        least_origin: Origin,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Halt> {
        let mut bounds = Self { kept: Vec::new(), least_origin };
        let first = match Bound::build(course, graph, prices, bounds.budget(), watch) {
            Err(Halt::TooBig) => {
                bounds.least_origin = Origin::Choice;
                Bound::build(course, graph, prices, bounds.budget(), watch)?
            }
            built => built?,
        };
        bounds.kept.push(first);
        Ok(bounds)
    }

    /// The most that a whole route can be worth under the first bound, in points.
    pub fn peak(&self, course: &Course) -> i32 {
        let bound = &self.kept[0];
        bound.prices.in_points(bound.ceiling(course, 0, &Label::start(course)).unwrap_or_default())
    }

    /// Turns each dial for as long as that tightens the bound at the start, which is convex in each of them.
    pub fn tune(
        &mut self,
        (course, graph): (&Course, &Graph),
        (start, dials): (Prices, &[Dial]),
        demand: &Demand,
        watch: &mut Watch<'_>,
    ) -> Result<(), Halt> {
        if self.kept.is_empty() {
            *self = Self::at(course, graph, start, self.least_origin, watch)?;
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
                match Bound::build(course, graph, prices, self.budget(), watch) {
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

    /// Whether a bound can drop a route for lack of base points, which must then count when routes are compared.
    pub fn price_base(&self) -> bool {
        self.kept.iter().any(|bound| bound.prices.base > 0)
    }

    fn budget(&self) -> Budget {
        Budget {
            bytes: MOST_BYTES.saturating_sub(self.kept.iter().map(Bound::bytes).sum()),
            least_origin: self.least_origin,
        }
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
