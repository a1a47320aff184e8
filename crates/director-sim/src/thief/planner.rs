//! A simulated player within a raid: it explores, loots, keeps out of guards' way, and goes home.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rand::Rng;
use rand_pcg::Pcg32;

use super::hazard::{Hazards, Lore, OCCUPIED, THREATENED, UNSAFE};
use super::traits::{Throw, Traits};
use crate::grid::Cell;
use crate::world::{Gait, Glimpse, Input, Intent, Senses};

/// Seconds of hiding after which it gives up on the loot, or on waiting for a clear way out.
const PATIENCE: f64 = 25.0;
/// Seconds between second thoughts while hiding or working.
const RETHINK: f64 = 1.0;
/// Seconds for which it keeps running after being seen.
const PANIC: f64 = 4.0;
/// Walks longer than this many metres are not compared.
const NEARBY: u16 = 24;

/// What it noticed in one step.
#[derive(Default)]
struct Percept {
    guards: Vec<Glimpse>,
    spotted: bool,
    alarm: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    /// Go to the next room of a route.
    Enter(usize, Gait),
    Open(Cell),
    Hide(Cell),
    Leave,
}

/// The cheapest known way to a room.
#[derive(Clone, Copy)]
struct Route {
    cost: u32,
    first_room: usize,
    /// Whether a guard is on it, or about to be.
    blocked: bool,
}

pub(super) struct Planner {
    pub raid_number: usize,
    pub hazards: Hazards,
    traits: Traits,
    whims: Pcg32,
    /// The oldest is the one that it acts on.
    percepts: VecDeque<Percept>,
    visited: Vec<bool>,
    emptied: Vec<bool>,
    task: Option<Task>,
    decided_at: f64,
    leave_at: f64,
    linger: Option<f64>,
    spotted_at: f64,
    hiding_since: Option<f64>,
    shut_doors: bool,
}

impl Planner {
    pub fn new(traits: Traits, raid_number: usize, lore: &Lore, senses: &Senses<'_>, mut whims: Pcg32) -> Self {
        let rooms = senses.plan().rooms.len();
        let stay = traits.stay * whims.random_range(0.7..1.3);
        Self {
            raid_number,
            hazards: Hazards::new(senses.plan(), &traits, lore),
            percepts: (0..=traits.reaction).map(|_| Percept::default()).collect(),
            visited: vec![false; rooms],
            emptied: vec![false; rooms],
            task: None,
            decided_at: 0.0,
            leave_at: if traits.throws == Throw::EmptyHanded { 0.0 } else { stay },
            linger: Some(traits.linger * senses.listed_alarm_time() * whims.random_range(0.0..2.0)),
            spotted_at: f64::NEG_INFINITY,
            hiding_since: None,
            shut_doors: true,
            traits,
            whims,
        }
    }

    pub fn decide(&mut self, senses: &mut Senses<'_>) -> Input {
        let t = senses.seconds();
        let here = senses.room();
        if !std::mem::replace(&mut self.visited[here], true) && senses.plan().rooms[here].neighbours.len() < 2 {
            self.hazards.mark_dead_end(here);
        }
        let news = self.perceive(senses);
        let throwing = self.traits.throws != Throw::Never && t >= self.leave_at;
        if let Some(guard) = self.percepts[0].guards.first().filter(|_| throwing) {
            return Input::new(Intent::Toward(senses.plan().grid.xy(guard.cell)), Gait::Walk);
        }
        let is_stale = |task| match task {
            Task::Enter(room, _) => room == here,
            Task::Open(cell) if cell == senses.cell() && !senses.is_working() => true,
            Task::Open(cell) => cell == senses.cell() && t - self.decided_at >= RETHINK,
            Task::Hide(_) => t - self.decided_at >= RETHINK,
            Task::Leave => false,
        };
        let task = match self.task {
            Some(task) if !news && !is_stale(task) => task,
            _ => self.rethink(throwing, senses),
        };

        let plan = senses.plan();
        let hurry = self.percepts[0].alarm;
        let toward = |cell| Intent::Toward(plan.grid.xy(cell));
        let (intent, gait) = match task {
            Task::Enter(room, gait) => (toward(plan.rooms[room].hub), gait),
            Task::Open(cell) if cell == senses.cell() => (Intent::Open, Gait::Crouch),
            Task::Hide(cell) if cell == senses.cell() => (Intent::Wait, Gait::Crouch),
            Task::Open(cell) | Task::Hide(cell) => (toward(cell), Gait::Walk),
            Task::Leave if senses.cell() == plan.entrance => (Intent::Leave, Gait::Walk),
            Task::Leave => (toward(plan.entrance), Gait::Walk),
        };
        Input {
            intent,
            gait: if hurry && gait == Gait::Walk { Gait::Sprint } else { gait },
            shut_doors: self.shut_doors,
        }
    }

