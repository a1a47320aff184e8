//! Student's intervals, which a studentised bootstrap lengthens on the side where a measure has its rare, large values.
//! Whole campaigns are resampled, and the same ones for every measure, so that differences stay paired.

use rand::Rng;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::chance::{Stream, generator};
use crate::metrics::mean;

const RESAMPLES: usize = 1000;
/// The resamples left out at each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;
/// Sums of equal values differ by less than this share.
const ROUNDING_ERROR: f64 = 1e-10;
/// How many standard errors an interval may reach beyond Student's. A resample that misses all of a few rare events has
/// no spread, and would ask for an endless interval. With this limit, one event among many campaigns leaves room for
/// about six, as the exact interval of a count does.
const MOST_EXTRA_REACH: f64 = 3.0;

pub(super) struct Bootstrap {
    /// For each resample, how often it holds each campaign.
    counts: Vec<Vec<u16>>,
}

/// A measure over all campaigns.
pub(super) struct Statistic<'a> {
    bootstrap: &'a Bootstrap,
    value: f64,
    /// How far each campaign pulls the value. They add up to 0, and for a mean they are the deviations from it.
    pulls: Vec<f64>,
    /// The campaigns that had anything to count.
    pub campaigns: usize,
}

impl Bootstrap {
    pub fn new(campaigns: usize, seed: u64) -> Self {
        let mut rng = generator(seed, Stream::Bootstrap, 0);
        let resamples = (0..RESAMPLES).map(|_| {
            let mut counts = vec![0; campaigns];
            for _ in 0..campaigns {
                counts[rng.random_range(0..campaigns)] += 1;
            }
            counts
        });
        Self { counts: resamples.collect() }
    }

    /// The mean of a value for each campaign.
    pub fn mean(&self, values: impl Iterator<Item = f64>) -> Statistic<'_> {
        self.ratio(values.map(|value| (value, 1.0))).expect("an evaluation has a campaign")
    }

    /// The ratio of means, from each campaign's dividend and divisor. There is none if every divisor is 0.
    pub fn ratio(&self, parts: impl Iterator<Item = (f64, f64)>) -> Option<Statistic<'_>> {
        let parts: Vec<_> = parts.collect();
        let dividend = mean(parts.iter().map(|part| part.0));
        let divisor = mean(parts.iter().map(|part| part.1));
        if divisor <= 0.0 {
            return None;
        }
        let value = dividend / divisor;
        Some(Statistic {
            bootstrap: self,
            value,
            pulls: parts.iter().map(|(above, below)| (above - value * below) / divisor).collect(),
            campaigns: parts.iter().filter(|&&part| part != (0.0, 0.0)).count(),
        })
    }
}

impl Statistic<'_> {
    pub fn minus(&self, other: &Self) -> Self {
        Self {
            bootstrap: self.bootstrap,
            value: self.value - other.value,
            pulls: self.pulls.iter().zip(&other.pulls).map(|(ours, theirs)| ours - theirs).collect(),
            campaigns: self.campaigns.min(other.campaigns),
        }
    }

    /// The value, and the ends of its interval. All three are equal if the campaigns show no spread.
    pub fn interval(&self) -> [f64; 3] {
        let value = self.value;
        if self.campaigns < 2 {
            return [value; 3];
        }
        let (_, error) = self.shift_and_error(&vec![1; self.pulls.len()]);
        if error <= ROUNDING_ERROR * value.abs().max(1.0) {
            return [value; 3];
        }
        let in_own_errors = |counts: &Vec<u16>| {
            let (shift, own_error) = self.shift_and_error(counts);
            shift / own_error.max(ROUNDING_ERROR * error)
        };
        let mut shifts: Vec<_> = self.bootstrap.counts.iter().map(in_own_errors).collect();
        shifts.sort_unstable_by(f64::total_cmp);
        let reach = students_reach(self.campaigns);
        let tail = |shift: f64| shift.clamp(reach, reach + MOST_EXTRA_REACH);
        // Where resamples fall short of the sample, the sample may fall short of the truth. Only the difference between
        // the tails counts, since a few campaigns give long tails on both sides whatever the measure's shape.
        let lean = tail(-shifts[TAIL]) - tail(shifts[RESAMPLES - 1 - TAIL]);
        [value, value - error * (reach - lean.min(0.0)), value + error * (reach + lean.max(0.0))]
    }

    /// How far a resample moves the value, and the standard error within that resample.
    fn shift_and_error(&self, counts: &[u16]) -> (f64, f64) {
        let size = self.pulls.len() as f64;
        let drawn = || self.pulls.iter().zip(counts).map(|(&pull, &count)| (pull, f64::from(count)));
        let shift = drawn().map(|(pull, count)| pull * count).sum::<f64>() / size;
        let squares = drawn().map(|(pull, count)| (pull - shift) * (pull - shift) * count).sum::<f64>();
        let counted = self.campaigns as f64;
        (shift, (squares * counted / (counted - 1.0)).sqrt() / size)
    }
}

/// The standard errors on each side of Student's 95% interval: 3.18 for four campaigns, and 2.00 for sixty.
fn students_reach(campaigns: usize) -> f64 {
    let students = StudentsT::new(0.0, 1.0, campaigns as f64 - 1.0).expect("a spread takes two campaigns or more");
    // The last digits depend on the platform's logarithm, so they are dropped.
    (students.inverse_cdf(0.975) * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests;
