//! The rules written down as plainly as possible: a uniform grid, and every vehicle looked at in every tick.
//!
//! It shares only data types and constants with the engine. The tests hold the engine to it, and the benchmark times it.

use std::f64::consts::PI;

use minmaxer_wars_engine::*;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

#[derive(Clone, Copy)]
pub struct Order {
    pub target: Point,
    max_speed: f64,
    /// Centre, angle and angular limit.
    rotation: Option<(Point, f64, f64)>,
}

#[derive(Clone)]
pub struct Car {
    pub id: u32,
    pub side: Side,
    pub kind: VehicleType,
    pub at: Point,
    pub health: f64,
    pub cooldown: u32,
    pub selected: bool,
    pub groups: Groups,
    pub order: Option<Order>,
    damage: f64,
    repair: f64,
}

#[derive(Clone, Default)]
pub struct Army {
    pub score: u32,
    pub strike_cooldown: u32,
    pub strike: Option<Strike>,
    pub ignored: u32,
    counted: Vec<u32>,
}

/// Lists of indices into the vehicles, for square cells.
#[derive(Clone)]
struct UniformGrid {
    side: f64,
    count: usize,
    cells: Vec<Vec<usize>>,
    filled: Vec<usize>,
}

impl UniformGrid {
    fn new(side: f64) -> Self {
        let count = (1024.0 / side) as usize + 1;
        Self { side, count, cells: vec![Vec::new(); count * count], filled: Vec::new() }
    }

    fn index(&self, value: f64) -> usize {
        ((value / self.side) as usize).min(self.count - 1)
    }

    fn cell(&self, at: Point) -> usize {
        self.index(at.y) * self.count + self.index(at.x)
    }

    fn add(&mut self, car: usize, at: Point) {
        let cell = self.cell(at);
        self.cells[cell].push(car);
        self.filled.push(cell);
    }

    fn fill(&mut self, cars: &[Car]) {
        for cell in self.filled.drain(..) {
            self.cells[cell].clear();
        }
        for (index, car) in cars.iter().enumerate() {
            self.add(index, car.at);
        }
    }

    #[inline(always)]
    fn any_near(&self, at: Point, reach: f64, mut test: impl FnMut(usize) -> bool) -> bool {
        for y in self.index(at.y - reach)..self.index(at.y + reach) + 1 {
            for x in self.index(at.x - reach)..self.index(at.x + reach) + 1 {
                if self.cells[y * self.count + x].iter().any(|&car| test(car)) {
                    return true;
                }
            }
        }
        false
    }
}

#[derive(Clone)]
pub struct Twin {
    rules: Constants,
    map: Map,
    random: Pcg64,
    next_id: u32,
    fine: UniformGrid,
    coarse: UniformGrid,
    pub tick: u32,
    pub over: bool,
    pub cars: Vec<Car>,
    pub facilities: Vec<Facility>,
    pub armies: [Army; 2],
}

fn collide(a: (Side, VehicleType, Point), b: &Car) -> bool {
    let same_layer = a.1.is_aerial() == b.kind.is_aerial() && (!a.1.is_aerial() || a.0 == b.side);
    same_layer && a.2.distance_squared(b.at) < 16.0
}

impl Twin {
    pub fn new(setup: Setup) -> Self {
        let mut twin = Self {
            rules: setup.constants,
            map: setup.map,
            random: Pcg64::new(setup.seed.into(), 0),
            next_id: 1,
            fine: UniformGrid::new(8.0),
            coarse: UniformGrid::new(16.0),
            tick: 0,
            over: false,
            cars: Vec::new(),
            facilities: setup.facilities,
            armies: Default::default(),
        };
        for placement in setup.vehicles {
            twin.add(placement);
        }
        twin
    }

    fn add(&mut self, Placement { side, kind, position: at, health }: Placement) {
        self.cars.push(Car {
            id: self.next_id,
            side,
            kind,
            at,
            health,
            cooldown: 0,
            selected: false,
            groups: Groups::default(),
            order: None,
            damage: 0.0,
            repair: 0.0,
        });
        self.next_id += 1;
    }

    fn factors(&self, car: &Car) -> Factors {
        let (x, y) = ((car.at.x / 32.0) as usize, (car.at.y / 32.0) as usize);
        match car.kind.is_aerial() {
            true => self.rules.weather[self.map.weather[x][y] as usize],
            false => self.rules.terrain[self.map.terrain[x][y] as usize],
        }
    }

