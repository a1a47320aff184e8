//! The search: sweeps at several weights propose routes, and simulated runs choose among them.

use super::graph::Graph;
use super::polish::{Polish, SHORT_CHART};
use super::sweep::{Sweep, Weights};
use crate::hands::{Choice, choices_of, differences, route_of};
use crate::human::{Change, Note, Sample, Track};
use crate::watch::{Halt, Watch};
use crate::{Chart, Options, Rules, Style, Timing, replay, solve};

/// Every candidate plays the first runs, and those that may be the best play the further ones. A short chart gets as
/// many as make the presses.
const FIRST_RUNS: u32 = 2048;
const FIRST_PRESSES: u32 = 1 << 17;
const FURTHER_RUNS: u32 = 14_336;
const FINALISTS: usize = 3;
/// The winner borrows passages from this many of the best candidates.
const DONORS: usize = 6;
/// A candidate whose mean is under this share of the best is out.
const FINALIST_SHARE: f64 = 0.996;
/// A route is risky if this share of its runs, beyond plain play's, end under the clear line.
const RISKY_SHARE: f64 = 0.005;
/// The weights of base points that are tried in turn, for as long as the route is risky.
const BASE_WEIGHTS: [f32; 6] = [1.0, 1.25, 1.6, 2.2, 3.5, 9.0];
const BASE_REFINEMENTS: usize = 2;
const OTHER_CAUTIONS: [f32; 3] = [0.2, 2.0, 5.0];
/// For the solver: the frames that a max hold must have to spare, and the least life.
const DIALS: [(u16, u8); 3] = [(1, 20), (3, 60), (5, 90)];

struct Candidate {
    choices: Vec<Choice>,
    sample: Sample,
    /// Those of the sweep that found it, or else of the first sweep.
    weights: Weights,
}

impl Candidate {
    /// The share of its runs that end under the clear line.
    fn line_failures(&self) -> f64 {
        f64::from(self.sample.under_the_line) / f64::from(self.sample.runs())
    }
}

pub(super) struct Search<'a> {
    chart: &'a Chart,
    track: &'a Track,
    options: &'a Options,
    /// Plain play, which is within any limits, is among them.
    candidates: Vec<Candidate>,
    risky: Option<Vec<Choice>>,
}

impl<'a> Search<'a> {
    pub fn new(chart: &'a Chart, track: &'a Track, options: &'a Options) -> Self {
        let mut search = Self { chart, track, options, candidates: Vec::new(), risky: None };
        let stake = track.reference as f32;
        search.enter(track.plain(), Weights { stake, caution: 1.0, base: 1.0 });
        let plain = &mut search.candidates[0];
        plain.weights.stake = stake.max(plain.sample.mean() as f32);
        search
    }

    /// The best choices, or the best so far if the search is stopped. `proposal` is a further candidate.
    pub fn run(mut self, proposal: Vec<Choice>, watch: &mut Watch<'_>) -> Vec<Choice> {
        let halt = self.propose(watch).err();
        for choices in self.dialled_routes(watch).into_iter().chain([proposal]) {
            if self.is_allowed(&choices) {
                self.enter(choices, self.candidates[0].weights);
            }
        }
        if let Some(risky) = self.risky.clone().filter(|_| halt.is_none()) {
            self.blend(&risky);
        }
        self.rank();
        let mut best = self.candidates[0].choices.clone();
        if halt.is_none() {
            // A polish that is stopped leaves the best route so far.
            let _ = self.polish(&mut best, watch);
        }
        best
    }

    fn propose(&mut self, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let graph = Graph::build(self.track, self.options, watch)?;
        let first = self.candidates[0].weights;
        // Counting mistakes makes a sweep slow, so the limit is left out for as long as the routes keep within it.
        let mut options = Options { max_mistakes: None, ..*self.options };
        let mut sweep = |search: &mut Self, weights: Weights| -> Result<bool, Halt> {
            loop {
                let found = Sweep { track: search.track, graph: &graph, options: &options, weights }.run(watch)?;
                match found.filter(|choices| search.is_allowed(choices)) {
                    Some(choices) => return Ok(search.enter_swept(choices, weights)),
                    None if options == *search.options => return Ok(true),
                    None => options = *search.options,
                }
            }
        };
        let mut risky = None;
        let mut clear = None;
        for base in BASE_WEIGHTS {
            if !sweep(self, Weights { base, ..first })? {
                clear = Some(base);
                break;
            }
            risky = Some(base);
        }
        if let (Some(mut risky), Some(mut clear)) = (risky, clear) {
            for _ in 0..BASE_REFINEMENTS {
                let base = risky.midpoint(clear);
                *(if sweep(self, Weights { base, ..first })? { &mut risky } else { &mut clear }) = base;
            }
        }
        let weights = self.best_of(|_| true).weights;
        for caution in OTHER_CAUTIONS {
            sweep(self, Weights { caution, ..weights })?;
        }
        Ok(())
    }

