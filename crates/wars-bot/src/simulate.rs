//! Plays the next moments around one squad, vehicle by vehicle, in a few big steps.
//!
//! A shot is shared among the targets that it might hit, by the game's own odds, so the outcome is smooth in the
//! positions and has no noise for the search to chase. Vehicles pass through one another here: the danger function
//! deals with jams.

use minmaxer_wars_engine::{Point, VehicleType};
use wide::f32x8;

use crate::fight::Losses;
use crate::footprint::{Footprint, along};
use crate::member::{LEAST_SPEED, Member};
use crate::situation::Situation;
use crate::squads::Squad;

const LANES: usize = 8;
const STEPS: usize = 6;
/// The longest range of a gun.
const GUN_RANGE: f64 = 20.0;
/// Below this share of its health, a vehicle is ever more likely to be dead already, and fires less.
const FADING_HEALTH: f32 = 0.15;

/// The shortest range of a gun.
const SHORTEST_RANGE: f64 = 18.0;
/// A squad may cover this many times its usual way, in clear weather.
const BEST_GOING: f64 = 1.1;
/// Another own squad takes part if this share of its way, and so much more, brings it into range.
const HELPER_GOING: f64 = 0.7;
const HELPER_MARGIN: f64 = 10.0;
/// An enemy whose place is less sure than this is left out.
const LEAST_CONFIDENCE: f64 = 0.5;
/// The width of the strips along which vehicles are packed.
const STRIP: f64 = 14.0;
/// The work of moving a pack is this many units, and that of comparing two packs' bounds one over it.
const PACK_WORK: usize = 4;

/// Up to eight vehicles of one type. An unused lane has no health.
#[derive(Clone, Copy, Debug)]
struct Pack {
    kind: VehicleType,
    start: [[f32; LANES]; 2],
    velocity: [[f32; LANES]; 2],
    /// The tick at which each stops.
    until: [f32; LANES],
    health: [f32; LANES],
    ready_at: [f32; LANES],
    /// Worked out for each step.
    place: [[f32; LANES]; 2],
    damage: [f32; LANES],
    bounds: [f32; 4],
    used: usize,
}

/// One side.
#[derive(Clone, Debug, Default)]
struct Host(Vec<Pack>);

impl Host {
    fn add(&mut self, kind: VehicleType, start: Point, (velocity, until): (Point, f64), health: f64, cooldown: u32) {
        if self.0.last().is_none_or(|pack| pack.used == LANES || pack.kind != kind) {
            // Unused lanes stand on the first, so that they do not stretch the bounds.
            let start = [[start.x as f32; LANES], [start.y as f32; LANES]];
            let none = [0.0; LANES];
            let velocity = [none; 2];
            let place = start;
            let bounds = [0.0; 4];
            self.0.push(Pack {
                kind,
                start,
                velocity,
                until: none,
                health: none,
                ready_at: none,
                place,
                damage: none,
                bounds,
                used: 0,
            });
        }
        let Some(pack) = self.0.last_mut() else { return };
        let lane = pack.used;
        pack.used += 1;
        pack.start[0][lane] = start.x as f32;
        pack.start[1][lane] = start.y as f32;
        pack.velocity[0][lane] = velocity.x as f32;
        pack.velocity[1][lane] = velocity.y as f32;
        pack.until[lane] = until as f32;
        pack.health[lane] = health as f32;
        pack.ready_at[lane] = cooldown as f32;
    }

    fn add_member(&mut self, kind: VehicleType, member: &Member, target: Point) {
        let way = target - member.position;
        let until = way.length() / member.speed.max(LEAST_SPEED);
        let velocity = if until > 0.0 { way * (1.0 / until) } else { way };
        self.add(kind, member.position, (velocity, until), member.health, member.cooldown);
    }

    fn move_to(&mut self, tick: f32) {
        for pack in &mut self.0 {
            let time = f32x8::from(pack.until).fast_min(f32x8::splat(tick));
            pack.place =
                [0, 1].map(|axis| (f32x8::from(pack.start[axis]) + f32x8::from(pack.velocity[axis]) * time).to_array());
            let [(left, right), (top, bottom)] = pack.place.map(|values| {
                let widen =
                    |(low, high): (f32, f32), v: f32| (if v < low { v } else { low }, if v > high { v } else { high });
                values.into_iter().fold((f32::MAX, f32::MIN), widen)
            });
            pack.bounds = [left, top, right, bottom];
        }
    }

