//! Percentile bootstrap intervals. Whole campaigns are resampled, and the same ones for every measure, so that
//! differences stay paired.

use rand::Rng;

use crate::chance::{Stream, generator};

const RESAMPLES: usize = 1000;
/// The resamples left out at each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;

pub(super) struct Bootstrap {
    /// For each resample, how often it holds each campaign.
    counts: Vec<Vec<u16>>,
}

/// A statistic of the real sample, followed by the same of every resample.
#[derive(Clone)]
pub(super) struct Statistic(Vec<f64>);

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
        Self { counts: std::iter::once(vec![1; campaigns]).chain(resamples).collect() }
    }

    /// The mean of a value for each campaign.
    pub fn mean(&self, values: &[f64]) -> Statistic {
        let total =
            |counts: &Vec<u16>| values.iter().zip(counts).map(|(value, &count)| value * f64::from(count)).sum::<f64>();
        Statistic(self.counts.iter().map(|counts| total(counts) / values.len() as f64).collect())
    }
}

impl Statistic {
    pub fn minus(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a - b).collect())
    }

    /// A ratio of sums. A divisor of 0 counts as 1, since JSON has no infinity.
    pub fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| if *b > 0.0 { a / b } else { *a }).collect())
    }

    /// The value, and the ends of its interval.
    pub fn interval(&self) -> [f64; 3] {
        let mut resampled = self.0[1..].to_vec();
        resampled.sort_unstable_by(f64::total_cmp);
        [self.0[0], resampled[TAIL].min(self.0[0]), resampled[RESAMPLES - 1 - TAIL].max(self.0[0])]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_a_fair_coin_is_the_textbook_one() {
        let flips: Vec<_> = (0..400).map(|index| f64::from(index % 2)).collect();
        let [mean, low, high] = Bootstrap::new(400, 3).mean(&flips).interval();
        let half_width = 1.96 * 0.5 / 20.0;
        assert_eq!(mean, 0.5);
        assert!((low - (0.5 - half_width)).abs() < 0.006 && (high - (0.5 + half_width)).abs() < 0.006, "{low} {high}");
    }

    #[test]
    fn pairing_removes_what_two_arms_share() {
        let bootstrap = Bootstrap::new(4, 3);
        let small = bootstrap.mean(&[4.0, 400.0, 40.0, 8.0]);
        let large = bootstrap.mean(&[5.0, 401.0, 41.0, 9.0]);
        assert_eq!(large.minus(&small).interval(), [1.0; 3]);
        assert_eq!(large.over(&small).interval()[0], 456.0 / 452.0);
    }
}
