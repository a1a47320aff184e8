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
/// Rounding adds at most one step on each axis to a distance.
const SIEVE: i32 = (DIAMETER + 2) * (DIAMETER + 2);

/// For each mask of lanes: those lanes, and how many they are.
static LANE_LISTS: [([u8; LANES], u8); 1 << LANES] = {
    let mut lists = [([0; LANES], 0); 1 << LANES];
    let mut entry = 0;
    while entry < lists.len() * LANES {
        let (lanes, count) = &mut lists[entry / LANES];
        if (entry / LANES) >> (entry % LANES) & 1 == 1 {
            lanes[*count as usize] = (entry % LANES) as u8;
            *count += 1;
        }
        entry += 1;
    }
    lists
};

/// A point inside the world, rounded down to fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot([i32; 2]);

impl Spot {
    #[inline]
    pub fn of(point: Point) -> Self {
        // Adding this leaves the nearest whole number in the low bits, which is quicker than a cast. A tie goes to the
        // even number, so the edge of a cell stays in that cell.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        Self([point.x, point.y].map(|value| (value * SCALE - 0.5 + ROUNDER).to_bits() as i32))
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

    #[inline]
    fn fourfold(self) -> i16x8 {
        wide::bytemuck::cast(i32x4::splat(wide::bytemuck::cast(self.low_bits())))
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
    /// The lanes of those below full health, and of ARRVs.
    wounded: u8,
    medics: u8,
}

impl Block {
    const VACANT: Self =
        Self { spots: [[0; LANES]; 2], ids: [NOBODY as u16; LANES], used: [0; 2], wounded: 0, medics: 0 };

    #[inline]
    fn lanes(&self, side: usize, role: Role) -> u8 {
        self.used[side]
            & match role {
                Role::Any => u8::MAX,
                Role::Gun => !self.medics,
                Role::Medic => self.medics,
                Role::Patient => self.wounded,
            }
    }

    #[inline]
    fn place(&mut self, lane: usize, spot: Spot) {
        self.spots.as_flattened_mut()[2 * (lane % LANES)..][..2].copy_from_slice(&spot.low_bits());
    }

    /// The lanes, used or not, whose squared distance from a spot is below `sieve`. The spot is given four times over.
    #[inline]
    fn near(&self, spot: i16x8, sieve: i32) -> u32 {
        let half = |spots: [i16; LANES]| {
            let offsets = i16x8::from(spots) - spot;
            offsets.dot(offsets).simd_lt(i32x4::splat(sieve)).to_bitmask()
        };
        half(self.spots[0]) | half(self.spots[1]) << (LANES / 2)
    }
}

/// The vehicles that a search is for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Any,
    Gun,
    Medic,
    Patient,
}

const ROLES: [Role; 4] = [Role::Any, Role::Gun, Role::Medic, Role::Patient];

/// Where a vehicle is filed.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    /// [`EMPTY`] if it is not filed.
    block: u16,
    lane: u8,
    layer: u8,
    side: u8,
    cell: [u8; 2],
    is_wounded: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    cells: Vec<u16>,
    blocks: Vec<Block>,
    spare_blocks: Vec<u16>,
    seats: Vec<Seat>,
    /// The occupied cells, by side, class and role.
    presence: Box<[[[Board; ROLES.len()]; 2]; 2]>,
}

impl Grid {
    pub fn new() -> Self {
        Self {
            cells: vec![EMPTY; LAYERS * STRIDE * STRIDE],
            blocks: vec![Block::VACANT],
            spare_blocks: Vec::new(),
            seats: vec![Seat::default()],
            presence: Box::new([const { [const { [Board::EMPTY; ROLES.len()] }; 2] }; 2]),
        }
    }

    pub fn presence(&self, side: Side, class: usize, role: Role) -> &Board {
        &self.presence[side as usize][class][role as usize]
    }

