//! Worked cases of the rules, with values taken from the rules rather than from the twin.

use minmaxer_wars_engine::Side::{First, Second};
use minmaxer_wars_engine::VehicleType::{Arrv, Fighter, Helicopter, Ifv, Tank};
use minmaxer_wars_engine::*;

/// The given vehicles, numbered from 1, and an ARRV for each side in a far corner so that the game goes on.
fn stage(vehicles: &[(Side, VehicleType, f64, f64)]) -> Setup {
    let mut setup = Setup::default();
    let bystanders = [(First, Arrv, 1000.0, 10.0), (Second, Arrv, 10.0, 1000.0)];
    let place = |&(side, kind, x, y)| Placement { side, kind, position: Point::new(x, y), health: 100.0 };
    setup.vehicles = vehicles.iter().chain(&bystanders).map(place).collect();
    setup
}

fn play(world: &mut World, side: Side, actions: &[Action]) {
    for &action in actions {
        world.step(Side::BOTH.map(|actor| (actor == side).then_some(action)));
    }
}

fn wait(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step([None; 2]);
    }
}

fn go(x: f64, y: f64) -> Action {
    Action::Move { by: Point::new(x, y), max_speed: 0.0 }
}

fn select(kind: VehicleType) -> Action {
    Action::Select(Filter::all(Some(kind)))
}

fn health(world: &World, id: VehicleId) -> f64 {
    world.vehicle(id).map_or(0.0, |unit| unit.health)
}

#[test]
fn shots_do_the_damage_of_the_table() {
    let table =
        VehicleType::ALL.map(|attacker| VehicleType::ALL.map(|target| Constants::default().shot(attacker, target)));
    assert_eq!(table, [[0; 5], [0, 30, 60, 0, 0], [80, 10, 40, 20, 40], [40, 10, 40, 30, 10], [50, 0, 20, 40, 20]]);
}

#[test]
fn a_helicopter_at_20_outranges_a_tank_and_fires_every_60_ticks() {
    let mut world =
        World::from_setup(stage(&[(First, Helicopter, 100.0, 100.0), (Second, Tank, 120.0, 100.0)])).unwrap();
    wait(&mut world, 1);
    assert_eq!((health(&world, 2), world.vehicle(1).unwrap().cooldown), (60.0, 59));
    wait(&mut world, 59);
    assert_eq!(health(&world, 2), 60.0);
    wait(&mut world, 61);
    assert_eq!((health(&world, 1), health(&world, 2), world.scores()), (100.0, 0.0, [1, 0]));
}

#[test]
fn player_two_moves_in_its_own_frame_and_stops_at_the_border() {
    let mut setup = stage(&[(Second, Fighter, 5.0, 100.0)]);
    setup.map.weather[0][3] = Weather::Cloud;
    let mut world = World::from_setup(setup).unwrap();
    play(&mut world, Second, &[select(Fighter), go(100.0, 0.0)]);
    wait(&mut world, 10);
    let fighter = world.vehicle(1).unwrap();
    assert!((fighter.position.x - (5.0 - 3.0 * 1.2 * 0.8)).abs() < 1e-9 && fighter.target.is_none());
}

#[test]
fn a_column_moves_up_in_one_tick_and_a_jam_ends_when_its_cause_dies() {
    let column: Vec<_> = (0..20).map(|place| (First, Tank, 100.0 + 4.01 * f64::from(place), 100.0)).collect();
    let mut setup = stage(&[&column[..], &[(Second, Arrv, 182.0, 100.0)]].concat());
    setup.constants.vehicles[Tank as usize].range = [4.2; 2];
    let mut world = World::from_setup(setup).unwrap();
    play(&mut world, First, &[select(Tank), go(50.0, 0.0)]);
    assert_eq!(world.vehicle(1).unwrap().position.x, 100.3);
    wait(&mut world, 50);
    assert!(world.vehicle(1).unwrap().position.x < 102.0);
    wait(&mut world, 300);
    assert_eq!((world.vehicle(21), world.vehicle(1).unwrap().position.x), (None, 150.0));
}

