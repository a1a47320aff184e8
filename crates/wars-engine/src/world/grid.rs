//! The spatial index.
//!
//! A cell is 8 wide, so the disc that a step must find free touches at most 2×2 cells, and a cell holds at most 8
//! vehicles of a layer, which stay 4 apart. Each occupied cell is a block of eight `f32` lanes that one vector
//! comparison sifts. That comparison only nominates: every verdict comes from the exact `f64` positions.

use wide::f32x8;

use super::board::{Board, CELL, CELLS, cell_of};
use super::fleet::{Fleet, NOBODY};
use crate::rules::COLLISION_SQUARED;
use crate::{Point, Side, VehicleId, VehicleType};

const LANES: usize = 8;
/// All ground vehicles, then each side's aircraft.
const LAYERS: usize = 3;
/// A spare row and column let a query always read 2×2 cells.
const STRIDE: usize = CELLS + 1;
/// The coordinate of an unused lane.
const FAR: f32 = 1e9;
/// More than `f32` rounding can add to a distance within the world, which is under 2e-4.
const ROUNDING: f32 = 5e-4;
/// The block that every empty cell points to.
const EMPTY: u16 = 0;

#[derive(Clone, Copy, Debug)]
struct Block {
    x: [f32; LANES],
    y: [f32; LANES],
    ids: [VehicleId; LANES],
    /// The lanes that each side uses.
    used: [u8; 2],
}

impl Block {
    const VACANT: Self = Self { x: [FAR; LANES], y: [FAR; LANES], ids: [NOBODY; LANES], used: [0; 2] };

    /// The lanes that may be within `reach` of a point.
    #[inline]
    fn near(&self, point: Point, reach: f64) -> u32 {
        let dx = f32x8::from(self.x) - f32x8::splat(point.x as f32);
        let dy = f32x8::from(self.y) - f32x8::splat(point.y as f32);
        let reach = reach as f32 + ROUNDING;
        (dx * dx + dy * dy).simd_lt(f32x8::splat(reach * reach)).to_bitmask()
    }

    #[inline]
    fn each(&self, mut lanes: u32, mut visit: impl FnMut(VehicleId)) {
        while lanes != 0 {
            visit(self.ids[lanes.trailing_zeros() as usize % LANES]);
            lanes &= lanes - 1;
        }
    }
}

/// Where a vehicle is filed.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    /// [`EMPTY`] if it is not filed.
    block: u16,
    lane: u8,
    layer: u8,
    side: u8,
    x: u8,
    y: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    cells: Vec<u16>,
    blocks: Vec<Block>,
    spare_blocks: Vec<u16>,
    seats: Vec<Seat>,
    /// The occupied cells, by side and class.
    presence: Box<[[Board; 2]; 2]>,
}

impl Grid {
    pub fn new() -> Self {
        Self {
            cells: vec![EMPTY; LAYERS * STRIDE * STRIDE],
            blocks: vec![Block::VACANT],
            spare_blocks: Vec::new(),
            seats: Vec::new(),
            presence: Box::new([[Board::EMPTY, Board::EMPTY], [Board::EMPTY, Board::EMPTY]]),
        }
    }

    /// Vehicles collide only within a layer.
    #[inline]
    pub fn layer(side: Side, kind: VehicleType) -> usize {
        layer_of(side, kind.class())
    }

    pub fn presence(&self, side: Side, class: usize) -> &Board {
        &self.presence[side as usize][class]
    }

    /// The cell that a vehicle is filed in.
    #[inline]
    pub fn cell(&self, id: VehicleId) -> (usize, usize) {
        let seat = self.seats[id as usize];
        (usize::from(seat.x), usize::from(seat.y))
    }

    pub fn insert(&mut self, id: VehicleId, fleet: &Fleet) {
        let index = id as usize;
        let (side, position) = (fleet.side[index], fleet.position[index]);
        let (layer, x, y) = (Self::layer(side, fleet.kind[index]), cell_of(position.x), cell_of(position.y));
        self.seats.resize(self.seats.len().max(index + 1), Seat::default());
        let cell = &mut self.cells[address(layer, x, y)];
        if *cell == EMPTY {
            *cell = self.spare_blocks.pop().unwrap_or_else(|| {
                self.blocks.push(Block::VACANT);
                (self.blocks.len() - 1) as u16
            });
        }
        let block = &mut self.blocks[usize::from(*cell)];
        let lane = (block.used[0] | block.used[1]).trailing_ones() as usize;
        // Only a faulty record can crowd a cell, by making vehicles overlap, and that is reported as a mismatch.
        if lane == LANES {
            return;
        }
        (block.x[lane], block.y[lane], block.ids[lane]) = (position.x as f32, position.y as f32, id);
        block.used[side as usize] |= 1 << lane;
        self.presence[side as usize][layer.min(1)].set(x, y, true);
        self.seats[index] =
            Seat { block: *cell, lane: lane as u8, layer: layer as u8, side: side as u8, x: x as u8, y: y as u8 };
    }

