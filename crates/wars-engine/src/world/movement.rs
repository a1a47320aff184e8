//! Movement and collisions.
//!
//! The rule is to go through the movers in random order, again and again, until a pass moves nobody. A blocked vehicle
//! wants the same spot for as long as it keeps its order, so it stays blocked until its blocker moves or dies. It
//! therefore sleeps on that blocker's list, and a jam costs nothing until something in it gives. The outcome is that of
//! the plain passes, to the bit.

use super::fleet::NOBODY;
use super::grid::Spot;
use super::traffic::Shuffle;
use super::{Order, World};
use crate::rules::COLLISION_SQUARED;
use crate::{Point, VehicleId};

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
        let kind = self.fleet.kind[id as usize];
        let constants = self.constants();
        constants.stats(kind).speed * self.map().factors(constants, kind, self.fleet.position[id as usize]).speed
    }

    /// Someone whom a vehicle would collide with at `point`.
    #[inline]
    pub(crate) fn blocker(&self, id: VehicleId, point: Point) -> Option<VehicleId> {
        self.grid.blocker(id, Spot::of(point), &point, &self.fleet.position)
    }

    /// Puts vehicles in new places all at once, as a record of a game without facilities dictates.
    pub(crate) fn relocate(&mut self, moves: &[(VehicleId, Point)]) {
        for &(id, _) in moves.iter() {
            self.grid.remove(id);
        }
        for &(id, point) in moves {
            self.fleet.position[id as usize] = point;
            self.grid.insert(id, &self.fleet);
            self.traffic.movers[id as usize].speed = self.speed(id);
        }
    }

    pub(super) fn move_vehicles(&mut self) {
        let shuffle = Shuffle::new(self.random.bits(), self.traffic.movers.len());
        self.plan_steps(shuffle);
        // A vehicle that wakes behind the cursor waits for the next pass, as it would in the plain rule.
        let mut cursor = 0;
        while let Some(rank) = self.traffic.pending.pop_from(cursor).or_else(|| self.traffic.pending.pop_from(0)) {
            cursor = rank + 1;
            self.try_step(shuffle.id(rank), shuffle);
        }
    }

    fn plan_steps(&mut self, shuffle: Shuffle) {
        let traffic = &mut self.traffic;
        let positions = &self.fleet.position;
        traffic.pending.reach(shuffle.mask as usize);
        let mut awake = std::mem::take(&mut traffic.awake);
        // In a squad on the march, most vehicles wait for the same neighbour tick after tick, which saves a search.
        let mut waiting = vec![NOBODY; positions.len()];
        let mut count = 0;
        awake.drain(|index| {
            let mover = &mut traffic.movers[index];
            let order = &mut traffic.orders[index];
            let Some(next) = order.as_ref().and_then(|order| order.step(positions[index], mover.speed)) else {
                *order = None;
                return;
            };
            mover.next = next;
            mover.spot = Spot::of(next);
            let is_blocked = positions[mover.last_blocker as usize].distance_squared(next) < COLLISION_SQUARED;
            traffic.pending.insert_if(shuffle.rank(index as VehicleId), !is_blocked);
            waiting[count] = index as VehicleId;
            count += usize::from(is_blocked);
        });
        traffic.awake = awake;
        for &id in &waiting[..count] {
            traffic.sleep(id, traffic.movers[id as usize].last_blocker);
        }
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
        let here = self.fleet.position[id as usize];
        self.traffic.release_sleepers(id, |traffic, sleeper| {
            if traffic.movers[sleeper as usize].next.distance_squared(here) < COLLISION_SQUARED {
                traffic.sleep(sleeper, id);
            } else {
                traffic.pending.insert_if(shuffle.rank(sleeper), true);
            }
        });
    }
}
