//! A view as arrays of numbers. Only the view is read, so nothing that the fog hides can show.
//!
//! The enums in `python/minmaxer/wars/names.py` name the columns, in the order of the bounds here.

use minmaxer_wars_engine::{Constants, FACILITY_SIZE, FacilityType, MAP_CELL, MAP_CELLS, Map, PlayerState, Point};
use minmaxer_wars_engine::{Terrain, VehicleType, View, WORLD_SIZE, Weather};

use crate::commander::Commander;
use crate::places::{FACILITIES, nearest};
use crate::request::CHOICES;
use crate::squads::SQUADS;

type Bounds = (f32, f32);

const TYPES: usize = VehicleType::ALL.len();
const FLAG: Bounds = (0.0, 1.0);
const COORDINATE: Bounds = (0.0, WORLD_SIZE as f32);
const OFFSET: Bounds = (-WORLD_SIZE as f32, WORLD_SIZE as f32);
const COUNT: Bounds = (0.0, View::MAX_ID as f32);
const HEALTH: Bounds = (0.0, 100.0);
const VELOCITY: Bounds = (-2.0, 2.0);
const KIND: Bounds = (-1.0, TYPES as f32 - 1.0);
const TICKS: Bounds = (0.0, 20_000.0);
const SCORE: Bounds = (0.0, 1e6);

const VEHICLE: [Bounds; 9] = [COUNT, FLAG, KIND, COORDINATE, COORDINATE, HEALTH, TICKS, FLAG, (-1.0, SQUADS as f32)];
const SQUAD: [Bounds; 7] = [COUNT, HEALTH, COORDINATE, COORDINATE, COORDINATE, VELOCITY, VELOCITY];
const NEAREST: [Bounds; 3] = [COUNT, OFFSET, OFFSET];
const FACILITY: [Bounds; 8] = [COUNT, FLAG, COORDINATE, COORDINATE, (-1.0, 1.0), (-100.0, 100.0), KIND, TICKS];
const PLAYER: [Bounds; 6] = [SCORE, TICKS, TICKS, TICKS, COORDINATE, COORDINATE];

/// The planes that follow those of the own and the enemy's five types.
#[derive(Clone, Copy)]
enum Plane {
    Swamp = 2 * TYPES as isize,
    Forest,
    Cloud,
    Rain,
    Factory,
    ControlCentre,
    OwnCapture,
    EnemyCapture,
    OwnStrike,
    EnemyStrike,
    Sight,
}

const PLANES: usize = Plane::Sight as usize + 1;
/// The health of a cell that is packed with healthy vehicles, 4 apart.
const FULL_CELL: f32 = 6400.0;
/// Enemies this near to the nearest one are counted with it.
const COMPANY: f64 = 50.0;

