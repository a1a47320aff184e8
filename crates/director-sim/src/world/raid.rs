//! One raid, step by step.

use std::sync::Arc;

use minmaxer_director::{Action, Directive, Outcome, Phase, RaidEnd, RaidPlan, RaidStart, Room, Tick};
use rand::seq::index;
use serde::{Deserialize, Serialize};

use super::guard::{Guard, GuardState, Watch};
use super::loot;
use super::player::{Gait, Input, Intent, Player};
use super::rules::{self, Kit, SITES, STEP};
use super::scene::Scene;
use crate::chance::{Stream, generator};
use crate::grid::{Cell, Plan};
use crate::wire::Wire;

/// How a raid ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The player left by the exit.
    Exit,
    /// A guard came within reach.
    Guard,
    /// The alarm's countdown ran out.
    Reinforcements,
    /// The raid went on for half an hour.
    Timeout,
}

impl Ending {
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Exit => Outcome::Escaped,
            Self::Guard | Self::Reinforcements => Outcome::Caught,
            Self::Timeout => Outcome::Aborted,
        }
    }
}

/// What the campaign hands to a raid.
pub(crate) struct Briefing {
    pub seed: u64,
    pub number: u64,
    pub site: usize,
    pub plan: Arc<Plan>,
    pub guards: u32,
    pub kit: Kit,
    pub hacking: f64,
}

pub(crate) struct Raid {
    pub site: usize,
    pub ending: Option<Ending>,
    pub(super) scene: Scene,
    pub(super) watch: Watch,
    pub(super) player: Player,
    pub(super) guards: Vec<Guard>,
    pub(super) guards_present: bool,
    pub(super) alarm_at: Option<f64>,
    pub(super) seen: bool,
    pub(super) pace: (f64, Phase, Directive),
    pressed_room: Option<usize>,
    /// Beyond this a guard adds no intensity, so the game need not measure the way to it.
    near_distance: f64,
    steps: u32,
}

