//! Movement and collisions.
//!
//! The rule is to go through the movers in random order, again and again, until a pass moves nobody. A blocked vehicle
//! wants the same spot for as long as it keeps its order, so it stays blocked until its blocker moves or dies. It
//! therefore sleeps on that blocker's list, and a jam costs nothing until something in it gives. The outcome is that of
//! the plain passes, to the bit.

use super::fleet::NOBODY;
use super::grid::Spot;
use super::{Order, World};
use crate::{Point, VehicleId};

/// A vehicle's place in the traffic.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Mover {
    /// The spot that it wants, while it is pending or asleep.
    next: Point,
    spot: Spot,
    /// How far it can go in a tick from where it stands.
    speed: f64,
    /// Whether it may stand exactly on the edge of a cell, and so of a facility.
    is_on_edge: bool,
    /// Whom it sleeps on.
    blocker: VehicleId,
    /// The head of the list of those who sleep on it.
    first_sleeper: VehicleId,
    /// The next on its blocker's list.
    next_sleeper: VehicleId,
    is_awake: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Traffic {
    orders: Vec<Option<Order>>,
    movers: Vec<Mover>,
    /// Those whose step must be worked out afresh in the next tick.
    awake: Vec<VehicleId>,
    /// A bit for each rank whose vehicle is to be tried; all clear between ticks.
    pending: Vec<u64>,
}

/// A tick's random order: a bijection between ids and ranks below a power of two, under which each of any two
/// vehicles comes first half of the time.
#[derive(Clone, Copy)]
struct Shuffle {
    mask: u32,
    multiplier: u32,
    inverse: u32,
    flip: u32,
}

impl Shuffle {
    fn new(bits: u64, ids: usize) -> Self {
        let multiplier = bits as u32 | 1;
        // Newton's iteration doubles the correct low bits of an inverse, and an odd number is its own to three bits.
        let refine = |inverse: u32, _| inverse.wrapping_mul(2_u32.wrapping_sub(multiplier.wrapping_mul(inverse)));
        let mask = ids.next_power_of_two() as u32 - 1;
        Self { mask, multiplier, inverse: (0..4).fold(multiplier, refine), flip: (bits >> 32) as u32 }
    }

    #[inline]
    fn rank(self, id: VehicleId) -> usize {
        ((id.wrapping_mul(self.multiplier) ^ self.flip) & self.mask) as usize
    }

    #[inline]
    fn id(self, rank: usize) -> VehicleId {
        (rank as u32 ^ self.flip).wrapping_mul(self.inverse) & self.mask
    }
}

impl Traffic {
    pub fn new() -> Self {
        Self { orders: vec![None], movers: vec![Mover::default()], awake: Vec::new(), pending: Vec::new() }
    }

    pub fn add_vehicle(&mut self, speed: f64, position: Point) {
        self.orders.push(None);
        self.movers.push(Mover { speed, is_on_edge: Spot::of(position).is_on_edge(), ..Mover::default() });
    }

    pub fn remove_vehicle(&mut self, id: VehicleId) {
        self.set_order(id, None);
        while let Some(sleeper) = self.pop_sleeper(id) {
            self.wake(sleeper);
        }
    }

    fn set_order(&mut self, id: VehicleId, order: Option<Order>) {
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
    fn wake(&mut self, id: VehicleId) {
        if !std::mem::replace(&mut self.movers[id as usize].is_awake, true) {
            self.awake.push(id);
        }
    }

    #[inline]
    fn sleep(&mut self, id: VehicleId, blocker: VehicleId) {
        let next_sleeper = std::mem::replace(&mut self.movers[blocker as usize].first_sleeper, id);
        let mover = &mut self.movers[id as usize];
        (mover.blocker, mover.next_sleeper) = (blocker, next_sleeper);
    }

    #[inline]
    fn pop_sleeper(&mut self, blocker: VehicleId) -> Option<VehicleId> {
        let sleeper = Some(self.movers[blocker as usize].first_sleeper).filter(|&id| id != NOBODY)?;
        self.movers[sleeper as usize].blocker = NOBODY;
        self.movers[blocker as usize].first_sleeper = self.movers[sleeper as usize].next_sleeper;
        Some(sleeper)
    }

    #[inline]
    fn mark_pending(&mut self, rank: usize) {
        self.pending[rank / 64] |= 1 << (rank % 64);
    }
}

impl World {
    pub(crate) fn order(&self, id: VehicleId) -> Option<&Order> {
        self.traffic.orders[id as usize].as_ref()
    }

