//! Who has an order, who is awake, and who waits for whom.

use super::fleet::NOBODY;
use super::order::Order;
use super::spot::Spot;
use crate::{Point, Tick, VehicleId};

/// A vehicle's place in the traffic.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Mover {
    /// The end of its step at which it does not stand: the spot that it wants, or the one that it has just left.
    pub far_end: Point,
    /// The spot that it wants, in fixed point.
    pub goal: Spot,
    /// How far it can go in a tick from where it stands.
    pub speed: f64,
    /// The tick after that of its last step.
    pub arrived_at: Tick,
    /// The tick after the last one in which it lost a race.
    pub held_until: Tick,
    /// Whether it is among the [awake](Traffic::awake).
    pub is_awake: bool,
    /// Whom it sleeps on.
    blocker: VehicleId,
    /// The head of the list of those who sleep on it.
    first_sleeper: VehicleId,
    /// The next on its blocker's list.
    next_sleeper: VehicleId,
}

impl Mover {
    #[inline]
    pub fn has_sleepers(&self) -> bool {
        self.first_sleeper != NOBODY
    }
}

#[derive(Clone, Debug)]
pub(super) struct Traffic {
    pub orders: Vec<Option<Order>>,
    pub movers: Vec<Mover>,
    /// Those whose step must be worked out afresh in the next tick, in the order in which they last moved.
    pub awake: Vec<VehicleId>,
    /// An empty list, which takes turns with `awake` to save allocating one.
    pub spare: Vec<VehicleId>,
    /// Those whose blocker has given way, and who are to be tried again. There are none between ticks.
    pub released: Vec<VehicleId>,
    /// Those who found their spot taken by a step of this tick. There are none between ticks.
    pub overtaken: Vec<VehicleId>,
}

impl Traffic {
    pub fn new() -> Self {
        Self {
            orders: vec![None],
            movers: vec![Mover::default()],
            awake: Vec::new(),
            spare: Vec::new(),
            released: Vec::new(),
            overtaken: Vec::new(),
        }
    }

    pub fn add_vehicle(&mut self, speed: f64) {
        self.orders.push(None);
        self.movers.push(Mover { speed, ..Mover::default() });
    }

    pub fn remove_vehicle(&mut self, id: VehicleId) {
        self.set_order(id, None);
        self.release_sleepers(id);
        while let Some(sleeper) = self.released.pop() {
            self.wake(sleeper);
        }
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
        if !std::mem::replace(&mut self.movers[id as usize].is_awake, true) {
            self.awake.push(id);
        }
    }

    pub fn sleep(&mut self, id: VehicleId, blocker: VehicleId) {
        let next_sleeper = std::mem::replace(&mut self.movers[blocker as usize].first_sleeper, id);
        let mover = &mut self.movers[id as usize];
        mover.blocker = blocker;
        mover.next_sleeper = next_sleeper;
    }

    #[inline]
    pub fn release_sleepers(&mut self, blocker: VehicleId) {
        let mut sleeper = std::mem::replace(&mut self.movers[blocker as usize].first_sleeper, NOBODY);
        while sleeper != NOBODY {
            self.released.push(sleeper);
            let mover = &mut self.movers[sleeper as usize];
            mover.blocker = NOBODY;
            sleeper = mover.next_sleeper;
        }
    }
}
