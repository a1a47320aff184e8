//! All that a simulated player can know of a raid. The level, the parameters and unnoticed guards are not here.

use super::guard::{Guard, GuardState};
use super::raid::Raid;
use super::rules::{PLAYER_SIGHT, SITES};
use crate::grid::{Cell, Plan};

pub(crate) struct Senses<'a>(&'a mut Raid);

/// A guard that the player sees or hears.
#[derive(Clone, Copy)]
pub(crate) struct Glimpse {
    pub id: usize,
    pub cell: Cell,
    /// Zero while it stands still.
    pub heading: [i32; 2],
}

/// A drawer or safe that can still be opened.
pub(crate) struct Target {
    pub cell: Cell,
    pub is_safe: bool,
    /// Whether one more failed hack sets off the alarm, which the lock shows.
    pub is_touchy: bool,
}

impl Raid {
    pub(crate) fn senses(&mut self) -> Senses<'_> {
        Senses(self)
    }

    /// Whether the player sees or hears a guard that has come.
    pub(super) fn player_notices(&self, guard: &Guard, attention: f64) -> bool {
        let player = &self.player.walker;
        let at = guard.walker.xy;
        player.is_within(self.player.kit.hearing() * attention, at)
            || (player.is_within(PLAYER_SIGHT, at) && self.scene.is_clear(player.xy, at))
    }
}

impl Senses<'_> {
    pub fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    pub fn site(&self) -> usize {
        self.0.site
    }

    /// The location's advertised time from alarm to capture. The real one may differ.
    pub fn listed_alarm_time(&self) -> f64 {
        SITES[self.0.site].alarm_time
    }

    /// The geometry. The planner takes from it only the rooms that it has been in, and their doorways.
    pub fn plan(&self) -> &Plan {
        &self.0.scene.plan
    }

    pub fn cell(&self) -> Cell {
        self.0.player.walker.cell
    }

    pub fn room(&self) -> usize {
        self.plan().room_of(self.cell())
    }

    pub fn alarm(&self) -> bool {
        self.0.alarm_at.is_some()
    }

    /// Whether a guard is shouting at the player.
    pub fn spotted(&self) -> bool {
        self.0.seen
    }

    /// The guards in sight, or within `attention` of the range of hearing.
    pub fn guards(&self, attention: f64) -> impl Iterator<Item = Glimpse> {
        let noticed = self
            .0
            .present_guards()
            .iter()
            .enumerate()
            .filter(move |(_, guard)| self.0.player_notices(guard, attention));
        noticed.map(|(id, guard)| Glimpse {
            id,
            cell: guard.walker.cell,
            heading: if guard.state == GuardState::Search { [0, 0] } else { guard.walker.facing },
        })
    }

    /// What is left to open in the player's room.
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        let scene = &self.0.scene;
        let here = scene.room_stashes[self.room()].iter().map(|&index| &scene.stashes[index]);
        here.filter(|stash| stash.can_be_opened()).map(|stash| Target {
            cell: stash.cell,
            is_safe: stash.lock.is_some(),
            is_touchy: stash.lock.is_some_and(|lock| lock.alarm_level == Some(lock.level + 1)),
        })
    }

    /// Whether an attempt on a drawer or safe is under way.
    pub fn is_working(&self) -> bool {
        self.0.player.work.is_some()
    }

    /// The walk between two nearby cells in metres, or `limit` if it is longer.
    pub fn walk(&mut self, from: Cell, to: Cell, limit: u16) -> u16 {
        self.0.scene.paths.distance(from, to, limit).unwrap_or(limit)
    }
}
