//! What a route is worth to a player, from many simulated runs.

use minmaxer_text::InputError;
use serde::Serialize;

use super::runs::{Ending, LANES, Runs};
use super::scatter::Scatter;
use super::track::{Cue, Track};
use crate::hands::Choice;
use crate::{Chart, Points, Rules, Step, replay};

/// Forecasts use the runs from this number on, and the planner only runs below it. A route that was chosen for doing
/// well in some runs would be flattered by them.
const FIRST_RUN: u32 = 1 << 31;
const RUNS_AT_A_TIME: u32 = 8192;
/// The standard errors at which a forecast is good enough: of the mean, as a share of it, and of the chance of clearing.
const MEAN_ERROR: f64 = 0.0005;
const RATE_ERROR: f64 = 0.003;
/// On a short chart, a mean is made more exact for as long as that takes only a few presses.
const CHEAP_MEAN_ERROR: f64 = 0.0002;
const FEW_PRESSES: usize = 1 << 21;
/// A route that clears less often than this needs only its chance of clearing to be exact.
const OFTEN_FAILS_BELOW: f64 = 0.8;
/// The most runs, unless the chart is so short that more stay within the most presses.
const MOST_RUNS: u32 = 1 << 18;
const MOST_PRESSES: usize = 1 << 24;
const MOST_RUNS_OF_ANY_CHART: usize = 1 << 21;
const MOST_RUNS_OF_PLAIN_PLAY: u32 = 1 << 16;
/// One run in this many is a good day's or better.
const GOOD_DAY: usize = 10;

/// What a route is worth to a player. The figures are estimates, and the same input always gives the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Forecast {
    /// The player's scatter, in milliseconds.
    pub scatter: Scatter,
    /// The mean score of a run. A run that does not clear the song counts 0.
    pub mean_score: f64,
    /// The chance that a run clears the song, from 0 to 1.
    pub clear_rate: f64,
    /// A good day's score: one run in ten reaches it.
    pub good_score: Points,
}

/// Plays a route many times with a player's scatter.
///
/// # Errors
/// As [`replay`], except that a step is checked even if life has run out before it.
pub fn forecast(chart: &Chart, rules: &Rules, route: &[Step], scatter: Scatter) -> Result<Forecast, InputError> {
    let played = replay::check_route(chart, rules, route)?;
    Ok(forecast_choices(&Track::new(chart, rules, scatter), &played.choices))
}

pub(crate) fn forecast_choices(track: &Track, choices: &[Choice]) -> Forecast {
    let most_runs = MOST_RUNS.max((MOST_PRESSES / track.notes.len().max(1)).min(MOST_RUNS_OF_ANY_CHART) as u32);
    forecast_within(track, choices, most_runs)
}

/// Plain play is only there to compare with, so it gets fewer runs where it often fails.
pub(crate) fn forecast_plain_play(track: &Track) -> Forecast {
    forecast_within(track, &track.plain(), MOST_RUNS_OF_PLAIN_PLAY)
}

fn forecast_within(track: &Track, choices: &[Choice], most_runs: u32) -> Forecast {
    let mut sample = Sample::new(track, choices, FIRST_RUN);
    sample.add_runs(track, RUNS_AT_A_TIME);
    while sample.runs() < most_runs && !sample.is_exact_enough() {
        sample.add_runs(track, RUNS_AT_A_TIME);
    }
    let good_place = sample.scores.len() / GOOD_DAY;
    Forecast {
        scatter: track.scatter,
        mean_score: (sample.mean() * 100.0).round() / 100.0,
        clear_rate: (sample.clear_rate() * 1e5).round() / 1e5,
        good_score: *sample.scores.select_nth_unstable_by(good_place, |a, b| b.cmp(a)).1,
    }
}

/// The runs of a route that have been played so far.
pub(crate) struct Sample {
    cues: Vec<Cue>,
    first_run: u32,
    scores: Vec<Points>,
    sum: f64,
    sum_of_squares: f64,
    pub under_the_line: u32,
    pub out_of_life: u32,
}

impl Sample {
    pub fn new(track: &Track, choices: &[Choice], first_run: u32) -> Self {
        let cues = track.cues(choices);
        Self { cues, first_run, scores: Vec::new(), sum: 0.0, sum_of_squares: 0.0, under_the_line: 0, out_of_life: 0 }
    }

    pub fn add_runs(&mut self, track: &Track, count: u32) {
        for _ in 0..track.runs_to_play(count).div_ceil(LANES as u32) {
            let mut runs = Runs::new(track, self.first_run + self.runs());
            runs.play(track, 0, &self.cues);
            for ending in runs.endings(track) {
                let score = ending.score() as f64;
                self.scores.push(ending.score());
                self.sum += score;
                self.sum_of_squares += score * score;
                self.under_the_line += u32::from(matches!(ending, Ending::UnderTheLine));
                self.out_of_life += u32::from(matches!(ending, Ending::OutOfLife));
            }
        }
    }

    pub fn runs(&self) -> u32 {
        self.scores.len() as u32
    }

    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.runs())
    }

    fn clear_rate(&self) -> f64 {
        1.0 - f64::from(self.under_the_line + self.out_of_life) / f64::from(self.runs())
    }

    fn is_exact_enough(&self) -> bool {
        let runs = f64::from(self.runs());
        let rate = self.clear_rate();
        let variance = (self.sum_of_squares / runs - self.mean() * self.mean()).max(0.0);
        let is_cheap = self.scores.len() * self.cues.len() < MOST_PRESSES && rate > 0.0;
        if rate < OFTEN_FAILS_BELOW && !is_cheap {
            return (rate * (1.0 - rate) / runs).sqrt() <= RATE_ERROR;
        }
        let error = if self.scores.len() * self.cues.len() < FEW_PRESSES { CHEAP_MEAN_ERROR } else { MEAN_ERROR };
        (variance / runs).sqrt() <= error * self.mean()
    }
}
