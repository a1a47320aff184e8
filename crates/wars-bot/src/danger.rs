//! The danger function: a sum of named terms, in vehicles, that a squad's manoeuvre is chosen to lower.
//!
//! A course has two legs: the manoeuvre, then straight on to the goal. What lies on it before the squad can next be
//! ordered counts in full. What lies beyond can still be avoided, so it counts for no more than a way round.

use minmaxer_wars_engine::{Point, Tick, WORLD_SIZE};
use serde::{Serialize, Serializer};

use crate::fade::fade;
use crate::fight::Losses;
use crate::footprint::at_most;
use crate::goals::patience;
use crate::manoeuvre::Manoeuvre;
use crate::member::LEAST_SPEED;
use crate::perceive::Cluster;
use crate::simulate::Skirmish;
use crate::situation::{BASE_PACE, Situation};
use crate::squads::Squad;
use crate::strike::sight_margin;
use crate::task::Task;

const TERMS: [&str; 8] = ["own loss", "enemy loss", "delay", "threat", "jam", "spread", "wall", "spotter"];
/// The course is looked at in this many places, this far apart.
const SAMPLES: usize = 18;
const STRIDE: f64 = 11.0;
/// How many of them are too soon to be avoided.
const NEAR_SAMPLES: usize = 3;
/// The gap at which guns and vehicles meet.
const GUN_GAP: f64 = 20.0;
const TOUCH_GAP: f64 = 5.0;
const WALL_GAP: f64 = 40.0;
/// The least that a tick of a squad's time is worth, for each vehicle.
const LEAST_TIME_PRICE: f64 = 5e-5;

/// The shortest look ahead, in ticks.
const LEAST_HORIZON: f64 = 6.0;
/// Keeps a divisor off 0.
const LEAST_DIVISOR: f64 = 0.01;
/// Enemies this far beyond the end of the course still count.
const WATCH_MARGIN: f64 = 80.0;
/// Alertness fades over this many ticks of an enemy's march, and is full for a cluster of this size.
const ALERT_TICKS: f64 = 120.0;
const ALARMING_SIZE: f64 = 15.0;
/// A fight that would cost less than this is not feared.
const NEGLIGIBLE_COST: f64 = 0.02;
/// An enemy over this many times faster than the squad is feared less, since running would not help.
const HOPELESS_PACE: f64 = 1.4;
/// Between these paces, a faster enemy is feared from further away.
const PURSUIT_PACES: (f64, f64) = (0.7, 1.5);
/// A smaller squad's time is priced as if it were of this size.
const LEAST_PRICED_SIZE: f64 = 20.0;
/// A squad is looked at in every turn while a predator is this many ticks away.
const PRESSED_TICKS: f64 = 130.0;
/// A gathering squad's centre goes this share of the way to the point that it gathers on.
const GATHER_DRIFT: f64 = 0.5;
/// A gathered squad's outermost vehicle stands this many spreads from its centre.
const PACKED_REACH: f64 = 1.6;
/// Gathering takes this many times as long as closing the spread at full speed would.
const GATHER_SLOWNESS: f64 = 2.0;
/// A scattering squad's centre and its spread move at these shares of its speed.
const SCATTER_DRIFT: f64 = 0.5;
const SCATTER_WIDENING: f64 = 0.3;
/// A moving goal, and a predator, are followed ahead for this many horizons.
const GOAL_HORIZONS: f64 = 2.0;
const THREAT_HORIZONS: f64 = 1.5;
/// A squad whose leg is shorter than this is standing.
const STANDING_LEG: f64 = 5.0;
/// The wait for the next order counts for at most this many times the rest of the way.
const LONGEST_WAIT: f64 = 4.0;
/// Needing another order costs this many actions, and less after a leg of this length.
const NEXT_ORDER_ACTIONS: f64 = 3.0;
const LASTING_LEG: f64 = 80.0;
/// The share of its price that time has to a squad that is at its goal.
const LEISURE_PRICE: f64 = 0.2;
/// An overlap of this depth is half a jam, and each so much more adds a whole one.
const HALF_JAM_DEPTH: f64 = 6.0;
const DEEP_JAM_DEPTH: f64 = 60.0;
/// A squad of this size is a full obstacle.
const OBSTACLE_SIZE: f64 = 12.0;
/// What a tick in a jam costs at least, and what it adds in a fight for each vehicle and unit of speed.
const LEAST_JAM_PRICE: f64 = 0.01;
const FIGHTING_JAM_PRICE: f64 = 5e-4;
/// After so many ticks stuck, a leg within this cosine of the old one is futile.
const FUTILE_TICKS: Tick = 20;
const SAME_DIRECTION: f64 = 0.6;
/// What looseness costs with no enemy about, where a fight adds 1.
const CALM_LOOSENESS: f64 = 0.5;
/// A wall is feared from this many times further than the predator itself.
const CORNERING_REACH: f64 = 3.0;

