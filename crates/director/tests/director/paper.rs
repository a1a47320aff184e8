use minmaxer_director::{Action, ParamValue, Source};

use super::*;

fn paper(tables: &str) -> Director {
    let policy = if tables.contains("policy") { "" } else { "policy = 'paper'" };
    director(&format!("{policy}\n{tables}"))
}

fn routes(plan: &RaidPlan) -> Vec<String> {
    plan.guards.iter().map(|guard| guard.rooms.concat()).collect()
}

#[test]
fn orders_grow_by_rank_and_noise() {
    let mut director = paper("");
    director.equip("lockpick", 3).unwrap();
    assert_near(director.equip("backpack", 2).unwrap(), 1.2);
    let first = director.order(3, 0.0).unwrap();
    assert_eq!((first.number, first.noise, first.multiplier, first.sum), (1, 0.0, 1.0, 100_000));
    let mut multiplier = 1.0;
    let mut noises = Vec::new();
    for _ in 0..200 {
        let order = director.order(3, 0.0).unwrap();
        multiplier += 1.2 + order.noise;
        assert_near(order.multiplier, multiplier);
        assert_eq!(order.sum, (100_000.0 * order.multiplier).round() as u64);
        noises.push(order.noise);
    }
    noises.sort_by(f64::total_cmp);
    assert!((-0.25..-0.23).contains(&noises[0]) && (0.23..=0.25).contains(&noises[199]));
}

/// The noise of +0.1 and then -0.2 is added to the rank, since it cannot be chosen.
#[test]
fn the_worked_orders_are_100000_230000_and_330000() {
    let mut director = paper("[orders]\nnoise = 0\n[equipment.luck]\nfirst_level = 0\nrank = [0.5, 0.2]");
    let mut sums = vec![director.order(3, 0.0).unwrap().sum, director.order(3, 0.0).unwrap().sum];
    director.equip("luck", 1).unwrap();
    sums.push(director.order(3, 0.0).unwrap().sum);
    assert_eq!(sums, [100_000, 230_000, 330_000]);
}

#[test]
fn the_multiplier_never_falls_below_one() {
    let mut director = paper("[orders]\nbase_rank = 0\nnoise = 5");
    let least = (0..100).map(|_| director.order(3, 0.0).unwrap().multiplier).skip(1).fold(f64::MAX, f64::min);
    assert!(least >= 1.0);
}

#[test]
fn rank_runs_from_0_8_to_3_65() {
    let mut director = paper("");
    assert_eq!(director.status().rank, 0.8);
    for (kind, level) in [("lockpick", 7), ("backpack", 4), ("scanner", 5), ("flashlight", 5), ("workbench", 7)] {
        assert!(director.equip(kind, level + 1).is_err());
        director.equip(kind, level).unwrap();
    }
    assert_near(director.status().rank, 3.65);
}

#[test]
fn vigilance_follows_the_worked_example() {
    let mut director = paper("");
    let mut play = |location, outcome, alarm| {
        let level = director.start_raid(&chain(location, &[("a", 0.0)])).unwrap().vigilance;
        director.end_raid(RaidEnd::new(outcome).alarm(alarm)).unwrap();
        level
    };
    let escaped = Outcome::Escaped;
    let caught = Outcome::Caught;
    let raids = [("A", escaped, false), ("A", escaped, true), ("A", escaped, false), ("B", caught, false)];
    assert_eq!(raids.map(|(location, outcome, alarm)| play(location, outcome, alarm)), [0, 1, 3, 0]);
    assert_eq!([play("A", escaped, false), play("B", escaped, false)], [3, 5]);
}

#[test]
fn a_floor_of_zero_never_plays_level_zero() {
    let mut director = paper("[vigilance]\nfloor = 0");
    assert_eq!(["A", "B", "A"].map(|location| raid(&mut director, location, Outcome::Escaped, 0.0).level), [1.0; 3]);
}

#[test]
fn weights_and_routes_follow_the_worked_example() {
    let mut director = paper("[params]\nadapt_chance = [1, 1, 1, 1, 1, 1]");
    director.start_raid(&chain("A", &[("a", 0.0), ("b", 9.0)])).unwrap();
    let mut score = |room: &str, actions: &[Action<'_>]| {
        actions.iter().map(|&action| director.activity(room, action, 1.0).unwrap()).fold(0.0, f64::max)
    };
    assert_eq!(score("a", &[Action::Enter, Action::Door, Action::Safe]), 2.0);
    assert_eq!(score("b", &[Action::Enter, Action::Hack, Action::Hack, Action::Alarm, Action::Safe]), 8.0);
    director.end_raid(RaidEnd::new(Outcome::Escaped)).unwrap();

    let plan = director.start_raid(&chain("A", &[("p", 1.0), ("u", 20.0), ("v", 30.0), ("q", 9.0)]).guards(3)).unwrap();
    assert_eq!((plan.level, plan.params.number("sight_range")), (2.0, Some(1.8)));
    assert_eq!(plan.params.get("extra_attempts"), Some(ParamValue::Count(0)));
    let weights: Vec<_> = plan.rooms.iter().map(|room| (room.weight, room.source.unwrap())).collect();
    assert_eq!(
        weights,
        [(2.0, Source::Saved), (2.75, Source::Inferred), (4.25, Source::Inferred), (8.0, Source::Saved)]
    );
    assert_eq!(routes(&plan), ["qv", "up", "qv"]);

    let debrief = director.end_raid(RaidEnd::new(Outcome::Escaped)).unwrap();
    assert!(debrief.rooms.iter().map(|room| room.weight).eq([1.0, 1.375, 2.125, 5.0]));
}

