//! Which vehicles stand in which facility.

use minmaxer_text::InputError;

use super::fleet::Fleet;
use crate::{FACILITY_SIZE, Facility, MAP_CELL, MAP_CELLS, Map, Point, Side, VehicleId, WORLD_SIZE};

/// Who stands in each facility, kept up as vehicles move.
#[derive(Clone, Debug)]
pub(super) struct Garrisons {
    /// For each map cell, the facility that it touches. Facilities are a cell apart, so there is one at most.
    touching: Box<[[Option<u8>; MAP_CELLS]; MAP_CELLS]>,
    /// For each facility, player 1's ground vehicles in it less player 2's.
    pub balance: Vec<i32>,
}

impl Garrisons {
    pub fn check(facilities: &[Facility]) -> Result<(), InputError> {
        let is_on_grid = |value: f64| value % MAP_CELL == 0.0 && (0.0..=WORLD_SIZE - FACILITY_SIZE).contains(&value);
        for (index, Facility { id, corner, .. }) in facilities.iter().enumerate() {
            let touches = |other: &Facility| {
                (other.corner.x - corner.x).abs().max((other.corner.y - corner.y).abs()) <= FACILITY_SIZE
            };
            if !is_on_grid(corner.x) || !is_on_grid(corner.y) || facilities[..index].iter().any(touches) {
                return Err(InputError::new(format!("facility {id} must cover whole cells, a cell away from others")));
            }
        }
        Ok(())
    }

    pub fn new(facilities: &[Facility]) -> Self {
        let mut touching = Box::new([[None; MAP_CELLS]; MAP_CELLS]);
        for (index, facility) in facilities.iter().enumerate() {
            let (left, top) = Map::cell(facility.corner);
            let (right, bottom) = Map::cell(facility.corner + Point::new(FACILITY_SIZE, FACILITY_SIZE));
            for column in touching[left..=right].iter_mut() {
                column[top..=bottom].fill(Some(index as u8));
            }
        }
        Self { touching, balance: vec![0; facilities.len()] }
    }

    /// Counts a vehicle in (1) or out (-1) where it stands.
    pub fn count(&mut self, facilities: &[Facility], fleet: &Fleet, id: VehicleId, sign: i32) {
        if !fleet.kind[id as usize].is_aerial() {
            self.count_at(facilities, fleet.side[id as usize], fleet.position[id as usize], sign);
        }
    }

    /// Follows a vehicle that has just left `from`.
    pub fn follow(&mut self, facilities: &[Facility], fleet: &Fleet, id: VehicleId, from: Point) {
        let to = fleet.position[id as usize];
        if !fleet.kind[id as usize].is_aerial() {
            self.count_at(facilities, fleet.side[id as usize], from, -1);
            self.count_at(facilities, fleet.side[id as usize], to, 1);
        }
    }

    fn count_at(&mut self, facilities: &[Facility], side: Side, position: Point, sign: i32) {
        let (x, y) = Map::cell(position);
        if let Some(index) = self.touching[x][y].map(usize::from).filter(|&index| facilities[index].contains(position))
        {
            self.balance[index] += if side == Side::First { sign } else { -sign };
        }
    }
}
