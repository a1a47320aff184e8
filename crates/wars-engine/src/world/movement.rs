//! Movement and collisions.
//!
//! The rule is to go through the movers in random order, again and again, until a pass moves nobody. The outcome here is
//! that of these plain passes, to the bit, but two things make it cheaper to reach.
//!
//! A blocked vehicle wants the same spot for as long as it keeps its order, so it stays blocked until its blocker moves or
//! dies. It therefore sleeps on that blocker's list, and a jam costs nothing until something in it gives.
//!
//! The order matters only in a [race](super::races). Suppose that each vehicle that is left blocked has a blocker who
//! never moves, or who is in its way both before and after moving. Then none of them can be the first of them to move, in
//! any order, and the others never get in each other's way. So the vehicles go in the order in which they last moved,
//! which takes a squad from front to back, and the steps of those who should have lost a race are taken back.

use super::races::Shuffle;
use super::spot::Spot;
use super::{Order, World};
use crate::rules::collide;
use crate::{Point, VEHICLE_RADIUS, VehicleId};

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
        self.grid.blocker(id, point, &self.fleet.position)
    }

    /// Puts vehicles in new places all at once, as a record of a game without facilities dictates.
    pub(crate) fn relocate(&mut self, moves: &[(VehicleId, Point)]) {
        for &(id, _) in moves.iter() {
            self.grid.remove(id);
        }
        self.battle.contacts.note_arrival();
        for &(id, point) in moves {
            self.fleet.position[id as usize] = point;
            self.grid.insert(id, &self.fleet);
            self.traffic.movers[id as usize].speed = self.speed(id);
        }
    }

    pub(super) fn move_vehicles(&mut self) {
        let shuffle = Shuffle::new(self.random.bits(), self.traffic.movers.len());
        let mut planned = self.plan_steps();
        let mut done = 0;
        loop {
            let (count, is_clear) = self.take_easy_steps(&planned[done..]);
            self.traffic.awake.extend_from_slice(&planned[done..][..count]);
            let Some(&id) = planned.get(done + count) else { break };
            done += count + 1;
            self.traffic.movers[id as usize].is_awake = false;
            if is_clear {
                self.take_step(id)
            } else {
                self.try_step(id)
            }
            self.retry_released();
        }
        planned.clear();
        self.traffic.spare = planned;
        while !self.traffic.overtaken.is_empty() {
            for loser in self.losers(&self.traffic.overtaken, shuffle) {
                self.traffic.movers[loser as usize].held_until = self.tick + 1;
                self.take_back(loser);
            }
            self.traffic.overtaken.clear();
            self.retry_released();
        }
    }

    /// Works out the step of everyone awake, and returns those who have one. In a loop of its own, the processor can
    /// overlap the roots and divisions of several vehicles.
    #[inline(never)]
    fn plan_steps(&mut self) -> Vec<VehicleId> {
        let traffic = &mut self.traffic;
        let mut planned = std::mem::replace(&mut traffic.awake, std::mem::take(&mut traffic.spare));
        let positions = self.fleet.position.as_slice();
        let movers = &mut traffic.movers[..positions.len()];
        let orders = &mut traffic.orders[..positions.len()];
        let ids = planned.as_mut_slice();
        let mut count = 0;
        for place in 0..ids.len() {
            let id = ids[place];
            let mover = &mut movers[id as usize];
            let order = &mut orders[id as usize];
            if let Some(next) = order.as_ref().and_then(|order| order.step(positions[id as usize], mover.speed)) {
                mover.far_end = next;
                mover.goal = Spot::of(next);
                ids[count] = id;
                count += 1;
            } else {
                *order = None;
                mover.is_awake = false;
            }
        }
        planned.truncate(count);
        planned
    }

    /// Takes steps for as long as each has a clear way, stays in its cell and wakes nobody, as most do. Returns
    /// how many it took, and whether the way is known to be clear for the next.
    #[inline(never)]
    fn take_easy_steps(&mut self, ids: &[VehicleId]) -> (usize, bool) {
        if self.stage.longest_steps.iter().any(|&step| step >= 2.0 * VEHICLE_RADIUS) {
            return (0, false);
        }
        let positions = self.fleet.position.as_mut_slice();
        let movers = &mut self.traffic.movers[..positions.len()];
        let mut grid = self.grid.nudger();
        for (count, &id) in ids.iter().enumerate() {
            let mover = &mut movers[id as usize];
            if !grid.is_clear(id, mover.goal) {
                return (count, false);
            }
            if mover.has_sleepers() || !grid.nudge(id, mover.goal) {
                return (count, true);
            }
            mover.arrived_at = self.tick + 1;
            std::mem::swap(&mut positions[id as usize], &mut mover.far_end);
        }
        (ids.len(), false)
    }

    /// Whether a vehicle has taken its step in this tick.
    #[inline]
    pub(super) fn has_moved(&self, id: VehicleId) -> bool {
        self.traffic.movers[id as usize].arrived_at > self.tick
    }

    fn try_step(&mut self, id: VehicleId) {
        let goal = self.traffic.movers[id as usize].far_end;
        let Some(blocker) = self.blocker(id, goal) else { return self.take_step(id) };
        if self.has_moved(blocker) && !collide(self.traffic.movers[blocker as usize].far_end, goal) {
            self.traffic.overtaken.push(id);
        }
        self.traffic.sleep(id, blocker);
    }

    fn take_step(&mut self, id: VehicleId) {
        self.traffic.movers[id as usize].arrived_at = self.tick + 1;
        self.change_ends(id);
        self.traffic.wake(id);
    }

    #[inline]
    fn retry_released(&mut self) {
        while let Some(id) = self.traffic.released.pop() {
            if self.traffic.movers[id as usize].held_until > self.tick {
                self.traffic.wake(id);
            } else {
                self.try_step(id);
            }
        }
    }

    /// Undoes a vehicle's step of this tick, if it took one, and first the steps of all who followed it into the gap.
    fn take_back(&mut self, id: VehicleId) {
        let mut queue = vec![id];
        while let Some(&last) = queue.last() {
            if !self.has_moved(last) {
                queue.pop();
            } else if let Some(follower) = self.blocker(last, self.traffic.movers[last as usize].far_end) {
                queue.push(follower);
            } else {
                self.traffic.movers[last as usize].arrived_at = self.tick;
                self.change_ends(last);
            }
        }
    }

    /// Puts a vehicle at the far end of its step.
    fn change_ends(&mut self, id: VehicleId) {
        let mover = &mut self.traffic.movers[id as usize];
        let spot = Spot::of(mover.far_end);
        std::mem::swap(&mut self.fleet.position[id as usize], &mut mover.far_end);
        // Terrain, weather and facilities cover whole cells, so a step inside a cell changes none of them.
        if !self.grid.nudger().nudge(id, spot) {
            self.grid.remove(id);
            self.grid.insert(id, &self.fleet);
            self.garrisons.follow(&self.facilities, &self.fleet, id, mover.far_end);
            self.traffic.movers[id as usize].speed = self.speed(id);
        }
        self.traffic.release_sleepers(id);
    }
}