    /// Queues what the senses give now, and takes in what they gave one reaction time ago. Returns whether it is news.
    fn perceive(&mut self, senses: &Senses<'_>) -> bool {
        let mut now = self.percepts.pop_front().unwrap_or_default();
        now.guards.clear();
        now.guards.extend(senses.guards(self.traits.attention));
        now.spotted = senses.spotted();
        now.alarm = senses.alarm();
        self.percepts.push_back(now);

        let t = senses.seconds();
        let then = &self.percepts[0];
        let mut news = self.hazards.update(senses.plan(), &then.guards, t, then.alarm);
        if let Some(linger) = self.linger.take_if(|_| then.alarm) {
            self.leave_at = self.leave_at.min(t + linger);
            news = true;
        }
        if then.spotted {
            news |= t - self.spotted_at > PANIC;
            self.spotted_at = t;
            self.leave_at = self.leave_at.min(t);
        }
        news
    }

    fn rethink(&mut self, throwing: bool, senses: &mut Senses<'_>) -> Task {
        let t = senses.seconds();
        let task = if throwing {
            self.wander(senses)
        } else {
            let looting = if t < self.leave_at { self.loot(senses) } else { None };
            looting.unwrap_or_else(|| self.go_home(senses))
        };
        match task {
            Task::Open(_) => self.hiding_since = None,
            Task::Hide(_) | Task::Enter(_, Gait::Sprint) => drop(self.hiding_since.get_or_insert(t)),
            _ => {}
        }
        if self.task != Some(task) {
            self.shut_doors = self.whims.random_bool(self.traits.tidiness);
        }
        self.task = Some(task);
        self.decided_at = t;
        task
    }

    fn is_impatient(&self, t: f64) -> bool {
        self.hiding_since.is_some_and(|since| t - since > PATIENCE)
    }

    /// The next thing to do for loot, or `None` if it is time to go.
    fn loot(&mut self, senses: &mut Senses<'_>) -> Option<Task> {
        let t = senses.seconds();
        let here = senses.room();
        let wanted = senses.targets().filter(|target| !(target.is_touchy && self.traits.heeds_locks));
        let apart = |cell| senses.plan().grid.squared_distance(cell, senses.cell());
        let target = wanted.min_by_key(|target| (!target.is_safe, apart(target.cell)));
        self.emptied[here] = target.is_none();
        if let Some(target) = target.filter(|_| self.hazards.cost(here, t) < UNSAFE) {
            return Some(Task::Open(target.cell));
        }

        let routes = self.routes(senses);
        let left = || known(&routes).filter(|&(room, _)| !self.emptied[room]);
        let safe = left().filter(|&(room, route)| !route.blocked && self.hazards.cost(room, t) < UNSAFE);
        if let Some((_, route)) = safe.min_by_key(|&(room, route)| route.cost + UNSAFE - self.hazards.urgency(room, t))
        {
            let gait = if self.hazards.is_blocked(here) { Gait::Sprint } else { Gait::Walk };
            return Some(Task::Enter(route.first_room, gait));
        }
        let guards_may_pass = left().any(|(_, route)| route.blocked) || !self.percepts[0].guards.is_empty();
        if left().next().is_some() && guards_may_pass && !self.is_impatient(t) {
            return Some(self.take_cover(&routes, senses));
        }
        self.leave_at = t;
        self.hiding_since = None;
        None
    }

