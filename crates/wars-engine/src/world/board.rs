//! One bit for each cell of the grid, so that whole rows are searched and spread at once.

use std::ops::Range;

use crate::WORLD_SIZE;
use crate::vehicle::ones;

pub(super) const CELLS: usize = 128;
pub(super) const CELL: f64 = WORLD_SIZE / CELLS as f64;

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

    /// Calls `visit(x, y)` for each set cell that may lie within `reach` of a set cell of `source`.
    #[inline]
    pub fn each_near(&self, source: &Self, reach: f64, mut visit: impl FnMut(usize, usize)) {
        let reach = ((reach / CELL).ceil() as usize).min(CELLS);
        for y in ones(self.used_rows & spread(source.used_rows, reach)) {
            let band = y.saturating_sub(reach)..CELLS.min(y + reach + 1);
            let columns = band.fold(0, |all, y| all | source.row(y));
            for x in ones(self.row(y) & spread(columns, reach)) {
                visit(x, y);
            }
        }
    }

    /// Calls `visit(x, y)` for each set cell of a rectangle.
    #[inline]
    pub fn each_within(&self, columns: Range<usize>, rows: Range<usize>, mut visit: impl FnMut(usize, usize)) {
        // With the contest's ranges, one tile covers the rectangle.
        let mut top = rows.start;
        while top < rows.end {
            let mut left = columns.start;
            while left < columns.end {
                let mut cells = self.tile(left, top, TILE.min(columns.end - left), TILE.min(rows.end - top));
                while cells != 0 {
                    let cell = cells.trailing_zeros() as usize;
                    visit(left + cell % TILE, top + cell / TILE);
                    cells &= cells - 1;
                }
                left += TILE;
            }
            top += TILE;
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
