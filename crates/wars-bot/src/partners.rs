//! Cheap opponents of different styles, so that the bot does not learn one enemy.

use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_2;

use minmaxer_wars_engine::{Action, Facility, FacilityType, Filter, Player, Point, Side, Vehicle, VehicleType, View};
use serde::{Deserialize, Serialize};

use crate::footprint::at_most;

/// A simple built-in player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Partner {
    /// Never acts.
    Idle,
    /// One dense, turning ball that goes for the enemy.
    Tornado,
    /// Each type charges the nearest enemy that it beats, and strikes whatever it meets.
    Rush,
    /// Takes facilities, makes tanks, and fights only what is in the way.
    Grabber,
    /// Aircraft flying over the ground vehicles, in one slow block that goes from facility to facility.
    Phalanx,
}

impl Partner {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Idle, Self::Tornado, Self::Rush, Self::Grabber, Self::Phalanx];

    /// As [`Bot::SIGNATURE`](crate::Bot::SIGNATURE), for all the partners.
    pub const SIGNATURE: u64 = 0x3d5a_50b5_9f38_8300;

    /// Its name as a PLAYER.
    pub fn name(self) -> &'static str {
        ["idle", "tornado", "rush", "grabber", "phalanx"][self as usize]
    }

    /// The partner of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|partner| partner.name() == name)
    }

    /// A player for one game.
    pub fn player(self) -> Box<dyn Player> {
        Box::new(Scripted::new(self))
    }
}

/// Plans once in each period, and sends the plan as fast as the limit allows.
#[derive(Clone, Debug)]
pub(crate) struct Scripted {
    style: Partner,
    queue: VecDeque<Action>,
}

impl Scripted {
    pub fn new(style: Partner) -> Self {
        Self { style, queue: VecDeque::new() }
    }
}

const PERIOD: u32 = 60;
/// The speed of a tank in a swamp, which a mixed body can keep everywhere.
const MARCH: f64 = 0.18;
/// The periods that a mixed body spends drawing itself together at the start.
const FORMING: u32 = 14;

/// The middle of a starting army, and the longest leg of a march.
const HOME: Point = Point::new(120.0, 120.0);
const LONGEST_LEG: f64 = 200.0;
/// The tightest gathering that the rules allow.
const GATHER: f64 = 0.1;
/// A strike is called this far from every own vehicle, and within this share of a spotter's sight.
const STRIKE_CLEARANCE: f64 = 30.0;
const SURE_SIGHT: f64 = 0.8;
/// The tornado marches in six periods of eight until it is this near, and otherwise turns this fast.
const TORNADO_MARCH: (u32, u32) = (6, 8);
const TORNADO_CONTACT: f64 = 50.0;
const TORNADO_SPIN: f64 = 0.005;
/// The rush and the phalanx gather once in so many periods.
const RUSH_GATHERS_EVERY: u32 = 10;
const PHALANX_GATHERS_EVERY: u32 = 9;
/// The grabber's squads keep their ranks for so many periods.
const GRABBER_SETS_OUT: u32 = 10;
/// The phalanx turns on enemies this near, and goes this many times faster than a march.
const PHALANX_REACH: f64 = 130.0;
const PHALANX_PACE: f64 = 1.3;

impl Player for Scripted {
    fn act(&mut self, view: &View) -> Option<Action> {
        if view.tick().is_multiple_of(PERIOD) && self.queue.is_empty() {
            let round = view.tick() / PERIOD;
            let plan = match self.style {
                Partner::Idle => None,
                Partner::Tornado => tornado(view, round),
                Partner::Rush => Some(rush(view, round)),
                Partner::Grabber => Some(grabber(view, round)),
                Partner::Phalanx => phalanx(view, round),
            };
            self.queue = plan.unwrap_or_default().into();
        }
        self.queue.pop_front_if(|_| view.news().me.action_cooldown == 0)
    }
}

fn centre_of(view: &View, kind: Option<VehicleType>) -> Option<Point> {
    let own = view.vehicles().filter(|vehicle| vehicle.mine && kind.is_none_or(|kind| kind == vehicle.kind));
    Point::mean(own.map(|vehicle| vehicle.position))
}

fn nearest(from: Point, places: impl Iterator<Item = Point>) -> Option<Point> {
    places.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
}

fn nearest_enemy(view: &View, from: Point, suits: impl Fn(&Vehicle) -> bool) -> Option<Point> {
    nearest(from, view.vehicles().filter(|vehicle| !vehicle.mine && suits(vehicle)).map(|vehicle| vehicle.position))
}

fn foreign(view: &View) -> impl Iterator<Item = Point> {
    view.facilities().iter().filter(|facility| !view.owns(facility)).map(Facility::centre)
}

/// With no enemy in sight: one of its facilities, or else the corner that it started in.
fn front(view: &View, from: Point) -> Point {
    let held = view.facilities().iter().filter(|facility| facility.owner.is_some() && !view.owns(facility));
    nearest(from, held.map(Facility::centre)).unwrap_or(Side::Second.frame(HOME))
}

fn gather(centre: Point) -> Action {
    Action::Scale { centre, factor: GATHER, max_speed: 0.0 }
}