/// Each term of the danger function, in vehicles. Names may change from release to release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms([f64; TERMS.len()]);

impl Terms {
    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, f64)> + use<> {
        TERMS.into_iter().zip(self.0)
    }
}

impl Serialize for Terms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub manoeuvre: Manoeuvre,
    /// How far the squad's centre goes.
    pub leg: Point,
    pub terms: Terms,
}

impl Verdict {
    pub fn danger(&self) -> f64 {
        self.terms.0.iter().sum()
    }
}

/// A cluster that would beat the squad.
struct Predator<'a> {
    cluster: &'a Cluster,
    /// What meeting it would cost.
    cost: f64,
    /// The gap over which that fades.
    falloff: f64,
}

struct Course {
    leg: Point,
    /// Ticks until the squad sets out on the second leg.
    turn_at: f64,
    /// Ticks that the order lasts, if it is never replaced.
    whole_time: f64,
    /// At each sample, the time and the squad's shift.
    samples: [(f64, Point); SAMPLES],
    targets: Vec<Point>,
    spread: f64,
}

/// Scores the manoeuvres of one squad.
pub(crate) struct Judge<'a> {
    situation: &'a Situation<'a>,
    squad: &'a Squad,
    horizon: f64,
    /// The worth of a tick to this squad.
    time_price: f64,
    predators: Vec<Predator<'a>>,
    obstacles: Vec<&'a Squad>,
    /// From 0 with no enemy about to 1 in a fight.
    alertness: f64,
    pub skirmish: Option<Skirmish>,
    /// What the own pending strike is expected to gain.
    strike_worth: f64,
}