/// One of the arrays: its key, its shape, and the bounds of each column, or of all.
pub type Part = (&'static str, Vec<usize>, Vec<Bounds>);

/// The arrays in the order in which they follow one another.
pub fn layout(vehicle_rows: usize) -> [Part; 8] {
    let table = |key, rows: &[usize], columns: &[Bounds]| (key, [rows, &[columns.len()]].concat(), columns.to_vec());
    [
        ("planes", vec![PLANES, MAP_CELLS, MAP_CELLS], vec![FLAG]),
        table("squads", &[SQUADS], &SQUAD),
        table("nearest", &[SQUADS, TYPES], &NEAREST),
        table("facilities", &[FACILITIES], &FACILITY),
        table("players", &[2], &PLAYER),
        ("tick", vec![1], vec![TICKS]),
        ("mask", vec![CHOICES.iter().sum()], vec![FLAG]),
        table("vehicles", &[vehicle_rows], &VEHICLE),
    ]
}

/// The numbers in all the arrays.
pub fn size(vehicle_rows: usize) -> usize {
    layout(vehicle_rows).iter().map(|(_, shape, _)| shape.iter().product::<usize>()).sum()
}

/// Fills `out`, which holds zeros, and has a row for every vehicle.
pub fn write(view: &View, commander: &Commander, mut out: &mut [f32]) {
    let [planes, squads, nearest, facilities, players, tick, mask, _] =
        layout(0).map(|(_, shape, _)| out.split_off_mut(..shape.iter().product()).unwrap_or_default());
    write_planes(view, planes.as_chunks_mut().0.as_chunks_mut().0);
    write_squads(commander, squads.as_chunks_mut().0);
    write_nearest(commander, nearest.as_chunks_mut().0.as_chunks_mut().0);
    write_facilities(view, commander, facilities.as_chunks_mut().0);
    let rows = [view.news().me, view.news().opponent].map(|player| player_row(view, player));
    players.copy_from_slice(rows.as_flattened());
    tick[0] = view.tick() as f32;
    for (cell, is_allowed) in mask.iter_mut().zip(commander.mask(view)) {
        *cell = is_allowed.into();
    }
    write_vehicles(view, commander, out.as_chunks_mut().0);
}

/// Indexed by `[y][x]`, as pictures are.
type Grid = [[f32; MAP_CELLS]; MAP_CELLS];

fn write_planes(view: &View, planes: &mut [Grid]) {
    let briefing = view.briefing();
    for (x, y) in (0..MAP_CELLS).flat_map(|x| (0..MAP_CELLS).map(move |y| (x, y))) {
        let terrain = briefing.map.terrain[x][y];
        let weather = briefing.map.weather[x][y];
        planes[Plane::Swamp as usize][y][x] = (terrain == Terrain::Swamp).into();
        planes[Plane::Forest as usize][y][x] = (terrain == Terrain::Forest).into();
        planes[Plane::Cloud as usize][y][x] = (weather == Weather::Cloud).into();
        planes[Plane::Rain as usize][y][x] = (weather == Weather::Rain).into();
    }
    for vehicle in view.vehicles() {
        let (x, y) = Map::cell(vehicle.position);
        let cell = &mut planes[vehicle.kind as usize + if vehicle.mine { 0 } else { TYPES }][y][x];
        *cell = (*cell + vehicle.durability as f32 / FULL_CELL).min(1.0);
    }
    for facility in view.facilities() {
        let kind = if facility.kind == FacilityType::Factory { Plane::Factory } else { Plane::ControlCentre };
        let share = (facility.capture_points / briefing.constants.capture_points).clamp(-1.0, 1.0) as f32;
        for (x, y) in cells_within(facility.centre(), FACILITY_SIZE / 2.0) {
            planes[kind as usize][y][x] = 1.0;
            planes[Plane::OwnCapture as usize][y][x] = share.max(0.0);
            planes[Plane::EnemyCapture as usize][y][x] = (-share).max(0.0);
        }
    }
    for (plane, player) in [(Plane::OwnStrike, view.news().me), (Plane::EnemyStrike, view.news().opponent)] {
        let radius = briefing.constants.strike_radius;
        for (x, y) in player.strike.into_iter().flat_map(|strike| cells_within(strike.at, radius)) {
            planes[plane as usize][y][x] = 1.0;
        }
    }
    write_sight(view, &briefing.constants, &mut planes[Plane::Sight as usize]);
}

/// The vehicles of a cell count as one in their midst, which sees as far as the best of them.
fn write_sight(view: &View, constants: &Constants, plane: &mut Grid) {
    if !constants.fog {
        return plane.as_flattened_mut().fill(1.0);
    }
    let mut posts = [(Point::default(), 0.0, 0.0_f64); MAP_CELLS * MAP_CELLS];
    for vehicle in view.vehicles().filter(|vehicle| vehicle.mine) {
        let (x, y) = Map::cell(vehicle.position);
        let (sum, count, sight) = &mut posts[x * MAP_CELLS + y];
        *sum = *sum + vehicle.position;
        *count += 1.0;
        *sight = sight.max(view.briefing().map.sight(constants, vehicle.kind, vehicle.position));
    }
    for &(sum, count, sight) in posts.iter().filter(|(_, count, _)| *count > 0.0) {
        let from = sum * f64::recip(count);
        for (x, y) in cells_within(from, sight) {
            plane[y][x] = 1.0;
        }
    }
}

/// The cells whose centres are within a radius.
fn cells_within(centre: Point, radius: f64) -> impl Iterator<Item = (usize, usize)> {
    let (left, top) = Map::cell(centre - Point::new(radius, radius));
    let (right, bottom) = Map::cell(centre + Point::new(radius, radius));
    let middle = |x: usize, y: usize| Point::new(x as f64 + 0.5, y as f64 + 0.5) * MAP_CELL;
    let cells = (left..=right).flat_map(move |x| (top..=bottom).map(move |y| (x, y)));
    cells.filter(move |&(x, y)| middle(x, y).distance_squared(centre) <= radius * radius)
}

fn write_squads(commander: &Commander, rows: &mut [[f32; SQUAD.len()]]) {
    for (row, squad) in rows.iter_mut().zip(&commander.squads.squads).filter(|(_, squad)| !squad.members.is_empty()) {
        let size = squad.members.len() as f64;
        let health = squad.members.iter().map(|member| f64::from(member.durability)).sum::<f64>() / size;
        let spread = squad.members.iter().map(|member| member.position.distance(squad.centre)).sum::<f64>() / size;
        *row = [size, health, squad.centre.x, squad.centre.y, spread, squad.velocity.x, squad.velocity.y]
            .map(|value| value as f32);
    }
}

fn write_nearest(commander: &Commander, tables: &mut [[[f32; NEAREST.len()]; TYPES]]) {
    for (rows, squad) in tables.iter_mut().zip(&commander.squads.squads).filter(|(_, squad)| !squad.members.is_empty())
    {
        for (row, enemies) in rows.iter_mut().zip(&commander.places.enemies) {
            let Some(at) = nearest(squad.centre, enemies.iter().copied()) else { continue };
            let company = enemies.iter().filter(|enemy| enemy.distance_squared(at) <= COMPANY * COMPANY).count();
            *row = [company as f32, (at.x - squad.centre.x) as f32, (at.y - squad.centre.y) as f32];
        }
    }
}

fn write_facilities(view: &View, commander: &Commander, rows: &mut [[f32; FACILITY.len()]]) {
    for (row, facility) in rows.iter_mut().zip(&commander.places.facilities) {
        *row = [
            facility.id as f32,
            (facility.kind == FacilityType::Factory).into(),
            facility.centre().x as f32,
            facility.centre().y as f32,
            facility.owner.map_or(0.0, |_| if view.owns(facility) { 1.0 } else { -1.0 }),
            facility.capture_points as f32,
            facility.producing.map_or(-1.0, |kind| f32::from(kind as u8)),
            facility.progress as f32,
        ];
    }
}

fn player_row(view: &View, player: PlayerState) -> [f32; PLAYER.len()] {
    let at = player.strike.map(|strike| strike.at).unwrap_or_default();
    let lands_in = player.strike.map_or(0, |strike| (strike.lands + 1).saturating_sub(view.tick()));
    [
        player.score as f32,
        player.action_cooldown as f32,
        player.strike_cooldown as f32,
        lands_in as f32,
        at.x as f32,
        at.y as f32,
    ]
}

fn write_vehicles(view: &View, commander: &Commander, rows: &mut [[f32; VEHICLE.len()]]) {
    for (row, vehicle) in rows.iter_mut().zip(view.vehicles()) {
        *row = [
            vehicle.id as f32,
            vehicle.mine.into(),
            f32::from(vehicle.kind as u8),
            vehicle.position.x as f32,
            vehicle.position.y as f32,
            vehicle.durability as f32,
            vehicle.cooldown as f32,
            vehicle.selected.into(),
            commander.squads.number_of(vehicle.id).map_or(-1.0, f32::from),
        ];
    }
}
