//! One bit for each cell of the grid, so that whole rows are searched and spread at once.

use crate::vehicle::ones;
use crate::{Point, WORLD_SIZE};

pub(super) const CELLS: usize = 128;
pub(super) const CELL: f64 = WORLD_SIZE / CELLS as f64;

/// The column or row of a coordinate; the nearest one if it is outside the world.
#[inline]
fn cell_of(coordinate: f64) -> usize {
    ((coordinate / CELL) as i32).clamp(0, CELLS as i32 - 1) as usize
}

#[derive(Clone, Debug)]
pub(super) struct Board([u128; CELLS]);

impl Board {
    pub const EMPTY: Self = Self([0; CELLS]);

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, on: bool) {
        let bit = 1 << (x % CELLS);
        let row = &mut self.0[y % CELLS];
        *row = *row & !bit | if on { bit } else { 0 };
    }

    pub fn union(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }

    /// Calls `visit(x, y)` for each set cell that may lie within `reach` of a set cell of `sources`.
    #[inline]
    pub fn each_near(&self, sources: &Self, reach: f64, mut visit: impl FnMut(usize, usize)) {
        let reach = ((reach / CELL).ceil() as usize).min(CELLS);
        for (y, &row) in self.0.iter().enumerate().filter(|&(_, &row)| row != 0) {
            let band =
                sources.0[y.saturating_sub(reach)..CELLS.min(y + reach + 1)].iter().fold(0, |all, row| all | row);
            if band != 0 {
                let spread = (0..reach).fold(band, |band, _| band | band << 1 | band >> 1);
                for x in ones(row & spread) {
                    visit(x, y);
                }
            }
        }
    }

    /// Calls `visit(x, y)` for each set cell that the square of half-side `reach` about `centre` touches.
    #[inline]
    pub fn each_around(&self, centre: Point, reach: f64, mut visit: impl FnMut(usize, usize)) {
        // The margin covers a vehicle whose distance rounds down to `reach`.
        let reach = reach + 1e-9;
        let left = cell_of(centre.x - reach);
        let right = cell_of(centre.x + reach);
        let columns = u128::MAX << left & u128::MAX >> (CELLS - 1 - right);
        for y in cell_of(centre.y - reach)..cell_of(centre.y + reach) + 1 {
            for x in ones(self.0[y] & columns) {
                visit(x, y);
            }
        }
    }
}
