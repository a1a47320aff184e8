//! Mends by simulation what the sweep's averages get wrong.
//!
//! Each round tries passages of the other candidates, and other timings of the hits that matter. On a short chart it tries
//! every step on each note, and then on both ends of a hold. It takes the changes that gain more than luck would explain, if the whole route then does better.

use crate::hands::{Choice, differences};
use crate::human::{Change, Sample, Track, try_changes};
use crate::rules::WINDOW_FRAMES;
use crate::watch::{Halt, Watch};
use crate::{Action, Frame, Options, Style};

/// On charts with up to this many button notes, one step can decide whether a run clears, and every step is tried.
pub(super) const SHORT_CHART: usize = 40;
const ROUNDS: u32 = 2;
const ROUNDS_ON_A_SHORT_CHART: u32 = 8;
const LEAST_RUNS: u32 = 1024;
/// A short chart gets as many runs as make this many presses.
const PRESSES: u32 = 1 << 15;
/// Changes are first tried on this many times fewer runs.
const SCREENING_SHARE: u32 = 8;
const NEAR_THE_BEAT: Frame = 2;
/// A gain must be this many standard errors.
const SIGNIFICANT: f64 = 2.0;
/// The whole route is checked on this many times the runs, and on other ones.
const CHECK_RUNS: u32 = 4;
const FIRST_RUN: u32 = 1 << 28;

pub(super) struct Polish<'a> {
    pub track: &'a Track,
    pub options: &'a Options,
    pub others: &'a [Vec<Choice>],
    /// Whether choices keep within the limits.
    pub is_allowed: &'a dyn Fn(&[Choice]) -> bool,
}