#[test]
fn entering_again_scores_only_after_more_than_a_minute_since_the_last_score() {
    let mut director = paper("");
    director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    let totals = [0.0, 30.0, 60.0, 60.5, 120.5, 121.0].map(|t| director.activity("a", Action::Enter, t).unwrap());
    assert_eq!(totals, [0.5, 0.5, 0.5, 0.6, 0.6, 0.7]);
}

#[test]
fn guards_go_only_to_patrolled_rooms_that_they_can_reach_by_any_way() {
    let mut director = paper("[params]\nadapt_chance = [1, 1, 1, 1, 1, 1]\n[rooms]\nroute_rooms = 9");
    let mut start = chain("A", &[("a", 0.0), ("b", 9.0), ("c", 18.0)]).room(Room::new("island", [99.0; 3])).guards(1);
    start.rooms[1].patrol = false;
    assert_eq!(routes(&director.start_raid(&start).unwrap()), ["ac"]);
    assert_eq!(routes(&director.start_raid(&start.guard_start("island")).unwrap()), ["island"]);
}

#[test]
fn with_no_candidates_extra_guards_still_come_but_none_adapts() {
    let mut director = paper("");
    raid(&mut director, "A", Outcome::Caught, 0.0);
    let plan =
        director.start_raid(&RaidStart::new("A").room(Room::new("a", [0.0; 3]).unpatrolled()).guards(1)).unwrap();
    let guards: Vec<_> = plan.guards.iter().map(|guard| (guard.extra, guard.adapted, guard.rooms.len())).collect();
    assert_eq!(guards, [(false, false, 0), (true, false, 0), (true, false, 0), (true, false, 0)]);
}

#[test]
fn guards_adapt_and_are_added_at_the_configured_rates() {
    let six = |value| format!("[{}]", [value; 6].join(", "));
    let chance = six("0.33");
    let extra = six("0.25");
    let attempts = six("4000");
    let mut director =
        paper(&format!("[params]\nadapt_chance={chance}\nextra_chance={extra}\nextra_attempts={attempts}"));
    let guards = director.start_raid(&chain("A", &[("a", 0.0)]).guards(4000)).unwrap().guards;
    assert!((1220..1420).contains(&guards[..4000].iter().filter(|guard| guard.adapted).count()));
    assert!((4900..5100).contains(&guards.len()) && guards[4000..].iter().all(|guard| guard.extra && guard.adapted));
}

#[test]
fn the_reasons_for_guards_use_the_singular_for_one() {
    let params = ["adapt_chance", "extra_chance", "extra_attempts"].map(|name| format!("{name} = [1, 1, 1, 1, 1, 1]"));
    let plan = paper(&format!("[params]\n{}", params.join("\n"))).start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    let text = |rule| &plan.why.iter().find(|why| why.rule == rule).unwrap().text;
    assert_eq!(text("guards.extra"), "A guard is added in 1 of 1 attempt.");
    assert!(text("guards.routes").contains("the 1 room open"), "{}", text("guards.routes"));
}

#[test]
fn the_reasons_for_one_room_and_one_guard_use_the_singular() {
    let mut director = paper("[params]\nadapt_chance = [1, 1, 1, 1, 1, 1]");
    raid(&mut director, "A", Outcome::Escaped, 0.0);
    let mut why = director.start_raid(&chain("A", &[("a", 0.0)]).guards(1)).unwrap().why;
    why.extend(director.end_raid(RaidEnd::new(Outcome::Escaped)).unwrap().why);
    let text = |rule| &why.iter().find(|why| why.rule == rule).unwrap().text;
    assert_eq!(text("rooms.matched"), "1 of 1 room kept the weight of a room that stood there before.");
    assert_eq!(text("guards.adapted"), "A new route goes to 1 of 1 regular guard.");
    assert_eq!(text("rooms.updated"), "Points scored add to the weight of 0 of 1 room; any other room decays.");
}

#[test]
fn a_new_raid_aborts_the_open_one_with_its_points_and_alarm() {
    let mut director = paper("");
    director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    director.activity("a", Action::Alarm, 1.0).unwrap();
    let plan = director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    assert_eq!((plan.vigilance, plan.rooms[0].weight), (2, 5.0));
}

#[test]
fn under_the_fixed_policy_nothing_adapts() {
    let mut director = paper("policy = 'fixed'");
    assert_eq!(director.equip("lockpick", 7), Ok(0.8));
    raid(&mut director, "A", Outcome::Caught, 0.0);
    let plan = director.start_raid(&chain("A", &[("a", 0.0)]).guards(2)).unwrap();
    assert_eq!((plan.level, plan.vigilance, plan.reward, routes(&plan).concat().len()), (0.0, 0, 1.0, 0));
}
