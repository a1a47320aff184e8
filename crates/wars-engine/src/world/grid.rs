//! The spatial index.
//!
//! A cell is 8 wide, so the disc that a step must find free touches at most 2×2 cells. Each occupied cell has a block of
//! fixed-point positions. These only nominate: every verdict comes from the exact `f64` positions.

use wide::i32x4;

use super::block::{Block, LANES, ROLES, Role, empty_block, far_from};
use super::board::{Board, CELLS};
use super::fleet::{Fleet, NOBODY};
use super::spot::{CELL_BITS, Spot};
use crate::rules::collide;
use crate::{Point, Side, VEHICLE_RADIUS, VehicleId, VehicleType};

/// All ground vehicles, then each side's aircraft.
const LAYERS: usize = 3;
/// A border of spare cells lets a query always read 2×2 cells.
const STRIDE: usize = CELLS + 2;
/// The blocks below this are the ones that empty cells point to.
const FIRST_BLOCK: u16 = 2;
const DIAMETER: i32 = Spot::steps(2.0 * VEHICLE_RADIUS);
const SIEVE: i32 = Spot::reach(2.0 * VEHICLE_RADIUS).pow(2);

/// The block of each cell.
type Cells = [u16; LAYERS * STRIDE * STRIDE];

/// A packed spot in no cell.
const ON_EDGE: u64 = u64::MAX;

/// Where a vehicle is filed.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    /// A packed spot in its cell, or [`ON_EDGE`] while it may stand exactly on the cell's edge.
    interior: u64,
    /// Below [`FIRST_BLOCK`] if it is not filed.
    block: u16,
    lane: u8,
    layer: u8,
    side: u8,
    cell: [u8; 2],
    is_wounded: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    cells: Box<Cells>,
    blocks: Vec<Block>,
    spare_blocks: Vec<u16>,
    seats: Vec<Seat>,
    /// The occupied cells, by side, class and role.
    presence: Box<[[[Board; ROLES.len()]; 2]; 2]>,
}

impl Grid {
    pub fn new() -> Self {
        Self {
            cells: Box::new(std::array::from_fn(|cell| empty_block((cell % STRIDE).wrapping_sub(1)))),
            blocks: vec![Block::vacant(0), Block::vacant(4)],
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
        let mut seat =
            Seat { interior: ON_EDGE, layer: layer as u8, side: side as u8, cell: spot.cell(), ..self.seats[index] };
        let cell = &mut self.cells[address(layer, x, y)];
        if *cell < FIRST_BLOCK {
            let vacant = self.blocks[usize::from(*cell)];
            *cell = self.spare_blocks.pop().unwrap_or_else(|| {
                self.blocks.push(vacant);
                (self.blocks.len() - 1) as u16
            });
            self.blocks[usize::from(*cell)] = vacant;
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
            seat.interior = if spot.is_well_inside(spot.packed()) { spot.packed() } else { ON_EDGE };
            seat.block = *cell;
            seat.lane = lane as u8;
            self.note_presence(seat);
        }
        self.seats[index] = seat;
    }

    pub fn remove(&mut self, id: VehicleId) {
        let seat = self.seats[id as usize];
        if std::mem::replace(&mut self.seats[id as usize].block, 0) < FIRST_BLOCK {
            return;
        }
        let layer = usize::from(seat.layer);
        let side = usize::from(seat.side);
        let [x, y] = seat.cell.map(usize::from);
        let block = &mut self.blocks[usize::from(seat.block)];
        block.place(seat.lane.into(), far_from(x));
        block.used[side] &= !(1 << seat.lane);
        block.wounded &= !(1 << seat.lane);
        block.medics &= !(1 << seat.lane);
        if block.used == [0; 2] {
            self.cells[address(layer, x, y)] = empty_block(x);
            self.spare_blocks.push(seat.block);
        }
        self.note_presence(seat);
    }

    /// Returns whether that is a change.
    #[inline]
    pub fn set_wounded(&mut self, id: VehicleId, is_wounded: bool) -> bool {
        let seat = &mut self.seats[id as usize];
        let is_change = std::mem::replace(&mut seat.is_wounded, is_wounded) != is_wounded;
        if is_change && seat.block >= FIRST_BLOCK {
            self.blocks[usize::from(seat.block)].wounded ^= 1 << seat.lane;
            self.note_presence(self.seats[id as usize]);
        }
        is_change
    }

    #[inline]
    fn note_presence(&mut self, seat: Seat) {
        let side = usize::from(seat.side);
        let block = &self.blocks[usize::from(seat.block)];
        for (board, role) in self.presence[side][usize::from(seat.layer.min(1))].iter_mut().zip(ROLES) {
            board.set(seat.cell[0].into(), seat.cell[1].into(), block.lanes(side, role) != 0);
        }
    }

    /// The grid, for the many steps that stay inside a cell.
    #[inline]
    pub fn nudger(&mut self) -> Nudger<'_> {
        Nudger { cells: &self.cells, blocks: &mut self.blocks, seats: &self.seats }
    }