#[test]
fn the_thirteenth_action_in_sixty_ticks_is_dropped_and_invalid_ones_count() {
    let mut world = World::from_setup(stage(&[(First, Tank, 100.0, 100.0)])).unwrap();
    play(&mut world, First, &[Action::Assign(101); 12]);
    assert_eq!(world.player(First).action_cooldown, 48);
    play(&mut world, First, &[select(Tank); 48]);
    assert!(!world.vehicle(1).unwrap().selected);
    play(&mut world, First, &[select(Tank)]);
    assert!(world.vehicle(1).unwrap().selected);
    assert_eq!((world.actions_sent(First), world.actions_ignored(First)), (61, 60));
}

#[test]
fn a_strike_lands_after_30_ticks_unless_its_spotter_loses_sight() {
    let armies = [(First, Fighter, 100.0, 100.0), (Second, Tank, 219.0, 100.0), (First, Tank, 219.0, 125.0)];
    let strike = Action::Strike { at: Point::new(219.0, 100.0), spotter: 1 };
    let mut world = World::from_setup(stage(&armies)).unwrap();
    play(&mut world, First, &[strike]);
    let mut withdrawn = world.clone();
    wait(&mut world, 29);
    assert_eq!((health(&world, 2), world.player(First).strike_cooldown), (100.0, 1170));
    wait(&mut world, 1);
    assert_eq!((health(&world, 2), health(&world, 3), world.player(First).strike), (1.0, 50.5, None));
    play(&mut withdrawn, First, &[select(Fighter), go(-5.0, 0.0)]);
    wait(&mut withdrawn, 40);
    assert_eq!((health(&withdrawn, 2), withdrawn.player(First).strike_cooldown), (100.0, 1157));
}

#[test]
fn a_hundred_vehicles_take_a_factory_in_200_ticks_and_it_fills_from_its_owners_corner() {
    let square: Vec<_> =
        (0..100).map(|n| (Second, Ifv, 320.0 + 5.0 * f64::from(n % 10), 320.0 + 5.0 * f64::from(n / 10))).collect();
    let mut setup = stage(&square);
    setup.facilities = vec![Facility::new(1, FacilityType::Factory, Point::new(320.0, 320.0))];
    let mut world = World::from_setup(setup).unwrap();
    wait(&mut world, 199);
    assert_eq!(world.facilities()[0].owner, None);
    wait(&mut world, 1);
    assert_eq!((world.facilities()[0].owner, world.scores()), (Some(Second), [0, 100]));
    play(&mut world, Second, &[Action::Produce { facility: 1, kind: Some(Fighter) }]);
    wait(&mut world, 178);
    assert_eq!((world.vehicle(103).unwrap().position, world.vehicle(104)), (Point::new(382.0, 382.0), None));
    wait(&mut world, 1);
    assert_eq!(world.vehicle(104).unwrap().position, Point::new(376.0, 382.0));
}

#[test]
fn forest_hides_a_tank_until_it_is_within_48() {
    for (x, is_seen) in [(148.0, true), (148.1, false)] {
        let mut setup = stage(&[(First, Ifv, 100.0, 100.0), (Second, Tank, x, 100.0)]);
        (setup.constants.fog, setup.map.terrain[4][3]) = (true, Terrain::Forest);
        let mut game = Match::from_world(World::from_setup(setup).unwrap());
        assert_eq!(game.view(First).vehicle(2).is_some(), is_seen);
        assert_eq!(game.view(Second).vehicle(1).unwrap().position, Point::new(924.0, 924.0));
    }
}