    /// Fires every loaded gun that has a target. Returns the number of packs that were looked at.
    fn fire(
        &mut self,
        situation: &Situation,
        targets: &mut Self,
        tick: f32,
        near: &mut Vec<(usize, f32, f32, f32x8)>,
    ) -> u64 {
        let constants = situation.constants();
        let mut work = self.0.len() * targets.0.len() / PACK_WORK;
        for pack in self.0.iter_mut().filter(|pack| pack.kind != VehicleType::Arrv) {
            near.clear();
            for (index, other) in targets.0.iter().enumerate() {
                let shot = situation.odds.shot[pack.kind as usize][other.kind as usize] as f32;
                let range = constants.range(pack.kind, other.kind) as f32;
                let [l, t, r, b] = pack.bounds;
                let [left, top, right, bottom] = other.bounds;
                if (shot > 0.0)
                    & (left - r <= range)
                    & (l - right <= range)
                    & (top - b <= range)
                    & (t - bottom <= range)
                {
                    near.push((index, shot, range * range, f32x8::ZERO));
                }
            }
            for lane in 0..if near.is_empty() { 0 } else { pack.used } {
                if pack.ready_at[lane] > tick || pack.health[lane] <= 0.0 {
                    continue;
                }
                let x = f32x8::splat(pack.place[0][lane]);
                let y = f32x8::splat(pack.place[1][lane]);
                let mut sum = f32x8::ZERO;
                for (index, shot, range_squared, odds) in near.iter_mut() {
                    let other = &targets.0[*index];
                    let dx = f32x8::from(other.place[0]) - x;
                    let dy = f32x8::from(other.place[1]) - y;
                    let is_open = f32x8::from(other.health).simd_gt(f32x8::from(other.damage));
                    *odds = (dx * dx + dy * dy).simd_le(f32x8::splat(*range_squared)) & is_open & f32x8::splat(*shot);
                    sum += *odds;
                }
                work += near.len();
                // Summed in a fixed order, so that every platform gets the same bits.
                let total: f32 = sum.to_array().iter().sum();
                if total > 0.0 {
                    let strength = (pack.health[lane] / FADING_HEALTH).min(1.0) / total;
                    for &(index, shot, _, odds) in near.iter() {
                        let damage = &mut targets.0[index].damage;
                        *damage = (f32x8::from(*damage) + odds * f32x8::splat(shot * strength)).to_array();
                    }
                    pack.ready_at[lane] = tick + constants.stats(pack.kind).reload as f32;
                }
            }
        }
        work as u64
    }

    fn blast(&mut self, situation: &Situation, at: Point, tick: f64) {
        let constants = situation.constants();
        self.move_to(tick as f32);
        for pack in &mut self.0 {
            let full = f64::from(constants.stats(pack.kind).durability.max(1));
            for lane in 0..pack.used {
                let place = Point::new(pack.place[0][lane].into(), pack.place[1][lane].into());
                pack.damage[lane] += (constants.blast(place.distance(at)) / full) as f32;
            }
        }
    }

    /// Applies the step's damage, and returns the worth that it took.
    fn settle(&mut self, situation: &Situation) -> f64 {
        let mut lost = 0.0;
        for pack in self.0.iter_mut().filter(|pack| pack.damage != [0.0; LANES]) {
            for (health, damage) in pack.health.iter_mut().zip(std::mem::take(&mut pack.damage)) {
                let before = std::mem::replace(health, (*health - damage).max(0.0));
                lost +=
                    situation.odds.value(pack.kind, before.into()) - situation.odds.value(pack.kind, (*health).into());
            }
        }
        lost
    }
}

/// The surroundings of a squad, which all its candidates share.
pub(crate) struct Skirmish {
    friends: Host,
    foes: Host,
    horizon: f64,
    /// Pending strikes nearby, and the ticks until each lands.
    strikes: Vec<(Point, f64)>,
    /// The way from the squad to its nearest foe, and the range of its guns against that one.
    pub contact: Option<(Point, f64)>,
}

