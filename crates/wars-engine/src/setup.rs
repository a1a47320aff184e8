//! The position that a game starts from.

use crate::random::{Random, Stream};
use crate::rules::RANK_PITCH;
use crate::{Constants, Facility, FacilityType, MAP_CELL, MAP_CELLS, Map, Point, RuleSet, Side, VehicleType};

const SQUARE_SIDE: u32 = 10;
const SLOTS_PER_ROW: u32 = 3;
const FIRST_SLOT: f64 = 18.0;
const SLOT_PITCH: f64 = 74.0;
const FEWEST_FACILITY_PAIRS: u64 = 2;
const MOST_FACILITY_PAIRS: u64 = 8;
const FACTORY_CHANCE: f64 = 0.65;
/// Corners this many cells apart leave one free cell between two facilities.
const FACILITY_SPACING: u64 = 3;

/// A vehicle at the start, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its owner.
    pub side: Side,
    /// Its type.
    pub kind: VehicleType,
    /// Its centre.
    pub position: Point,
    /// From 1 to its type's durability.
    pub health: f64,
}

/// A starting position. Change a generated one, or fill an empty one, to stage a skirmish.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The game's numbers.
    pub constants: Constants,
    /// Terrain and weather.
    pub map: Map,
    /// The facilities, in the world's frame.
    pub facilities: Vec<Facility>,
    /// The vehicles, which are numbered from 1 in this order.
    pub vehicles: Vec<Placement>,
    /// Decides the order of movement and the choice of targets.
    pub seed: u64,
}

impl Setup {
    /// The start of a contest game.
    pub fn generate(rules: RuleSet, seed: u64) -> Self {
        let has_facilities = rules != RuleSet::Round1;
        Self {
            constants: Constants { fog: rules == RuleSet::Final, ..Constants::default() },
            map: Map::generate(&mut Random::new(seed, Stream::Map)),
            facilities: if has_facilities { facilities(&mut Random::new(seed, Stream::Facilities)) } else { vec![] },
            vehicles: armies(&mut Random::new(seed, Stream::Armies)),
            seed,
        }
    }
}

fn armies(random: &mut Random) -> Vec<Placement> {
    let mut slots: Vec<u32> = (0..SLOTS_PER_ROW * SLOTS_PER_ROW).collect();
    random.shuffle(&mut slots);
    let offset = |slot: u32, rank: u32| FIRST_SLOT + SLOT_PITCH * f64::from(slot) + RANK_PITCH * f64::from(rank);
    let mut vehicles = Vec::new();
    for side in Side::BOTH {
        let first = vehicles.len();
        for (kind, slot) in VehicleType::ALL.into_iter().zip(&slots) {
            let health = f64::from(Constants::default().stats(kind).durability);
            for place in 0..SQUARE_SIDE * SQUARE_SIDE {
                let x = offset(slot % SLOTS_PER_ROW, place % SQUARE_SIDE);
                let y = offset(slot / SLOTS_PER_ROW, place / SQUARE_SIDE);
                vehicles.push(Placement { side, kind, position: side.frame(Point::new(x, y)), health });
            }
        }
        random.shuffle(&mut vehicles[first..]);
    }
    vehicles
}

fn facilities(random: &mut Random) -> Vec<Facility> {
    let last_corner = MAP_CELLS as u64 - 2;
    let pairs = FEWEST_FACILITY_PAIRS + random.below(MOST_FACILITY_PAIRS - FEWEST_FACILITY_PAIRS + 1);
    let apart = |a: [u64; 2], b: [u64; 2]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) >= FACILITY_SPACING;
    let mut corners: Vec<[u64; 2]> = Vec::new();
    let mut facilities = Vec::new();
    while (corners.len() as u64) < 2 * pairs {
        let corner = [(); 2].map(|()| 1 + random.below(last_corner - 1));
        let image = corner.map(|cell| last_corner - cell);
        // The earlier corners are symmetric, so the image clears them if the corner does.
        if !apart(corner, image) || !corners.iter().all(|&other| apart(corner, other)) {
            continue;
        }
        let is_factory = corners.is_empty() || random.between(0.0, 1.0) < FACTORY_CHANCE;
        let kind = if is_factory { FacilityType::Factory } else { FacilityType::ControlCentre };
        for [x, y] in [corner, image] {
            corners.push([x, y]);
            facilities.push(Facility::new(corners.len() as u32, kind, Point::new(x as f64, y as f64) * MAP_CELL));
        }
    }
    facilities
}
