//! A tick as plain data, for drawing.

use std::collections::BTreeMap;

use minmaxer_wars_engine::sketch::{Drawings, Figure};
use minmaxer_wars_engine::{FACILITY_SIZE, VEHICLE_RADIUS, WORLD_SIZE};
use minmaxer_wars_engine::{Facility, FacilityType, Point, Replay, Side, Tick, VehicleType, World};
use serde::Serialize;
use tsify::Tsify;

use crate::thoughts::Thought;
use crate::timeline::Timeline;
use crate::xy;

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
    rules: String,
    seed: String,
    size: f64,
    vehicle_radius: f64,
    facility_size: f64,
    strike_radius: f64,
    /// By column and row: plain, swamp or forest.
    terrain: Vec<Vec<u8>>,
    /// By column and row: clear, cloud or rain.
    weather: Vec<Vec<u8>>,
}

impl Stage {
    pub fn of(replay: &Replay) -> Self {
        let world = replay.opening();
        Self {
            names: Side::BOTH.map(|side| replay.name(side).to_owned()),
            rules: replay.rules().to_string(),
            seed: replay.seed().to_string(),
            size: WORLD_SIZE,
            vehicle_radius: VEHICLE_RADIUS,
            facility_size: FACILITY_SIZE,
            strike_radius: world.constants().strike_radius,
            terrain: world.map().terrain.iter().map(|column| column.map(|cell| cell as u8).into()).collect(),
            weather: world.map().weather.iter().map(|column| column.map(|cell| cell as u8).into()).collect(),
        }
    }
}

/// A tick, less its vehicles and its fog, which go as arrays of numbers.
#[derive(Serialize, Tsify)]
pub struct Scene {
    tick: Tick,
    standings: [Standing; 2],
    facilities: Vec<Site>,
    orders: Vec<Arrow>,
    strikes: Vec<Nuke>,
    drawings: Vec<Drawing>,
    thought: Option<Thought>,
}

#[derive(Serialize, Tsify)]
pub struct Standing {
    score: u32,
    /// By type.
    vehicles: [usize; 5],
    facilities: usize,
    strike_cooldown: Tick,
    crashed: bool,
}

#[derive(Serialize, Tsify)]
pub struct Site {
    corner: [f32; 2],
    factory: bool,
    owner: Option<u8>,
    /// From -1, all side 1's, to 1, all side 0's.
    capture: f32,
    producing: Option<u8>,
    /// The share done of the vehicle in the making.
    progress: f32,
}

#[derive(Serialize, Tsify)]
pub struct Arrow {
    side: u8,
    from: [f32; 2],
    to: [f32; 2],
}

#[derive(Serialize, Tsify)]
pub struct Nuke {
    side: u8,
    at: [f32; 2],
    spotter: Option<[f32; 2]>,
    /// From -1 when it is called, through 0 when it lands, to 1 when it is no longer shown.
    age: f32,
}

#[derive(Serialize, Tsify)]
pub struct Drawing {
    side: u8,
    layer: String,
    colour: Option<String>,
    outline: Outline,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "figure", rename_all = "lowercase")]
pub enum Outline {
    Line { from: [f32; 2], to: [f32; 2] },
    Rect { from: [f32; 2], to: [f32; 2] },
    Circle { centre: [f32; 2], radius: f64 },
    Text { at: [f32; 2], text: String },
}

impl Scene {
    /// Through a side's eyes, the other's orders and drawings are left out.
    pub fn of(timeline: &Timeline, eye: Option<Side>, drawings: &Drawings, thought: Option<&Thought>) -> Self {
        let world = timeline.world();
        let open = || Side::BOTH.into_iter().filter(|&side| eye.is_none_or(|eye| eye == side));
        Self {
            tick: world.tick(),
            standings: Side::BOTH.map(|side| standing(world, side)),
            facilities: world.facilities().iter().map(|facility| site(world, facility)).collect(),
            orders: open().flat_map(|side| arrows(world, side)).collect(),
            strikes: strikes(timeline, eye),
            drawings: open().flat_map(|side| drawn(drawings, side, world.tick())).collect(),
            thought: thought.cloned(),
        }
    }
}