    pub(crate) fn set_order(&mut self, id: VehicleId, order: Option<Order>) {
        self.traffic.set_order(id, order);
    }

    /// The step that an order asks of a vehicle, or `None` if the order ends.
    #[inline]
    pub(crate) fn step_under(&self, id: VehicleId, order: &Order) -> Option<Point> {
        order.step(self.fleet.position[id as usize], self.traffic.movers[id as usize].speed)
    }

    pub(super) fn speed(&self, id: VehicleId) -> f64 {
        let (kind, constants) = (self.fleet.kind[id as usize], self.constants());
        constants.stats(kind).speed * self.map().factors(constants, kind, self.fleet.position[id as usize]).speed
    }

    /// Someone whom a vehicle would collide with at `point`.
    #[inline]
    pub(crate) fn blocker(&self, id: VehicleId, point: Point) -> Option<VehicleId> {
        self.grid.blocker(id, Spot::of(point), &point, &self.fleet.position)
    }

    /// Puts vehicles in new places all at once, as a record of a game without facilities dictates.
    pub(crate) fn relocate(&mut self, moves: &[(VehicleId, Point)]) {
        moves.iter().for_each(|&(id, _)| self.grid.remove(id));
        for &(id, point) in moves {
            self.fleet.position[id as usize] = point;
            self.grid.insert(id, &self.fleet);
            self.traffic.movers[id as usize].speed = self.speed(id);
        }
    }

    pub(super) fn move_vehicles(&mut self) {
        let shuffle = Shuffle::new(self.random.bits(), self.traffic.movers.len());
        self.plan_steps(shuffle);
        let mut tried_any = true;
        while std::mem::take(&mut tried_any) {
            for word in 0..self.traffic.pending.len() {
                // A vehicle that wakes behind the cursor waits for the next pass, as it would in the plain rule.
                let mut ahead = u64::MAX;
                while self.traffic.pending[word] & ahead != 0 {
                    let bit = (self.traffic.pending[word] & ahead).trailing_zeros() as usize;
                    self.traffic.pending[word] &= !(1 << bit);
                    ahead = !1 << bit;
                    self.try_step(shuffle.id(word * 64 + bit), shuffle);
                    tried_any = true;
                }
            }
        }
    }

    fn plan_steps(&mut self, shuffle: Shuffle) {
        self.traffic.pending.resize(shuffle.mask as usize / 64 + 1, 0);
        let mut awake = std::mem::take(&mut self.traffic.awake);
        for id in awake.drain(..) {
            self.traffic.movers[id as usize].is_awake = false;
            match self.order(id).and_then(|order| self.step_under(id, order)) {
                Some(next) => {
                    let mover = &mut self.traffic.movers[id as usize];
                    (mover.next, mover.spot) = (next, Spot::of(next));
                    self.traffic.mark_pending(shuffle.rank(id));
                }
                None => self.traffic.orders[id as usize] = None,
            }
        }
        self.traffic.awake = awake;
    }

    #[inline]
    fn try_step(&mut self, id: VehicleId, shuffle: Shuffle) {
        let mover = &mut self.traffic.movers[id as usize];
        if let Some(blocker) = self.grid.blocker(id, mover.spot, &mover.next, &self.fleet.position) {
            return self.traffic.sleep(id, blocker);
        }
        let from = std::mem::replace(&mut self.fleet.position[id as usize], mover.next);
        let was_on_edge = std::mem::replace(&mut mover.is_on_edge, mover.spot.is_on_edge());
        // Terrain, weather and facilities cover whole cells, so a step within a cell changes none of them.
        if self.grid.update(id, mover.spot, &self.fleet) | was_on_edge | mover.is_on_edge {
            self.garrisons.follow(&self.facilities, &self.fleet, id, from);
            self.traffic.movers[id as usize].speed = self.speed(id);
        }
        self.traffic.wake(id);
        while let Some(sleeper) = self.traffic.pop_sleeper(id) {
            self.traffic.mark_pending(shuffle.rank(sleeper));
        }
    }
}
