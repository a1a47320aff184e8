//! The danger function: a sum of named terms, in vehicles, that a squad's manoeuvre is chosen to lower.
//!
//! A course has two legs: the manoeuvre, then straight on to the goal. What lies on it before the squad can next be
//! ordered counts in full. What lies beyond can still be avoided, so it counts for no more than a way round.

use minmaxer_wars_engine::{Point, WORLD_SIZE};

use crate::fade;
use crate::fight::Losses;
use crate::footprint::at_most;
use crate::goals::{Task, patience};
use crate::perceive::Cluster;
use crate::propose::Manoeuvre;
use crate::simulate::Skirmish;
use crate::situation::Situation;
use crate::squads::Squad;

pub(crate) const TERMS: [&str; 8] = ["own loss", "enemy loss", "delay", "threat", "jam", "spread", "wall", "spotter"];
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

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub manoeuvre: Manoeuvre,
    /// How far the squad's centre goes.
    pub leg: Point,
    /// In the order of [`TERMS`].
    pub terms: [f64; TERMS.len()],
}

impl Verdict {
    pub fn danger(&self) -> f64 {
        self.terms.iter().sum()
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
        let (weights, odds) = (situation.weights, situation.odds);
        let horizon = (if squad.kind.is_aerial() { weights.air_horizon } else { weights.ground_horizon }).max(6.0);
        let range = STRIDE * SAMPLES as f64;
        let friends = situation.friends_at(squad, &squad.footprint);
        let (mut predators, mut is_bold, mut alertness) = (Vec::new(), Vec::new(), 0.0_f64);
        for cluster in situation.clusters {
            let (gap, firepower) =
                (cluster.footprint.gap(&squad.footprint), odds.firepower(&cluster.force, squad.kind));
            let mut cost = 0.0;
            if firepower > 0.0 && gap < range + 80.0 {
                let backing = situation.enemies_at(&cluster.footprint);
                // Clusters that back one another share the blame, so that they are not all counted in full.
                cost =
                    -situation.prospect(squad, &friends, &backing) * firepower / odds.firepower(&backing, squad.kind);
                alertness =
                    alertness.max(fade(gap / (120.0 * (0.5 + cluster.speed))) * (cluster.force.size() / 15.0).min(1.0));
            }
            is_bold.push(cost > 0.0 && (odds.can_hurt(squad.kind, &cluster.force) || !squad.kind.is_aerial()));
            if cost > 0.02 {
                let pace = cluster.speed / situation.constants().stats(squad.kind).speed.max(0.01);
                let fear = if cluster.is_aerial { weights.air_threat } else { weights.ground_threat };
                // There is little point in running from something much faster.
                let cost = cost * fear * (1.4 / pace).min(1.0) * (1.4 / pace).min(1.0);
                let falloff = weights.threat_gap + weights.pursuit_gap * (pace.min(1.5) - 0.7).max(0.0);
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
            time_price: (squad.goal.worth / patience(situation, squad)).max(LEAST_TIME_PRICE * squad.size().max(20.0)),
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
            || self.predators.iter().any(|p| p.cluster.footprint.gap(&self.squad.footprint) < 130.0 * p.cluster.speed)
    }

    /// Scores a manoeuvre, and adds what that cost to `work`.
    pub fn judge(&self, manoeuvre: Manoeuvre, work: &mut u64) -> Verdict {
        let (weights, course) = (self.situation.weights, self.course(manoeuvre));
        *work += (self.squad.members.len() + SAMPLES * (2 + self.predators.len() + self.obstacles.len())) as u64;
        let play = |skirmish: &Skirmish| skirmish.play(self.situation, self.squad, &course.targets, work);
        let losses = self.skirmish.as_ref().map_or(Losses::default(), play);
        let terms = [
            weights.own_loss * losses.own * self.situation.caution() / weights.caution.max(0.01),
            -weights.enemy_loss * losses.enemy,
            self.delay(&course),
            self.threat(&course),
            self.jam(&course),
            self.spread(&course),
            self.wall(&course),
            self.spotter(&course),
        ];
        Verdict { manoeuvre, leg: course.leg, terms }
    }

    fn course(&self, manoeuvre: Manoeuvre) -> Course {
        let squad = self.squad;
        let mut targets: Vec<Point> = squad.members.iter().map(|member| manoeuvre.target(member)).collect();
        let (mut leg, mut spread, mut busy) = (squad.leg, squad.spread, 0.0);
        match if manoeuvre == Manoeuvre::CarryOn { squad.order } else { manoeuvre } {
            Manoeuvre::Scale { centre, factor } if factor < 1.0 => {
                // Vehicles stop when the squad is packed, long before they reach the centre.
                spread = squad.least_spread().min(squad.spread);
                leg = (centre - squad.centre) * 0.5;
                let (middle, squeeze) = (squad.centre + leg, spread / squad.spread.max(0.01));
                for (target, member) in targets.iter_mut().zip(&squad.members) {
                    *target = middle + at_most((member.position - squad.centre) * squeeze.sqrt(), 1.6 * spread);
                }
                busy = 2.0 * (squad.spread - spread) / squad.speed;
            }
            Manoeuvre::Scale { centre, .. } => {
                let lands = self.situation.view.news().opponent.strike.map(|strike| strike.lands);
                busy = lands.map_or(self.horizon, |lands| f64::from(lands.saturating_sub(self.situation.view.tick())));
                leg = at_most(squad.centre - centre, 0.5 * squad.speed * busy);
                // Scattering goes on until it is stopped, but only for as long as the strike lasts.
                spread += squad.speed * if lands.is_some() { 0.3 * busy } else { busy };
            }
            Manoeuvre::Rotate { .. } if manoeuvre != Manoeuvre::CarryOn => {
                (leg, busy) = (Point::default(), self.horizon)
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
        let (leg, whole_time) = (at_most(leg, STRIDE * SAMPLES as f64), leg.length() / squad.speed);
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
        self.squad.goal.place + self.squad.goal.velocity * time.min(2.0 * self.horizon)
    }

    /// The time until the goal is reached, with the wait for the next order if the first leg stops short.
    fn delay(&self, course: &Course) -> f64 {
        let squad = self.squad;
        let end = self.goal_at(course.turn_at.max(self.horizon));
        let rest = ((squad.centre + course.leg).distance(end) - squad.goal.tolerance).max(0.0) / squad.speed;
        // The longer a squad has been left standing, the longer it is likely to be left, so in the end it gets its turn.
        let neglect = if course.leg.length() < 5.0 { f64::from(squad.idle_for) } else { 0.0 };
        let wait = (self.horizon - course.turn_at + neglect).clamp(0.0, 4.0 * rest);
        let next_order = if rest > 0.0 {
            3.0 * self.situation.weights.action_price * fade(course.whole_time * squad.speed / 80.0)
        } else {
            0.0
        };
        // A squad that is already there loses nothing by moving about within the tolerance.
        let is_there = rest == 0.0 && squad.centre.distance(squad.goal.place) <= squad.goal.tolerance;
        next_order + self.time_price * (course.turn_at * if is_there { 0.2 } else { 1.0 } + wait + rest)
    }

    /// Adds up a cost a tick along the course.
    fn along_course(&self, course: &Course, cost: impl Fn(f64, Point) -> f64) -> f64 {
        let (mut near, mut far) = (0.0, 0.0);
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
            let time = time.min(1.5 * self.horizon);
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
            let depth = if depth > 0.0 { depth / (depth + 6.0) + depth / 60.0 } else { 0.0 };
            depth * (other.size() / 12.0).min(1.0)
        };
        // A jam costs both squads their time, and in a fight it costs lives.
        let price = self.time_price.max(0.01) + 5e-4 * self.alertness * squad.size() * squad.speed;
        let crowding = self.along_course(course, |time, shift| {
            price * each_sample * self.obstacles.iter().map(|other| overlap(other, time, shift)).sum::<f64>()
        });
        let persists = course.leg.dot(squad.leg) > 0.6 * course.leg.length() * squad.leg.length();
        let is_futile = squad.stuck_for >= 20 && persists && self.skirmish.is_none();
        crowding + if is_futile { price * each_sample * NEAR_SAMPLES as f64 } else { 0.0 }
    }

    /// A loose squad brings fewer guns to bear.
    fn spread(&self, course: &Course) -> f64 {
        let (squad, weights) = (self.squad, self.situation.weights);
        let weight = if squad.kind.is_aerial() { weights.air_spread } else { weights.ground_spread };
        let looseness = (course.spread / (squad.least_spread() + 1.0) - 1.0).max(0.0);
        weight * squad.size() * (0.5 + self.alertness) * looseness
    }

    /// A hunted squad must not be cornered.
    fn wall(&self, course: &Course) -> f64 {
        let at = self.squad.centre + course.samples[NEAR_SAMPLES].1;
        let nearness = |value: f64| fade((value.min(WORLD_SIZE - value) - self.squad.ideal_radius()) / WALL_GAP);
        let pressure = |p: &Predator| p.cost * fade(p.cluster.footprint.gap(&self.squad.footprint) / (3.0 * p.falloff));
        self.situation.weights.wall
            * (nearness(at.x) + nearness(at.y))
            * self.predators.iter().map(pressure).sum::<f64>()
    }

    /// Taking the spotter of the own strike out of sight of its mark.
    fn spotter(&self, course: &Course) -> f64 {
        let view = self.situation.view;
        let Some(strike) = view.news().me.strike else { return 0.0 };
        let Some(index) = self.squad.members.iter().position(|member| member.id == strike.spotter) else { return 0.0 };
        let (member, ticks) = (&self.squad.members[index], f64::from(strike.lands.saturating_sub(view.tick())));
        let margin =
            crate::strike::sight_margin(view, self.squad.kind, member, course.targets[index], strike.at, ticks);
        if margin < 0.0 { self.strike_worth } else { 0.0 }
    }
}
