//! The wounded that one side's ARRVs may reach in this tick, indexed so that a search finds them by ascending id.
//!
//! An ARRV chooses a patient in every tick, and in a mixed squad it has a dozen to choose from. The draw lays them out by
//! id, so the grid, which finds them in no order, would need a sort for each choice.

use super::draw::Draw;
use super::spot::Spot;
use crate::{Point, VehicleId, WORLD_SIZE};

/// With more patients than this, the world is cut into square districts, so that far armies do not slow a search.
const MOST_UNDIVIDED: usize = 3 * GROUP;
/// How many districts there then are each way.
const DISTRICTS: usize = 4;
const DISTRICT_BITS: u32 = Spot::steps(WORLD_SIZE / DISTRICTS as f64).ilog2();
/// It is also cut into stripes along each axis. They are numbered modulo their count, which only adds false finds.
const STRIPES: usize = 64;
const STRIPE_BITS: u32 = Spot::steps(2.0).ilog2();
const GROUP: usize = u64::BITS as usize;

/// At most as many patients as a word has bits.
#[derive(Clone, Debug)]
struct Group {
    ids: [VehicleId; GROUP],
    count: usize,
    /// For each axis and stripe, the patients in that stripe and, once the ward is filled, those before it.
    up_to: [[u64; STRIPES]; 2],
}

impl Group {
    const EMPTY: Self = Self { ids: [0; GROUP], count: 0, up_to: [[0; STRIPES]; 2] };

    #[inline]
    fn put(&mut self, place: usize, id: VehicleId, spot: Spot) {
        self.ids[place] = id;
        for (stripes, coordinate) in self.up_to.iter_mut().zip(spot.0) {
            stripes[(coordinate >> STRIPE_BITS) as usize % STRIPES] |= 1 << place;
        }
        self.count = place + 1;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ward {
    /// For each district, the patients that can be reached from it. An undivided world is the first district.
    districts: Vec<Vec<Group>>,
    is_divided: bool,
    reach: f64,
    /// The reach in fixed point, rounded up.
    steps: i32,
}

/// The column or row of districts; the nearest one for a coordinate outside the world.
#[inline]
fn district_of(coordinate: i32) -> usize {
    (coordinate >> DISTRICT_BITS).clamp(0, DISTRICTS as i32 - 1) as usize
}

impl Ward {
    /// Files patients, given by ascending id, for searches within `reach`.
    pub fn refill(&mut self, patients: &[VehicleId], positions: &[Point], reach: f64) {
        self.reach = reach;
        self.steps = Spot::reach(reach);
        self.is_divided = patients.len() > MOST_UNDIVIDED;
        self.districts.resize_with(if self.is_divided { DISTRICTS * DISTRICTS } else { 1 }, Vec::new);
        for groups in &mut self.districts {
            groups.clear();
        }
        if self.is_divided {
            for &id in patients {
                self.admit(id, Spot::of(positions[id as usize]));
            }
        } else {
            for patients in patients.chunks(GROUP) {
                let group = self.districts[0].push_mut(Group::EMPTY);
                for (place, &id) in patients.iter().enumerate() {
                    group.put(place, id, Spot::of(positions[id as usize]));
                }
            }
        }
        for Group { up_to: [columns, rows], .. } in self.districts.iter_mut().flatten() {
            for stripe in 1..STRIPES {
                columns[stripe] |= columns[stripe - 1];
                rows[stripe] |= rows[stripe - 1];
            }
        }
    }

    /// Files a patient in each district from which it can be reached.
    fn admit(&mut self, id: VehicleId, spot: Spot) {
        let [left, top] = spot.0.map(|middle| district_of(middle - self.steps));
        let [right, bottom] = spot.0.map(|middle| district_of(middle + self.steps));
        for row in top..bottom + 1 {
            for groups in &mut self.districts[row * DISTRICTS..][left..right + 1] {
                match groups.last_mut() {
                    Some(group) if group.count < GROUP => group.put(group.count, id, spot),
                    _ => groups.push_mut(Group::EMPTY).put(0, id, spot),
                }
            }
        }
    }

    /// Adds the patients within reach of a point to a draw. `needs` are the weights, by id.
    #[inline(never)]
    pub fn offer(&self, centre: Point, positions: &[Point], needs: &[u32], draw: &mut Draw) {
        let spot = Spot::of(centre);
        // Each span leaves out its first stripe, and takes in its last.
        let spans = spot.0.map(|middle| {
            let first = ((middle - self.steps) >> STRIPE_BITS) - 1;
            let last = ((middle + self.steps) >> STRIPE_BITS).min(first + STRIPES as i32);
            [first, last].map(|stripe| stripe as usize % STRIPES)
        });
        let needs = &needs[..positions.len()];
        let reach_squared = self.reach * self.reach;
        let [column, row] = if self.is_divided { spot.0.map(district_of) } else { [0; 2] };
        for group in &self.districts[row * DISTRICTS + column] {
            let mut found = u64::MAX;
            for (up_to, [first, last]) in group.up_to.iter().zip(spans) {
                let wrapped = if last <= first { up_to[STRIPES - 1] } else { 0 };
                found &= up_to[last] ^ up_to[first] ^ wrapped;
            }
            let patients = std::iter::from_fn(|| {
                let id = group.ids[std::num::NonZero::new(found)?.trailing_zeros() as usize];
                found &= found - 1;
                let is_in_reach = positions[id as usize].distance_squared(centre) <= reach_squared;
                Some((id, needs[id as usize] * u32::from(is_in_reach)))
            });
            draw.extend(GROUP, patients);
        }
    }
}
