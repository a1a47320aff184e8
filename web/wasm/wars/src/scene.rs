//! A tick as plain data, for drawing.

use std::collections::BTreeMap;

use minmaxer_wars_bot::Explanation;
use minmaxer_wars_engine::sketch::{Drawings, Shape};
use minmaxer_wars_engine::{Constants, Facility, Map, PlayerState, Point, Replay, RuleSet, Scenario, Side, Tick};
use minmaxer_wars_engine::{FACILITY_SIZE, Timeline, Unit, VEHICLE_RADIUS, VehicleType, WORLD_SIZE, World};
use serde::Serialize;
use tsify::Tsify;

/// Vehicles within one square of this side, going much the same way, share an arrow.
const ARROW_CELL: f64 = 96.0;
const SHORTEST_ARROW: f64 = 4.0;
/// How long a strike that has landed stays on show.
const BLAST_TICKS: Tick = 60;
/// More shapes than this from one side in one tick would stall the page.
const MOST_SHAPES: usize = 20_000;

/// What never changes in a game.
#[derive(Serialize, Tsify)]
pub struct Stage {
    names: [String; 2],
    rules: RuleSet,
    scenario: Scenario,
    seed: String,
    size: f64,
    vehicle_radius: f64,
    facility_size: f64,
    constants: Constants,
    map: Map,
}

impl Stage {
    pub fn of(replay: &Replay) -> Self {
        let world = replay.opening();
        Self {
            names: Side::BOTH.map(|side| replay.name(side).to_owned()),
            rules: replay.rules(),
            scenario: replay.scenario(),
            seed: replay.seed().to_string(),
            size: WORLD_SIZE,
            vehicle_radius: VEHICLE_RADIUS,
            facility_size: FACILITY_SIZE,
            constants: world.constants().clone(),
            map: world.map().clone(),
        }
    }
}

/// A tick, less its vehicles and its fog, which go as arrays of numbers.
#[derive(Serialize, Tsify)]
pub struct Scene {
    tick: Tick,
    /// Whose eyes it is seen through.
    eye: Option<Side>,
    players: [PlayerState; 2],
    /// The vehicles that are in sight, by side and type.
    armies: [[u32; 5]; 2],
    facilities: Vec<Facility>,
    orders: Vec<Arrow>,
    strikes: Vec<StrikeMark>,
    drawings: [Vec<Shape>; 2],
    explanation: Option<Explanation>,
}

#[derive(Serialize, Tsify)]
pub struct Arrow {
    side: Side,
    from: Point,
    to: Point,
}

#[derive(Serialize, Tsify)]
pub struct StrikeMark {
    side: Side,
    at: Point,
    spotter: Option<Point>,
    /// From -1 when it is called, through 0 when it lands, to 1 when it is no longer shown.
    age: f32,
}

impl Scene {
    /// Through a side's eyes, the other's hidden vehicles, orders and drawings are left out.
    pub fn of(timeline: &Timeline, eye: Option<Side>, drawings: &Drawings, explanation: Option<Explanation>) -> Self {
        let world = timeline.world();
        let is_open = |side| eye.is_none_or(|eye| eye == side);
        let mut armies = [[0; VehicleType::ALL.len()]; 2];
        for unit in in_sight(world, eye) {
            armies[unit.side as usize][unit.kind as usize] += 1;
        }
        let drawn = |side| drawings.at(side, world.tick()).take(if is_open(side) { MOST_SHAPES } else { 0 }).collect();
        Self {
            tick: world.tick(),
            eye,
            players: Side::BOTH.map(|side| world.player(side)),
            armies,
            facilities: world.facilities().to_vec(),
            orders: Side::BOTH.into_iter().filter(|&side| is_open(side)).flat_map(|side| arrows(world, side)).collect(),
            strikes: strikes(timeline, eye),
            drawings: Side::BOTH.map(drawn),
            explanation,
        }
    }
}

fn in_sight(world: &World, eye: Option<Side>) -> impl Iterator<Item = Unit> {
    let seen = eye.map(|side| world.visible_enemies(side)).unwrap_or_default();
    world.vehicles().filter(move |unit| eye.is_none_or(|eye| eye == unit.side) || seen.binary_search(&unit.id).is_ok())
}

fn arrows(world: &World, side: Side) -> impl Iterator<Item = Arrow> {
    let cell = |point: Point| [point.x, point.y].map(|value| (value / ARROW_CELL).round() as i32);
    let mut bodies = BTreeMap::<_, (Point, Point, f64)>::new();
    for unit in world.vehicles().filter(|unit| unit.side == side) {
        let Some(target) = unit.target else { continue };
        let place = if unit.groups.iter().next().is_some() { [0; 2] } else { cell(unit.position) };
        let key = (unit.kind, unit.groups.iter().next(), place, cell(target - unit.position));
        let body = bodies.entry(key).or_default();
        *body = (body.0 + unit.position, body.1 + target, body.2 + 1.0);
    }
    bodies
        .into_values()
        .map(|(from, to, count)| (from * count.recip(), to * count.recip()))
        .filter(|(from, to)| from.distance(*to) >= SHORTEST_ARROW)
        .map(move |(from, to)| Arrow { side, from, to })
}

fn strikes(timeline: &Timeline, eye: Option<Side>) -> Vec<StrikeMark> {
    let world = timeline.world();
    let tick = world.tick();
    let delay = world.constants().strike_delay;
    let pending = Side::BOTH.into_iter().filter_map(|side| {
        let strike = world.player(side).strike?;
        let is_seen = eye.is_none_or(|eye| eye == side || world.visible_enemies(eye).contains(&strike.spotter));
        let spotter = world.vehicle(strike.spotter).filter(|_| is_seen).map(|unit| unit.position);
        let age = (tick as f32 - strike.lands as f32 - 1.0) / delay as f32;
        Some(StrikeMark { side, at: strike.at, spotter, age })
    });
    let landed = timeline.blasts().iter().filter_map(|&(side, strike)| {
        let since = tick.checked_sub(strike.lands + 1).filter(|&since| since < BLAST_TICKS)?;
        Some(StrikeMark { side, at: strike.at, spotter: None, age: since as f32 / BLAST_TICKS as f32 })
    });
    pending.chain(landed).collect()
}

/// The rows of [`Game::vehicles`](crate::Game::vehicles), with aircraft last so that they are drawn on top.
pub fn vehicles(world: &World, eye: Option<Side>) -> Vec<f32> {
    let is_known = |side| eye.is_none_or(|eye| eye == side);
    let mut units: Vec<_> = in_sight(world, eye).collect();
    units.sort_by_key(|unit| (unit.kind.is_aerial(), unit.side as u8, unit.kind));
    let rows = units.iter().flat_map(|unit| {
        let Point { x, y } = unit.position;
        let look = unit.side as usize * VehicleType::ALL.len() + unit.kind as usize;
        let health = unit.health / f64::from(world.constants().stats(unit.kind).durability);
        [x as f32, y as f32, look as f32, health as f32, f32::from(unit.selected && is_known(unit.side))]
    });
    rows.collect()
}