    fn reaches(&self, watcher: &Car, point: Point, stealth: f64) -> bool {
        let reach = self.rules.stats(watcher.kind).vision * self.factors(watcher).vision * stealth;
        watcher.at.distance_squared(point) <= reach * reach
    }

    pub fn sees(&self, side: Side, car: &Car) -> bool {
        let stealth = self.factors(car).stealth;
        let mut watchers = self.cars.iter().filter(|watcher| watcher.side == side);
        !self.rules.fog || car.side == side || watchers.any(|watcher| self.reaches(watcher, car.at, stealth))
    }

    fn centres(&self, side: Side) -> u32 {
        self.facilities.iter().filter(|f| f.owner == Some(side) && f.kind == FacilityType::ControlCentre).count() as u32
    }

    pub fn action_cooldown(&self, side: Side) -> u32 {
        let counted = &self.armies[side as usize].counted;
        let window = &counted[counted.partition_point(|tick| tick + 59 < self.tick)..];
        let limit = (self.rules.base_actions + 3 * self.centres(side)) as usize;
        if window.len() < limit { 0 } else { window[window.len() - limit] + 60 - self.tick }
    }

    pub fn step(&mut self, actions: [Option<Action>; 2]) {
        for side in Side::BOTH {
            let Some(action) = actions[side as usize] else { continue };
            let counts = self.action_cooldown(side) == 0;
            if counts {
                self.armies[side as usize].counted.push(self.tick);
            }
            if !(counts && self.act(side, action)) {
                self.armies[side as usize].ignored += 1;
            }
        }
        self.move_all();
        self.fight();
        self.land_strikes();
        self.bury();
        for car in &mut self.cars {
            car.cooldown = car.cooldown.saturating_sub(1);
        }
        for army in &mut self.armies {
            army.strike_cooldown = army.strike_cooldown.saturating_sub(1);
        }
        self.capture();
        self.produce();
        let sizes = Side::BOTH.map(|side| self.cars.iter().filter(|car| car.side == side).count() as u32);
        for side in 0..2 {
            if self.tick >= 10_000 && self.tick.is_multiple_of(1000) {
                self.armies[side].score = self.armies[side].score.saturating_sub((sizes[side] / 25).max(20));
            }
            if sizes[1 - side] == 0 {
                self.armies[side].score += 1000;
            }
        }
        self.tick += 1;
        self.over = sizes.contains(&0) || self.tick == self.rules.ticks;
    }

    fn act(&mut self, side: Side, action: Action) -> bool {
        let within = |p: Point, low: f64, high: f64| p.x >= low && p.x <= high && p.y >= low && p.y <= high;
        let valid = match action {
            Action::Select(filter) | Action::AddToSelection(filter) | Action::Deselect(filter) => match filter {
                Filter::Group(group) => (1..=100).contains(&group),
                Filter::Area { from, to, .. } => from.x <= to.x && from.y <= to.y,
            },
            Action::Assign(group) | Action::Dismiss(group) | Action::Disband(group) => (1..=100).contains(&group),
            Action::Move { by, max_speed } => within(by, -1024.0, 1024.0) && max_speed >= 0.0,
            Action::Rotate { centre, angle, max_speed, max_angular_speed: limit } => {
                within(centre, -1024.0, 2048.0)
                    && (-PI..=PI).contains(&angle)
                    && max_speed >= 0.0
                    && (0.0..=PI).contains(&limit)
            }
            Action::Scale { centre, factor, max_speed } => {
                within(centre, -1024.0, 2048.0) && (0.1..=10.0).contains(&factor) && max_speed >= 0.0
            }
            Action::Produce { facility, kind } => {
                let is_it =
                    |f: &&mut Facility| f.id == facility && f.owner == Some(side) && f.kind == FacilityType::Factory;
                return self.facilities.iter_mut().find(is_it).map(|f| (f.producing, f.progress) = (kind, 0)).is_some();
            }
            Action::Strike { at, spotter } => {
                let spots = |car: &Car| car.id == spotter && car.side == side && self.reaches(car, side.frame(at), 1.0);
                if !within(at, 0.0, 1024.0)
                    || self.armies[side as usize].strike_cooldown > 0
                    || !self.cars.iter().any(spots)
                {
                    return false;
                }
                self.armies[side as usize].strike_cooldown = self.rules.strike_cooldown - 60 * self.centres(side);
                self.armies[side as usize].strike = Some(Strike { spotter, lands: self.tick + 30, at: side.frame(at) });
                return true;
            }
        };
        for car in self.cars.iter_mut().filter(|car| valid && car.side == side) {
            let seen = side.frame(car.at);
            let Car { at, kind, groups, .. } = *car;
            let matches = |filter| match filter {
                Filter::Group(group) => groups.contains(group),
                Filter::Area { from, to, kind: wanted } => {
                    let inside = seen.x >= from.x && seen.x <= to.x && seen.y >= from.y && seen.y <= to.y;
                    inside && (wanted.is_none() || wanted == Some(kind))
                }
            };
            match action {
                Action::Select(filter) => car.selected = matches(filter),
                Action::AddToSelection(filter) => car.selected |= matches(filter),
                Action::Deselect(filter) => car.selected &= !matches(filter),
                Action::Disband(group) => car.groups.set(group, false),
                _ if !car.selected => {}
                Action::Assign(group) => car.groups.set(group, true),
                Action::Dismiss(group) => car.groups.set(group, false),
                Action::Move { by, max_speed } => {
                    let by = if side == Side::First { by } else { Point::new(-by.x, -by.y) };
                    car.order = Some(Order { target: at + by, max_speed, rotation: None });
                }
                Action::Scale { centre, factor, max_speed } => {
                    let centre = side.frame(centre);
                    car.order = Some(Order { target: centre + (at - centre) * factor, max_speed, rotation: None });
                }
                Action::Rotate { centre, angle, max_speed, max_angular_speed } => {
                    let centre = side.frame(centre);
                    let rotation = Some((centre, angle, max_angular_speed));
                    car.order = Some(Order { target: centre + (at - centre).turned(angle), max_speed, rotation });
                }
                Action::Produce { .. } | Action::Strike { .. } => unreachable!(),
            }
        }
        valid
    }

