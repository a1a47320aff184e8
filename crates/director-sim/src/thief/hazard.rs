//! What a simulated player believes about guards, as a cost for each room. Costs are in metres of detour.

use std::collections::BTreeMap;

use super::traits::Traits;
use crate::grid::{Cell, Plan};
use crate::world::Glimpse;

/// A room with a guard in it.
pub(super) const OCCUPIED: u32 = 300;
/// A room that a guard is walking towards.
pub(super) const THREATENED: u32 = 120;
/// No one stays in a room that costs this much.
pub(super) const UNSAFE: u32 = 35;
/// A room beside a guard's, to the most cautious player.
const ADJOINING: f64 = 50.0;
/// A room where a guard was a short while ago.
const SUSPECT: u32 = 25;
/// The room where guards have been met in the most raids.
const NOTORIOUS: f64 = 90.0;
/// A room with one way out while guards are about, to the most cautious player.
const DEAD_END: f64 = 50.0;
/// For this share of the player's memory, a guard that has gone quiet is taken to be where it was.
const TRACKED_SHARE: f64 = 0.2;
/// How far ahead of a guard, in metres, the player looks for where it is going.
const FORESIGHT: i32 = 4;
/// Seconds before guards are due at which the learner clears out of their rooms.
const MARGIN: f64 = 15.0;

/// What the learner keeps about a location from raid to raid.
#[derive(Default)]
pub(super) struct Lore {
    /// By a room's centre, the raids in which a guard was noticed on patrol there.
    sightings: BTreeMap<Cell, u32>,
    /// The earliest that a guard has been noticed on patrol.
    guards_due: Option<f64>,
}

struct Belief {
    hub: Cell,
    /// The cost from the guards that are being tracked.
    present: u32,
    last_occupied: f64,
    dead_end: bool,
    patrolled: bool,
    notoriety: u32,
}

/// Where a guard was last noticed, and where it was going.
struct Track {
    id: usize,
    rooms: [usize; 2],
    noticed: f64,
}

pub(super) struct Hazards {
    rooms: Vec<Belief>,
    tracks: Vec<Track>,
    memory: f64,
    caution: f64,
    guards_due: f64,
    first_patrol: Option<f64>,
}

impl Hazards {
    pub fn new(plan: &Plan, traits: &Traits, lore: &Lore) -> Self {
        let most = f64::from(lore.sightings.values().copied().max().unwrap_or(1));
        let belief = |hub| {
            let notoriety = (NOTORIOUS * f64::from(lore.sightings.get(&hub).copied().unwrap_or(0)) / most) as u32;
            Belief { hub, present: 0, last_occupied: f64::NEG_INFINITY, dead_end: false, patrolled: false, notoriety }
        };
        Self {
            rooms: plan.rooms.iter().map(|room| belief(room.hub)).collect(),
            tracks: Vec::new(),
            memory: traits.memory,
            caution: traits.caution,
            guards_due: lore.guards_due.map_or(f64::INFINITY, |due| due - MARGIN),
            first_patrol: None,
        }
    }

    pub fn mark_dead_end(&mut self, room: usize) {
        self.rooms[room].dead_end = true;
    }

    /// Takes in the guards noticed, and lets go of those not noticed for a while. Returns whether anything changed.
    pub fn update(&mut self, plan: &Plan, glimpses: &[Glimpse], t: f64, alarm: bool) -> bool {
        let mut news = false;
        for glimpse in glimpses {
            let room = plan.room_of(glimpse.cell);
            let track = Track { id: glimpse.id, rooms: [room, room_ahead(plan, glimpse)], noticed: t };
            let earlier = self.tracks.iter().position(|earlier| earlier.id == track.id);
            news |= earlier.is_none_or(|earlier| self.tracks.swap_remove(earlier).rooms != track.rooms);
            self.tracks.push(track);
            self.rooms[room].last_occupied = t;
            if !alarm {
                self.rooms[room].patrolled = true;
                self.first_patrol.get_or_insert(t);
            }
        }
        news |= self.tracks.extract_if(.., |track| t - track.noticed > TRACKED_SHARE * self.memory).count() > 0;
        if news {
            self.price_rooms(plan);
        }
        news
    }

    fn price_rooms(&mut self, plan: &Plan) {
        for belief in &mut self.rooms {
            belief.present = 0;
        }
        let adjoining = (ADJOINING * self.caution) as u32;
        for &Track { rooms: [room, ahead], .. } in &self.tracks {
            let beside = |room: usize, cost| plan.rooms[room].neighbours.iter().map(move |&next| (next, cost));
            let costs = [(room, OCCUPIED), (ahead, THREATENED)].into_iter();
            for (room, cost) in costs.chain(beside(ahead, adjoining)).chain(beside(room, adjoining / 2)) {
                self.rooms[room].present = self.rooms[room].present.max(cost);
            }
        }
    }

    pub fn cost(&self, room: usize, t: f64) -> u32 {
        let belief = &self.rooms[room];
        let recent = if t - belief.last_occupied <= self.memory { SUSPECT } else { 0 };
        let trap = if belief.dead_end && !self.tracks.is_empty() { (DEAD_END * self.caution) as u32 } else { 0 };
        belief.present + recent + trap + if t >= self.guards_due { belief.notoriety } else { 0 }
    }

    /// Whether a guard is in the room or about to be.
    pub fn is_blocked(&self, room: usize) -> bool {
        self.rooms[room].present >= THREATENED
    }

    /// How much more urgent it is to loot a room now, because guards will be there later.
    pub fn urgency(&self, room: usize, t: f64) -> u32 {
        if t < self.guards_due { self.rooms[room].notoriety / 4 } else { 0 }
    }

    pub fn teach(&self, lore: &mut Lore) {
        for belief in self.rooms.iter().filter(|belief| belief.patrolled) {
            *lore.sightings.entry(belief.hub).or_default() += 1;
        }
        lore.guards_due = lore.guards_due.into_iter().chain(self.first_patrol).reduce(f64::min);
    }
}

/// The guard's own room or a neighbouring one, whichever is nearest to a point ahead of it.
fn room_ahead(plan: &Plan, guard: &Glimpse) -> usize {
    let room = plan.room_of(guard.cell);
    let [x, y] = plan.grid.xy(guard.cell);
    let [dx, dy] = guard.heading;
    let distance = |&other: &usize| {
        let [hub_x, hub_y] = plan.grid.xy(plan.rooms[other].hub);
        (x + FORESIGHT * dx - hub_x).pow(2) + (y + FORESIGHT * dy - hub_y).pow(2)
    };
    std::iter::once(room).chain(plan.rooms[room].neighbours.iter().copied()).min_by_key(distance).unwrap_or(room)
}
