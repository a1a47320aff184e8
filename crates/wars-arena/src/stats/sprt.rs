use std::str::FromStr;

use serde::Serialize;

use super::formulas::{bisect, expected_score};

/// Both error rates.
const ALPHA: f64 = 0.05;
const WIDEST_ELO: f64 = 2000.0;
/// Stands in for an outcome that has not come up, which must still be possible.
const UNSEEN: f64 = 1e-6;

/// A sequential test of whether the first player is `elo0` (h0) or `elo1` (h1) stronger than the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// Which hypothesis a test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The lower Elo.
    H0,
    /// The higher Elo.
    H1,
    /// Neither yet.
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtResult {
    /// The log-likelihood ratio. The test ends at ±ln 19.
    pub llr: f64,
    /// What that means.
    pub verdict: Verdict,
}

impl FromStr for Sprt {
    type Err = String;

    /// Parses `ELO0,ELO1`.
    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= WIDEST_ELO);
        match text.split_once(',').map(|(low, high)| (elo(low), elo(high))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(format!("give two rising Elo differences within ±{WIDEST_ELO}, such as 0,50")),
        }
    }
}

impl Sprt {
    /// `pairs[n]` counts the pairs of games in which the first player took `n` half points.
    ///
    /// The two games of a pair share a map, so they are one sample. The ratio is that of the likeliest distributions of
    /// the five outcomes whose mean scores are those of the two hypotheses.
    pub fn test(&self, pairs: [u32; 5]) -> SprtResult {
        let counts = pairs.map(|count| f64::from(count).max(UNSEEN));
        let likelihood = |elo: f64| {
            let mean = expected_score(elo);
            let outcomes = || (0..5).map(|halves| (counts[halves], halves as f64 / 4.0 - mean));
            // The likeliest distribution is the observed one divided by 1 + tilt × (score - mean).
            let excess =
                |tilt: f64| -outcomes().map(|(count, offset)| count * offset / (1.0 + tilt * offset)).sum::<f64>();
            let tilt = bisect(-1.0 / (1.0 - mean), 1.0 / mean, excess);
            -outcomes()
                .map(|(count, offset)| count * libm::log((1.0 + tilt * offset).max(f64::MIN_POSITIVE)))
                .sum::<f64>()
        };
        let llr = if pairs == [0; 5] { 0.0 } else { likelihood(self.elo1) - likelihood(self.elo0) };
        let verdict = match llr.abs() >= libm::log((1.0 - ALPHA) / ALPHA) {
            false => Verdict::Undecided,
            true if llr > 0.0 => Verdict::H1,
            true => Verdict::H0,
        };
        SprtResult { llr, verdict }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn sprt(text: &str) -> Sprt {
        text.parse().unwrap()
    }

    #[test]
    fn with_two_outcomes_it_is_walds_test() {
        // 100 Elo is a score of 0.640065: a won pair adds ln(1.280130) = 0.246962, a lost one ln(0.719870) = -0.328685.
        for (lost, won, llr, verdict) in [
            (10, 30, 4.1220, Verdict::H1),
            (0, 11, 2.7166, Verdict::Undecided),
            (0, 12, 2.9635, Verdict::H1),
            (20, 10, -4.1041, Verdict::H0),
        ] {
            let result = sprt("0,100").test([lost, 0, 0, 0, won]);
            assert!((result.llr - llr).abs() < 1e-3 && result.verdict == verdict, "{result:?}");
        }
    }

    #[test]
    fn with_many_pairs_it_meets_the_normal_approximation() {
        // Mean 0.5100, variance 0.07865, and 5 Elo is 0.507195: 10000 × 0.007195 × 0.012805 / (2 × 0.07865) = 5.857.
        assert!((sprt("0,5").test([900, 2400, 3100, 2600, 1000]).llr - 5.857).abs() < 0.01);
    }

    #[test]
    fn it_errs_about_one_time_in_twenty() {
        let mut random = rand_pcg::Pcg64::new(1, 1);
        let mut wrong = 0;
        for _ in 0..400 {
            let mut pairs = [0; 5];
            while sprt("0,120").test(pairs).verdict == Verdict::Undecided {
                pairs[2 * (usize::from(random.random_bool(0.5)) + usize::from(random.random_bool(0.5)))] += 1;
            }
            wrong += u32::from(sprt("0,120").test(pairs).verdict == Verdict::H1);
        }
        assert!((4..=32).contains(&wrong), "{wrong} of 400");
    }
}