impl Polish<'_> {
    pub fn run(&self, best: &mut Vec<Choice>, watch: &mut Watch<'_>) -> Result<(), Halt> {
        let is_short = best.len() <= SHORT_CHART;
        let mut best_mean = None;
        for round in 0..if is_short { ROUNDS_ON_A_SHORT_CHART } else { ROUNDS } {
            watch.report_now()?;
            let mut changes = self.splices(best);
            changes.extend(if is_short { self.single_steps(best) } else { self.shifts(best) });
            let mut improved = self.improve(best, &mut best_mean, &changes, round);
            if is_short && improved.is_none() {
                improved = self.improve(best, &mut best_mean, &self.pairs_of_steps(best), round);
            }
            let Some(improved) = improved else { break };
            *best = improved;
        }
        Ok(())
    }

    fn runs(&self) -> u32 {
        LEAST_RUNS.max(PRESSES / self.track.notes.len().max(1) as u32)
    }

    /// The mean score on the runs that check a whole route.
    pub fn mean(&self, choices: &[Choice]) -> f64 {
        let mut sample = Sample::new(self.track, choices, 2 * FIRST_RUN);
        sample.add_runs(self.track, CHECK_RUNS * self.runs());
        sample.mean()
    }

    /// A better route, if some of the changes make one. `best_mean` keeps the mean of the best route, once it is known.
    fn improve(
        &self,
        best: &[Choice],
        best_mean: &mut Option<f64>,
        changes: &[Change],
        round: u32,
    ) -> Option<Vec<Choice>> {
        let changes = self.hopeful(best, changes);
        let effects = try_changes(self.track, best, &changes, FIRST_RUN + round * self.runs(), self.runs());
        let mut good: Vec<_> = changes.iter().zip(effects).collect();
        good.retain(|(_, effect)| effect.gain > SIGNIFICANT * effect.error);
        good.sort_by(|(_, a), (_, b)| b.gain.total_cmp(&a.gain));
        let good = self.compatible(best, good.into_iter().map(|(change, _)| change));
        if good.is_empty() {
            return None;
        }
        let to_beat = *best_mean.get_or_insert_with(|| self.mean(best));
        // Changes that each fit under the clear line may not fit together, so the best alone gets a try too.
        let mut counts = vec![good.len(), good.len().div_ceil(3), 1];
        counts.dedup();
        let (changed, mean) = counts.into_iter().find_map(|count| {
            let mut changed = best.to_vec();
            for change in &good[..count] {
                change.apply(&mut changed);
            }
            let mean = (self.is_allowed)(&changed).then(|| self.mean(&changed))?;
            (mean > to_beat).then_some((changed, mean))
        })?;
        *best_mean = Some(mean);
        Some(changed)
    }

    /// Most changes lose so clearly that a few runs show it.
    fn hopeful(&self, best: &[Choice], changes: &[Change]) -> Vec<Change> {
        let effects = try_changes(self.track, best, changes, 3 * FIRST_RUN, self.runs() / SCREENING_SHARE);
        let hopeful = changes.iter().zip(effects).filter(|(_, effect)| effect.gain + effect.error >= 0.0);
        hopeful.map(|(change, _)| change.clone()).collect()
    }

    fn splices(&self, best: &[Choice]) -> Vec<Change> {
        let rows = self.track.rows();
        let mut changes: Vec<Change> = Vec::new();
        for other in self.others {
            let stretches = differences(&rows, &self.track.rules, best, other);
            changes.extend(stretches.iter().map(|stretch| Change::taking(stretch, other)));
        }
        changes.sort_by_key(|change| (change.first, change.end()));
        changes.dedup_by(|a, b| a.first == b.first && a.choices == b.choices);
        changes
    }

    fn allows(&self, index: usize, choice: Choice) -> bool {
        choice.offset.abs() < WINDOW_FRAMES && self.options.allows(&self.track.notes[index].row, choice)
    }

    /// What else could be done on a note.
    fn alternatives(&self, index: usize, now: Choice) -> Vec<Choice> {
        let mut choices: Vec<Choice> = [-2, -1, 1, 2].map(|shift| Choice { offset: now.offset + shift, ..now }).into();
        choices.extend([0, 1, 2, 3].map(|offset| Choice { offset, ..Choice::PLAIN }));
        choices.push(Choice { action: Action::Wrong, ..Choice::PLAIN });
        choices.push(Choice::MISS);
        if now.action == Action::Hit && self.options.style != Style::Casual {
            choices.push(Choice { release: !now.release, ..now });
        }
        choices.retain(|&choice| {
            let is_new = choice != now && (choice.action != Action::Miss || choice == Choice::MISS);
            is_new && self.allows(index, choice)
        });
        choices
    }

    /// Each other choice for one note.
    fn steps_on(&self, first: usize, now: Choice) -> impl Iterator<Item = Change> {
        self.alternatives(first, now).into_iter().map(move |choice| Change { first, choices: vec![choice] })
    }

    fn single_steps(&self, best: &[Choice]) -> Vec<Change> {
        best.iter().enumerate().flat_map(|(first, &now)| self.steps_on(first, now)).collect()
    }

    /// The same hit a frame earlier or later.
    fn shifted(&self, index: usize, now: Choice) -> impl Iterator<Item = Choice> {
        let shifted = [-1, 1].into_iter().map(move |shift| Choice { offset: now.offset + shift, ..now });
        shifted.filter(move |&choice| choice.action == Action::Hit && self.allows(index, choice))
    }

    /// Shifts each hit that is already off the beat, or that starts a hold. One far off the beat is a gamble that averages
    /// judge badly, so every other step is tried in its place.
    fn shifts(&self, best: &[Choice]) -> Vec<Change> {
        let mut changes = Vec::new();
        for (first, &now) in best.iter().enumerate() {
            if now.offset.abs() > NEAR_THE_BEAT {
                changes.extend(self.steps_on(first, now));
            } else if now.offset != 0 || !self.track.notes[first].row.hold.is_empty() {
                changes.extend(self.shifted(first, now).map(|choice| Change { first, choices: vec![choice] }));
            }
        }
        changes
    }

    /// Moves the start of a hold by a frame, and changes a step that falls about when that hold reaches its max.
    fn pairs_of_steps(&self, best: &[Choice]) -> Vec<Change> {
        let notes = &self.track.notes;
        let mut changes = Vec::new();
        for (first, start) in notes.iter().enumerate().filter(|(_, note)| !note.row.hold.is_empty()) {
            let starts: Vec<Choice> = self.shifted(first, best[first]).collect();
            let is_near_the_max = |&last: &usize| {
                (notes[last].beat - start.beat - self.track.rules.max_hold()).abs() <= 2 * WINDOW_FRAMES
            };
            for last in (first + 1..notes.len()).filter(is_near_the_max) {
                for end in self.alternatives(last, best[last]) {
                    let between = &best[first + 1..last];
                    changes.extend(
                        starts.iter().map(|&start| Change { first, choices: [&[start], between, &[end]].concat() }),
                    );
                }
            }
        }
        changes
    }

    /// The changes in their order, without those that touch an earlier one or would break a limit.
    fn compatible<'c>(&self, best: &[Choice], changes: impl Iterator<Item = &'c Change>) -> Vec<&'c Change> {
        let has_limits = self.options.max_mistakes.is_some() || self.options.min_life > 1;
        let mut taken: Vec<&Change> = Vec::new();
        let mut route = best.to_vec();
        for change in changes {
            if taken.iter().any(|other| other.first <= change.end() && change.first <= other.end()) {
                continue;
            }
            let undo = Change::taking(&(change.first..change.end()), &route);
            change.apply(&mut route);
            if has_limits && !(self.is_allowed)(&route) {
                undo.apply(&mut route);
            } else {
                taken.push(change);
            }
        }
        taken
    }
}
