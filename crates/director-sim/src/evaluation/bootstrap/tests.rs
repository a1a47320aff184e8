use super::*;

fn interval_of_mean(values: &[f64]) -> [f64; 3] {
    Bootstrap::new(values.len(), 3).mean(values.iter().copied()).interval()
}

/// The intervals of 2000 experiments, less those with nothing to count. `play` makes a campaign from three numbers
/// between 0 and 1.
fn intervals(campaigns: usize, play: impl Fn([f64; 3]) -> (f64, f64)) -> Vec<[f64; 3]> {
    let mut rng = generator(5, Stream::Campaign, campaigns as u64);
    let bootstraps: Vec<_> = (0..10).map(|seed| Bootstrap::new(campaigns, seed)).collect();
    let trials = bootstraps.iter().cycle().take(2000);
    let counted = trials.filter_map(|bootstrap| bootstrap.ratio((0..campaigns).map(|_| play(rng.random()))));
    counted.map(|statistic| statistic.interval()).collect()
}

/// Leaves out the experiments that met too few events to give an interval.
fn shown(intervals: Vec<[f64; 3]>) -> Vec<[f64; 3]> {
    intervals.into_iter().filter(|[_, low, high]| low < high).collect()
}

fn coverage(truth: f64, intervals: Vec<[f64; 3]>) -> f64 {
    crate::metrics::share(intervals.into_iter().map(|[_, low, high]| low < truth && truth < high))
}

#[test]
fn the_interval_of_a_fair_coin_is_the_textbook_one() {
    let flips: Vec<_> = (0..400).map(|index| f64::from(index % 2)).collect();
    let [mean, low, high] = interval_of_mean(&flips);
    let half_width = 1.96 * 0.5 / 20.0;
    assert_eq!(mean, 0.5);
    assert!((low - (0.5 - half_width)).abs() < 0.006 && (high - (0.5 + half_width)).abs() < 0.006, "{low} {high}");
}

#[test]
fn about_95_in_100_intervals_hold_the_true_mean_however_few_the_campaigns() {
    for campaigns in [2, 3, 4, 10, 30] {
        let covered = coverage(1.5, intervals(campaigns, |[a, b, c]| (a + b + c, 1.0)));
        assert!((0.93..=0.97).contains(&covered), "{covered} with {campaigns} campaigns");
    }
}

#[test]
fn intervals_hold_the_mean_of_a_lopsided_measure_on_either_side() {
    for (campaigns, least) in [(4, 0.9), (10, 0.935), (30, 0.935)] {
        for sign in [1.0, -1.0] {
            let covered = coverage(sign, intervals(campaigns, |[a, ..]| (-sign * a.ln(), 1.0)));
            assert!(covered > least, "{covered} with {campaigns} campaigns");
        }
    }
}

#[test]
fn intervals_hold_the_mean_of_rare_events_of_any_size() {
    for campaigns in [10, 30, 60] {
        let found = intervals(campaigns, |[a, b, _]| (if a < 0.1 { -b.ln() } else { 0.0 }, 1.0));
        let covered = coverage(0.1, shown(found));
        assert!(covered > 0.88, "{covered} with {campaigns} campaigns");
    }
}

#[test]
fn intervals_hold_a_ratio_that_most_campaigns_add_nothing_to() {
    for campaigns in [10, 30, 60] {
        let found = intervals(campaigns, |[a, b, c]| if a < 0.1 { (b + c, 1.0) } else { (0.0, 0.0) });
        let covered = coverage(1.0, shown(found));
        assert!(covered > 0.93, "{covered} with {campaigns} campaigns");
    }
}

#[test]
fn one_event_in_thirty_campaigns_leaves_about_as_much_room_as_the_exact_interval() {
    let mut events = [0.0; 30];
    events[7] = 1.0;
    let [_, _, high] = interval_of_mean(&events);
    // Clopper and Pearson's interval ends at 0.172.
    assert!((0.172..0.21).contains(&high), "{high}");
}

#[test]
fn equal_campaigns_give_no_interval() {
    for campaigns in [1, 7, 60] {
        let [mean, low, high] = interval_of_mean(&vec![0.71; campaigns]);
        assert_eq!([low, high], [mean; 2]);
    }
}

#[test]
fn campaigns_with_nothing_to_count_are_no_evidence() {
    let bootstrap = Bootstrap::new(30, 3);
    let counted_in = |few| bootstrap.ratio((0..30).map(|index| if index < few { (0.7, 2.0) } else { (0.0, 0.0) }));
    let [one, all] = [1, 30].map(|few| counted_in(few).unwrap());
    assert_eq!([one.campaigns, all.campaigns, all.minus(&one).campaigns], [1, 30, 1]);
    assert!(counted_in(0).is_none());
}

#[test]
fn a_ratio_over_nothing_is_not_its_dividend() {
    assert!(Bootstrap::new(2, 3).ratio([(5000.0, 0.0), (7000.0, 0.0)].into_iter()).is_none());
}

#[test]
fn pairing_removes_what_two_arms_share() {
    let bootstrap = Bootstrap::new(4, 3);
    let small = [4.0, 400.0, 40.0, 8.0];
    let large = small.map(|value| value + 1.0);
    assert_eq!(bootstrap.mean(large.into_iter()).minus(&bootstrap.mean(small.into_iter())).interval(), [1.0; 3]);
    assert_eq!(bootstrap.ratio(large.into_iter().zip(small)).unwrap().interval()[0], 456.0 / 452.0);
}

/// The interval of a mean, with every resample written out.
fn slow_interval(bootstrap: &Bootstrap, values: &[f64]) -> [f64; 3] {
    let mean_and_error = |values: &[f64]| {
        let size = values.len() as f64;
        let mean = values.iter().sum::<f64>() / size;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (size - 1.0);
        (mean, (variance / size).sqrt())
    };
    let (mean, error) = mean_and_error(values);
    let mut pivots = Vec::new();
    for counts in &bootstrap.counts {
        let resample: Vec<_> = values.iter().zip(counts).flat_map(|(&value, &n)| vec![value; n.into()]).collect();
        let (own_mean, own_error) = mean_and_error(&resample);
        pivots.push((own_mean - mean) / own_error);
    }
    pivots.sort_by(f64::total_cmp);
    let least = students_reach(values.len());
    let [below, above] = [pivots[974], -pivots[25]].map(|pivot| pivot.clamp(least, least + MOST_EXTRA_REACH));
    if above > below {
        [mean, mean - least * error, mean + (least + above - below) * error]
    } else {
        [mean, mean - (least + below - above) * error, mean + least * error]
    }
}

#[test]
fn a_paired_difference_has_the_interval_of_the_campaigns_differences() {
    let mut rng = generator(8, Stream::Campaign, 0);
    for seed in 0..100 {
        let campaigns = rng.random_range(2..40);
        let bootstrap = Bootstrap::new(campaigns, seed);
        let pairs: Vec<(f64, f64)> = (0..campaigns).map(|_| (rng.random::<f64>().powi(5), rng.random())).collect();
        let ours = bootstrap.mean(pairs.iter().map(|pair| pair.0));
        let found = ours.minus(&bootstrap.mean(pairs.iter().map(|pair| pair.1))).interval();
        let expected = slow_interval(&bootstrap, &pairs.iter().map(|(a, b)| a - b).collect::<Vec<_>>());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?} {expected:?}");
    }
}
