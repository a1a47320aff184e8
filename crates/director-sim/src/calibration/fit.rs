//! Logistic regression with a normal prior on every coefficient, by Newton's method.
//!
//! The log-odds of a win are a sum of shared coefficients, each times a number, and of one player's own coefficient.
//! Each player's is eliminated in closed form, so the matrix to invert grows only with the shared ones.

use std::collections::BTreeMap;

const MOST_ROUNDS: usize = 200;
const SETTLED: f64 = 1e-7;
/// The most that a round may move a coefficient. A full step can overshoot where nearly all is won.
const LONGEST_STEP: f64 = 1.0;

pub(super) struct Observation {
    /// Shared coefficients by index, each with what it is multiplied by.
    pub terms: Vec<(usize, f64)>,
    pub won: bool,
}

/// A mean and a variance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Normal {
    pub mean: f64,
    pub variance: f64,
}

impl Normal {
    pub fn around_zero(variance: f64) -> Self {
        Self { mean: 0.0, variance }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fit {
    pub shared: Vec<Normal>,
    pub players: Vec<Normal>,
}

/// One player's part of the gradient and of the Hessian.
struct Own {
    gradient: f64,
    curvature: f64,
    cross: BTreeMap<usize, f64>,
}

impl Fit {
    /// The posterior's mode and the variances around it. `self` is where the search starts.
    pub fn refine(&mut self, players: &[Vec<Observation>], priors: &[Normal], player_variance: f64) {
        for _ in 0..MOST_ROUNDS {
            if self.step(players, priors, player_variance) < SETTLED {
                break;
            }
        }
    }

    /// Returns the length of the step.
    fn step(&mut self, players: &[Vec<Observation>], priors: &[Normal], player_variance: f64) -> f64 {
        let mut gradient: Vec<_> =
            priors.iter().zip(&self.shared).map(|(prior, now)| (prior.mean - now.mean) / prior.variance).collect();
        let mut hessian = vec![vec![0.0; priors.len()]; priors.len()];
        for (index, prior) in priors.iter().enumerate() {
            hessian[index][index] = 1.0 / prior.variance;
        }
        let mut owns = Vec::with_capacity(players.len());
        for (observations, player) in players.iter().zip(&self.players) {
            let mut own = Own {
                gradient: -player.mean / player_variance,
                curvature: 1.0 / player_variance,
                cross: BTreeMap::new(),
            };
            for Observation { terms, won } in observations {
                let odds =
                    player.mean + terms.iter().map(|&(index, factor)| factor * self.shared[index].mean).sum::<f64>();
                let chance = 1.0 / (1.0 + libm::exp(-odds));
                let residual = f64::from(*won) - chance;
                let weight = chance * (1.0 - chance);
                own.gradient += residual;
                own.curvature += weight;
                for &(row, factor) in terms {
                    gradient[row] += residual * factor;
                    *own.cross.entry(row).or_default() += weight * factor;
                    for &(column, other) in terms {
                        hessian[row][column] += weight * factor * other;
                    }
                }
            }
            for (&row, cross) in &own.cross {
                gradient[row] -= cross * own.gradient / own.curvature;
                for (&column, other) in &own.cross {
                    hessian[row][column] -= cross * other / own.curvature;
                }
            }
            owns.push(own);
        }

        let covariance = invert(hessian);
        let steps: Vec<f64> =
            covariance.iter().map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum()).collect();
        let own_step = |own: &Own| {
            (own.gradient - own.cross.iter().map(|(&at, cross)| cross * steps[at]).sum::<f64>()) / own.curvature
        };
        let longest = steps.iter().copied().chain(owns.iter().map(own_step)).map(f64::abs).fold(0.0, f64::max);
        let share = (LONGEST_STEP / longest).min(1.0);
        for (index, shared) in self.shared.iter_mut().enumerate() {
            *shared = Normal { mean: shared.mean + share * steps[index], variance: covariance[index][index] };
        }
        for (player, own) in self.players.iter_mut().zip(&owns) {
            let row = |(&row, cross): (&usize, &f64)| {
                own.cross.iter().map(|(&at, other)| cross * other * covariance[row][at]).sum::<f64>()
            };
            let inherited = own.cross.iter().map(row).sum::<f64>() / own.curvature;
            *player = Normal { mean: player.mean + share * own_step(own), variance: (1.0 + inherited) / own.curvature };
        }
        longest
    }
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no pivot need be chosen.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        for value in &mut pivot_row {
            *value /= divisor;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            for (value, above) in row.iter_mut().zip(&pivot_row) {
                *value -= factor * above;
            }
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Plain gradient ascent on all coefficients at once, the shared ones first.
    fn slow_mode(players: &[Vec<Observation>], priors: &[Normal]) -> Vec<f64> {
        let shared = priors.len() - players.len();
        let mut values = vec![0.0; priors.len()];
        for _ in 0..6000 {
            let mut gradient: Vec<_> =
                priors.iter().zip(&values).map(|(prior, value)| (prior.mean - value) / prior.variance).collect();
            for (player, observations) in players.iter().enumerate() {
                for Observation { terms, won } in observations {
                    let terms = || terms.iter().copied().chain([(shared + player, 1.0)]);
                    let odds: f64 = terms().map(|(index, factor)| factor * values[index]).sum();
                    for (index, factor) in terms() {
                        gradient[index] += factor * (f64::from(*won) - 1.0 / (1.0 + (-odds).exp()));
                    }
                }
            }
            for (value, slope) in values.iter_mut().zip(gradient) {
                *value += 0.01 * slope;
            }
        }
        values
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 30, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn newton_finds_the_mode_that_gradient_ascent_finds(
            logs in prop::collection::vec(prop::collection::vec((-3.0..3.0, 2..5_usize, any::<bool>()), 1..12), 1..4),
        ) {
            let observe = |&(level, place, won): &(f64, usize, bool)| Observation { terms: vec![(0, 1.0), (1, level), (place, -1.0)], won };
            let players: Vec<Vec<_>> = logs.iter().map(|log| log.iter().map(observe).collect()).collect();
            let priors = [Normal { mean: 0.5, variance: 2.0 }; 5];
            let own = vec![Normal::around_zero(1.5); players.len()];
            let mut fit = Fit { shared: priors.to_vec(), players: own.clone() };
            fit.refine(&players, &priors, 1.5);
            for (fast, slow) in fit.shared.iter().chain(&fit.players).zip(slow_mode(&players, &[&priors[..], &own].concat())) {
                prop_assert!((fast.mean - slow).abs() < 1e-5 && fast.variance > 0.0 && fast.variance <= 2.0);
            }
        }
    }
}
