//! The places that an order can name. `Place` in `python/minmaxer/wars/names.py` has the same numbers.

use std::f64::consts::TAU;

use minmaxer_wars_engine::{Facility, Point, VehicleType, View, WORLD_SIZE};

use crate::squads::Squads;

const TYPES: usize = VehicleType::ALL.len();
/// The most that a game has.
pub const FACILITIES: usize = 16;
const DIRECTIONS: usize = 8;
/// The length of a step in one of those directions.
const STEP: f64 = 64.0;

const FIRST_ENEMY: usize = DIRECTIONS;
const FIRST_FRIEND: usize = FIRST_ENEMY + TYPES;
const FIRST_FACILITY: usize = FIRST_FRIEND + TYPES;
pub const PLACES: usize = FIRST_FACILITY + FACILITIES;

/// What a player can point at in one tick.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The enemies in sight, by type.
    pub enemies: [Vec<Point>; TYPES],
    /// From the own corner outwards, so that the two players number them alike.
    pub facilities: Vec<Facility>,
}

impl Places {
    pub fn follow(&mut self, view: &View) {
        for positions in &mut self.enemies {
            positions.clear();
        }
        for enemy in view.vehicles().filter(|vehicle| !vehicle.mine) {
            self.enemies[enemy.kind as usize].push(enemy.position);
        }
        self.facilities = view.facilities().to_vec();
        self.facilities.sort_by_key(|Facility { corner, .. }| ((corner.x + corner.y) as i32, corner.x as i32));
        self.facilities.truncate(FACILITIES);
    }

    /// Whether a place means something to at least one squad.
    pub fn exists(&self, place: usize, squads: &Squads) -> bool {
        match place {
            ..FIRST_ENEMY => true,
            FIRST_ENEMY..FIRST_FRIEND => !self.enemies[place - FIRST_ENEMY].is_empty(),
            FIRST_FRIEND..FIRST_FACILITY => {
                squads.squads.iter().skip(place - FIRST_FRIEND).step_by(TYPES).any(|squad| !squad.members.is_empty())
            }
            _ => self.facility(place).is_some(),
        }
    }

    pub fn facility(&self, place: usize) -> Option<&Facility> {
        self.facilities.get(place.checked_sub(FIRST_FACILITY)?)
    }

    /// Where a place is for a squad.
    pub fn point(&self, place: usize, squads: &Squads, number: usize) -> Option<Point> {
        let from = squads.squads[number].centre;
        match place {
            ..FIRST_ENEMY => {
                let Point { x, y } = from + Point::new(STEP, 0.0).turned(TAU * place as f64 / DIRECTIONS as f64);
                Some(Point::new(x.clamp(0.0, WORLD_SIZE), y.clamp(0.0, WORLD_SIZE)))
            }
            FIRST_ENEMY..FIRST_FRIEND => nearest(from, self.enemies[place - FIRST_ENEMY].iter().copied()),
            FIRST_FRIEND..FIRST_FACILITY => {
                let of_type = squads.squads.iter().enumerate().skip(place - FIRST_FRIEND).step_by(TYPES);
                let others = of_type.filter(|&(other, squad)| other != number && !squad.members.is_empty());
                nearest(from, others.map(|(_, squad)| squad.centre))
            }
            _ => self.facility(place).map(Facility::centre),
        }
    }
}

pub fn nearest(from: Point, points: impl Iterator<Item = Point>) -> Option<Point> {
    points.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
}