impl Raid {
    pub fn start(briefing: Briefing, wire: &mut Wire) -> (Self, RaidPlan) {
        let Briefing { seed, number, site, ref plan, kit, hacking, .. } = briefing;
        let guard_room = plan.deepest_fixed_room();
        let orders = wire.start_raid(start_event(&briefing, guard_room));

        let stashes = loot::furnish(plan, &SITES[site], orders.reward, &mut generator(seed, Stream::Loot, number));
        let scene = Scene::new(Arc::clone(plan), stashes);
        // The game's own routes belong to the location, so they are the same in every raid.
        let mut designer = generator(seed, Stream::Guards, site as u64);
        let first_patrolled = usize::from(plan.fixed_rooms > 1);
        let patrolled = &plan.rooms[first_patrolled..plan.fixed_rooms];
        let guards = orders.guards.iter().enumerate().map(|(index, order)| {
            let stops = index::sample(&mut designer, patrolled.len(), rules::FIXED_ROUTE_ROOMS.min(patrolled.len()));
            let route: Vec<_> = if order.adapted {
                order.rooms.iter().filter_map(|id| room_named(plan, id)).map(|room| plan.rooms[room].hub).collect()
            } else {
                stops.iter().map(|room| patrolled[room].hub).collect()
            };
            Guard::new(&scene, plan.rooms[guard_room].hub, &route, index % 2 == 0)
        });
        let raid = Self {
            site,
            ending: None,
            guards: guards.collect(),
            watch: Watch::new(&SITES[site], &orders.params),
            player: Player::new(&scene, kit, hacking, generator(seed, Stream::Locks, number)),
            scene,
            guards_present: false,
            alarm_at: None,
            seen: false,
            pace: (0.0, Phase::Build, Directive::Hold),
            pressed_room: None,
            near_distance: wire.director.config().pacing.near_distance,
            steps: 0,
        };
        (raid, orders)
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.steps) * STEP
    }

    pub fn end_event(&self, ending: Ending) -> RaidEnd {
        RaidEnd::new(ending.outcome()).alarm(self.alarm_at.is_some()).carried(self.player.bag.value())
    }

    pub(super) fn present_guards(&self) -> &[Guard] {
        if self.guards_present { &self.guards } else { &[] }
    }

    /// Where the guards are, while all is quiet.
    pub fn patrolling(&self) -> impl Iterator<Item = [i32; 2]> {
        self.present_guards().iter().filter(|_| self.alarm_at.is_none()).map(|guard| guard.walker.xy)
    }

    pub fn step(&mut self, input: Input, wire: &mut Wire) {
        self.steps += 1;
        let t = self.seconds();
        let in_the_way = if self.guards_present { &self.guards[..] } else { &[] };
        if self.player.act(input, t, &mut self.scene, in_the_way) {
            self.raise_alarm(self.player.walker.cell);
        }
        self.guards_present |= t >= self.watch.spawn_time;
        let looks = self.steps.is_multiple_of(rules::STEPS_PER_LOOK);
        if self.guards_present {
            for guard in &mut self.guards {
                guard.act(&mut self.scene, &self.watch, &self.player.walker);
            }
            if looks {
                self.look();
            }
        }

        let plan = &self.scene.plan;
        for (cell, action) in self.player.deeds.drain(..) {
            wire.activity(&plan.rooms[plan.room_of(cell)].id, action, t);
        }
        if looks {
            self.follow_pacing(wire);
        }
        self.ending = if self.present_guards().iter().any(|guard| guard.reaches(&self.player.walker)) {
            Some(Ending::Guard)
        } else if input.intent == Intent::Leave && self.player.is_at_exit(&self.scene) {
            Some(Ending::Exit)
        } else if self.alarm_at.is_some_and(|raised| t >= raised + self.watch.alarm_time) {
            Some(Ending::Reinforcements)
        } else {
            (t >= rules::LONGEST_RAID).then_some(Ending::Timeout)
        };
    }

    /// The first alarm brings every guard running to its place.
    fn raise_alarm(&mut self, cell: Cell) {
        if self.alarm_at.is_none() {
            self.alarm_at = Some(self.seconds());
            self.guards_present = true;
            for guard in &mut self.guards {
                guard.chase(cell);
            }
            self.player.deeds.push((cell, Action::Alarm));
        }
    }

    fn look(&mut self) {
        let Self { scene, watch, player, guards, .. } = self;
        let mut trouble = None;
        self.seen = false;
        for guard in guards {
            if guard.detects(scene, watch, &player.walker, player.gait == Gait::Crouch) {
                guard.chase(player.walker.cell);
                self.seen = true;
                trouble = Some(player.walker.cell);
            } else if self.alarm_at.is_none() {
                trouble = trouble.or(guard.inspect(scene, watch));
            }
        }
        if let Some(cell) = trouble {
            self.raise_alarm(cell);
        }
    }

    fn nearest_guard(&mut self) -> Option<f64> {
        let player = self.player.walker;
        let limit = self.near_distance;
        let near = self.guards.iter().filter(|guard| self.guards_present && guard.walker.is_within(limit, player.xy));
        near.filter_map(|guard| self.scene.paths.distance(guard.walker.cell, player.cell, limit.min(1000.0) as u16))
            .min()
            .map(f64::from)
    }

    fn follow_pacing(&mut self, wire: &mut Wire) {
        let tick = Tick::at(self.seconds())
            .seen(self.seen)
            .alarm(self.alarm_at.is_some())
            .guard_distance(self.nearest_guard());
        let plan = &self.scene.plan;
        let player = self.player.walker.cell;
        let pace = wire.tick(tick.room(&plan.rooms[plan.room_of(player)].id));
        let changed = pace.directive != self.pace.2;
        self.pace = (pace.intensity, pace.phase, pace.directive);
        if !self.guards_present {
            return;
        }
        if changed {
            for guard in &mut self.guards {
                guard.errand = None;
            }
            self.pressed_room = None;
        }
        let is_busy = self.guards.iter().any(|guard| guard.errand.is_some());
        let idle = self.guards.iter_mut().filter(|guard| guard.state == GuardState::Patrol && guard.errand.is_none());
        let apart = |a, b| plan.grid.squared_distance(a, b);
        match pace.directive {
            Directive::Withdraw => {
                for guard in idle {
                    // Away means to a room that is farther from the player than from the guard.
                    let lead = |&hub: &Cell| apart(hub, player) - apart(hub, guard.walker.cell);
                    guard.errand = plan.rooms[1..].iter().map(|room| room.hub).max_by_key(lead);
                }
            }
            Directive::Press if !is_busy => {
                let room =
                    pace.room.and_then(|id| room_named(plan, id)).filter(|&room| self.pressed_room != Some(room));
                let Some(hub) = room.map(|room| plan.rooms[room].hub) else { return };
                if let Some(guard) = idle.min_by_key(|guard| apart(guard.walker.cell, hub)) {
                    guard.errand = Some(hub);
                    self.pressed_room = room;
                }
            }
            _ => {}
        }
    }
}

fn room_named(plan: &Plan, id: &str) -> Option<usize> {
    plan.rooms.iter().position(|room| room.id == id)
}

fn start_event(briefing: &Briefing, guard_room: usize) -> RaidStart {
    let rooms = &briefing.plan.rooms;
    let mut start =
        RaidStart::new(SITES[briefing.site].name).guards(briefing.guards).guard_start(&rooms[guard_room].id);
    for (index, room) in rooms.iter().enumerate() {
        let described = Room::new(&room.id, room.pos);
        start.rooms.push(if index == 0 { described.unpatrolled() } else { described });
        let earlier = room.neighbours.iter().filter(|&&other| other < index);
        start.links.extend(earlier.map(|&other| (rooms[other].id.clone(), room.id.clone())));
    }
    start
}
