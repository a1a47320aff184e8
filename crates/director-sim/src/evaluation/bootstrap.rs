//! Percentile bootstrap intervals, widened for the number of campaigns. Whole campaigns are resampled, and the same
//! ones for every measure, so that differences stay paired.

use rand::Rng;
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::chance::{Stream, generator};
use crate::metrics::Z_95;

const RESAMPLES: usize = 1000;
/// The resamples left out at each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;
/// Sums of equal values differ by less than this share.
const ROUNDING_ERROR: f64 = 1e-10;

pub(super) struct Bootstrap {
    /// For each resample, how often it holds each campaign.
    counts: Vec<Vec<u16>>,
}

#[derive(Clone)]
pub(super) struct Statistic {
    /// Its value in the real sample, followed by that in every resample.
    values: Vec<f64>,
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
        Self { counts: std::iter::once(vec![1; campaigns]).chain(resamples).collect() }
    }

    /// The mean of a value for each campaign.
    pub fn mean(&self, values: &[f64]) -> Statistic {
        let total =
            |counts: &Vec<u16>| values.iter().zip(counts).map(|(value, &count)| value * f64::from(count)).sum::<f64>();
        let campaigns = values.len();
        Statistic { values: self.counts.iter().map(|counts| total(counts) / campaigns as f64).collect(), campaigns }
    }
}

impl Statistic {
    pub fn minus(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a - b)
    }

    /// A ratio of sums. A divisor of 0 counts as 1, since JSON has no infinity.
    pub fn over(&self, other: &Self) -> Self {
        self.combine(other, |a, b| if b > 0.0 { a / b } else { a })
    }

    fn combine(&self, other: &Self, operation: fn(f64, f64) -> f64) -> Self {
        let values = self.values.iter().zip(&other.values).map(|(&a, &b)| operation(a, b)).collect();
        Self { values, campaigns: self.campaigns }
    }

    /// The value, and the ends of its interval. All three are equal if the campaigns show no spread.
    pub fn interval(&self) -> [f64; 3] {
        let value = self.values[0];
        let mut resampled = self.values[1..].to_vec();
        resampled.sort_unstable_by(f64::total_cmp);
        let [low, high] = [resampled[TAIL].min(value), resampled[RESAMPLES - 1 - TAIL].max(value)];
        if high - low <= ROUNDING_ERROR * value.abs().max(1.0) {
            return [value; 3];
        }
        let widening = widening(self.campaigns);
        [value, value - widening * (value - low), value + widening * (high - value)]
    }
}

/// Resamples of a few campaigns spread less than fresh samples would, and that spread is itself uncertain. This is the
/// factor by which Student's interval is wider than theirs: 1.87 for four campaigns, and 1.03 for sixty.
fn widening(campaigns: usize) -> f64 {
    let freedom = campaigns as f64 - 1.0;
    let students = StudentsT::new(0.0, 1.0, freedom).expect("a spread takes two campaigns or more");
    // The last digits depend on the platform's logarithm, so they are dropped.
    let quantile = (students.inverse_cdf(0.975) * 1000.0).round() / 1000.0;
    quantile / Z_95 * (campaigns as f64 / freedom).sqrt()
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
    fn about_95_in_100_intervals_hold_the_true_mean_however_few_the_campaigns() {
        for campaigns in [2, 3, 4, 10, 30] {
            let mut rng = generator(5, Stream::Campaign, campaigns as u64);
            let bootstraps: Vec<_> = (0..10).map(|seed| Bootstrap::new(campaigns, seed)).collect();
            let covers = |bootstrap: &&Bootstrap| {
                // Each campaign is the sum of three numbers around 0.
                let mut campaign = || (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
                let [_, low, high] = bootstrap.mean(&(0..campaigns).map(|_| campaign()).collect::<Vec<_>>()).interval();
                low < 0.0 && 0.0 < high
            };
            let covered = bootstraps.iter().cycle().take(2000).filter(covers).count();
            assert!((1820..=1940).contains(&covered), "{covered} of 2000 with {campaigns} campaigns");
        }
    }

    #[test]
    fn equal_campaigns_give_no_interval() {
        for campaigns in [1, 7, 60] {
            let [mean, low, high] = Bootstrap::new(campaigns, 3).mean(&vec![0.71; campaigns]).interval();
            assert_eq!([low, high], [mean; 2]);
        }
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