    /// No weight may give a route that ends just over the clear line, because many passages stop paying at about the
    /// same weight. So the best safe route takes passages of a risky one, from either end of the song, while that pays.
    fn blend(&mut self, risky: &[Choice]) {
        let safe = self.best_of(|candidate| candidate.line_failures() <= self.most_line_failures());
        let weights = safe.weights;
        let safe_mean = safe.sample.mean();
        let safe = safe.choices.clone();
        let mut stretches = differences(&self.track.rows(), &self.track.rules, &safe, risky);
        for _ in 0..2 {
            let mut counts = 0..stretches.len();
            let mut best_mean = safe_mean;
            while counts.len() > 1 {
                let count = counts.start.midpoint(counts.end);
                let mut blend = safe.clone();
                for stretch in &stretches[..count] {
                    Change::taking(stretch, risky).apply(&mut blend);
                }
                let mean = if self.is_allowed(&blend) { self.enter(blend, weights).sample.mean() } else { 0.0 };
                counts = if mean >= best_mean { count..counts.end } else { counts.start..count };
                best_mean = best_mean.max(mean);
            }
            stretches.reverse();
        }
    }

    /// The best frame-perfect routes under some rules of thumb, which err otherwise than the sweep's averages do.
    fn dialled_routes(&self, watch: &mut Watch<'_>) -> Vec<Vec<Choice>> {
        let route = |&(margin, least_life): &(u16, u8)| {
            let rules = Rules { margin, ..self.track.rules };
            let options =
                Options { timing: Timing::Beat, min_life: self.options.min_life.max(least_life), ..*self.options };
            let (solution, _) = solve::search(self.chart, &rules, &options, None, watch).ok()?;
            Some(choices_of(self.chart, &rules, &solution.route))
        };
        DIALS.iter().filter_map(route).collect()
    }

    /// Enters a sweep's route, and says whether it is risky. The last such route is the nearest to the clear line.
    fn enter_swept(&mut self, choices: Vec<Choice>, weights: Weights) -> bool {
        let failures = self.enter(choices.clone(), weights).line_failures();
        let is_risky = failures > self.most_line_failures();
        if is_risky {
            self.risky = Some(choices);
        }
        is_risky
    }

    /// Adds a candidate unless it is known.
    fn enter(&mut self, choices: Vec<Choice>, weights: Weights) -> &Candidate {
        let known = self.candidates.iter().position(|known| known.choices == choices);
        let place = known.unwrap_or_else(|| {
            let mut sample = Sample::new(self.track, &choices, 0);
            sample.add_runs(self.track, FIRST_RUNS.max(FIRST_PRESSES / choices.len().max(1) as u32));
            self.candidates.push(Candidate { choices, sample, weights });
            self.candidates.len() - 1
        });
        &self.candidates[place]
    }

    fn most_line_failures(&self) -> f64 {
        self.candidates[0].line_failures() + RISKY_SHARE
    }

    /// Of equals the earliest, which is plain play if no run of any route clears.
    fn best_of(&self, counts: impl Fn(&Candidate) -> bool) -> &Candidate {
        let better =
            |best: &'_ Candidate, other: &'_ Candidate| counts(other) && other.sample.mean() > best.sample.mean();
        self.candidates.iter().fold(&self.candidates[0], |best, other| if better(best, other) { other } else { best })
    }

    /// Puts the best candidate first.
    fn rank(&mut self) {
        let by_mean = |a: &Candidate, b: &Candidate| b.sample.mean().total_cmp(&a.sample.mean());
        self.candidates.sort_by(by_mean);
        let bar = FINALIST_SHARE * self.candidates[0].sample.mean();
        let count = self.candidates.iter().take(FINALISTS).filter(|candidate| candidate.sample.mean() > bar).count();
        if count > 1 {
            for finalist in &mut self.candidates[..count] {
                finalist.sample.add_runs(self.track, FURTHER_RUNS);
            }
            self.candidates[..count].sort_by(by_mean);
        }
    }

    fn polish(&self, best: &mut Vec<Choice>, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let is_short = best.len() <= SHORT_CHART;
        let donors = if is_short { usize::MAX } else { DONORS };
        let mut others: Vec<_> = self.candidates.iter().take(donors).map(|other| other.choices.clone()).collect();
        others.push(self.track.plain());
        others.extend(self.risky.clone());
        let is_allowed = |choices: &[Choice]| self.is_allowed(choices);
        let polish = Polish { track: self.track, options: self.options, others: &others, is_allowed: &is_allowed };
        polish.run(best, watch)?;
        // On a short chart the averages mislead most, and a runner-up may polish to more than the winner.
        for runner_up in self.candidates.iter().take(if is_short { FINALISTS } else { 1 }).skip(1) {
            let mut polished = runner_up.choices.clone();
            polish.run(&mut polished, watch)?;
            if polish.mean(&polished) > polish.mean(best) {
                *best = polished;
            }
        }
        Ok(())
    }

    /// Whether the sheet itself clears the song, within the limits.
    fn is_allowed(&self, choices: &[Choice]) -> bool {
        let rules = &self.track.rules;
        let route = route_of(self.chart, rules, choices);
        let is_step_allowed =
            |(note, step): (&Note, _)| self.options.allows(&note.row, Choice::of_step(&note.row, step));
        let switches = choices.iter().any(|choice| choice.release);
        self.track.notes.iter().zip(&route).all(is_step_allowed)
            && !(switches && self.options.style == Style::Casual)
            && replay(self.chart, rules, &route).is_ok_and(|played| {
                let tally = played.tally;
                let has_few_mistakes = self.options.max_mistakes.is_none_or(|limit| tally.mistakes <= limit);
                tally.cleared && has_few_mistakes && tally.min_life >= self.options.min_life
            })
    }
}
