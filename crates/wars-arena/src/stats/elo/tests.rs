use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::super::formulas::bisect;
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
    assert!(rating.high_open && !rating.low_open);
}

/// A tournament of players with these true ratings.
fn play(elos: &[f64], games: u32, rng: &mut Pcg64) -> Vec<Vec<f64>> {
    let mut points = vec![vec![0.0; elos.len()]; elos.len()];
    for (a, b) in (0..elos.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for _ in 0..games {
            let (winner, loser) = if rng.random_bool(expected_score(elos[a] - elos[b])) { (a, b) } else { (b, a) };
            points[winner][loser] += 1.0;
        }
    }
    points
}

#[test]
fn a_player_that_sweeps_the_field_leaves_the_gaps_in_it_alone() {
    let found = ratings(&[vec![0.0, 4.0, 4.0], vec![0.0, 0.0, 3.0], vec![0.0, 1.0, 0.0]]);
    // 400 log10(3) = 190.85, which the extra draw against the first player barely moves.
    assert_near(found[1].elo - found[2].elo, 190.85, 25.0);
}

#[test]
fn about_95_in_100_intervals_hold_the_true_rating_in_uneven_fields() {
    let fields: [&[f64]; 4] = [
        &[-150.0, -50.0, 50.0, 150.0],
        &[-450.0, -150.0, 150.0, 450.0],
        &[-750.0, -375.0, 0.0, 375.0, 750.0],
        &[-425.0, -375.0, 375.0, 425.0],
    ];
    let mut rng = Pcg64::seed_from_u64(1);
    for (elos, games) in fields.into_iter().flat_map(|elos| [(elos, 4), (elos, 20)]) {
        let tournaments: Vec<_> = (0..400).map(|_| ratings(&play(elos, games, &mut rng))).collect();
        for (player, elo) in elos.iter().enumerate() {
            let held = tournaments.iter().filter(|found| (found[player].low..found[player].high).contains(elo)).count();
            assert!((364..400).contains(&held), "{held} of 400 for {elo} in {elos:?}, with {games} games");
        }
    }
}

#[test]
fn intervals_hold_the_true_rating_however_wide_the_gaps() {
    let fields: [&[f64]; 4] =
        [&[-1000.0, 1000.0], &[-2000.0, 950.0, 1050.0], &[-1800.0, -300.0, 2100.0], &[-1050.0, -950.0, 950.0, 1050.0]];
    let mut rng = Pcg64::seed_from_u64(3);
    for (elos, games) in fields.into_iter().flat_map(|elos| [(elos, 4), (elos, 20)]) {
        let tournaments: Vec<_> = (0..100).map(|_| ratings(&play(elos, games, &mut rng))).collect();
        for (player, &elo) in elos.iter().enumerate() {
            let holds = |found: Rating| (found.low_open || found.low < elo) && (found.high_open || elo < found.high);
            let held = tournaments.iter().filter(|found| holds(found[player])).count();
            assert!(held >= 95, "{held} of 100 for {elo} in {elos:?}, with {games} games");
        }
    }
}

#[test]
fn an_end_is_open_only_if_some_split_of_the_players_leaves_one_side_without_a_point() {
    let mut rng = Pcg64::seed_from_u64(4);
    for _ in 0..300 {
        let count = rng.random_range(2..6);
        let elos: Vec<_> = (0..count).map(|_| rng.random_range(-600.0..600.0)).collect();
        let points = play(&elos, rng.random_range(1..6), &mut rng);
        let splits = (1..(1 << count) - 1).map(|bits| (0..count).partition(|player| bits >> player & 1 == 1));
        let sweeps: Vec<(Vec<usize>, Vec<usize>)> = splits
            .filter(|(above, below): &(Vec<_>, Vec<_>)| {
                below.iter().all(|&b| above.iter().all(|&a| points[b][a] == 0.0))
            })
            .collect();
        for (player, rating) in ratings(&points).iter().enumerate() {
            assert_eq!(rating.high_open, sweeps.iter().any(|(above, _)| above.contains(&player)), "{points:?}");
            assert_eq!(rating.low_open, sweeps.iter().any(|(_, below)| below.contains(&player)), "{points:?}");
        }
    }
}

/// The slow twin for three players: the first one's rating and its ends, by nested bisection and a 2 by 2 inverse.
fn first_of_three(points: &DMatrix<f64>) -> [f64; 3] {
    let games = |a: usize, b: usize| points[(a, b)] + points[(b, a)];
    let surplus = |elos: [f64; 3], a: usize| {
        (0..3).map(|b| points[(a, b)] - games(a, b) * expected_score(elos[a] - elos[b])).sum::<f64>()
    };
    let fitted = |first: f64| {
        let with = |second: f64| [first, second, -first - second];
        with(bisect(-9000.0, 9000.0, |second| surplus(with(second), 2) - surplus(with(second), 1)))
    };
    let statistic = |first: f64| {
        let elos = fitted(first);
        let variance =
            |a: usize, b: usize| games(a, b) * expected_score(elos[a] - elos[b]) * expected_score(elos[b] - elos[a]);
        let (x, y) = (surplus(elos, 0), surplus(elos, 1));
        let (xx, yy, xy) = (variance(0, 1) + variance(0, 2), variance(0, 1) + variance(1, 2), -variance(0, 1));
        (x * x * yy - 2.0 * x * y * xy + y * y * xx) / (xx * yy - xy * xy)
    };
    let elo = bisect(-3000.0, 3000.0, |first| -surplus(fitted(first), 0));
    let end = |sign: f64| elo + sign * bisect(0.0, 2000.0, |distance| statistic(elo + sign * distance) - Z_95 * Z_95);
    [elo, end(-1.0), end(1.0)]
}

#[test]
fn three_players_get_the_ratings_of_the_slow_twin() {
    let mut rng = Pcg64::seed_from_u64(2);
    for _ in 0..200 {
        let elos = [(); 3].map(|()| rng.random_range(-500.0..500.0));
        let points = play(&elos, rng.random_range(1..40), &mut rng);
        let found = ratings(&points)[0];
        let [elo, low, high] = first_of_three(&with_extra_draw(&points, &chains_of_points(&points)));
        assert_near(found.elo, elo, 0.01);
        assert_near(found.low, low, 0.01);
        assert_near(found.high, high, 0.01);
    }
}

#[test]
fn the_largest_tournaments_of_clean_sweeps_rank_in_order_and_average_zero() {
    for (count, games) in [(2, 200_000.0), (3, 66_666.0), (64, 99.0)] {
        let sweeps = |a: usize| (0..count).map(|b| if b < a { games } else { 0.0 }).collect();
        let found = ratings(&(0..count).map(sweeps).collect::<Vec<_>>());
        assert!(found.is_sorted_by(|a, b| a.elo < b.elo), "{found:?}");
        for (rating, mirrored) in found.iter().zip(found.iter().rev()) {
            assert!(rating.low < rating.elo && rating.elo < rating.high, "{rating:?}");
            assert_near(rating.elo, -mirrored.elo, 0.05);
            assert_near(rating.low, -mirrored.high, 0.05);
        }
    }
}
