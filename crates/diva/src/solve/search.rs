//! The search: ever wider sweeps, each held to the best route so far, until one has dropped nothing for lack of room.

use std::cmp::Reverse;

use minmaxer_text::InputError;

use super::batches::{Batches, Proofs};
use super::bounds::Bounds;
use super::course::Course;
use super::graph::Graph;
use super::label::Label;
use super::prices::{Demand, Dial, Prices};
use super::sieve::Concerns;
use super::solution::Solution;
use super::sweep::Sweep;
use crate::watch::{Halt, Watch};
use crate::{Attainment, Chart, Objective, Options, Points, Rules, Step, Tally, Timing, plain_route, replay};

/// Two narrow sweeps usually find the best route, and the third nearly always has room for the proof.
const WIDTHS: [usize; 4] = [16, 128, 1 << 16, usize::MAX];
/// A graph with more edges takes long enough for a quick route on the beat to be worth having first.
const QUICK_EDGES: usize = 1 << 22;
/// Fewer limits on mistakes than this are quicker solved one by one.
const LEAST_BATCH: u32 = 2;
const MOST_EDGES: usize = 15 << 20;

pub(super) struct Search<'a> {
    chart: &'a Chart,
    course: Course,
    graph: Option<Graph>,
    bounds: Bounds,
    /// The best route so far, with the options that are being solved.
    pub best: Solution,
}

impl<'a> Search<'a> {
    /// Starts from a solution that the options allow, or else from hitting everything on the beat, which always clears.
    pub fn new(
        chart: &'a Chart,
        rules: &Rules,
        options: &Options,
        start: Option<&Solution>,
    ) -> Result<Self, InputError> {
        let route = start.map_or_else(|| plain_route(chart, rules), |start| start.route.clone());
        let best =
            Solution { rules: *rules, options: *options, optimal: false, replay: replay(chart, rules, &route)?, route };
        Ok(Self { chart, course: Course::new(chart, rules, options), graph: None, bounds: Bounds::default(), best })
    }

    /// Improves `best` until it is proved, or until something halts the search.
    pub fn run(&mut self, watch: &mut Watch<'_>) -> Result<(), Halt> {
        self.best.optimal = false;
        watch.progress.best_score = self.best.replay.tally.score;
        let graph = match self.graph.take() {
            Some(graph) => graph,
            None => self.build_graph(watch)?,
        };
        let outcome = self.widen(&graph, &WIDTHS, watch);
        self.graph = Some(graph);
        self.best.optimal = outcome.is_ok();
        outcome
    }

    /// The best routes for those limits on mistakes, from 1 to `most`, that can be proved together. The best route so
    /// far must be the best with no mistake.
    pub fn prove_limits(&mut self, most: u32, watch: &mut Watch<'_>) -> Proofs {
        if most < LEAST_BATCH || self.best.options.objective != Objective::Score {
            return Proofs::new();
        }
        let Ok(graph) = Graph::build(&self.course, QUICK_EDGES, watch) else { return Proofs::new() };
        let mut batches = Batches::new(&self.course, &graph, self.demand().safe, most);
        // What has been proved before a halt still holds.
        let _ = batches.run(watch);
        let proofs = batches.proofs;
        self.graph = Some(graph);
        proofs
    }

    pub fn accept_proof(&mut self, label: &Label, route: Vec<Step>) {
        self.offer(label, route);
        self.best.optimal = true;
    }

    fn build_graph(&mut self, watch: &mut Watch<'_>) -> Result<Graph, Halt> {
        match Graph::build(&self.course, QUICK_EDGES, watch) {
            Err(Halt::TooBig) => {}
            built => return built,
        }
        let course = Course::new(self.chart, &self.best.rules, &Options { timing: Timing::Beat, ..self.best.options });
        let graph = Graph::build(&course, MOST_EDGES, watch)?;
        let mut quick = Self { course, graph: None, bounds: Bounds::default(), best: self.best.clone(), ..*self };
        let outcome = quick.widen(&graph, &WIDTHS[..1], watch);
        self.best = quick.best;
        drop((graph, quick.bounds));
        outcome.and_then(|()| Graph::build(&self.course, MOST_EDGES, watch))
    }