#[test]
fn upkeep_is_charged_from_tick_10000_and_wiping_out_the_enemy_wins_1000() {
    let mut setup = stage(&[(First, Tank, 100.0, 100.0), (Second, Arrv, 110.0, 100.0)]);
    setup.constants.kill_score = 50;
    let mut world = World::from_setup(setup.clone()).unwrap();
    for (ticks, score) in [(10_000, 50), (1, 30), (1000, 10), (9999, 0)] {
        wait(&mut world, ticks);
        assert_eq!(world.scores(), [score, 0]);
    }
    assert_eq!((world.tick(), world.end(), world.leader()), (20_000, Some(End::Ticks), None));
    setup.vehicles.pop();
    let mut world = World::from_setup(setup).unwrap();
    wait(&mut world, 500);
    assert_eq!((world.end(), world.scores()), (Some(End::Elimination), [1050, 0]));
}

#[test]
fn an_impossible_position_is_refused() {
    let refusal = |vehicles: &[_]| World::from_setup(stage(vehicles)).unwrap_err().to_string();
    assert_eq!(refusal(&[(First, Tank, 10.0, 10.0), (Second, Ifv, 13.0, 10.0)]), "vehicle 2 overlaps another");
    assert_eq!(refusal(&[(First, Tank, f64::NAN, 10.0)]), "vehicle 1 is outside the world");
}

#[test]
fn a_selection_may_reach_past_the_edge_of_the_world() {
    for (low, high) in [(-1.0, 1025.0), (f64::NEG_INFINITY, f64::INFINITY)] {
        for side in Side::BOTH {
            let mut world = World::new(RuleSet::Round1, 1);
            let area = Filter::Area { from: Point::new(low, low), to: Point::new(high, high), kind: None };
            for (action, selected) in [(Action::Select(area), 500), (Action::Deselect(area), 0)] {
                play(&mut world, side, &[action]);
                assert_eq!(world.vehicles().filter(|unit| unit.selected).count(), selected);
            }
        }
    }
}

#[test]
fn each_ignored_action_has_its_tick_and_reason() {
    use IgnoreReason::*;
    let mut world = World::from_setup(stage(&[(First, Tank, 100.0, 100.0)])).unwrap();
    let at = Point::new(100.0, 150.0);
    let script = [
        (Action::Assign(0), Some(BadGroup)),
        (Action::Select(Filter::Area { from: at, to: Point::default(), kind: None }), Some(BadRectangle)),
        (go(1025.0, 0.0), Some(BadPoint)),
        (Action::Move { by: at, max_speed: -1.0 }, Some(BadSpeed)),
        (Action::Rotate { centre: at, angle: 4.0, max_speed: 0.0, max_angular_speed: 0.0 }, Some(BadAngle)),
        (Action::Scale { centre: at, factor: 0.0, max_speed: 0.0 }, Some(BadFactor)),
        (Action::Produce { facility: 1, kind: None }, Some(NotOwnFactory)),
        (Action::Strike { at, spotter: 3 }, Some(NotOwnSpotter)),
        (Action::Strike { at, spotter: 2 }, Some(OutOfSight)),
        (Action::Strike { at, spotter: 1 }, None),
        (Action::Strike { at, spotter: 1 }, Some(StrikeNotReady)),
        (select(Tank), None),
        (select(Tank), Some(OverLimit)),
    ];
    for (tick, (action, reason)) in (0..).zip(script) {
        play(&mut world, First, &[action]);
        assert_eq!(world.ignored_action(First).map(|it| (it.tick, it.reason)), reason.map(|reason| (tick, reason)));
    }
}

#[test]
fn every_seed_gives_each_scenario_a_legal_and_even_position() {
    for (seed, scenario) in (0..200).flat_map(|seed| [(seed, Scenario::Midgame), (seed, Scenario::Skirmish)]) {
        let [first, second] = World::from_setup(scenario.setup(RuleSet::Final, seed)).unwrap().army_sizes();
        assert!(first >= 100 && first == second);
    }
}
