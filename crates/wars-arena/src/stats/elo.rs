use super::formulas::{bisect, expected_score};

/// The normal quantile for a two-sided 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;
/// No rating is sought further from 0 than this.
const WIDEST: f64 = 20_000.0;

/// An Elo rating with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    /// The estimate.
    pub elo: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Wilson's 95% interval for the share of the points, given the points taken from so many games.
pub fn wilson(points: f64, games: f64) -> (f64, f64) {
    let z2 = Z_95 * Z_95;
    let spread = Z_95 * (points * (games - points) / games.max(f64::MIN_POSITIVE) + z2 / 4.0).sqrt();
    ((points + z2 / 2.0 - spread) / (games + z2), (points + z2 / 2.0 + spread) / (games + z2))
}

/// The most likely ratings, averaging 0, where `points[a][b]` is what `a` took from `b` and a draw is a half.
///
/// If some players never took a point from the rest, no finite ratings are the most likely, so every pair is then given
/// one extra draw. A player's interval is [`wilson`]'s for its total, turned into Elo against the others' ratings.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<Rating> {
    let count = points.len();
    let extra = if is_connected(points) { 0.0 } else { 0.5 };
    let taken = |a: usize, b: usize| if a == b { 0.0 } else { points[a].get(b).unwrap_or(&0.0) + extra };
    let games = |a: usize, b: usize| taken(a, b) + taken(b, a);
    let total = |a: usize| (0..count).map(|b| taken(a, b)).sum::<f64>();
    let performance = |elos: &[f64], a: usize, points: f64| {
        bisect(-WIDEST, WIDEST, |elo| {
            (0..count).map(|b| games(a, b) * expected_score(elo - elos[b])).sum::<f64>() - points
        })
    };
    let mut elos = vec![0.0; count];
    for _ in 0..500 {
        let mut change = 0.0_f64;
        for a in 0..count {
            let elo = performance(&elos, a, total(a));
            change = change.max((elo - std::mem::replace(&mut elos[a], elo)).abs());
        }
        if change < 1e-9 {
            break;
        }
    }
    let mean = elos.iter().sum::<f64>() / count as f64;
    // A player that moves takes the mean with it.
    let share = (count as f64 - 1.0) / count as f64;
    let rate = |a: usize| {
        let played: f64 = (0..count).map(|b| games(a, b)).sum();
        let (low, high) = wilson(total(a), played);
        let end = |score: f64| elos[a] - mean + share * (performance(&elos, a, score * played) - elos[a]);
        Rating { elo: elos[a] - mean, low: end(low), high: end(high) }
    };
    (0..count).map(rate).collect()
}

/// Whether every player took a point from someone who took one from someone ... who took one from any other.
fn is_connected(points: &[Vec<f64>]) -> bool {
    (0..points.len()).all(|start| {
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(&a) = reached.get(next) {
            let beaten =
                (0..points.len()).filter(|b| points[a].get(*b).is_some_and(|&p| p > 0.0) && !reached.contains(b));
            reached.extend(beaten.collect::<Vec<_>>());
            next += 1;
        }
        reached.len() == points.len()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: f64, wanted: f64, within: f64) {
        assert!((found - wanted).abs() < within, "{found} is not {wanted}");
    }

    #[test]
    fn wilson_gives_the_textbook_intervals() {
        for (points, games, low, high) in
            [(81.0, 263.0, 0.2553, 0.3662), (15.0, 148.0, 0.0624, 0.1605), (0.0, 20.0, 0.0, 0.1611)]
        {
            assert_near(wilson(points, games).0, low, 5e-5);
            assert_near(wilson(points, games).1, high, 5e-5);
        }
    }

    #[test]
    fn two_players_share_the_logistic_difference() {
        // 400 log10(31/9) = 214.85. Wilson gives 0.62497 to 0.87684, which are 88.7 and 341.0 Elo.
        let [first, second] = ratings(&[vec![0.0, 31.0], vec![9.0, 0.0]])[..] else { panic!() };
        assert_near(first.elo, 107.42, 0.01);
        assert_near(first.low, 44.36, 0.05);
        assert_near(first.high, 170.49, 0.05);
        assert_near(second.low, -first.high, 1e-6);
    }

    #[test]
    fn consistent_odds_are_recovered_exactly() {
        // Odds of 2 to 1 down each step are 400 log10(2) = 120.41 Elo.
        let found = ratings(&[vec![0.0, 20.0, 24.0], vec![10.0, 0.0, 20.0], vec![6.0, 10.0, 0.0]]);
        for (&wanted, rating) in [120.41, 0.0, -120.41].iter().zip(found) {
            assert_near(rating.elo, wanted, 0.01);
        }
    }

    #[test]
    fn a_clean_sweep_has_a_finite_rating() {
        // One extra draw makes it 10.5 to 0.5: 400 log10(21) / 2.
        let rating = ratings(&[vec![0.0, 10.0], vec![0.0, 0.0]])[0];
        assert_near(rating.elo, 264.44, 0.01);
        assert!(0.0 < rating.low && rating.low < rating.elo && rating.elo < rating.high && rating.high < 1000.0);
    }
}
