//! Every enemy vehicle that is thought to be alive, seen or not.

use minmaxer_wars_engine::{
    Facility, News, Point, Side, Strike, Tick, Vehicle, VehicleId, VehicleType, View, WORLD_SIZE, upkeep,
};

use super::Sight;
use crate::Weights;
use crate::fade::fade;

/// A vehicle that vanishes this near to an own one is more likely shot than gone into the fog.
const POINT_BLANK: f64 = 27.0;
/// How far a vehicle is taken to carry on after it has gone out of sight.
const COASTING: f64 = 50.0;
/// Few players let more than this many new vehicles gather on a factory.
const ROWS_OF_RECRUITS: usize = 44;

/// A place that is less sure than this is given up.
const LEAST_CONFIDENCE: f64 = 0.05;
/// Distance that a vehicle cannot have covered since it was last known counts this many times.
const IMPLAUSIBILITY: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    Visible,
    /// Unseen, with a place that has still to be looked at.
    Hidden,
    /// Unseen, and known to have left that place.
    Lost,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    /// Absent for one of the starting army until it is first seen.
    pub id: Option<VehicleId>,
    pub kind: VehicleType,
    pub position: Point,
    pub velocity: Point,
    /// As a share of the full.
    pub health: f64,
    pub cooldown: Tick,
    pub whereabouts: Whereabouts,
    /// How sure its place is, from 0 to 1.
    pub confidence: f64,
    /// When there was last evidence of its place.
    pub known_at: Tick,
}

