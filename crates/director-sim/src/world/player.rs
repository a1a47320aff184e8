//! The player's body: what input does to it and to the scene.

use minmaxer_director::Action;
use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::guard::Guard;
use super::loot::Bag;
use super::paths::Walker;
use super::rules::{self, Kit, STEP};
use super::scene::Scene;
use crate::grid::{Cell, Tile};

/// What the player does for one step of a quarter of a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Input {
    /// What to do.
    pub intent: Intent,
    /// How to move or stand.
    pub gait: Gait,
    /// Whether to shut doors after passing through.
    pub shut_doors: bool,
}

impl Input {
    /// Input that shuts doors behind the player.
    pub fn new(intent: Intent, gait: Gait) -> Self {
        Self { intent, gait, shut_doors: true }
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new(Intent::Wait, Gait::Walk)
    }
}

/// What the player wants to do. What cannot be done counts as waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// Stay put.
    Wait,
    /// Go by the shortest way towards the tile at `[x, y]`.
    Toward([i32; 2]),
    /// Go in the direction `[dx, dy]`, sliding along walls. Only the signs count.
    Heading([i32; 2]),
    /// Work on the nearest drawer or safe, from its tile or one beside it. Doing anything else loses the progress.
    Open,
    /// Get away, from the exit's tile or one beside it.
    Leave,
}

/// How the player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// 2 m/s, and harder to see.
    Crouch,
    /// 4 m/s.
    Walk,
    /// 6 m/s.
    Sprint,
}

/// Takes in the diagonal neighbours.
const ARMS_LENGTH: f64 = 1.5;

pub(super) struct Player {
    pub walker: Walker,
    pub gait: Gait,
    pub bag: Bag,
    pub kit: Kit,
    /// The stash being opened, and the share of the work done.
    pub work: Option<(usize, f64)>,
    /// What the director has yet to be told, and where it happened.
    pub deeds: Vec<(Cell, Action<'static>)>,
    hacking: f64,
    luck: Pcg32,
    opened_doors: Vec<Cell>,
}

impl Player {
    pub fn new(scene: &Scene, kit: Kit, hacking: f64, luck: Pcg32) -> Self {
        let entrance = scene.plan.entrance;
        Self {
            walker: Walker::new(&scene.plan.grid, entrance),
            gait: Gait::Walk,
            bag: Bag::new(kit.litres()),
            kit,
            work: None,
            deeds: vec![(entrance, Action::Enter)],
            hacking,
            luck,
            opened_doors: Vec::new(),
        }
    }

    pub fn is_at_exit(&self, scene: &Scene) -> bool {
        self.can_touch(scene, scene.plan.entrance)
    }

    fn can_touch(&self, scene: &Scene, cell: Cell) -> bool {
        let xy = scene.plan.grid.xy(cell);
        self.walker.is_within(ARMS_LENGTH, xy) && scene.is_clear(self.walker.xy, xy)
    }

    /// Acts for a step. Returns whether a lock set off the alarm.
    pub fn act(&mut self, input: Input, t: f64, scene: &mut Scene, guards: &[Guard]) -> bool {
        self.gait = input.gait;
        if input.intent == Intent::Open {
            return self.open(t, scene);
        }
        self.work = None;
        let speed = match input.gait {
            Gait::Crouch => rules::CROUCH_SPEED,
            Gait::Walk => rules::WALK_SPEED,
            Gait::Sprint => rules::SPRINT_SPEED,
        };
        self.walker.allow(speed * STEP);
        while self.walker.can_advance() && !guards.iter().any(|guard| guard.reaches(&self.walker)) {
            let from = self.walker.cell;
            let direction = self.direction(input.intent, scene);
            if !self.walker.advance(&scene.plan.grid, direction) {
                break;
            }
            self.arrive(from, input.shut_doors, scene);
        }
        false
    }

    fn direction(&self, intent: Intent, scene: &mut Scene) -> Option<[i32; 2]> {
        let grid = &scene.plan.grid;
        let [x, y] = self.walker.xy;
        match intent {
            Intent::Toward(goal) => scene.paths.direction(self.walker.cell, grid.open_cell(goal)?),
            Intent::Heading(heading) => {
                let [dx, dy] = heading.map(i32::signum);
                let is_open = |dx, dy| grid.is_open(grid.cell([x + dx, y + dy]));
                let is_way =
                    |&[dx, dy]: &[i32; 2]| (dx, dy) != (0, 0) && is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy);
                [[dx, dy], [dx, 0], [0, dy]].into_iter().find(is_way)
            }
            _ => None,
        }
    }

    fn arrive(&mut self, from: Cell, shut_doors: bool, scene: &mut Scene) {
        let plan = &scene.plan;
        let cell = self.walker.cell;
        if shut_doors && plan.grid.tiles[from] == Tile::Door {
            scene.opaque[from] = true;
        }
        if std::mem::take(&mut scene.opaque[cell]) && !self.opened_doors.contains(&cell) {
            self.opened_doors.push(cell);
            self.deeds.push((cell, Action::Door));
        }
        if plan.room_at[cell] != plan.room_at[from] {
            self.deeds.push((cell, Action::Enter));
        }
    }

    fn open(&mut self, t: f64, scene: &mut Scene) -> bool {
        let nearest = || {
            let here = scene.room_stashes[scene.plan.room_of(self.walker.cell)].iter().copied();
            let at_hand =
                here.filter(|&at| scene.stashes[at].can_be_opened() && self.can_touch(scene, scene.stashes[at].cell));
            at_hand.min_by_key(|&at| scene.plan.grid.squared_distance(self.walker.cell, scene.stashes[at].cell))
        };
        let Some((index, done)) = self.work.or_else(|| Some((nearest()?, 0.0))) else { return false };
        let stash = &mut scene.stashes[index];
        let seconds = if stash.lock.is_some() { rules::HACK_TIME } else { rules::DRAWER_TIME };
        let slowdown = if t > self.kit.light_time() { rules::DARK_SLOWDOWN } else { 1.0 };
        self.work = Some((index, done + STEP / (seconds * slowdown))).filter(|&(_, done)| done < 1.0 - 1e-9);
        if self.work.is_some() {
            return false;
        }

        if let Some(lock) = &mut stash.lock {
            self.deeds.push((stash.cell, Action::Hack));
            let odds =
                self.hacking + self.kit.hacking() + rules::LOCK_ODDS * (rules::EVEN_LOCK - f64::from(lock.level));
            if !self.luck.random_bool(1.0 / (1.0 + libm::exp(-odds))) {
                lock.level += 1;
                return lock.alarm_level == Some(lock.level);
            }
        }
        stash.opened = true;
        self.deeds.push((stash.cell, if stash.lock.is_some() { Action::Safe } else { Action::Drawer }));
        for dropped in stash.items.into_iter().flatten().filter_map(|item| self.bag.take(item)) {
            self.deeds.push((stash.cell, Action::Loot));
            if dropped > 0 {
                scene.dropped.push(self.walker.cell);
            }
        }
        false
    }
}
