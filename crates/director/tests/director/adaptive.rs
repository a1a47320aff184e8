use minmaxer_director::{Action, ParamValue, Policy};
use proptest::prelude::*;

use super::*;

fn adaptive(keys: &str) -> Director {
    director(&format!("policy = 'adaptive'\n[adaptive]\n{keys}"))
}

fn frozen_at(level: f64) -> Director {
    adaptive(&format!("min_level = {level:?}\nmax_level = {level:?}"))
}

fn outcome(won: bool) -> Outcome {
    if won { Outcome::Escaped } else { Outcome::Caught }
}

#[test]
fn one_loss_moves_the_estimate_as_the_formula_says() {
    let mut director = adaptive("start_variance = 1");
    director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    let debrief = director.end_raid(RaidEnd::new(Outcome::Caught)).unwrap();
    let update = debrief.why.iter().find(|why| why.rule == "skill.update").unwrap();
    let variance = 1.0 / (1.0 / 1.03 + 0.75 * 0.25);
    assert_near(update.value("variance").unwrap(), variance);
    assert_near(update.value("mean").unwrap(), 3_f64.ln() - 0.75 * variance);
    let retry = raid(&mut director, "A", Outcome::Aborted, 0.0);
    assert_eq!((retry.level, retry.reward), (-1.0, 0.8));
}

#[test]
fn numbers_are_interpolated_and_counts_and_switches_take_the_lower_level() {
    let params = raid(&mut frozen_at(3.5), "A", Outcome::Escaped, 0.0).params;
    assert_near(params.number("speed").unwrap(), 1.35);
    assert_eq!(
        (params.get("extra_attempts"), params.switch("notices_lock_state")),
        (Some(ParamValue::Count(1)), Some(false))
    );
    let params = raid(&mut frozen_at(-1.5), "A", Outcome::Escaped, 0.0).params;
    assert_near(params.number("speed").unwrap(), 0.625);
    assert_eq!((params.number("sight_range"), params.number("inspect_time")), (Some(0.7), Some(1.0)));
}

#[test]
fn alternating_two_locations_does_not_clear_their_heat_but_going_round_five_does() {
    let last_level = |locations: usize| {
        let mut director = frozen_at(0.0);
        (0..20)
            .map(|at| raid(&mut director, &(at % locations).to_string(), Outcome::Escaped, 0.0).level)
            .collect::<Vec<_>>()[19]
    };
    assert_eq!([1, 2, 5].map(last_level), [2.5, 2.375, 0.0]);
}

#[test]
fn heat_adds_less_the_more_help_a_player_needs() {
    let surcharge = |base| {
        let mut director = frozen_at(base);
        (0..9).map(|_| raid(&mut director, "A", Outcome::Escaped, 0.0).level - base).fold(0.0, f64::max)
    };
    assert_eq!([1.0, -0.75, -1.5].map(surcharge), [2.5, 1.25, 0.0]);
}

#[test]
fn a_light_bag_counts_for_more_the_more_help_a_player_needs() {
    let weight = |base| {
        let mut director = frozen_at(base);
        raid(&mut director, "A", Outcome::Escaped, 1000.0);
        director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
        let debrief = director.end_raid(RaidEnd::new(Outcome::Caught)).unwrap();
        debrief.why.iter().find_map(|why| why.value("weight")).unwrap()
    };
    assert_eq!([1.0, -0.75, -2.0].map(weight), [0.25, 0.625, 1.0]);
}

#[test]
fn a_harder_location_is_played_at_a_lower_level() {
    let mut director = adaptive("offsets = { fort = 1.2 }");
    assert_near(raid(&mut director, "fort", Outcome::Aborted, 0.0).level, -2.0);
    assert_eq!(raid(&mut director, "shed", Outcome::Aborted, 0.0).level, 0.0);
}

#[test]
fn a_location_with_an_offset_reaches_both_bounds() {
    for (offset, won, bound) in [(1.44, true, 5.0), (1.44, false, -3.0), (-1.44, true, 5.0), (-1.44, false, -3.0)] {
        let mut director = adaptive(&format!("heat_gain = 0\noffsets = {{ boss = {offset} }}"));
        let last = (0..80).map(|_| raid(&mut director, "boss", outcome(won), 0.0).level).reduce(|_, level| level);
        assert_near(last.unwrap(), bound);
    }
}

#[test]
fn losing_with_an_empty_bag_buys_less_than_an_honest_loss_and_aborting_buys_nothing() {
    let fall = |outcome, carried| {
        let mut director = adaptive("heat_gain = 0\ndead_band = 0\nmax_step = 8");
        for _ in 0..8 {
            raid(&mut director, "A", Outcome::Escaped, 1000.0);
        }
        raid(&mut director, "A", outcome, carried).level - raid(&mut director, "A", Outcome::Aborted, 0.0).level
    };
    assert!(fall(Outcome::Caught, 249.0) < 0.3 * fall(Outcome::Caught, 250.0));
    assert_eq!(fall(Outcome::Aborted, 1000.0), 0.0);
}