impl Enemy {
    fn unseen(id: Option<VehicleId>, kind: VehicleType, position: Point, known_at: Tick) -> Self {
        let velocity = Point::default();
        let whereabouts = Whereabouts::Hidden;
        Self { id, kind, position, velocity, health: 1.0, cooldown: 0, whereabouts, confidence: 1.0, known_at }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Beliefs {
    pub enemies: Vec<Enemy>,
    /// The last tick's public facts.
    facilities: Vec<Facility>,
    strikes: [Option<Strike>; 2],
    score: u32,
    next_id: VehicleId,
    /// By facility: the enemy's births there, and how many of its vehicles the last tick's capture points showed.
    births: Vec<usize>,
    capture_gain: Vec<f64>,
    refreshed_at: Tick,
}

impl Beliefs {
    /// Takes in a tick's arrivals, departures and births. `fallen` holds the places of own vehicles that just died.
    pub fn follow(&mut self, view: &View, fallen: &[Point]) {
        let news = view.news();
        if self.next_id == 0 {
            self.begin(view);
        }
        self.deduce_births(view);
        for update in news.updates.iter().filter(|update| update.durability == 0) {
            if let Some(enemy) = self.enemies.iter_mut().find(|enemy| enemy.id == Some(update.id)) {
                enemy.whereabouts = Whereabouts::Hidden;
                enemy.position = update.position;
                enemy.known_at = news.tick;
            }
        }
        if !view.briefing().constants.fog {
            self.enemies.retain(|enemy| enemy.whereabouts == Whereabouts::Visible);
        }
        for vehicle in &news.appeared {
            self.next_id = self.next_id.max(vehicle.id + 1);
            if !vehicle.mine {
                self.recognise(vehicle, news.tick);
            }
        }
        self.bury(view, fallen);
        self.remember(news);
    }

    /// The enemy starts as the mirror of the own army.
    fn begin(&mut self, view: &View) {
        let own = view.vehicles().filter(|vehicle| vehicle.mine);
        self.next_id = 2 * own.clone().count() as VehicleId + 1;
        if view.briefing().constants.fog {
            self.enemies =
                own.map(|v| Enemy::unseen(None, v.kind, Side::Second.frame(v.position), view.tick())).collect();
        }
    }

    fn remember(&mut self, news: &News) {
        self.capture_gain.clear();
        let changes = self.facilities.iter().zip(&news.facilities);
        self.capture_gain.extend(changes.map(|(before, now)| now.capture_points - before.capture_points));
        self.facilities.clone_from(&news.facilities);
        self.strikes = [news.me.strike, news.opponent.strike];
        self.score = news.me.score;
    }

    /// How many enemies died in the last tick, seen or not. The score shows it, once captures and upkeep are allowed for.
    fn kills(&self, view: &View) -> u32 {
        let constants = &view.briefing().constants;
        let score = view.news().me.score;
        let played = view.tick().saturating_sub(1);
        // In most ticks nothing has scored and no upkeep was due, so the army need not be counted.
        if score == 0 || score == self.score && upkeep(played, 0) == 0 {
            return 0;
        }
        let changes = self.facilities.iter().zip(view.facilities());
        let captures = changes.filter(|(before, now)| view.owns(now) && !view.owns(before)).count() as u32;
        let army = view.vehicles().filter(|vehicle| vehicle.mine).count() as u32;
        let earned = score.saturating_add(upkeep(played, army)).saturating_sub(self.score);
        earned.saturating_sub(captures.saturating_mul(constants.capture_score)) / constants.kill_score.max(1)
    }

    /// Strikes off as many unseen enemies as died: those that have just vanished beside a gun, or stood in a blast.
    fn bury(&mut self, view: &View, fallen: &[Point]) {
        let constants = &view.briefing().constants;
        let kills = if constants.fog { self.kills(view) as usize } else { 0 };
        if kills == 0 {
            return;
        }
        let own = view.vehicles().filter(|vehicle| vehicle.mine).map(|vehicle| vehicle.position);
        let guns: Vec<Point> = own.chain(fallen.iter().copied()).collect();
        let blasts = self.strikes.iter().flatten().filter(|strike| strike.lands + 1 == view.tick());
        // Up to 1 for an enemy that can well have died, and more the less likely that is.
        let safety = |enemy: &Enemy| {
            let guns = if enemy.known_at == view.tick() { &guns[..] } else { &[] };
            let shot = guns.iter().map(|gun| gun.distance(enemy.position) / POINT_BLANK);
            let burnt =
                blasts.clone().map(|it| it.at.distance(enemy.position) / constants.strike_radius + enemy.health);
            shot.chain(burnt).fold(f64::INFINITY, f64::min)
        };
        let unseen = self.enemies.iter().enumerate().filter(|(_, enemy)| enemy.whereabouts != Whereabouts::Visible);
        let mut dead: Vec<(usize, f64)> = unseen.map(|(index, enemy)| (index, safety(enemy))).collect();
        dead.sort_by(|a, b| a.1.total_cmp(&b.1));
        dead.truncate(kills);
        dead.sort_by_key(|&(index, _)| index);
        for (index, _) in dead.into_iter().rev() {
            self.enemies.swap_remove(index);
        }
    }

    /// Production is public: progress that falls from one short of the cost to 0 is a birth, and ids are in sequence.
    fn deduce_births(&mut self, view: &View) {
        let constants = &view.briefing().constants;
        self.births.resize(view.facilities().len(), 0);
        for (index, (before, now)) in self.facilities.iter().zip(view.facilities()).enumerate() {
            let Some(kind) = now.producing.filter(|_| before.producing == now.producing) else { continue };
            if now.progress != 0 || before.progress + 1 != constants.stats(kind).cost {
                continue;
            }
            if constants.fog && !view.owns(now) {
                let spot = now.spots(true).nth(self.births[index] % ROWS_OF_RECRUITS).unwrap_or(now.centre());
                self.births[index] += 1;
                self.enemies.push(Enemy::unseen(Some(self.next_id), kind, spot, view.tick()));
            }
            self.next_id += 1;
        }
    }

    fn recognise(&mut self, vehicle: &Vehicle, tick: Tick) {
        let unbound = || {
            let fitting = (0..self.enemies.len()).filter(|&index| {
                let enemy = &self.enemies[index];
                enemy.id.is_none() && enemy.kind == vehicle.kind
            });
            let distance = |&index: &usize| self.enemies[index].position.distance_squared(vehicle.position);
            fitting.min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let seen = Enemy::unseen(Some(vehicle.id), vehicle.kind, vehicle.position, tick);
        let seen = Enemy { whereabouts: Whereabouts::Visible, ..seen };
        match self.enemies.iter().position(|enemy| enemy.id == Some(vehicle.id)).or_else(unbound) {
            Some(index) => self.enemies[index] = seen,
            None => match self.least_sure(vehicle.kind) {
                // It was taken for dead, so it was another that died.
                Some(index) => self.enemies[index] = seen,
                None => self.enemies.push(seen),
            },
        }
    }

    /// The unseen enemy of which there has been no evidence for longest; one of this type if there is any.
    fn least_sure(&self, kind: VehicleType) -> Option<usize> {
        let unseen = (0..self.enemies.len()).filter(|&index| self.enemies[index].whereabouts != Whereabouts::Visible);
        unseen.min_by_key(|&index| (self.enemies[index].kind != kind, self.enemies[index].known_at))
    }

    /// Brings places, velocities and confidences up to date.
    pub fn refresh(&mut self, view: &View, weights: &Weights) {
        let now = view.tick();
        let constants = &view.briefing().constants;
        let passed = f64::from(now.saturating_sub(std::mem::replace(&mut self.refreshed_at, now)));
        for enemy in &mut self.enemies {
            let age = f64::from(now.saturating_sub(enemy.known_at));
            if let Some(vehicle) = enemy.id.and_then(|id| view.vehicle(id)) {
                if age > 0.0 {
                    enemy.velocity = (vehicle.position - enemy.position) * (1.0 / age);
                }
                enemy.health =
                    f64::from(vehicle.durability) / f64::from(constants.stats(vehicle.kind).durability.max(1));
                enemy.position = vehicle.position;
                enemy.cooldown = vehicle.cooldown;
                enemy.confidence = 1.0;
                enemy.known_at = now;
            } else if enemy.whereabouts == Whereabouts::Hidden {
                if age * constants.stats(enemy.kind).speed > COASTING {
                    enemy.velocity = Point::default();
                }
                let Point { x, y } = enemy.position + enemy.velocity * passed.min(age);
                enemy.position = Point::new(x.clamp(0.0, WORLD_SIZE), y.clamp(0.0, WORLD_SIZE));
                let memory = if enemy.kind.is_aerial() { weights.air_memory } else { weights.ground_memory };
                enemy.confidence = fade(age / memory.max(1.0));
                enemy.cooldown = 0;
            }
        }
    }

    /// Strikes off the places that are in sight and empty, and puts vehicles where capture points show some to be.
    pub fn search(&mut self, view: &View, sight: &Sight) {
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.whereabouts == Whereabouts::Hidden) {
            if enemy.confidence < LEAST_CONFIDENCE || sight.would_see(view, enemy.kind, enemy.position) {
                enemy.whereabouts = Whereabouts::Lost;
                enemy.confidence = 0.0;
            }
        }
        let constants = &view.briefing().constants;
        for (facility, gain) in view.facilities().iter().zip(self.capture_gain.clone()).filter(|_| constants.fog) {
            if gain == 0.0 || facility.capture_points.abs() >= constants.capture_points {
                continue;
            }
            let inside = view.vehicles().filter(|v| !v.kind.is_aerial() && facility.contains(v.position));
            let balance: f64 = inside.map(|vehicle| if vehicle.mine { 1.0 } else { -1.0 }).sum();
            self.gather(view, facility, (balance - gain / constants.capture_rate).round().max(0.0) as usize);
        }
    }

    /// Moves the likeliest unseen ground vehicles onto a facility.
    fn gather(&mut self, view: &View, facility: &Facility, count: usize) {
        let mut unseen: Vec<(f64, &mut Enemy)> = Vec::new();
        for enemy in self.enemies.iter_mut().filter(|e| e.whereabouts != Whereabouts::Visible && !e.kind.is_aerial()) {
            let distance = enemy.position.distance(facility.centre());
            let range = view.briefing().constants.stats(enemy.kind).speed
                * f64::from(view.tick().saturating_sub(enemy.known_at));
            unseen.push((distance + IMPLAUSIBILITY * (distance - range - COASTING).max(0.0), enemy));
        }
        unseen.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut spots: Vec<Point> = facility.spots(true).collect();
        spots.sort_by(|a, b| a.distance_squared(facility.centre()).total_cmp(&b.distance_squared(facility.centre())));
        for ((_, enemy), &spot) in unseen.into_iter().take(count).zip(spots.iter().cycle()) {
            *enemy = Enemy { health: enemy.health, ..Enemy::unseen(enemy.id, enemy.kind, spot, view.tick()) };
        }
    }
}
