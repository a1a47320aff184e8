//! The wounded that one side's ARRVs may reach in this tick, indexed so that a search finds them by ascending id.
//!
//! An ARRV chooses a patient in every tick, and in a mixed squad it has a dozen to choose from. The draw lays them out by
//! id, so the grid, which finds them in no order, would need a sort for each choice.

use super::draw::Draw;
use super::spot::Spot;
use crate::{Point, VehicleId};

/// The world is cut into stripes along each axis. They are numbered modulo their count, which only adds false finds.
const STRIPES: usize = 64;
const STRIPE_BITS: u32 = Spot::steps(2.0).ilog2();
const GROUP: usize = u64::BITS as usize;

/// As many patients as a word has bits.
#[derive(Clone, Debug)]
struct Group {
    ids: [VehicleId; GROUP],
    /// For each axis and stripe, the patients in that stripe and those before it.
    up_to: [[u64; STRIPES]; 2],
}

impl Group {
    const EMPTY: Self = Self { ids: [0; GROUP], up_to: [[0; STRIPES]; 2] };
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ward {
    groups: Vec<Group>,
    reach: f64,
    /// The reach in fixed point, rounded up.
    steps: i32,
}

#[inline]
fn stripe_of(coordinate: i32) -> usize {
    (coordinate >> STRIPE_BITS) as usize % STRIPES
}

impl Ward {
    /// Files patients, given by ascending id, for searches within `reach`.
    pub fn refill(&mut self, patients: &[VehicleId], positions: &[Point], reach: f64) {
        self.reach = reach;
        self.steps = Spot::reach(reach);
        self.groups.clear();
        for patients in patients.chunks(GROUP) {
            let group = self.groups.push_mut(Group::EMPTY);
            group.ids[..patients.len()].copy_from_slice(patients);
            let [columns, rows] = &mut group.up_to;
            for (place, &id) in patients.iter().enumerate() {
                let Spot([x, y]) = Spot::of(positions[id as usize]);
                columns[stripe_of(x)] |= 1 << place;
                rows[stripe_of(y)] |= 1 << place;
            }
            for stripe in 1..STRIPES {
                columns[stripe] |= columns[stripe - 1];
                rows[stripe] |= rows[stripe - 1];
            }
        }
    }

    /// Adds the patients within reach of a point to a draw. `needs` are the weights, by id.
    #[inline(never)]
    pub fn offer(&self, centre: Point, positions: &[Point], needs: &[u32], draw: &mut Draw) {
        // Each span leaves out its first stripe, and takes in its last.
        let spans = Spot::of(centre).0.map(|middle| {
            let first = ((middle - self.steps) >> STRIPE_BITS) - 1;
            let last = ((middle + self.steps) >> STRIPE_BITS).min(first + STRIPES as i32);
            [first, last].map(|stripe| stripe as usize % STRIPES)
        });
        let needs = &needs[..positions.len()];
        let reach_squared = self.reach * self.reach;
        for group in &self.groups {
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
