use std::f64::consts::LN_10;

use nalgebra::{DMatrix, DVector};
use pathfinding::prelude::bfs_reach;

use super::formulas::expected_score;

/// The normal quantile for a two-sided 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;
/// The Elo that multiplies a player's odds by *e*.
const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
/// The first step in the search for the end of an interval, in Elo.
const FIRST_STRIDE: f64 = 100.0;
/// Ratings and the ends of their intervals are found to within this many Elo.
const PRECISION: f64 = 0.001;
/// The largest tournament settles in far fewer steps than this.
const MOST_STEPS: usize = 1000;

/// An Elo rating with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    /// The estimate.
    pub elo: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// Whether the results set no lower limit, so that `low` comes from the extra draw alone.
    pub low_open: bool,
    /// The same for `high`.
    pub high_open: bool,
}

/// Wilson's 95% interval for the share of the points, given the points taken from so many games.
pub fn wilson(points: f64, games: f64) -> (f64, f64) {
    let z2 = Z_95 * Z_95;
    let spread = Z_95 * (points * (games - points) / games.max(f64::MIN_POSITIVE) + z2 / 4.0).sqrt();
    ((points + z2 / 2.0 - spread) / (games + z2), (points + z2 / 2.0 + spread) / (games + z2))
}

/// The most likely ratings, averaging 0, where `points[a][b]` is what `a` took from `b` and a draw is a half.
///
/// A player's interval holds each rating that Rao's score test accepts once the others' ratings are fitted to it. For two
/// players, that is [`wilson`]'s interval turned into Elo.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<Rating> {
    let chains = chains_of_points(points);
    let points = with_extra_draw(points, &chains);
    let best = fit(&points, DVector::zeros(points.nrows()), None).elos;
    let rate = |player: usize| {
        let [low, high] = [-FIRST_STRIDE, FIRST_STRIDE].map(|stride| interval_end(&points, &best, player, stride));
        // Ratings average 0, so one falls without limit when any other may rise without limit above it.
        let low_open = chains.row(player).iter().any(|&is_linked| !is_linked);
        let high_open = chains.column(player).iter().any(|&is_linked| !is_linked);
        Rating { elo: best[player], low, high, low_open, high_open }
    };
    (0..best.len()).map(rate).collect()
}

/// Whether `a` took a point from `b`, or from someone who did, and so on. If not, `b` may be any amount stronger.
fn chains_of_points(points: &[Vec<f64>]) -> DMatrix<bool> {
    let count = points.len();
    let scored_against = |&player: &usize| (0..count).filter(move |&other| points[player][other] > 0.0);
    let reached: Vec<Vec<_>> = (0..count).map(|player| bfs_reach(player, scored_against).collect()).collect();
    DMatrix::from_fn(count, count, |a, b| reached[a].contains(&b))
}

/// If some players never took a point from the rest, no finite ratings are the most likely. The pairs across such a gap
/// then share one extra draw. A whole draw for each of them would pull the ratings together by more than their intervals.
fn with_extra_draw(points: &[Vec<f64>], chains: &DMatrix<bool>) -> DMatrix<f64> {
    let count = points.len();
    let apart = DMatrix::from_fn(count, count, |a, b| f64::from(!(chains[(a, b)] && chains[(b, a)])));
    let share = 1.0 / apart.sum().max(1.0);
    DMatrix::from_fn(count, count, |a, b| points[a][b] + share * apart[(a, b)])
}

/// Moves a player's rating in the direction of `stride` for as long as the score test accepts it.
fn interval_end(points: &DMatrix<f64>, best: &DVector<f64>, player: usize, mut stride: f64) -> f64 {
    let rise = rise_of(player, best.len());
    let mut accepted = best.clone();
    while stride.abs() > PRECISION {
        let tried = fit(points, &accepted + stride * &rise, Some(&rise));
        if tried.score_statistic <= Z_95 * Z_95 { accepted = tried.elos } else { stride /= 2.0 }
    }
    accepted[player]
}

/// The change of the ratings that raises one player by 1, and keeps their mean.
fn rise_of(player: usize, count: usize) -> DVector<f64> {
    DVector::from_fn(count, |other, _| if other == player { 1.0 } else { -1.0 / (count - 1) as f64 })
}

struct Fit {
    elos: DVector<f64>,
    /// The square of how many standard deviations the results lie from what these ratings predict.
    score_statistic: f64,
}

/// Climbs from `elos` to the most likely ratings by Newton's method, without moving in the direction `held`.
fn fit(points: &DMatrix<f64>, mut elos: DVector<f64>, held: Option<&DVector<f64>>) -> Fit {
    let mut score_statistic = 0.0;
    for _ in 0..MOST_STEPS {
        let (surplus, covariance) = surplus_points(points, &elos);
        // Results say nothing about the mean of the ratings. Adding 1 to every entry pins it where it is.
        let covariance = covariance.add_scalar(1.0).cholesky().expect("games or the extra draw link all players");
        let mut step = covariance.solve(&surplus);
        score_statistic = step.dot(&surplus);
        if let Some(held) = held {
            let pull = covariance.solve(held);
            step -= step.dot(held) / pull.dot(held) * pull;
        }
        let length = step.max() - step.min();
        if length * ELO_PER_LOG_ODDS < PRECISION {
            break;
        }
        // A step that is shortened to the logarithm of its length never overshoots on a logistic curve.
        elos += ELO_PER_LOG_ODDS * libm::log1p(length) / length * step;
    }
    Fit { elos, score_statistic }
}

/// How many more points each player took than the ratings predict, and the covariance of those numbers.
fn surplus_points(points: &DMatrix<f64>, elos: &DVector<f64>) -> (DVector<f64>, DMatrix<f64>) {
    let count = elos.len();
    let mut surplus = DVector::zeros(count);
    let mut covariance = DMatrix::zeros(count, count);
    for a in 0..count {
        for b in 0..a {
            let games = points[(a, b)] + points[(b, a)];
            let expected = expected_score(elos[a] - elos[b]);
            let gained = points[(a, b)] - games * expected;
            let variance = games * expected * (1.0 - expected);
            for (player, opponent, gained) in [(a, b, gained), (b, a, -gained)] {
                surplus[player] += gained;
                covariance[(player, player)] += variance;
                covariance[(player, opponent)] -= variance;
            }
        }
    }
    (surplus, covariance)
}

#[cfg(test)]
mod tests;