fn go(from: Point, to: Point, max_speed: f64) -> Action {
    Action::Move { by: at_most(to - from, LONGEST_LEG), max_speed }
}

/// A strike on the nearest enemy, if that is clear of the own vehicles and one of them sees it.
fn strike(view: &View, from: Point) -> Option<Action> {
    let at = nearest_enemy(view, from, |_| view.news().me.strike_cooldown == 0)?;
    let briefing = view.briefing();
    let own = view.vehicles().filter(|vehicle| vehicle.mine);
    let is_clear = own.clone().all(|vehicle| vehicle.position.distance(at) > STRIKE_CLEARANCE);
    let spots = |v: &&Vehicle| {
        v.position.distance(at) < SURE_SIGHT * briefing.map.sight(&briefing.constants, v.kind, v.position)
    };
    own.filter(|_| is_clear).find(spots).map(|spotter| Action::Strike { at, spotter: spotter.id })
}

fn produce(view: &View, kind: VehicleType) -> Option<Action> {
    let is_idle = |f: &&Facility| view.owns(f) && f.kind == FacilityType::Factory && f.producing.is_none();
    view.facilities().iter().find(is_idle).map(|factory| Action::Produce { facility: factory.id, kind: Some(kind) })
}

fn tornado(view: &View, round: u32) -> Option<Vec<Action>> {
    let centre = centre_of(view, None)?;
    let enemy = nearest_enemy(view, centre, |_| true).unwrap_or_else(|| front(view, centre));
    let is_marching =
        round >= FORMING && enemy.distance(centre) > TORNADO_CONTACT && round % TORNADO_MARCH.1 < TORNADO_MARCH.0;
    let order = match round % 2 {
        _ if is_marching => go(centre, enemy, MARCH),
        0 => Action::Rotate { centre, angle: FRAC_PI_2, max_speed: 0.0, max_angular_speed: TORNADO_SPIN },
        _ => gather(centre),
    };
    Some(vec![Action::Select(Filter::all(None)), order])
}

fn rush(view: &View, round: u32) -> Vec<Action> {
    let constants = &view.briefing().constants;
    let mut plan: Vec<Action> =
        centre_of(view, Some(VehicleType::Fighter)).and_then(|from| strike(view, from)).into_iter().collect();
    for kind in VehicleType::ALL.into_iter().rev() {
        let Some(centre) = centre_of(view, Some(kind)) else { continue };
        let beats = |enemy: &Vehicle| constants.shot(kind, enemy.kind) >= constants.shot(enemy.kind, kind).max(1);
        let target = match kind {
            VehicleType::Arrv => nearest(centre, foreign(view)).or(centre_of(view, Some(VehicleType::Tank))),
            _ => nearest_enemy(view, centre, beats),
        };
        let order = if round % RUSH_GATHERS_EVERY == 1 {
            gather(centre)
        } else {
            go(centre, target.unwrap_or_else(|| front(view, centre)), 0.0)
        };
        plan.extend([Action::Select(Filter::all(Some(kind))), order]);
    }
    plan
}

fn grabber(view: &View, round: u32) -> Vec<Action> {
    let mut plan: Vec<Action> = produce(view, VehicleType::Tank).into_iter().collect();
    let mut free: Vec<Point> = foreign(view).collect();
    for kind in [VehicleType::Ifv, VehicleType::Arrv, VehicleType::Tank, VehicleType::Helicopter, VehicleType::Fighter]
    {
        let Some(centre) = centre_of(view, Some(kind)) else { continue };
        let target = match kind {
            VehicleType::Helicopter => centre_of(view, Some(VehicleType::Tank)),
            VehicleType::Fighter => centre_of(view, Some(VehicleType::Ifv)),
            _ => nearest(centre, free.iter().copied()),
        };
        free.retain(|&place| Some(place) != target);
        let order = match target {
            // Gathering on the facility also draws in the tanks that the factories have made.
            Some(place) if round > GRABBER_SETS_OUT && !kind.is_aerial() => gather(place),
            Some(place) => go(centre, place, 0.0),
            None => gather(centre),
        };
        plan.extend([Action::Select(Filter::all(Some(kind))), order]);
    }
    plan
}

fn phalanx(view: &View, round: u32) -> Option<Vec<Action>> {
    if round == 0 {
        return Some(vec![Action::Select(Filter::all(None)), Action::Assign(1)]);
    }
    let centre = Point::mean(view.vehicles().filter(|v| v.groups.contains(1)).map(|vehicle| vehicle.position))?;
    let enemy = nearest_enemy(view, centre, |enemy| !enemy.kind.is_aerial());
    let near_enemy = enemy.filter(|enemy| enemy.distance(centre) < PHALANX_REACH);
    let target = near_enemy.or(nearest(centre, foreign(view))).or(enemy).unwrap_or_else(|| front(view, centre));
    let order = if round < FORMING || round.is_multiple_of(PHALANX_GATHERS_EVERY) {
        gather(centre)
    } else {
        go(centre, target, PHALANX_PACE * MARCH)
    };
    Some(strike(view, centre).into_iter().chain(produce(view, VehicleType::Ifv)).chain([order]).collect())
}