impl<'a> Judge<'a> {
    pub fn new(situation: &'a Situation<'a>, squad: &'a Squad, strike_worth: f64) -> Self {
        let weights = situation.weights;
        let odds = situation.odds;
        let horizon =
            (if squad.kind.is_aerial() { weights.air_horizon } else { weights.ground_horizon }).max(LEAST_HORIZON);
        let range = STRIDE * SAMPLES as f64;
        let friends = situation.friends_at(squad, &squad.footprint);
        let mut predators = Vec::new();
        let mut is_bold = Vec::new();
        let mut alertness = 0.0_f64;
        for cluster in situation.clusters {
            let gap = cluster.footprint.gap(&squad.footprint);
            let firepower = odds.firepower(&cluster.force, squad.kind);
            let mut cost = 0.0;
            if firepower > 0.0 && gap < range + WATCH_MARGIN {
                let backing = situation.enemies_at(&cluster.footprint);
                // Clusters that back one another share the blame, so that they are not all counted in full.
                cost =
                    -situation.prospect(squad, &friends, &backing) * firepower / odds.firepower(&backing, squad.kind);
                alertness = alertness.max(
                    fade(gap / (ALERT_TICKS * (BASE_PACE + cluster.speed)))
                        * (cluster.force.size() / ALARMING_SIZE).min(1.0),
                );
            }
            is_bold.push(cost > 0.0 && (odds.can_hurt(squad.kind, &cluster.force) || !squad.kind.is_aerial()));
            if cost > NEGLIGIBLE_COST {
                let pace = cluster.speed / situation.constants().stats(squad.kind).speed.max(LEAST_SPEED);
                let fear = if cluster.is_aerial { weights.air_threat } else { weights.ground_threat };
                let hope = (HOPELESS_PACE / pace).min(1.0);
                let cost = cost * fear * hope * hope;
                let falloff =
                    weights.threat_gap + weights.pursuit_gap * (pace.min(PURSUIT_PACES.1) - PURSUIT_PACES.0).max(0.0);
                predators.push(Predator { cluster, cost, falloff: falloff.max(1.0) });
            }
        }
        let is_obstacle = |other: &&Squad| {
            let is_partner = squad.goal.task == Task::Join(other.key) || other.goal.task == Task::Join(squad.key);
            let shares_layer = other.key != squad.key && other.kind.class() == squad.kind.class();
            shares_layer && !is_partner && other.host.is_none() && other.footprint.gap(&squad.footprint) < range
        };
        let simulates = weights.own_loss + weights.enemy_loss > 0.0;
        Self {
            situation,
            squad,
            horizon,
            time_price: (squad.goal.worth / patience(situation, squad))
                .max(LEAST_TIME_PRICE * squad.size().max(LEAST_PRICED_SIZE)),
            predators,
            obstacles: situation.squads.iter().filter(is_obstacle).collect(),
            alertness,
            skirmish: simulates.then(|| Skirmish::around(situation, squad, horizon, &is_bold)).flatten(),
            strike_worth,
        }
    }

    /// Whether the squad needs looking at often.
    pub fn is_pressed(&self) -> bool {
        self.skirmish.is_some()
            || self
                .predators
                .iter()
                .any(|p| p.cluster.footprint.gap(&self.squad.footprint) < PRESSED_TICKS * p.cluster.speed)
    }

    /// Scores a manoeuvre, and adds what that cost to `work`.
    pub fn judge(&self, manoeuvre: Manoeuvre, work: &mut u64) -> Verdict {
        let weights = self.situation.weights;
        let course = self.course(manoeuvre);
        *work += (self.squad.members.len() + SAMPLES * (2 + self.predators.len() + self.obstacles.len())) as u64;
        let play = |skirmish: &Skirmish| skirmish.play(self.situation, self.squad, &course.targets, work);
        let losses = self.skirmish.as_ref().map_or(Losses::default(), play);
        let terms = [
            weights.own_loss * losses.own * self.situation.caution() / weights.caution.max(LEAST_DIVISOR),
            -weights.enemy_loss * losses.enemy,
            self.delay(&course),
            self.threat(&course),
            self.jam(&course),
            self.spread(&course),
            self.wall(&course),
            self.spotter(&course),
        ];
        Verdict { manoeuvre, leg: course.leg, terms: Terms(terms) }
    }

