//! Guards: they patrol, chase and search, and raise the alarm at what they see.

use minmaxer_director::Params;
use serde::{Deserialize, Serialize};

use super::paths::Walker;
use super::rules::{self, STEP, Site};
use super::scene::Scene;
use crate::grid::Cell;

/// The game's numbers with the director's parameters applied. This is all that the level changes.
pub(super) struct Watch {
    pub spawn_time: f64,
    pub alarm_time: f64,
    pub sight_range: f64,
    pub sense_radius: f64,
    speed: f64,
    search_time: f64,
    notices_doors: bool,
    notices_items: bool,
    notices_lock_state: bool,
    notices_lock_level: bool,
}

impl Watch {
    pub fn new(site: &Site, params: &Params) -> Self {
        let factor = |name| params.number(name).unwrap_or(1.0);
        let switch = |name| params.switch(name).unwrap_or(false);
        Self {
            spawn_time: site.spawn_time * factor("spawn_delay"),
            alarm_time: site.alarm_time * factor("reinforcement_delay"),
            sight_range: rules::SIGHT_RANGE * factor("sight_range"),
            sense_radius: rules::SENSE_RADIUS * factor("sense_radius"),
            speed: factor("speed"),
            search_time: rules::SEARCH_TIME * factor("inspect_time"),
            notices_doors: switch("notices_doors"),
            notices_items: switch("notices_items"),
            notices_lock_state: switch("notices_lock_state"),
            notices_lock_level: switch("notices_lock_level"),
        }
    }
}

/// What a guard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GuardState {
    /// Walking a route.
    Patrol,
    /// Running to where the player or the trouble was.
    Chase,
    /// Standing and looking around.
    Search,
}

pub(super) struct Guard {
    pub walker: Walker,
    pub state: GuardState,
    /// Where a chase leads.
    quarry: Cell,
    searched: f64,
    /// To and fro, as one round.
    pub round: Vec<Cell>,
    stop: usize,
    /// Whether it searches at each stop.
    thorough: bool,
    /// Where pacing has sent it instead of its next stop.
    pub errand: Option<Cell>,
    /// How each door and each lock looked when it last saw them.
    doors_seen: Vec<Option<bool>>,
    locks_seen: Vec<Option<(bool, u8)>>,
}

impl Guard {
    pub fn new(scene: &Scene, start: Cell, route: &[Cell], thorough: bool) -> Self {
        let way_back = route.iter().rev().skip(1).take(route.len().saturating_sub(2));
        Self {
            walker: Walker::new(&scene.plan.grid, start),
            state: GuardState::Patrol,
            quarry: start,
            searched: 0.0,
            round: route.iter().chain(way_back).copied().collect(),
            stop: 0,
            thorough,
            errand: None,
            doors_seen: vec![None; scene.doors.len()],
            locks_seen: vec![None; scene.stashes.len()],
        }
    }

    pub fn chase(&mut self, cell: Cell) {
        self.state = GuardState::Chase;
        self.quarry = cell;
        self.errand = None;
    }

    pub fn reaches(&self, player: &Walker) -> bool {
        self.walker.is_within(rules::REACH, player.xy)
    }

    /// Acts for a step, and stops short if it comes within reach of the player.
    pub fn act(&mut self, scene: &mut Scene, watch: &Watch, player: &Walker) {
        let (goal, speed) = match self.state {
            GuardState::Search => return self.search(watch),
            GuardState::Chase => (self.quarry, rules::CHASE_SPEED),
            GuardState::Patrol => (self.errand.unwrap_or(self.round[self.stop]), rules::PATROL_SPEED),
        };
        self.walker.allow(speed * watch.speed * STEP);
        while self.walker.can_advance()
            && !self.reaches(player)
            && self.walker.advance(&scene.plan.grid, scene.paths.direction(self.walker.cell, goal))
        {}
        if self.walker.cell != goal {
            return;
        }
        let was_on_round = self.state == GuardState::Patrol && self.errand.take().is_none();
        if was_on_round {
            self.stop = (self.stop + 1) % self.round.len();
        }
        if !was_on_round || self.thorough || self.round.len() == 1 {
            self.state = GuardState::Search;
            self.searched = 0.0;
        }
    }

    fn search(&mut self, watch: &Watch) {
        self.searched += STEP;
        if self.searched >= watch.search_time {
            self.state = GuardState::Patrol;
        } else if self.searched % rules::TURN_TIME == 0.0 {
            self.walker.facing = [-self.walker.facing[1], self.walker.facing[0]];
        }
    }

    fn sees(&self, scene: &Scene, point: [i32; 2], range: f64) -> bool {
        let cone = if self.state == GuardState::Chase { rules::CHASE_CONE } else { rules::CONE };
        scene.is_in_view(&self.walker, point, range, cone)
    }

    pub fn detects(&self, scene: &Scene, watch: &Watch, player: &Walker, crouching: bool) -> bool {
        let range = watch.sight_range * if crouching { rules::CROUCH_SIGHT } else { 1.0 };
        self.walker.is_within(watch.sense_radius, player.xy) || self.sees(scene, player.xy, range)
    }

    /// Looks over the room that it is in, and returns the place of something that is not as it should be.
    pub fn inspect(&mut self, scene: &Scene, watch: &Watch) -> Option<Cell> {
        let room = scene.plan.room_of(self.walker.cell);
        let sees = |guard: &Self, cell| guard.sees(scene, scene.plan.grid.xy(cell), watch.sight_range);
        for &door in scene.room_doors[room].iter().filter(|_| watch.notices_doors) {
            let cell = scene.doors[door];
            let shut = scene.opaque[cell];
            if self.doors_seen[door] != Some(shut) && sees(self, cell) && self.doors_seen[door].replace(shut).is_some()
            {
                return Some(cell);
            }
        }
        for &index in scene.room_stashes[room].iter().filter(|_| watch.notices_lock_state || watch.notices_lock_level) {
            let stash = &scene.stashes[index];
            let Some(lock) = stash.lock else { continue };
            let look =
                (stash.opened && watch.notices_lock_state, if watch.notices_lock_level { lock.level } else { 0 });
            if self.locks_seen[index] != Some(look)
                && sees(self, stash.cell)
                && self.locks_seen[index].replace(look).is_some()
            {
                return Some(stash.cell);
            }
        }
        let mut dropped = scene.dropped.iter().copied().filter(|_| watch.notices_items);
        dropped.find(|&cell| scene.plan.room_of(cell) == room && sees(self, cell))
    }
}