fn standing(world: &World, side: Side) -> Standing {
    let player = world.player(side);
    let mut vehicles = [0; VehicleType::ALL.len()];
    world.vehicles().filter(|unit| unit.side == side).for_each(|unit| vehicles[unit.kind as usize] += 1);
    Standing {
        score: player.score,
        vehicles,
        facilities: world.facilities().iter().filter(|facility| facility.owner == Some(side)).count(),
        strike_cooldown: player.strike_cooldown,
        crashed: player.crashed,
    }
}

fn site(world: &World, facility: &Facility) -> Site {
    let constants = world.constants();
    let cost = facility.producing.map_or(1, |kind| constants.stats(kind).cost);
    Site {
        corner: xy(facility.corner),
        factory: facility.kind == FacilityType::Factory,
        owner: facility.owner.map(|side| side as u8),
        capture: (facility.capture_points / constants.capture_points) as f32,
        producing: facility.producing.map(|kind| kind as u8),
        progress: (facility.progress as f32 / cost as f32).min(1.0),
    }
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
        .map(move |(from, to)| Arrow { side: side as u8, from: xy(from), to: xy(to) })
}

fn strikes(timeline: &Timeline, eye: Option<Side>) -> Vec<Nuke> {
    let world = timeline.world();
    let (tick, delay) = (world.tick(), world.constants().strike_delay);
    let pending = Side::BOTH.into_iter().filter_map(|side| {
        let strike = world.player(side).strike?;
        let is_seen = eye.is_none_or(|eye| eye == side || world.visible_enemies(eye).contains(&strike.spotter));
        let spotter = world.vehicle(strike.spotter).filter(|_| is_seen).map(|unit| xy(unit.position));
        let age = (tick as f32 - strike.lands as f32 - 1.0) / delay as f32;
        Some(Nuke { side: side as u8, at: xy(strike.at), spotter, age })
    });
    let landed = timeline.blasts.iter().filter_map(|&(side, strike)| {
        let since = tick.checked_sub(strike.lands + 1).filter(|&since| since < BLAST_TICKS)?;
        Some(Nuke { side: side as u8, at: xy(strike.at), spotter: None, age: since as f32 / BLAST_TICKS as f32 })
    });
    pending.chain(landed).collect()
}

fn drawn(drawings: &Drawings, side: Side, tick: Tick) -> impl Iterator<Item = Drawing> {
    drawings.at(side, tick).take(MOST_SHAPES).filter_map(move |shape| {
        let outline = match shape.figure {
            Figure::Line { from, to } => Outline::Line { from: xy(from), to: xy(to) },
            Figure::Rect { from, to } => Outline::Rect { from: xy(from), to: xy(to) },
            Figure::Circle { centre, radius } => Outline::Circle { centre: xy(centre), radius },
            Figure::Text { at, text } => Outline::Text { at: xy(at), text },
            _ => return None,
        };
        let colour = shape.colour.map(|colour| format!("#{colour:06x}"));
        Some(Drawing { side: side as u8, layer: shape.layer, colour, outline })
    })
}

/// The rows of [`Game::vehicles`](crate::Game::vehicles), with aircraft last so that they are drawn on top.
pub fn vehicles(world: &World, eye: Option<Side>) -> Vec<f32> {
    let seen = eye.map(|side| world.visible_enemies(side)).unwrap_or_default();
    let is_known = |side| eye.is_none_or(|eye| eye == side);
    let mut units: Vec<_> =
        world.vehicles().filter(|unit| is_known(unit.side) || seen.binary_search(&unit.id).is_ok()).collect();
    units.sort_by_key(|unit| (unit.kind.is_aerial(), unit.side as u8, unit.kind));
    let rows = units.iter().flat_map(|unit| {
        let [x, y] = xy(unit.position);
        let look = unit.side as usize * VehicleType::ALL.len() + unit.kind as usize;
        let health = unit.health / f64::from(world.constants().stats(unit.kind).durability);
        [x, y, look as f32, health as f32, f32::from(unit.selected && is_known(unit.side))]
    });
    rows.collect()
}
