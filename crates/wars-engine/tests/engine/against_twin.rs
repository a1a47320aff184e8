//! The fast engine equals the plain twin after every tick, and each view holds exactly what the twin says is visible.

use minmaxer_wars_engine::*;

use crate::chaos::{Dice, Wild, brawl};
use crate::twin::Twin;

fn assert_same(world: &World, twin: &Twin, seed: u64) {
    let place = format!("seed {seed}, tick {}", twin.tick);
    assert_eq!(world.vehicles().count(), twin.cars.len(), "{place}");
    for (u, c) in world.vehicles().zip(&twin.cars) {
        assert_eq!(
            (u.id, u.side, u.kind, u.position, u.health, u.cooldown, u.selected, u.groups, u.target),
            (c.id, c.side, c.kind, c.at, c.health, c.cooldown, c.selected, c.groups, c.order.map(|order| order.target)),
            "{place}"
        );
    }
    assert_eq!(world.facilities(), twin.facilities, "{place}");
    assert_eq!(world.end().is_some(), twin.over, "{place}");
    for (side, army) in Side::BOTH.into_iter().zip(&twin.armies) {
        let state = world.player(side);
        assert_eq!(
            (state.score, state.strike, state.strike_cooldown, state.action_cooldown, world.actions_ignored(side)),
            (army.score, army.strike, army.strike_cooldown, twin.action_cooldown(side), army.ignored),
            "{place}"
        );
    }
}

fn assert_view_is_true(view: &View, before: &View, twin: &Twin) {
    let side = view.briefing().side;
    let visible = twin.cars.iter().filter(|car| twin.sees(side, car));
    let expected = visible.map(|car| {
        let mut vehicle = Vehicle::new(car.id, car.side == side, car.kind, side.frame(car.at), car.health as u32);
        vehicle.cooldown = car.cooldown;
        if vehicle.mine {
            (vehicle.selected, vehicle.groups) = (car.selected, car.groups);
        }
        vehicle
    });
    assert!(view.vehicles().copied().eq(expected), "tick {}", twin.tick);
    assert!(view.news().appeared.iter().all(|vehicle| before.vehicle(vehicle.id).is_none()));
    for update in &view.news().updates {
        let last = before.vehicle(update.id).expect("an update is of a vehicle in the last view");
        assert_ne!(view.vehicle(update.id), Some(last));
        assert!(update.durability > 0 || update.position == last.position, "a vanished vehicle gave its place away");
    }
}

/// Returns the last state.
fn compare(setup: Setup, seed: u64, ticks: u32) -> World {
    let mut game = Match::from_world(World::from_setup(setup.clone()).unwrap());
    let mut twin = Twin::new(setup);
    let mut players = [Wild(Dice::new(seed + 1000)), Wild(Dice::new(seed + 2000))];
    let mut views = Side::BOTH.map(|side| game.view(side).clone());
    while twin.tick < ticks && !twin.over {
        let actions = [0, 1].map(|side| players[side].act(&views[side]));
        game.step(actions);
        twin.step(actions);
        assert_same(game.world(), &twin, seed);
        for side in Side::BOTH {
            let before = std::mem::replace(&mut views[side as usize], game.view(side).clone());
            if twin.tick.is_multiple_of(5) {
                assert_view_is_true(&views[side as usize], &before, &twin);
            }
        }
    }
    game.world().clone()
}

#[test]
fn brawls_play_out_as_in_the_twin() {
    let worlds: Vec<World> = (0..90).map(|seed| compare(brawl(seed), seed, 900)).collect();
    let reached = |test: &dyn Fn(&World) -> bool| worlds.iter().filter(|world| test(world)).count();
    assert!(reached(&|world| world.end() == Some(End::Elimination)) > 0);
    assert!(reached(&|world| world.facilities().iter().any(|f| f.producing.is_some())) > 10);
    assert!(reached(&|world| world.player(Side::Second).strike_cooldown > 0) > 10);
}

/// Long steps make races common, and the longest ones carry a vehicle past its own outline.
#[test]
fn brawls_of_faster_vehicles_play_out_as_in_the_twin() {
    for seed in 100..130 {
        let mut setup = brawl(seed);
        for stats in &mut setup.constants.vehicles {
            stats.speed *= [3.0, 8.0, 30.0][seed as usize % 3];
        }
        compare(setup, seed, 400);
    }
}

/// Hundreds of patients, in a strip that crosses the borders of districts, and the span after which the stripes repeat.
#[test]
fn a_wide_field_hospital_plays_out_as_in_the_twin() {
    for seed in 0..4 {
        let mut dice = Dice::new(seed);
        let mut setup = Setup::generate(RuleSet::Round1, seed);
        let place = |index: u32| Placement {
            side: Side::BOTH[usize::from(index % 80 >= 60)],
            kind: VehicleType::ALL[dice.below(8).saturating_sub(3) as usize],
            position: Point::new(f64::from(2 + 5 * (index % 80)), f64::from(238 + 5 * (index / 80))),
            health: dice.real(20.0, 110.0).min(100.0),
        };
        setup.vehicles = (0..640).map(place).collect();
        compare(setup, seed, 400);
    }
}

#[test]
fn contest_games_play_out_as_in_the_twin() {
    for (seed, rules) in (0..).zip(RuleSet::ALL) {
        assert_eq!(compare(Setup::generate(rules, seed), seed, 1200).tick(), 1200);
    }
}

#[test]
fn a_whole_game_with_upkeep_plays_out_as_in_the_twin() {
    let mut setup = brawl(4);
    // Unarmed and unharmed by strikes, so that both sides last.
    setup.vehicles.retain(|vehicle| vehicle.kind == VehicleType::Arrv);
    setup.constants.strike_damage = 0.0;
    for stats in &mut setup.constants.vehicles {
        stats.damage = [0; 2];
        stats.cost = 900;
    }
    assert_eq!(compare(setup, 4, 20_000).end(), Some(End::Ticks));
}