    fn next_place(&self, car: &Car, order: Order) -> Option<Point> {
        let mut speed = self.rules.stats(car.kind).speed * self.factors(car).speed;
        let way = order.target - car.at;
        if way.length() < 1e-6 {
            return None;
        }
        let next = if let Some((centre, angle, angular_limit)) = order.rotation {
            let arm = car.at - centre;
            let goal = order.target - centre;
            let turn = if angular_limit > 0.0 {
                angular_limit.min(speed / arm.length())
            } else if order.max_speed > 0.0 {
                speed.min(order.max_speed) / arm.length()
            } else {
                speed / arm.length()
            };
            let left = libm::atan2(arm.cross(goal).abs(), arm.dot(goal));
            if left <= turn { order.target } else { centre + arm.turned(turn * angle.signum()) }
        } else {
            if order.max_speed > 0.0 {
                speed = speed.min(order.max_speed);
            }
            if way.length() <= speed { order.target } else { car.at + way * (speed / way.length()) }
        };
        (next.x >= 2.0 && next.x <= 1022.0 && next.y >= 2.0 && next.y <= 1022.0).then_some(next)
    }

    fn move_all(&mut self) {
        let mut waiting = Vec::new();
        for index in 0..self.cars.len() {
            match self.cars[index].order.and_then(|order| self.next_place(&self.cars[index], order)) {
                Some(next) => waiting.push((index, next)),
                None => self.cars[index].order = None,
            }
        }
        let bits = self.random.next_u64();
        let ranks = self.next_id.next_power_of_two();
        let rank = |id: u32| (id.wrapping_mul(bits as u32 | 1) ^ (bits >> 32) as u32) & (ranks - 1);
        waiting.sort_by_cached_key(|&(index, _)| rank(self.cars[index].id));
        self.fine.fill(&self.cars);
        loop {
            let before = waiting.len();
            waiting.retain(|&(index, next)| {
                let car = &self.cars[index];
                if self.fine.any_near(next, 4.0, |other| {
                    other != index && collide((car.side, car.kind, next), &self.cars[other])
                }) {
                    return true;
                }
                if self.fine.cell(car.at) != self.fine.cell(next) {
                    let cell = self.fine.cell(car.at);
                    self.fine.cells[cell].retain(|&other| other != index);
                    self.fine.add(index, next);
                }
                self.cars[index].at = next;
                false
            });
            if waiting.len() == before {
                return;
            }
        }
    }