    fn course(&self, manoeuvre: Manoeuvre) -> Course {
        let squad = self.squad;
        let mut targets: Vec<Point> = squad.members.iter().map(|member| manoeuvre.target(member)).collect();
        let mut leg = squad.leg;
        let mut spread = squad.spread;
        let mut busy = 0.0;
        match if manoeuvre == Manoeuvre::CarryOn { squad.order } else { manoeuvre } {
            Manoeuvre::Scale { centre, factor } if factor < 1.0 => {
                // Vehicles stop when the squad is packed, long before they reach the centre.
                spread = squad.least_spread().min(squad.spread);
                leg = (centre - squad.centre) * GATHER_DRIFT;
                let middle = squad.centre + leg;
                let squeeze = spread / squad.spread.max(LEAST_DIVISOR);
                for (target, member) in targets.iter_mut().zip(&squad.members) {
                    *target =
                        middle + at_most((member.position - squad.centre) * squeeze.sqrt(), PACKED_REACH * spread);
                }
                busy = GATHER_SLOWNESS * (squad.spread - spread) / squad.speed;
            }
            Manoeuvre::Scale { centre, .. } => {
                let lands = self.situation.view.news().opponent.strike.map(|strike| strike.lands);
                busy = lands.map_or(self.horizon, |lands| f64::from(lands.saturating_sub(self.situation.view.tick())));
                leg = at_most(squad.centre - centre, SCATTER_DRIFT * squad.speed * busy);
                // Scattering goes on until it is stopped, but only for as long as the strike lasts.
                spread += squad.speed * if lands.is_some() { SCATTER_WIDENING * busy } else { busy };
            }
            Manoeuvre::Rotate { .. } if manoeuvre != Manoeuvre::CarryOn => {
                leg = Point::default();
                busy = self.horizon;
            }
            Manoeuvre::Move(by) if manoeuvre != Manoeuvre::CarryOn => leg = by,
            Manoeuvre::Converge { by, .. } => {
                leg = if manoeuvre == Manoeuvre::CarryOn { leg } else { by };
                let end = Point::mean(targets.iter().copied()).unwrap_or(squad.centre);
                spread = (targets.iter().map(|target| target.distance(end)).sum::<f64>() / squad.size())
                    .max(squad.least_spread());
            }
            _ => {}
        }
        let whole_time = leg.length() / squad.speed;
        let leg = at_most(leg, STRIDE * SAMPLES as f64);
        let leg_time = (leg.length() / squad.speed).max(busy);
        let turn_at = leg_time.max(self.horizon);
        let onward = self.goal_at(turn_at) - (squad.centre + leg);
        let onward = at_most(onward, (onward.length() - squad.goal.tolerance).max(0.0));
        let samples = std::array::from_fn(|sample| {
            let time = STRIDE * (sample + 1) as f64 / squad.speed;
            (time, at_most(leg, time * squad.speed) + at_most(onward, (time - turn_at).max(0.0) * squad.speed))
        });
        Course { leg, whole_time, turn_at: leg_time, samples, targets, spread }
    }

    fn goal_at(&self, time: f64) -> Point {
        self.squad.goal.place + self.squad.goal.velocity * time.min(GOAL_HORIZONS * self.horizon)
    }

    /// The time until the goal is reached, with the wait for the next order if the first leg stops short.
    fn delay(&self, course: &Course) -> f64 {
        let squad = self.squad;
        let end = self.goal_at(course.turn_at.max(self.horizon));
        let rest = ((squad.centre + course.leg).distance(end) - squad.goal.tolerance).max(0.0) / squad.speed;
        // The longer a squad has been left standing, the longer it is likely to be left, so in the end it gets its turn.
        let neglect = if course.leg.length() < STANDING_LEG { f64::from(squad.idle_for) } else { 0.0 };
        let wait = (self.horizon - course.turn_at + neglect).clamp(0.0, LONGEST_WAIT * rest);
        let next_order = if rest > 0.0 {
            NEXT_ORDER_ACTIONS
                * self.situation.weights.action_price
                * fade(course.whole_time * squad.speed / LASTING_LEG)
        } else {
            0.0
        };
        // A squad that is already there loses nothing by moving about within the tolerance.
        let is_there = rest == 0.0 && squad.centre.distance(squad.goal.place) <= squad.goal.tolerance;
        next_order + self.time_price * (course.turn_at * if is_there { LEISURE_PRICE } else { 1.0 } + wait + rest)
    }

    /// Adds up a cost a tick along the course.
    fn along_course(&self, course: &Course, cost: impl Fn(f64, Point) -> f64) -> f64 {
        let mut near = 0.0;
        let mut far = 0.0;
        for (index, &(time, shift)) in course.samples.iter().enumerate() {
            if index < NEAR_SAMPLES {
                near += cost(time, shift);
            } else {
                far += cost(time, shift) * (1.0 - index as f64 / (SAMPLES + 2) as f64);
            }
        }
        let way_round = self.time_price * self.situation.weights.detour / self.squad.speed;
        near + if far > 0.0 { far * way_round / (far + way_round) } else { 0.0 }
    }

