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

/// The side of the square of cells that fits in one word.
const TILE: usize = 8;

/// The set bits, and all within `reach` of one.
#[inline]
fn spread(bits: u128, reach: usize) -> u128 {
    (0..reach).fold(bits, |bits, _| bits | bits << 1 | bits >> 1)
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    /// With spare rows, so that a tile can always be read whole.
    rows: [[u8; CELLS / 8 + 2]; CELLS + TILE],
    /// The rows that have a set cell.
    used_rows: u128,
}

impl Board {
    pub const EMPTY: Self = Self { rows: [[0; _]; _], used_rows: 0 };

    #[inline]
    fn row(&self, y: usize) -> u128 {
        self.rows[y].first_chunk().map_or(0, |&bytes| u128::from_le_bytes(bytes))
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, on: bool) {
        let byte = &mut self.rows[y][x / 8];
        if (*byte >> (x % 8) & 1 == 1) != on {
            *byte ^= 1 << (x % 8);
            self.used_rows = self.used_rows & !(1 << y) | u128::from(self.row(y) != 0) << y;
        }
    }

    /// Calls `visit(x, y)` for each set cell that may lie within `reach` of a set cell of either of the `sources`.
    #[inline]
    pub fn each_near(&self, [first, second]: [&Self; 2], reach: f64, mut visit: impl FnMut(usize, usize)) {
        let reach = ((reach / CELL).ceil() as usize).min(CELLS);
        for y in ones(self.used_rows & spread(first.used_rows | second.used_rows, reach)) {
            let band = y.saturating_sub(reach)..CELLS.min(y + reach + 1);
            let columns = band.fold(0, |all, y| all | first.row(y) | second.row(y));
            for x in ones(self.row(y) & spread(columns, reach)) {
                visit(x, y);
            }
        }
    }

    /// Calls `visit(x, y)` for each set cell that the square of half-side `reach` about `centre` touches.
    #[inline]
    pub fn each_around(&self, centre: Point, reach: f64, mut visit: impl FnMut(usize, usize)) {
        if self.used_rows == 0 {
            return;
        }
        // The margin covers a vehicle whose distance rounds down to `reach`.
        let reach = reach + 1e-9;
        let right = cell_of(centre.x + reach) + 1;
        let bottom = cell_of(centre.y + reach) + 1;
        // With the contest's ranges, one tile covers the square.
        for top in (cell_of(centre.y - reach)..bottom).step_by(TILE) {
            for left in (cell_of(centre.x - reach)..right).step_by(TILE) {
                let mut cells = self.tile(left, top, TILE.min(right - left), TILE.min(bottom - top));
                while cells != 0 {
                    let cell = cells.trailing_zeros() as usize;
                    visit(left + cell % TILE, top + cell / TILE);
                    cells &= cells - 1;
                }
            }
        }
    }

    /// A rectangle of cells, with a byte for each row.
    #[inline]
    fn tile(&self, left: usize, top: usize, width: usize, height: usize) -> u64 {
        let left = left % CELLS;
        let mut cells = 0;
        for (index, row) in self.rows[top..top + TILE].iter().enumerate() {
            let pair = u16::from_le_bytes([row[left / 8], row[left / 8 + 1]]);
            cells |= u64::from((pair >> (left % 8)) as u8) << (TILE * index);
        }
        cells & u64::from_le_bytes([u8::MAX >> (TILE - width); TILE]) >> (TILE * (TILE - height))
    }
}