    fn widen(&mut self, graph: &Graph, mut widths: &[usize], watch: &mut Watch<'_>) -> Result<(), Halt> {
        let options = self.best.options;
        let for_attainment = options.objective == Objective::Attainment;
        let limited = self.course.allows_mistakes && options.max_mistakes.is_some();
        let mut concerns =
            Concerns { mistakes: limited, base: for_attainment || self.bounds.price_base(), meter: for_attainment };
        self.tune(graph, concerns, watch)?;
        while let &[width, ref wider @ ..] = widths {
            let sweep =
                Sweep { course: &self.course, graph, bounds: &self.bounds, demand: self.demand(), concerns, width };
            let found = sweep.run(watch)?;
            let rank = |&(_, label): &(usize, &Label)| (self.rank(label), Reverse(label.effort));
            let clear_line = self.course.rules.clear_line(self.course.reference);
            let top = found.labels().max_by_key(rank);
            let top_clearing =
                found.labels().filter(|(_, label)| label.meter(&self.course) >= clear_line).max_by_key(rank);
            let clear_line_decides = top.as_ref().map(rank) != top_clearing.as_ref().map(rank);
            if let Some((index, label)) = top_clearing {
                self.offer(label, found.route(&self.course, index));
                watch.progress.best_score = self.best.replay.tally.score;
            }
            // The clear line seldom matters, so it is ignored until it does. Then only base points need watching: a
            // route that outscores hitting everything, with base points enough to clear if its holds were at their
            // cap, has hold points enough too.
            if clear_line_decides && !concerns.base {
                concerns.base = true;
                self.tune(graph, concerns, watch)?;
            } else if found.complete {
                break;
            } else {
                widths = wider;
            }
        }
        Ok(())
    }

    fn tune(&mut self, graph: &Graph, concerns: Concerns, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let (start, meter_dial) =
            if concerns.meter { (Prices::ATTAINMENT, Dial::Meter) } else { (Prices::SCORE, Dial::Base) };
        let dials = [(concerns.base, meter_dial), (concerns.mistakes, Dial::Mistake)];
        let dials: Vec<Dial> = dials.into_iter().filter_map(|(used, dial)| used.then_some(dial)).collect();
        let demand = self.demand();
        self.bounds.tune((&self.course, graph), (start, &dials), &demand, watch)
    }

    /// A route must equal the best so far to be of interest. Equal ones stay in, since they may be easier to play.
    fn demand(&self) -> Demand {
        let (attainment, safe) = self.rank_of_tally(&self.best.replay.tally);
        let reference = self.course.reference;
        let mistakes = self.best.options.max_mistakes.and_then(|limit| limit.try_into().ok()).unwrap_or(u16::MAX);
        Demand { safe, meter: attainment.least_meter(reference).max(self.course.rules.clear_line(reference)), mistakes }
    }

    fn rank(&self, label: &Label) -> (Attainment, i32) {
        (self.if_sought(Attainment::of(label.meter(&self.course), self.course.reference)), label.safe)
    }

    fn rank_of_tally(&self, tally: &Tally) -> (Attainment, i32) {
        (self.if_sought(tally.attainment), (tally.safe_score - tally.chain_score - self.course.baseline) as i32)
    }

    fn if_sought(&self, attainment: Attainment) -> Attainment {
        if self.best.options.objective == Objective::Attainment { attainment } else { Attainment::default() }
    }

    /// Takes a route that is no worse than the best so far, once the scorer has confirmed every figure of it.
    fn offer(&mut self, label: &Label, route: Vec<Step>) {
        if self.rank(label) < self.rank_of_tally(&self.best.replay.tally) {
            return;
        }
        let replay = replay(self.chart, &self.best.rules, &route).expect("the solver takes only legal steps");
        let tally = &replay.tally;
        assert_eq!(
            (tally.cleared, self.rank_of_tally(tally), tally.hold_score, tally.mistakes),
            (true, self.rank(label), Points::from(label.hold), label.mistakes.into()),
            "the solver and the scorer disagree",
        );
        self.best.route = route;
        self.best.replay = replay;
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::super::graph::Origin;
    use super::*;
    use crate::{Difficulty, SAMPLE_CHART};

    /// The best route on the sample, and the work that it took.
    fn search(options: Options, least_origin: Origin) -> (Solution, u64) {
        let chart = Chart::read("sample", SAMPLE_CHART.as_bytes()).unwrap();
        let mut search = Search::new(&chart, &Rules::new(Difficulty::Extreme), &options, None).unwrap();
        search.bounds.least_origin = least_origin;
        let mut report = |_| ControlFlow::Continue(());
        let watch = &mut Watch::new(&mut report);
        search.run(watch).unwrap();
        (search.best, watch.work)
    }

    fn settings() -> [Options; 4] {
        let options = Options::default();
        [
            options,
            Options { timing: Timing::Any, ..options },
            Options { max_mistakes: Some(5), ..options },
            Options { objective: Objective::Attainment, timing: Timing::Fine, ..options },
        ]
    }

    #[test]
    fn thin_bounds_find_the_same_routes() {
        for options in settings() {
            assert_eq!(search(options, Origin::Choice).0, search(options, Origin::Routine).0);
        }
    }

    /// A change that makes the search do more shows here, with no clock involved.
    #[test]
    fn the_work_on_the_sample_is_pinned() {
        let seen = settings()
            .map(|options| search(options, Origin::default()))
            .map(|(best, work)| (best.replay.tally.score, work));
        assert_eq!(seen, [(439_130, 14_490), (439_130, 47_233), (428_820, 39_500), (414_940, 21_931)]);
    }
}
