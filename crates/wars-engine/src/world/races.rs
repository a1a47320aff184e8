//! The few steps whose outcome depends on the tick's random order.
//!
//! Two vehicles race if either could take its step, but the two steps end too close together. The plain rule is then
//! played out for the racers and for all who can delay them, directly or through others. Nobody else can affect them.

use std::ops::Range;

use super::World;
use crate::rules::collide;
use crate::{Point, Side, VEHICLE_RADIUS, VehicleId};

/// A tick's random order, under which each of any two vehicles comes first half of the time.
#[derive(Clone, Copy)]
pub(super) struct Shuffle {
    mask: u32,
    multiplier: u32,
    flip: u32,
}

impl Shuffle {
    pub fn new(bits: u64, ids: usize) -> Self {
        Self { mask: ids.next_power_of_two() as u32 - 1, multiplier: bits as u32 | 1, flip: (bits >> 32) as u32 }
    }

    fn rank(self, id: VehicleId) -> u32 {
        (id.wrapping_mul(self.multiplier) ^ self.flip) & self.mask
    }
}

/// A vehicle that stands in another's way at one end of its own step.
struct Obstacle {
    /// Its place among the contenders.
    contender: usize,
    /// Whether it is in the way after its step, rather than before.
    is_after_step: bool,
}

struct Contender {
    id: VehicleId,
    /// Its part of the list of obstacles.
    obstacles: Range<usize>,
    has_moved: bool,
}

impl World {
    /// Of the racers and those who can delay them, the ones that stay where they were under the plain rule.
    pub(super) fn losers(&self, racers: &[VehicleId], shuffle: Shuffle) -> Vec<VehicleId> {
        let mut contenders = Vec::with_capacity(32);
        let mut obstacles = Vec::with_capacity(64);
        let mut waiting = Vec::with_capacity(32);
        let mut neighbours = Vec::with_capacity(32);
        let enlist = |contenders: &mut Vec<Contender>, id: VehicleId| {
            contenders.iter().position(|known| known.id == id).unwrap_or_else(|| {
                contenders.push(Contender { id, obstacles: 0..0, has_moved: false });
                contenders.len() - 1
            })
        };
        for &id in racers {
            enlist(&mut contenders, id);
        }
        let mut place = 0;
        while let Some(&Contender { id, .. }) = contenders.get(place) {
            let [_, goal] = self.step_ends(id);
            self.list_neighbours(id, goal, &mut neighbours);
            let hits = |other: VehicleId| self.step_ends(other).map(|end| collide(end, goal));
            if !neighbours.iter().any(|&other| hits(other) == [true; 2]) {
                let first = obstacles.len();
                for &other in &neighbours {
                    let [before, after] = hits(other);
                    if before || after {
                        obstacles.push(Obstacle { contender: enlist(&mut contenders, other), is_after_step: after });
                    }
                }
                contenders[place].obstacles = first..obstacles.len();
                waiting.push(place);
            }
            place += 1;
        }
        waiting.sort_unstable_by_key(|&place| shuffle.rank(contenders[place].id));
        loop {
            let before = waiting.len();
            waiting.retain(|&place| {
                let is_in_the_way = |other: &Obstacle| contenders[other.contender].has_moved == other.is_after_step;
                let is_blocked = obstacles[contenders[place].obstacles.clone()].iter().any(is_in_the_way);
                contenders[place].has_moved = !is_blocked;
                is_blocked
            });
            if waiting.len() == before {
                return contenders.iter().filter(|contender| !contender.has_moved).map(|loser| loser.id).collect();
            }
        }
    }

    /// Where a vehicle began this tick, and where its step ends. Without an order, the two are the same.
    #[inline]
    fn step_ends(&self, id: VehicleId) -> [Point; 2] {
        let here = self.fleet.position[id as usize];
        let far_end = self.traffic.movers[id as usize].far_end;
        match self.order(id) {
            None => [here; 2],
            Some(_) if self.has_moved(id) => [far_end, here],
            Some(_) => [here, far_end],
        }
    }

    /// At least all the others of a vehicle's layer who are in the way of `goal` at either end of their steps.
    fn list_neighbours(&self, id: VehicleId, goal: Point, neighbours: &mut Vec<VehicleId>) {
        let kind = self.fleet.kind[id as usize];
        let reach = 2.0 * VEHICLE_RADIUS + self.stage.longest_steps[kind.class()];
        neighbours.clear();
        for side in Side::BOTH {
            if !kind.is_aerial() || side == self.fleet.side[id as usize] {
                self.grid.nominate(side, kind.class(), goal, reach, neighbours);
            }
        }
        neighbours.retain(|&other| other != id);
    }
}