    pub fn remove(&mut self, id: VehicleId) {
        let seat = std::mem::take(&mut self.seats[id as usize]);
        if seat.block == EMPTY {
            return;
        }
        let [lane, layer, side, x, y] = [seat.lane, seat.layer, seat.side, seat.x, seat.y].map(usize::from);
        let block = &mut self.blocks[usize::from(seat.block)];
        (block.x[lane], block.y[lane]) = (FAR, FAR);
        block.used[side] &= !(1 << lane);
        self.presence[side][layer.min(1)].set(x, y, block.used[side] != 0);
        if block.used == [0; 2] {
            self.cells[address(layer, x, y)] = EMPTY;
            self.spare_blocks.push(seat.block);
        }
    }

    /// Follows a vehicle to its new position.
    #[inline]
    pub fn update(&mut self, id: VehicleId, fleet: &Fleet) {
        let (seat, position) = (self.seats[id as usize], fleet.position[id as usize]);
        if (cell_of(position.x), cell_of(position.y)) == (usize::from(seat.x), usize::from(seat.y)) {
            let (block, lane) = (&mut self.blocks[usize::from(seat.block)], usize::from(seat.lane) % LANES);
            (block.x[lane], block.y[lane]) = (position.x as f32, position.y as f32);
        } else {
            self.remove(id);
            self.insert(id, fleet);
        }
    }

    /// Someone of the layer, other than `mover`, whom a vehicle at `point` would collide with.
    #[inline]
    pub fn blocker(&self, layer: usize, point: Point, mover: VehicleId, positions: &[Point]) -> Option<VehicleId> {
        let reach = CELL / 2.0;
        let corner = address(layer, cell_of(point.x - reach), cell_of(point.y - reach));
        let cells = &self.cells[corner..corner + STRIDE + 2];
        let blocks = [0, 1, STRIDE, STRIDE + 1].map(|offset| &self.blocks[usize::from(cells[offset])]);
        let mut lanes = blocks.iter().rev().fold(0, |lanes, block| lanes << LANES | block.near(point, reach));
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let id = blocks[lane / LANES % 4].ids[lane % LANES];
            if id != mover && positions[id as usize].distance_squared(point) < COLLISION_SQUARED {
                return Some(id);
            }
            lanes &= lanes - 1;
        }
        None
    }

    /// Visits a side's vehicles of a class in one cell.
    #[inline]
    pub fn each_in(&self, side: Side, class: usize, (x, y): (usize, usize), visit: impl FnMut(VehicleId)) {
        let block = self.block(side, class, x, y);
        block.each(u32::from(block.used[side as usize]), visit);
    }

    /// Visits a side's vehicles of a class that may be within `reach` of `centre`, looking only in the given cells.
    #[inline]
    pub fn each_near(
        &self,
        (side, class): (Side, usize),
        cells: &Board,
        (centre, reach): (Point, f64),
        mut visit: impl FnMut(VehicleId),
    ) {
        // The margin covers a vehicle whose distance rounds down to `reach`.
        cells.each_around(centre, reach + f64::from(ROUNDING), |x, y| {
            let block = self.block(side, class, x, y);
            block.each(block.near(centre, reach) & u32::from(block.used[side as usize]), &mut visit);
        });
    }

    #[inline]
    fn block(&self, side: Side, class: usize, x: usize, y: usize) -> &Block {
        &self.blocks[usize::from(self.cells[address(layer_of(side, class), x, y)])]
    }
}

#[inline]
fn layer_of(side: Side, class: usize) -> usize {
    class * (1 + side as usize)
}

#[inline]
fn address(layer: usize, x: usize, y: usize) -> usize {
    (layer * STRIDE + y) * STRIDE + x
}