    pub fn insert(&mut self, id: VehicleId, fleet: &Fleet) {
        let index = id as usize;
        let side = fleet.side[index];
        let spot = Spot::of(fleet.position[index]);
        let layer = layer_of(side, fleet.kind[index].class());
        let [x, y] = spot.cell().map(usize::from);
        self.seats.resize(self.seats.len().max(index + 1), Seat::default());
        let mut seat = Seat { layer: layer as u8, side: side as u8, cell: spot.cell(), ..self.seats[index] };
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
            block.wounded |= u8::from(seat.is_wounded) << lane;
            block.medics |= u8::from(fleet.kind[index] == VehicleType::Arrv) << lane;
            seat.block = *cell;
            seat.lane = lane as u8;
            self.note_presence(seat);
        }
        self.seats[index] = seat;
    }

    pub fn remove(&mut self, id: VehicleId) {
        let seat = self.seats[id as usize];
        if std::mem::replace(&mut self.seats[id as usize].block, EMPTY) == EMPTY {
            return;
        }
        let layer = usize::from(seat.layer);
        let side = usize::from(seat.side);
        let [x, y] = seat.cell.map(usize::from);
        let block = &mut self.blocks[usize::from(seat.block)];
        block.used[side] &= !(1 << seat.lane);
        block.wounded &= !(1 << seat.lane);
        block.medics &= !(1 << seat.lane);
        if block.used == [0; 2] {
            self.cells[address(layer, x, y)] = EMPTY;
            self.spare_blocks.push(seat.block);
        }
        self.note_presence(seat);
    }

    #[inline]
    pub fn set_wounded(&mut self, id: VehicleId, is_wounded: bool) {
        let seat = &mut self.seats[id as usize];
        if std::mem::replace(&mut seat.is_wounded, is_wounded) != is_wounded && seat.block != EMPTY {
            self.blocks[usize::from(seat.block)].wounded ^= 1 << seat.lane;
            self.note_presence(self.seats[id as usize]);
        }
    }

    fn note_presence(&mut self, seat: Seat) {
        let side = usize::from(seat.side);
        let block = &self.blocks[usize::from(seat.block)];
        for (board, role) in self.presence[side][usize::from(seat.layer.min(1))].iter_mut().zip(ROLES) {
            board.set(seat.cell[0].into(), seat.cell[1].into(), block.lanes(side, role) != 0);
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
        let spot = spot.fourfold();
        let mut lanes = 0;
        for (place, &block) in blocks.iter().enumerate() {
            let itself = u32::from(block == mover.block) << mover.lane;
            let block = &self.blocks[usize::from(block)];
            lanes |= (block.near(spot, SIEVE) & u32::from(block.used[0] | block.used[1]) & !itself) << (place * LANES);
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

    /// Appends a side's vehicles of a class and role that may be within `reach` of a point, and all that are.
    #[inline]
    pub fn nominate(&self, side: Side, class: usize, role: Role, centre: Point, reach: f64, ids: &mut Vec<VehicleId>) {
        let spot = Spot::of(centre).fourfold();
        // An offset that is too long for 16 bits wraps round to a shorter one, which can only nominate too many.
        let sieve = (reach * SCALE + 2.0).powi(2) as i32;
        self.presence(side, class, role).each_around(centre, reach, |x, y| {
            let block = &self.blocks[usize::from(self.cells[address(layer_of(side, class), x, y)])];
            let lanes = block.near(spot, sieve) as u8 & block.lanes(side as usize, role);
            // All eight are written and the unwanted cut off again, since a loop's end would often be mispredicted.
            let (wanted, count) = &LANE_LISTS[usize::from(lanes)];
            let length = ids.len() + usize::from(*count);
            ids.extend(wanted.map(|lane| VehicleId::from(block.ids[usize::from(lane) % LANES])));
            ids.truncate(length);
        });
    }

    /// Visits a side's vehicles of a class and role in one cell.
    #[inline]
    pub fn each_in(
        &self,
        side: Side,
        class: usize,
        role: Role,
        (x, y): (usize, usize),
        mut visit: impl FnMut(VehicleId),
    ) {
        let block = &self.blocks[usize::from(self.cells[address(layer_of(side, class), x, y)])];
        let mut lanes = block.lanes(side as usize, role);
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