    fn fight(&mut self) {
        self.coarse.fill(&self.cars);
        let mut list = Vec::new();
        for index in (0..self.cars.len()).rev() {
            let car = &self.cars[index];
            let heals = car.kind == VehicleType::Arrv;
            if car.cooldown > 0 {
                continue;
            }
            list.clear();
            self.coarse.any_near(car.at, if heals { 10.01 } else { 20.01 }, |target| {
                let other = &self.cars[target];
                if heals {
                    if other.side == car.side
                        && other.health + other.repair < 100.0
                        && other.at.distance_squared(car.at) <= 100.0
                    {
                        list.push((target, 100 - other.health.floor() as u64));
                    }
                } else if other.side != car.side {
                    let shot = self.rules.shot(car.kind, other.kind);
                    let range = self.rules.range(car.kind, other.kind);
                    if shot > 0
                        && other.at.distance_squared(car.at) <= range * range
                        && other.health.floor() - other.damage > 0.0
                    {
                        list.push((target, u64::from(shot)));
                    }
                }
                false
            });
            if list.is_empty() {
                continue;
            }
            list.sort_unstable();
            let total: u64 = list.iter().map(|entry| entry.1).sum();
            let mut draw = ((u128::from(self.random.next_u64()) * u128::from(total)) >> 64) as u64;
            let mut place = 0;
            while draw >= list[place].1 {
                draw -= list[place].1;
                place += 1;
            }
            let (target, weight) = list[place];
            if heals {
                self.cars[target].repair += 0.1;
            } else {
                self.cars[target].damage += weight as f64;
                self.cars[index].cooldown = 60;
            }
        }
    }

    fn land_strikes(&mut self) {
        for side in 0..2 {
            let Some(strike) = self.armies[side].strike else { continue };
            if !self.cars.iter().any(|car| car.id == strike.spotter && self.reaches(car, strike.at, 1.0)) {
                self.armies[side].strike = None;
            } else if strike.lands == self.tick {
                for car in self.cars.iter_mut().filter(|car| car.at.distance(strike.at) <= 50.0) {
                    car.damage += self.rules.strike_damage * (1.0 - car.at.distance(strike.at) / 50.0);
                }
                self.armies[side].strike = None;
            }
        }
    }

    fn bury(&mut self) {
        self.cars.retain_mut(|car| {
            car.health = (car.health + (car.repair - car.damage)).min(100.0);
            (car.repair, car.damage) = (0.0, 0.0);
            if car.health < 1.0 {
                self.armies[car.side.other() as usize].score += 1;
                self.armies[car.side as usize].strike.take_if(|strike| strike.spotter == car.id);
            }
            car.health >= 1.0
        });
    }

    fn capture(&mut self) {
        self.coarse.fill(&self.cars);
        for facility in &mut self.facilities {
            let mut balance = 0.0;
            self.coarse.any_near(facility.centre(), 32.0, |index| {
                let car = &self.cars[index];
                let offset = car.at - facility.corner;
                if !car.kind.is_aerial() && (0.0..=64.0).contains(&offset.x) && (0.0..=64.0).contains(&offset.y) {
                    balance += if car.side == Side::First { 1.0 } else { -1.0 };
                }
                false
            });
            let points = (facility.capture_points + self.rules.capture_rate * balance).clamp(-100.0, 100.0);
            facility.capture_points = points;
            if (facility.owner == Some(Side::First) && points <= 0.0)
                || (facility.owner == Some(Side::Second) && points >= 0.0)
            {
                (facility.owner, facility.producing, facility.progress) = (None, None, 0);
            }
            if facility.owner.is_none() && points.abs() == 100.0 {
                let side = if points > 0.0 { Side::First } else { Side::Second };
                facility.owner = Some(side);
                self.armies[side as usize].score += 100;
            }
        }
    }

    fn produce(&mut self) {
        for index in 0..self.facilities.len() {
            let Facility { owner: Some(side), producing: Some(kind), corner, .. } = self.facilities[index] else {
                continue;
            };
            self.facilities[index].progress += 1;
            if self.facilities[index].progress < self.rules.stats(kind).cost {
                continue;
            }
            let corner = if side == Side::First { corner } else { Point::new(960.0 - corner.x, 960.0 - corner.y) };
            let spot =
                |n: u32| side.frame(corner + Point::new(f64::from(2 + 6 * (n % 11)), f64::from(2 + 6 * (n / 11))));
            let is_taken =
                |at: Point| self.coarse.any_near(at, 4.0, |other| collide((side, kind, at), &self.cars[other]));
            match (0..121).map(spot).find(|&at| !is_taken(at)) {
                Some(position) => {
                    self.coarse.add(self.cars.len(), position);
                    self.add(Placement { side, kind, position, health: 100.0 });
                    self.facilities[index].progress = 0;
                }
                None => self.facilities[index].progress -= 1,
            }
        }
    }
}