#[test]
fn orders_follow_takings_and_stock_within_bounds() {
    let mut director = adaptive("");
    assert_eq!(director.order(3, 1e9).unwrap().sum, 100_000);
    raid(&mut director, "A", Outcome::Escaped, 100_000.0);
    raid(&mut director, "A", Outcome::Caught, 900_000.0);
    let order = director.order(3, 50_000.0).unwrap();
    assert_eq!((order.sum, order.multiplier, order.noise), (120_000, 1.2, 0.0));
    assert_eq!(director.order(3, 1e9).unwrap().sum, 240_000);
    assert_eq!(director.order(1, 0.0).unwrap().sum, 216_000);
}

#[test]
fn a_room_is_drawn_by_its_weight_and_its_staleness() {
    let start = chain("A", &[("a", 0.0), ("b", 9.0), ("c", 18.0), ("d", 27.0)]);
    let picks_the_busy_room = |&seed: &u64| {
        let mut config = Config::heist(Policy::Adaptive);
        config.seed = seed;
        let mut director = Director::new(config).unwrap();
        director.start_raid(&start).unwrap();
        director.activity("c", Action::Hack, 0.0).unwrap();
        let guards = director.start_raid(&start.clone().guards(2)).unwrap().guards;
        let mut rooms = [&guards[0].rooms[..], &guards[1].rooms[..]].concat();
        rooms.sort();
        assert_eq!(rooms, ["a", "b", "c", "d"]);
        guards[0].rooms[0] == "c"
    };
    let share = (0..2000).filter(picks_the_busy_room).count() as f64 / 2000.0;
    assert!((share - (0.7 + 0.3 / 4.0)).abs() < 0.03, "{share}");
}

#[test]
fn the_missions_preset_needs_no_rooms_and_has_its_own_parameters_and_actions() {
    let mut director = Director::new(Config::missions()).unwrap();
    for _ in 0..9 {
        director.start_raid(&RaidStart::new("bridge")).unwrap();
        assert_eq!(director.activity(None, Action::Own("hide"), 1.0), Ok(0.5));
        director.end_raid(RaidEnd::new(Outcome::Caught)).unwrap();
    }
    let params = director.start_raid(&RaidStart::new("bridge")).unwrap().params;
    assert_eq!(
        (params.number("enemy_health"), params.switch("hints"), params.get("speed")),
        (Some(0.6), Some(true), None)
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_level_is_bounded_and_rate_limited_and_a_retry_is_never_harder(
        raids in prop::collection::vec((0..2_u8, any::<bool>(), 0.0..1000.0), 1..60),
    ) {
        let mut director = adaptive("min_level = -2\nmax_level = 3");
        let plans: Vec<_> =
            raids.iter().map(|&(at, won, carried)| raid(&mut director, &at.to_string(), outcome(won), carried)).collect();
        for (index, pair) in plans.windows(2).enumerate() {
            let step = pair[1].base_level - pair[0].base_level;
            prop_assert!((-2.0..=3.0).contains(&pair[1].base_level));
            let most = if index < 5 { 1.0 } else { 0.5 };
            prop_assert!(step.abs() <= most + 1e-12);
            let is_retry = !raids[index].1 && raids[index].0 == raids[index + 1].0;
            prop_assert!(!is_retry || pair[1].level <= pair[0].level);
        }
    }

    #[test]
    fn in_missions_every_loss_lowers_the_level_until_the_easiest(history in prop::collection::vec(any::<bool>(), 0..40)) {
        let mut director = Director::new(Config::missions()).unwrap();
        for won in history {
            raid(&mut director, "bridge", outcome(won), 0.0);
        }
        let levels: Vec<_> = (0..34).map(|_| raid(&mut director, "bridge", Outcome::Caught, 0.0).level).collect();
        prop_assert!(levels.windows(2).all(|pair| pair[1] <= (pair[0] - 0.25).max(-3.0)));
        prop_assert_eq!(levels[33], -3.0);
    }
}

#[test]
fn the_reason_for_a_payback_counts_the_wins_in_plain_words() {
    let mut director = adaptive("target = 0.5\npayback = 0.3");
    let reasons = [(); 4].map(|()| {
        director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
        let debrief = director.end_raid(RaidEnd::new(Outcome::Escaped)).unwrap();
        debrief.why.into_iter().find(|why| why.rule == "skill.payback").unwrap().text
    });
    let amounts = ["0 wins", "0.5 wins", "1 win", "1.5 wins"];
    assert_eq!(reasons, amounts.map(|amount| format!("The player was {amount} ahead of the target share.")));
}
