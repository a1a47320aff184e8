//! The spatial index.
//!
//! A cell is 8 wide, so the disc that a step must find free touches at most 2×2 cells, and a cell holds at most 8
//! vehicles of a layer, which stay 4 apart. Each occupied cell is one cache line, whose eight fixed-point positions a few
//! vector instructions sift. The sifting only nominates: every verdict comes from the exact `f64` positions.

use wide::{i16x8, i32x4};

use super::board::{Board, CELL, CELLS};
use super::fleet::{Fleet, NOBODY};
use crate::rules::COLLISION_SQUARED;
use crate::{Point, Side, VEHICLE_RADIUS, VehicleId, VehicleType};

const LANES: usize = 8;
/// All ground vehicles, then each side's aircraft.
const LAYERS: usize = 3;
/// A spare row and column let a query always read 2×2 cells.
const STRIDE: usize = CELLS + 1;
/// The block that every empty cell points to.
const EMPTY: u16 = 0;
/// Fixed-point steps in a unit. The low 16 bits then span ±16 units, more than separates a query from its cells.
const SCALE: f64 = 2048.0;
const CELL_BITS: u32 = ((CELL * SCALE) as u32).ilog2();
const DIAMETER: i32 = (2.0 * VEHICLE_RADIUS * SCALE) as i32;
/// Rounding adds less than one step on each axis to a distance.
const SIEVE: i32 = (DIAMETER + 2) * (DIAMETER + 2);

/// A point inside the world, rounded down to fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot([i32; 2]);

impl Spot {
    #[inline]
    pub fn of(point: Point) -> Self {
        Self([(point.x * SCALE) as i32, (point.y * SCALE) as i32])
    }

    #[inline]
    fn cell(self) -> [u8; 2] {
        self.0.map(|value| (value >> CELL_BITS) as u8)
    }

    /// Whether it may lie exactly on the edge of a cell.
    #[inline]
    pub fn is_on_edge(self) -> bool {
        (self.0[0].trailing_zeros() >= CELL_BITS) | (self.0[1].trailing_zeros() >= CELL_BITS)
    }

