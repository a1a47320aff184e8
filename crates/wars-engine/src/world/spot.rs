//! Places in fixed point, which are quick to file and to compare, but only close to the true ones.

use wide::{f64x2, i16x8, i32x4};

use super::board::CELL;
use crate::{Point, WORLD_SIZE};

/// Fixed-point steps in a unit. The low 16 bits then span ±32 units, more than separates a query from its cells.
const SCALE: f64 = 1024.0;
/// Rounding adds at most one step on each axis to a distance.
const ROUNDING: i32 = 2;
pub(super) const CELL_BITS: u32 = Spot::steps(CELL).ilog2();

/// A point inside the world, rounded down to fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot(pub [i32; 2]);

impl Spot {
    #[inline]
    pub fn of(point: Point) -> Self {
        // Adding this leaves the nearest whole number of steps in the low bits, which is quicker than a cast. A tie goes
        // to the even number, so the edge of a cell stays in that cell.
        const ROUNDER: f64 = (3_u64 << 51) as f64 / SCALE;
        let rounded = f64x2::from_array([point.x, point.y]) - 0.5 / SCALE + ROUNDER;
        Self(rounded.to_array().map(|value| value.to_bits() as i32))
    }

    /// A length in fixed point, rounded down.
    pub const fn steps(length: f64) -> i32 {
        (length * SCALE) as i32
    }

    /// More than the distance between the spots of any two points that are at most `length` apart.
    #[inline]
    pub const fn reach(length: f64) -> i32 {
        Self::steps(length.abs().min(2.0 * WORLD_SIZE)) + 1 + ROUNDING
    }

    #[inline]
    pub fn cell(self) -> [u8; 2] {
        self.0.map(|value| (value >> CELL_BITS) as u8)
    }

    /// Both coordinates in one word.
    #[inline]
    pub fn packed(self) -> u64 {
        u64::from(self.0[0] as u32) | u64::from(self.0[1] as u32) << 32
    }

    /// Whether it lies in the cell of a [packed](Spot::packed) spot, and surely not on that cell's edge.
    #[inline]
    pub fn is_well_inside(self, cell: u64) -> bool {
        let just_before = self.packed() - Self([1; 2]).packed();
        ((self.packed() ^ cell) | (just_before ^ cell)) & Self([-1 << CELL_BITS; 2]).packed() == 0
    }

    #[inline]
    pub fn low_bits(self) -> [i16; 2] {
        self.0.map(|value| value as i16)
    }

    #[inline]
    pub fn fourfold(self) -> i16x8 {
        wide::bytemuck::cast(i32x4::splat(wide::bytemuck::cast(self.low_bits())))
    }
}
