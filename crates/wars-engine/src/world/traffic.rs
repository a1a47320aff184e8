//! Who has an order, who waits for whom, and whose turn it is to move.

use super::bits::Bits;
use super::fleet::NOBODY;
use super::grid::Spot;
use super::order::Order;
use crate::{Point, VehicleId};

/// A vehicle's place in the traffic.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Mover {
    /// The spot that it wants, while it is pending or asleep.
    pub next: Point,
    pub spot: Spot,
    /// How far it can go in a tick from where it stands.
    pub speed: f64,
    /// Whether it may stand exactly on the edge of a cell, and so of a facility.
    pub is_on_edge: bool,
    /// Whom it sleeps on.
    blocker: VehicleId,
    /// The head of the list of those who sleep on it.
    first_sleeper: VehicleId,
    /// The next on its blocker's list.
    next_sleeper: VehicleId,
    /// Whom it last slept on, and so is likely to wait for again.
    pub last_blocker: VehicleId,
}

#[derive(Clone, Debug)]
pub(super) struct Traffic {
    pub orders: Vec<Option<Order>>,
    pub movers: Vec<Mover>,
    /// Those whose step must be worked out afresh in the next tick.
    pub awake: Bits,
    /// The ranks whose vehicles are to be tried; none between ticks.
    pub pending: Bits,
}

/// A tick's random order: a bijection between ids and ranks below a power of two, under which each of any two
/// vehicles comes first half of the time.
#[derive(Clone, Copy)]
pub(super) struct Shuffle {
    pub mask: u32,
    multiplier: u32,
    inverse: u32,
    flip: u32,
}

impl Shuffle {
    pub fn new(bits: u64, ids: usize) -> Self {
        let multiplier = bits as u32 | 1;
        // Newton's iteration doubles the correct low bits of an inverse, and an odd number is its own to three bits.
        let refine = |inverse: u32, _| inverse.wrapping_mul(2_u32.wrapping_sub(multiplier.wrapping_mul(inverse)));
        let mask = ids.next_power_of_two() as u32 - 1;
        Self { mask, multiplier, inverse: (0..4).fold(multiplier, refine), flip: (bits >> 32) as u32 }
    }

    #[inline]
    pub fn rank(self, id: VehicleId) -> usize {
        ((id.wrapping_mul(self.multiplier) ^ self.flip) & self.mask) as usize
    }

    #[inline]
    pub fn id(self, rank: usize) -> VehicleId {
        (rank as u32 ^ self.flip).wrapping_mul(self.inverse) & self.mask
    }
}

impl Traffic {
    pub fn new() -> Self {
        Self { orders: vec![None], movers: vec![Mover::default()], awake: Bits::default(), pending: Bits::default() }
    }

    pub fn add_vehicle(&mut self, speed: f64, position: Point) {
        self.awake.reach(self.orders.len());
        self.orders.push(None);
        self.movers.push(Mover { speed, is_on_edge: Spot::of(position).is_on_edge(), ..Mover::default() });
    }

    pub fn remove_vehicle(&mut self, id: VehicleId) {
        self.set_order(id, None);
        self.release_sleepers(id, |traffic, sleeper| traffic.wake(sleeper));
    }

    pub fn set_order(&mut self, id: VehicleId, order: Option<Order>) {
        self.orders[id as usize] = order;
        let Mover { blocker, next_sleeper, .. } = self.movers[id as usize];
        if blocker != NOBODY {
            self.movers[id as usize].blocker = NOBODY;
            let mut earlier = self.movers[blocker as usize].first_sleeper;
            if earlier == id {
                self.movers[blocker as usize].first_sleeper = next_sleeper;
            } else {
                while self.movers[earlier as usize].next_sleeper != id {
                    earlier = self.movers[earlier as usize].next_sleeper;
                }
                self.movers[earlier as usize].next_sleeper = next_sleeper;
            }
        }
        self.wake(id);
    }

    #[inline]
    pub fn wake(&mut self, id: VehicleId) {
        self.awake.insert_if(id as usize, true);
    }

    #[inline]
    pub fn sleep(&mut self, id: VehicleId, blocker: VehicleId) {
        let next_sleeper = std::mem::replace(&mut self.movers[blocker as usize].first_sleeper, id);
        let mover = &mut self.movers[id as usize];
        mover.blocker = blocker;
        mover.last_blocker = blocker;
        mover.next_sleeper = next_sleeper;
    }

    #[inline]
    pub fn release_sleepers(&mut self, blocker: VehicleId, mut visit: impl FnMut(&mut Self, VehicleId)) {
        let mut sleeper = std::mem::replace(&mut self.movers[blocker as usize].first_sleeper, NOBODY);
        while sleeper != NOBODY {
            let mover = &mut self.movers[sleeper as usize];
            mover.blocker = NOBODY;
            let following = mover.next_sleeper;
            visit(self, sleeper);
            sleeper = following;
        }
    }
}