    #[inline]
    fn low_bits(self) -> [i16; 2] {
        self.0.map(|value| value as i16)
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block {
    /// The low bits of each lane's x and y, in two vectors.
    spots: [[i16; LANES]; 2],
    ids: [u16; LANES],
    /// The lanes that each side uses.
    used: [u8; 2],
}

impl Block {
    const VACANT: Self = Self { spots: [[0; LANES]; 2], ids: [NOBODY as u16; LANES], used: [0; 2] };

    #[inline]
    fn place(&mut self, lane: usize, spot: Spot) {
        self.spots.as_flattened_mut()[2 * (lane % LANES)..][..2].copy_from_slice(&spot.low_bits());
    }

    /// The lanes that may collide with a vehicle at a spot, which is given four times over.
    #[inline]
    fn touching(&self, spot: i16x8) -> u32 {
        let half = |spots: [i16; LANES]| {
            let offsets = i16x8::from(spots) - spot;
            offsets.dot(offsets).simd_lt(i32x4::splat(SIEVE)).to_bitmask()
        };
        (half(self.spots[0]) | half(self.spots[1]) << (LANES / 2)) & u32::from(self.used[0] | self.used[1])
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
    cell: [u8; 2],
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
            seats: vec![Seat::default()],
            presence: Box::new([[Board::EMPTY, Board::EMPTY], [Board::EMPTY, Board::EMPTY]]),
        }
    }

    pub fn presence(&self, side: Side, class: usize) -> &Board {
        &self.presence[side as usize][class]
    }

    /// The cell that a vehicle is filed in.
    #[inline]
    pub fn cell(&self, id: VehicleId) -> (usize, usize) {
        self.seats[id as usize].cell.map(usize::from).into()
    }

    pub fn insert(&mut self, id: VehicleId, fleet: &Fleet) {
        let index = id as usize;
        let (side, spot) = (fleet.side[index], Spot::of(fleet.position[index]));
        let (layer, [x, y]) = (layer_of(side, fleet.kind[index].class()), spot.cell().map(usize::from));
        self.seats.resize(self.seats.len().max(index + 1), Seat::default());
        let mut seat = Seat { block: EMPTY, lane: 0, layer: layer as u8, side: side as u8, cell: spot.cell() };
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
        if lane < LANES {
            block.place(lane, spot);
            block.ids[lane] = id as u16;
            block.used[side as usize] |= 1 << lane;
            self.presence[side as usize][layer.min(1)].set(x, y, true);
            (seat.block, seat.lane) = (*cell, lane as u8);
        }
        self.seats[index] = seat;
    }

    pub fn remove(&mut self, id: VehicleId) {
        let seat = self.seats[id as usize];
        if std::mem::replace(&mut self.seats[id as usize].block, EMPTY) == EMPTY {
            return;
        }
        let (layer, side, [x, y]) = (usize::from(seat.layer), usize::from(seat.side), seat.cell.map(usize::from));
        let block = &mut self.blocks[usize::from(seat.block)];
        block.used[side] &= !(1 << seat.lane);
        self.presence[side][layer.min(1)].set(x, y, block.used[side] != 0);
        if block.used == [0; 2] {
            self.cells[address(layer, x, y)] = EMPTY;
            self.spare_blocks.push(seat.block);
        }
    }

    /// Follows a vehicle to its new position, which is at `spot`. Returns whether it has changed cells.
    #[inline]
    pub fn update(&mut self, id: VehicleId, spot: Spot, fleet: &Fleet) -> bool {
        let seat = self.seats[id as usize];
        if spot.cell() == seat.cell {
            self.blocks[usize::from(seat.block)].place(seat.lane.into(), spot);
            return false;
        }
        self.remove(id);
        self.insert(id, fleet);
        true
    }

    /// Whether a new vehicle could stand at a point.
    pub fn is_free(&self, side: Side, kind: VehicleType, point: Point, positions: &[Point]) -> bool {
        let seat = Seat { layer: layer_of(side, kind.class()) as u8, ..Seat::default() };
        self.sift(seat, Spot::of(point), &point, positions).is_none()
    }

    /// Someone whom a vehicle would collide with at `point`, which is at `spot`.
    #[inline]
    pub fn blocker(&self, mover: VehicleId, spot: Spot, point: &Point, positions: &[Point]) -> Option<VehicleId> {
        self.sift(self.seats[mover as usize], spot, point, positions)
    }

    #[inline]
    fn sift(&self, mover: Seat, spot: Spot, point: &Point, positions: &[Point]) -> Option<VehicleId> {
        let [x, y] = spot.0.map(|value| ((value - DIAMETER).max(0) >> CELL_BITS) as usize);
        let corner = address(mover.layer.into(), x, y);
        let cells = &self.cells[corner..corner + STRIDE + 2];
        let blocks = [cells[0], cells[1], cells[STRIDE], cells[STRIDE + 1]];
        let [x, y] = spot.low_bits();
        let (spot, mut lanes) = (i16x8::from([x, y, x, y, x, y, x, y]), 0);
        for (place, &block) in blocks.iter().enumerate() {
            let itself = u32::from(block == mover.block) << mover.lane;
            lanes |= (self.blocks[usize::from(block)].touching(spot) & !itself) << (place * LANES);
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let id = self.blocks[usize::from(blocks[lane / LANES % 4])].ids[lane % LANES];
            if positions[usize::from(id)].distance_squared(*point) < COLLISION_SQUARED {
                return Some(id.into());
            }
            lanes &= lanes - 1;
        }
        None
    }

    /// Visits a side's vehicles of a class in one cell.
    #[inline]
    pub fn each_in(&self, side: Side, class: usize, (x, y): (usize, usize), mut visit: impl FnMut(VehicleId)) {
        let block = &self.blocks[usize::from(self.cells[address(layer_of(side, class), x, y)])];
        let mut lanes = block.used[side as usize];
        while lanes != 0 {
            visit(block.ids[lanes.trailing_zeros() as usize].into());
            lanes &= lanes - 1;
        }
    }
}

/// Vehicles collide only within a layer.
#[inline]
fn layer_of(side: Side, class: usize) -> usize {
    class * (1 + side as usize)
}

#[inline]
fn address(layer: usize, x: usize, y: usize) -> usize {
    (layer * STRIDE + y) * STRIDE + x
}
