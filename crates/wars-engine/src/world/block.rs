//! The vehicles of one cell of the grid: one cache line, whose eight positions a few vector instructions sift.

use wide::{i16x8, i32x4};

use super::fleet::NOBODY;
use super::spot::{CELL_BITS, Spot};
use crate::VehicleId;

/// A cell holds at most this many vehicles of a layer, since it is 8 wide and they stay 4 apart.
pub(super) const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Block {
    /// The low bits of each lane's x and y, in two vectors.
    spots: [[i16; LANES]; 2],
    pub ids: [u16; LANES],
    /// The lanes that each side uses.
    pub used: [u8; 2],
    /// The lanes of those below full health, and of ARRVs.
    pub wounded: u8,
    pub medics: u8,
}

impl Block {
    /// An empty block for a column of cells.
    pub fn vacant(column: usize) -> Self {
        let mut block =
            Self { spots: [[0; LANES]; 2], ids: [NOBODY as u16; LANES], used: [0; 2], wounded: 0, medics: 0 };
        for lane in 0..LANES {
            block.place(lane, far_from(column));
        }
        block
    }

    #[inline]
    pub fn lanes(&self, side: usize, role: Role) -> u8 {
        self.used[side]
            & match role {
                Role::Any => u8::MAX,
                Role::Gun => !self.medics,
                Role::Medic => self.medics,
                Role::Patient => self.wounded,
            }
    }

    #[inline]
    pub fn each_of(&self, mut lanes: u8, mut visit: impl FnMut(VehicleId)) {
        while lanes != 0 {
            visit(self.ids[lanes.trailing_zeros() as usize].into());
            lanes &= lanes - 1;
        }
    }

    #[inline]
    pub fn place(&mut self, lane: usize, spot: Spot) {
        self.spots.as_flattened_mut()[2 * (lane % LANES)..][..2].copy_from_slice(&spot.low_bits());
    }

    /// All ones for each lane whose squared distance from a spot is below `sieve`. The spot is given four times over.
    #[inline]
    pub fn near(&self, spot: i16x8, sieve: i32) -> [i32x4; 2] {
        let half = |spots: [i16; LANES]| {
            let offsets = i16x8::from(spots) - spot;
            offsets.dot(offsets).simd_lt(i32x4::splat(sieve))
        };
        [half(self.spots[0]), half(self.spots[1])]
    }

    /// The same, as a bit for each lane.
    #[inline]
    pub fn near_lanes(&self, spot: i16x8, sieve: i32) -> u8 {
        let [low, high] = self.near(spot, sieve);
        (low.to_bitmask() | high.to_bitmask() << (LANES / 2)) as u8
    }
}

/// The low bits of a coordinate repeat every eight columns. Each half of that span has its own empty block.
pub(super) fn empty_block(column: usize) -> u16 {
    (column / 4 % 2) as u16
}

/// What a vacant lane holds: the middle of the other half, which no step that looks into this column comes near.
pub(super) fn far_from(column: usize) -> Spot {
    Spot([(6 - 4 * i32::from(empty_block(column))) << CELL_BITS, 0])
}

/// The vehicles that a search is for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Any,
    Gun,
    Medic,
    Patient,
}

pub(super) const ROLES: [Role; 4] = [Role::Any, Role::Gun, Role::Medic, Role::Patient];