    /// Whether a new vehicle could stand at a point.
    pub fn is_free(&self, side: Side, kind: VehicleType, point: Point, positions: &[Point]) -> bool {
        self.sift(layer_of(side, kind.class()), NOBODY, point, positions).is_none()
    }

    /// Someone whom a vehicle would collide with at `point`.
    pub fn blocker(&self, mover: VehicleId, point: Point, positions: &[Point]) -> Option<VehicleId> {
        self.sift(self.seats[mover as usize].layer.into(), mover, point, positions)
    }

    fn sift(&self, layer: usize, except: VehicleId, point: Point, positions: &[Point]) -> Option<VehicleId> {
        let spot = Spot::of(point);
        let blocks = blocks_around(&self.cells, layer, spot).map(|block| &self.blocks[usize::from(block)]);
        let mut lanes = u32::from_le_bytes(blocks.map(|block| block.near_lanes(spot.fourfold(), SIEVE)));
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let id = VehicleId::from(blocks[lane / LANES % 4].ids[lane % LANES]);
            if id != except && collide(positions[id as usize], point) {
                return Some(id);
            }
            lanes &= lanes - 1;
        }
        None
    }

    /// Appends a side's vehicles of a class that may be within `reach` of a point, and all that are.
    pub fn nominate(&self, side: Side, class: usize, centre: Point, reach: f64, ids: &mut Vec<VehicleId>) {
        let board = self.presence(side, class, Role::Any);
        let spot = Spot::of(centre);
        let steps = Spot::reach(reach);
        let span = |middle: i32| {
            let cell = |value: i32| (value >> CELL_BITS).clamp(0, CELLS as i32 - 1) as usize;
            cell(middle - steps)..cell(middle + steps) + 1
        };
        // An offset that is too long for 16 bits wraps round to a shorter one, which can only nominate too many.
        let sieve = steps.saturating_mul(steps);
        board.each_within(span(spot.0[0]), span(spot.0[1]), |x, y| {
            let block = &self.blocks[usize::from(self.cells[address(layer_of(side, class), x, y)])];
            let lanes = block.near_lanes(spot.fourfold(), sieve) & block.used[side as usize];
            block.each_of(lanes, |id| ids.push(id));
        });
    }

    /// Visits at least a side's vehicles of a class and role that are within `reach` of a set cell of `source`.
    #[inline]
    pub fn each_near(
        &self,
        side: Side,
        class: usize,
        role: Role,
        source: &Board,
        reach: f64,
        mut visit: impl FnMut(VehicleId),
    ) {
        self.presence(side, class, role).each_near(source, reach, |x, y| {
            let block = &self.blocks[usize::from(self.cells[address(layer_of(side, class), x, y)])];
            block.each_of(block.lanes(side as usize, role), &mut visit);
        });
    }
}

/// A [`Grid`] in which nobody changes cells. As its lists cannot grow, a loop can keep their bounds in registers.
pub(super) struct Nudger<'a> {
    cells: &'a Cells,
    blocks: &'a mut [Block],
    seats: &'a [Seat],
}

impl Nudger<'_> {
    /// Whether nobody else is near a spot. The vehicle itself must be less than a diameter away.
    #[inline(always)]
    pub fn is_clear(&self, id: VehicleId, spot: Spot) -> bool {
        let fourfold = spot.fourfold();
        let mut count = i32x4::ZERO;
        for block in blocks_around(self.cells, self.seats[id as usize].layer.into(), spot) {
            let [low, high] = self.blocks[usize::from(block)].near(fourfold, SIEVE);
            count = count + low + high;
        }
        count.reduce_add() == -1
    }

    /// Follows a vehicle to `spot`, unless it leaves the inside of its cell or was on its edge. Returns whether it did.
    #[inline(always)]
    pub fn nudge(&mut self, id: VehicleId, spot: Spot) -> bool {
        let seat = &self.seats[id as usize];
        let stays = spot.is_well_inside(seat.interior);
        if stays {
            self.blocks[usize::from(seat.block)].place(seat.lane.into(), spot);
        }
        stays
    }
}

/// The blocks of the 2×2 cells that hold all who may collide with a vehicle at a spot.
#[inline(always)]
fn blocks_around(cells: &Cells, layer: usize, spot: Spot) -> [u16; 4] {
    let [x, y] = spot.0.map(|value| ((value + DIAMETER) >> CELL_BITS) as usize);
    // The limit changes nothing inside the world, but spares four checks of the bounds.
    let corner = ((layer * STRIDE + y) * STRIDE + x).min((LAYERS * STRIDE - 1) * STRIDE - 2);
    [cells[corner], cells[corner + 1], cells[corner + STRIDE], cells[corner + STRIDE + 1]]
}

/// Vehicles collide only within a layer.
#[inline]
fn layer_of(side: Side, class: usize) -> usize {
    class * (1 + side as usize)
}

#[inline]
fn address(layer: usize, x: usize, y: usize) -> usize {
    (layer * STRIDE + y + 1) * STRIDE + x + 1
}
