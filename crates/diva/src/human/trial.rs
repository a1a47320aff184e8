//! What changing a part of a route is worth: runs with and without the change, meeting the same luck.
//!
//! A changed run is played only until its life, combo and hands are back to those of the unchanged one. So trying
//! every part of a route costs a few times as much as playing it once, however long it is.

use super::runs::{Ending, LANES, Runs};
use super::track::{Cue, Track};
use crate::hands::{Choice, Hands};

/// The runs are compared, and their states stored, at every this many notes.
const STRIDE: usize = 8;
/// This many notes after a change, what is left of its effect on life is ignored.
const HORIZON: usize = 256;

/// Other choices for the button notes from `first` on.
#[derive(Clone)]
pub(crate) struct Change {
    pub first: usize,
    pub choices: Vec<Choice>,
}

impl Change {
    /// The change that takes a stretch from another list of choices.
    pub fn taking(stretch: &std::ops::Range<usize>, from: &[Choice]) -> Self {
        Self { first: stretch.start, choices: from[stretch.clone()].to_vec() }
    }

    pub fn end(&self) -> usize {
        self.first + self.choices.len()
    }

    pub fn apply(&self, choices: &mut [Choice]) {
        choices[self.first..self.end()].copy_from_slice(&self.choices);
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Effect {
    /// On the mean score.
    pub gain: f64,
    /// The standard error of the gain.
    pub error: f64,
    /// The share of runs that score less for it.
    pub worse: f64,
    /// The share of runs that clear only without it.
    pub fails: f64,
}

/// Tries each change by itself on the runs numbered from `first_run` on.
pub(crate) fn try_changes(
    track: &Track,
    base: &[Choice],
    changes: &[Change],
    first_run: u32,
    runs: u32,
) -> Vec<Effect> {
    let cues = track.cues(base);
    let mut hands = vec![Hands::START];
    for (index, &choice) in base.iter().enumerate() {
        let mut next = hands[index];
        track.cue(index, &mut next, choice);
        hands.push(next);
    }
    let changed: Vec<Vec<Cue>> = changes.iter().map(|change| changed_cues(track, base, &hands, change)).collect();
    let mut sums = vec![Effect::default(); changes.len()];
    let mut states = Vec::new();
    let batches = if changes.is_empty() { 0 } else { track.runs_to_play(runs).div_ceil(LANES as u32) };
    for batch in 0..batches {
        let mut end = Runs::new(track, first_run + batch * LANES as u32);
        states.clear();
        for (stride, cues) in cues.chunks(STRIDE).enumerate() {
            states.push(end.clone());
            end.play(track, stride * STRIDE, cues);
        }
        let endings = end.endings(track);
        for ((change, changed), sum) in changes.iter().zip(&changed).zip(&mut sums) {
            let mut index = change.first / STRIDE * STRIDE;
            let mut runs = states[index / STRIDE].clone();
            runs.play(track, index, changed);
            index += changed.len();
            let horizon = index + HORIZON;
            while index < cues.len() {
                let unchanged = &states[index / STRIDE];
                if index >= horizon || runs.agrees_with(unchanged) {
                    runs.continue_as(index, unchanged, &end);
                    break;
                }
                runs.play(track, index, &cues[index..cues.len().min(index + STRIDE)]);
                index += STRIDE;
            }
            add(sum, &endings, &runs.endings(track));
        }
    }
    let runs = f64::from(batches) * LANES as f64;
    let average = |sum: Effect| {
        let gain = sum.gain / runs;
        let error = ((sum.error / runs - gain * gain).max(0.0) / runs).sqrt();
        Effect { gain, error, worse: sum.worse / runs, fails: sum.fails / runs }
    };
    sums.into_iter().map(average).collect()
}

/// The cues of whole strides, from the one in which a change begins until the hands on the sheet are as without it.
fn changed_cues(track: &Track, base: &[Choice], base_hands: &[Hands], change: &Change) -> Vec<Cue> {
    let start = change.first / STRIDE * STRIDE;
    let mut hands = base_hands[start];
    let mut cues = Vec::new();
    for index in start..base.len() {
        if index >= change.end() && index % STRIDE == 0 && hands == base_hands[index] {
            break;
        }
        let changed = index.checked_sub(change.first).and_then(|place| change.choices.get(place));
        cues.push(track.cue(index, &mut hands, *changed.unwrap_or(&base[index])));
    }
    cues
}

/// Adds runs to sums, in which `error` is the sum of the squared gains.
fn add(sum: &mut Effect, without: &[Ending], with: &[Ending]) {
    for (without, with) in without.iter().zip(with) {
        let gain = (with.score() - without.score()) as f64;
        sum.gain += gain;
        sum.error += gain * gain;
        sum.worse += f64::from(gain < 0.0);
        sum.fails += f64::from(without.score() > 0 && with.score() == 0);
    }
}