impl Skirmish {
    /// `None` if nothing can happen within the horizon. `is_bold` tells, by cluster, who is expected to come at the squad.
    pub fn around(situation: &Situation, squad: &Squad, horizon: f64, is_bold: &[bool]) -> Option<Self> {
        let weights = situation.weights;
        let news = situation.view.news();
        let outline = squad.outline();
        let reach = GUN_RANGE + BEST_GOING * squad.speed * horizon;
        let mut foes: Vec<(VehicleType, usize, Point)> = Vec::new();
        for (cluster, &is_bold) in situation.clusters.iter().zip(is_bold) {
            if cluster.footprint.gap(&outline) > reach + cluster.speed * horizon {
                continue;
            }
            let charge = along(squad.centre - cluster.centre, cluster.speed);
            let boldness = if is_bold { weights.aggression } else { 0.0 };
            for &index in &cluster.members {
                let enemy = &situation.enemies[index];
                let velocity = enemy.velocity * (weights.enemy_momentum * (1.0 - boldness)) + charge * boldness;
                let is_near = outline.gap_to(enemy.position) <= reach + velocity.length() * horizon;
                if is_near && enemy.confidence > LEAST_CONFIDENCE && situation.odds.are_foes(squad.kind, enemy.kind) {
                    foes.push((enemy.kind, index, velocity));
                }
            }
        }
        let strikes = [news.me.strike, news.opponent.strike].into_iter().flatten();
        let strikes: Vec<(Point, f64)> = strikes
            .filter(|strike| outline.gap_to(strike.at) < situation.constants().strike_radius + reach)
            .map(|strike| (strike.at, f64::from(strike.lands.saturating_sub(news.tick))))
            .collect();
        if foes.is_empty() && strikes.is_empty() {
            return None;
        }
        foes.sort_by_key(|&(kind, index, _)| (kind, tile(situation.enemies[index].position)));
        let mut skirmish = Self { friends: Host::default(), foes: Host::default(), horizon, strikes, contact: None };
        for &(kind, index, velocity) in &foes {
            let enemy = &situation.enemies[index];
            skirmish.foes.add(kind, enemy.position, (velocity, horizon), enemy.health, enemy.cooldown);
        }
        let field = Footprint::of(foes.iter().map(|&(_, index, _)| situation.enemies[index].position));
        for other in situation.squads.iter().filter(|other| other.key != squad.key && !foes.is_empty()) {
            let reach = GUN_RANGE + HELPER_GOING * other.speed * horizon + HELPER_MARGIN;
            if other.footprint.gap(&field) <= reach {
                let near = other.members.iter().filter(|member| field.gap_to(member.position) <= reach);
                let target = |member: &Member| member.position + other.shift_at(horizon);
                for member in near {
                    skirmish.friends.add_member(other.kind, member, target(member));
                }
            }
        }
        let pairs = foes.iter().flat_map(|&(kind, index, _)| {
            let range = situation.constants().range(squad.kind, kind).max(SHORTEST_RANGE);
            squad.members.iter().map(move |member| (situation.enemies[index].position - member.position, range))
        });
        skirmish.contact = pairs.min_by(|a, b| a.0.dot(a.0).total_cmp(&b.0.dot(b.0)));
        Some(skirmish)
    }

    /// What both sides lose if each member of the squad makes for its target. Adds its cost to `work`.
    pub fn play(&self, situation: &Situation, squad: &Squad, targets: &[Point], work: &mut u64) -> Losses {
        let mut own = self.friends.clone();
        let mut foes = self.foes.clone();
        let mut near = Vec::new();
        for (member, &target) in squad.members.iter().zip(targets) {
            own.add_member(squad.kind, member, target);
        }
        let mut losses = Losses::default();
        let mut strikes = self.strikes.clone();
        for step in 1..=STEPS {
            let tick = self.horizon * step as f64 / STEPS as f64;
            for (at, lands) in strikes.extract_if(.., |&mut (_, lands)| lands <= tick || step == STEPS) {
                own.blast(situation, at, lands);
                foes.blast(situation, at, lands);
            }
            own.move_to(tick as f32);
            foes.move_to(tick as f32);
            *work += own.fire(situation, &mut foes, tick as f32, &mut near)
                + foes.fire(situation, &mut own, tick as f32, &mut near);
            *work += (PACK_WORK * (own.0.len() + foes.0.len())) as u64;
            losses.own += own.settle(situation);
            losses.enemy += foes.settle(situation);
        }
        losses
    }
}

/// A key that sorts neighbours together, so that a pack has tight bounds.
pub(crate) fn tile(at: Point) -> (i32, i32) {
    let strip = (at.x / STRIP) as i32;
    (strip, (if strip % 2 == 0 { at.y } else { -at.y }) as i32)
}