    fn go_home(&mut self, senses: &mut Senses<'_>) -> Task {
        let t = senses.seconds();
        let here = senses.room();
        if here == 0 {
            return Task::Leave;
        }
        let routes = self.routes(senses);
        // A bot that takes over a person's raid has not seen the way that they came.
        let Some(route) = routes[0] else { return self.wander(senses) };
        let desperate = self.is_impatient(t) && self.percepts[0].alarm
            || self.hiding_since.is_some_and(|since| t - since > 4.0 * PATIENCE);
        if route.blocked && !desperate {
            return self.take_cover(&routes, senses);
        }
        Task::Enter(route.first_room, if self.hazards.is_blocked(here) { Gait::Sprint } else { Gait::Walk })
    }

    /// Runs for a safer room if this one is in danger and there is a way, and otherwise crouches in a corner.
    fn take_cover(&self, routes: &[Option<Route>], senses: &Senses<'_>) -> Task {
        let t = senses.seconds();
        let here = senses.room();
        let plan = senses.plan();
        let chased = t - self.spotted_at <= PANIC;
        let badness = |&(room, route): &(usize, Route)| route.cost + 2 * self.hazards.cost(room, t);
        let refuges = known(routes).filter(|&(room, route)| if room == here { !chased } else { route.cost < OCCUPIED });
        if let Some((_, route)) = refuges.min_by_key(badness).filter(|&(room, _)| room != here) {
            return Task::Enter(route.first_room, Gait::Sprint);
        }
        let nooks = plan.rooms[here].nooks.iter().copied();
        let nearest = nooks.min_by_key(|&nook| plan.grid.squared_distance(nook, senses.cell()));
        Task::Hide(nearest.unwrap_or(senses.cell()))
    }

    /// Goes to a neighbouring room, a new one if it can.
    fn wander(&mut self, senses: &Senses<'_>) -> Task {
        let neighbours = senses.plan().rooms[senses.room()].neighbours.iter();
        let next = neighbours.min_by_key(|&&room| (self.visited[room], self.whims.random::<u32>()));
        next.map_or(Task::Hide(senses.cell()), |&room| Task::Enter(room, Gait::Walk))
    }

    /// Dijkstra's search over the rooms visited and those that their doorways lead to.
    fn routes(&self, senses: &mut Senses<'_>) -> Vec<Option<Route>> {
        let t = senses.seconds();
        let here = senses.room();
        let cell = senses.cell();
        let mut routes = vec![None; self.visited.len()];
        routes[here] = Some(Route { cost: 0, first_room: here, blocked: false });
        let mut open = BinaryHeap::with_capacity(32);
        for index in 0..senses.plan().rooms[here].neighbours.len() {
            let next = senses.plan().rooms[here].neighbours[index];
            let hub = senses.plan().rooms[next].hub;
            let walk = senses.walk(cell, hub, NEARBY);
            // A guard in this room that is nearer to the next is in the way.
            let cut_off = self.percepts[0]
                .guards
                .iter()
                .any(|guard| senses.plan().room_of(guard.cell) == here && senses.walk(guard.cell, hub, NEARBY) < walk);
            let cost = u32::from(walk) + self.hazards.cost(next, t) + if cut_off { OCCUPIED + THREATENED } else { 0 };
            open.push(Reverse((cost, next, next, cut_off || self.hazards.is_blocked(next))));
        }
        let plan = senses.plan();
        while let Some(Reverse((cost, room, first_room, blocked))) = open.pop() {
            if routes[room].is_some() {
                continue;
            }
            routes[room] = Some(Route { cost, first_room, blocked });
            for &next in
                plan.rooms[room].neighbours.iter().filter(|&&next| self.visited[room] && routes[next].is_none())
            {
                let walk =
                    plan.grid.squared_distance(plan.rooms[room].hub, plan.rooms[next].hub).unsigned_abs().isqrt();
                let cost = cost + walk + self.hazards.cost(next, t);
                open.push(Reverse((cost, next, first_room, blocked || self.hazards.is_blocked(next))));
            }
        }
        routes
    }
}

fn known(routes: &[Option<Route>]) -> impl Iterator<Item = (usize, Route)> {
    routes.iter().enumerate().filter_map(|(room, route)| Some((room, (*route)?)))
}