    /// Being within reach of those who would win, as they close in.
    fn threat(&self, course: &Course) -> f64 {
        let weights = self.situation.weights;
        let exposure = |Predator { cluster, cost, falloff }: &Predator, time: f64, shift: Point| {
            let time = time.min(THREAT_HORIZONS * self.horizon);
            let drift = cluster.velocity * (time * weights.enemy_momentum * (1.0 - weights.aggression));
            let gap = self.squad.footprint.gap_after(shift - drift, &cluster.footprint) - GUN_GAP;
            let gap = gap - weights.aggression * cluster.speed * time;
            cost * if gap > 0.0 { fade(gap / falloff) } else { 1.0 - gap / (falloff + GUN_GAP) }
        };
        self.along_course(course, |time, shift| {
            self.predators.iter().map(|predator| exposure(predator, time, shift)).sum::<f64>() / NEAR_SAMPLES as f64
        })
    }

    /// Running into own squads of the same layer, or pushing on where the squad is already stuck.
    fn jam(&self, course: &Course) -> f64 {
        let squad = self.squad;
        let each_sample = self.situation.weights.jam * STRIDE / squad.speed;
        let overlap = |other: &Squad, time: f64, shift: Point| {
            let depth = TOUCH_GAP - squad.footprint.gap_after(shift - other.shift_at(time), &other.footprint);
            let depth = if depth > 0.0 { depth / (depth + HALF_JAM_DEPTH) + depth / DEEP_JAM_DEPTH } else { 0.0 };
            depth * (other.size() / OBSTACLE_SIZE).min(1.0)
        };
        // A jam costs both squads their time, and in a fight it costs lives.
        let price =
            self.time_price.max(LEAST_JAM_PRICE) + FIGHTING_JAM_PRICE * self.alertness * squad.size() * squad.speed;
        let crowding = self.along_course(course, |time, shift| {
            price * each_sample * self.obstacles.iter().map(|other| overlap(other, time, shift)).sum::<f64>()
        });
        let persists = course.leg.dot(squad.leg) > SAME_DIRECTION * course.leg.length() * squad.leg.length();
        let is_futile = squad.stuck_for >= FUTILE_TICKS && persists && self.skirmish.is_none();
        crowding + if is_futile { price * each_sample * NEAR_SAMPLES as f64 } else { 0.0 }
    }

    /// A loose squad brings fewer guns to bear.
    fn spread(&self, course: &Course) -> f64 {
        let squad = self.squad;
        let weights = self.situation.weights;
        let weight = if squad.kind.is_aerial() { weights.air_spread } else { weights.ground_spread };
        let looseness = (course.spread / (squad.least_spread() + 1.0) - 1.0).max(0.0);
        weight * squad.size() * (CALM_LOOSENESS + self.alertness) * looseness
    }

    /// A hunted squad must not be cornered.
    fn wall(&self, course: &Course) -> f64 {
        let at = self.squad.centre + course.samples[NEAR_SAMPLES].1;
        let nearness = |value: f64| fade((value.min(WORLD_SIZE - value) - self.squad.ideal_radius()) / WALL_GAP);
        let pressure = |p: &Predator| {
            p.cost * fade(p.cluster.footprint.gap(&self.squad.footprint) / (CORNERING_REACH * p.falloff))
        };
        self.situation.weights.wall
            * (nearness(at.x) + nearness(at.y))
            * self.predators.iter().map(pressure).sum::<f64>()
    }

    /// Taking the spotter of the own strike out of sight of its mark.
    fn spotter(&self, course: &Course) -> f64 {
        let view = self.situation.view;
        let Some(strike) = view.news().me.strike else { return 0.0 };
        let Some(index) = self.squad.members.iter().position(|member| member.id == strike.spotter) else { return 0.0 };
        let member = &self.squad.members[index];
        let ticks = f64::from(strike.lands.saturating_sub(view.tick()));
        let margin = sight_margin(view, self.squad.kind, member, course.targets[index], strike.at, ticks);
        if margin < 0.0 { self.strike_worth } else { 0.0 }
    }
}
