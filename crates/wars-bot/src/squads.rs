//! The own army: squads of one type each, and the orders that the protocol does not send back.

use std::f64::consts::PI;

use minmaxer_wars_engine::{Filter, Point, Tick, Vehicle, VehicleType, View};

use crate::Weights;
use crate::fight::Force;
use crate::footprint::{Footprint, NO_LENGTH};
use crate::manoeuvre::Manoeuvre;
use crate::member::{LEAST_SPEED, Member};
use crate::task::Goal;

/// The area that a vehicle takes in a well gathered squad.
const AREA_EACH: f64 = 21.0;
/// Terrain and weather slow a squad by about this much.
const GOING: f64 = 0.9;
/// A squad in which a smaller share of the vehicles with orders moves is stuck.
const STUCK_SHARE: f64 = 0.2;

/// A straggler counts as no further out than about this many ideal radii, or a few would hide the shape of the rest.
const STRAY: f64 = 3.0;

/// And so much further.
const STRAY_MARGIN: f64 = 10.0;
/// A squad's body is its vehicles within this many mean distances of their mean, and so much more.
const BODY_REACH: f64 = 1.8;
const BODY_MARGIN: f64 = 2.0;
/// Widens a rectangle that selects, since turning the world for player 2 rounds the last bit.
const SELECTION_MARGIN: Point = Point::new(0.5, 0.5);
/// A vehicle that goes at this share of its top speed is fully moving.
const FULL_MOTION: f64 = 0.5;
/// A squad that stands this far outside its goal's tolerance is idle.
const IDLE_MARGIN: f64 = 5.0;
/// A gathering that has been stuck for so many ticks is finished.
const GATHERED_AFTER: Tick = 10;
/// A new vehicle joins waiting ones whose first is this near.
const RECRUITING_REACH: f64 = 90.0;

#[derive(Clone, Debug)]
pub(crate) struct Squad {
    /// Never used again.
    pub key: u32,
    pub kind: VehicleType,
    /// Absent while it is new vehicles waiting to be called up.
    pub group: Option<u32>,
    /// The index of the factory that made it.
    pub factory: Option<usize>,
    pub members: Vec<Member>,
    /// For ARRVs that are mixed into another squad and share its orders: that squad's key.
    pub host: Option<u32>,
    /// The ARRVs that are mixed into it.
    pub guests: usize,
    pub force: Force,
    /// The centre and outline of its body, stragglers left out.
    pub centre: Point,
    pub footprint: Footprint,
    /// The mean distance from the centre, stragglers included.
    pub spread: f64,
    /// How much looser than the ideal it stayed when it last gathered.
    pub slack: f64,
    pub speed: f64,
    /// The way that its body still has to go.
    pub leg: Point,
    pub order: Manoeuvre,
    /// Whether its vehicles still stand as they were made, 6 apart. Converging any closer would jam it into a streak.
    pub is_in_ranks: bool,
    pub stuck_for: Tick,
    /// How long it has stood still, away from its goal.
    pub idle_for: Tick,
    pub goal: Goal,
    pub next_look: Tick,
}

impl Squad {
    pub fn size(&self) -> f64 {
        self.members.len() as f64
    }

    /// The outline of all its vehicles, stragglers included.
    pub fn outline(&self) -> Footprint {
        Footprint::of(self.members.iter().map(|member| member.position))
    }

    /// What selects it: its group, or else its type within its bounds.
    pub fn filter(&self) -> Filter {
        let (from, to) = self.outline().bounds();
        let area = Filter::Area { from: from - SELECTION_MARGIN, to: to + SELECTION_MARGIN, kind: Some(self.kind) };
        self.group.map_or(area, Filter::Group)
    }

    /// Its radius when well gathered.
    pub fn ideal_radius(&self) -> f64 {
        (AREA_EACH * (self.size() + self.guests as f64) / PI).sqrt()
    }

    /// The least spread that gathering is expected to reach.
    pub fn least_spread(&self) -> f64 {
        // The points of a disc lie two thirds of its radius from its centre, on average.
        self.ideal_radius() * 2.0 / 3.0 + self.slack
    }

    /// How far it is expected to have moved after some ticks.
    pub fn shift_at(&self, ticks: f64) -> Point {
        let length = self.leg.length();
        if self.stuck_for > 0 || length < NO_LENGTH {
            Point::default()
        } else {
            self.leg * (self.speed * ticks / length).min(1.0)
        }
    }

    pub fn give(&mut self, manoeuvre: Manoeuvre) {
        for member in self.members.iter_mut() {
            member.target = manoeuvre.target(member);
        }
        self.order = manoeuvre;
        self.stuck_for = 0;
        self.idle_for = 0;
        self.is_in_ranks &= matches!(manoeuvre, Manoeuvre::Move(_));
        self.measure();
    }

    fn refresh(&mut self, view: &View, weights: &Weights, passed: Tick) {
        let briefing = view.briefing();
        let stats = briefing.constants.stats(self.kind);
        let mut ordered = 0.0;
        let mut moving = 0.0;
        self.force = Force::default();
        for member in &mut self.members {
            let Some(vehicle) = view.vehicle(member.id) else { continue };
            if member.target.distance_squared(vehicle.position) > 1.0 {
                ordered += 1.0;
                moving += (member.position.distance(vehicle.position)
                    / (FULL_MOTION * stats.speed * f64::from(passed.max(1))))
                .min(1.0);
            }
            member.position = vehicle.position;
            member.cooldown = vehicle.cooldown;
            member.health = f64::from(vehicle.durability) / f64::from(stats.durability.max(1));
            member.speed = stats.speed * briefing.map.factors(&briefing.constants, self.kind, vehicle.position).speed;
            self.force.enlist(self.kind, member.health, 1.0);
        }
        self.measure();
        self.slack *= 1.0 - (f64::from(passed) / weights.slack_memory.max(1.0)).min(1.0);
        let is_gathering = matches!(self.order, Manoeuvre::Scale { factor, .. } if factor < 1.0);
        let is_stuck = moving < STUCK_SHARE * ordered && (is_gathering || ordered > self.size() / 2.0);
        self.stuck_for = if is_stuck { self.stuck_for + passed } else { 0 };
        let is_idle = moving < STUCK_SHARE * self.size()
            && self.centre.distance(self.goal.place) > self.goal.tolerance + IDLE_MARGIN;
        self.idle_for = if is_idle { self.idle_for + passed } else { 0 };
        if is_gathering && (self.stuck_for >= GATHERED_AFTER || ordered == 0.0) {
            self.slack += (self.spread - self.least_spread()).max(0.0);
            self.give(Manoeuvre::Move(Point::default()));
        }
    }

    /// Works out the centre, outline, spread and leg.
    pub fn measure(&mut self) {
        let positions = self.members.iter().map(|member| member.position);
        let Some(mean) = Point::mean(positions.clone()) else { return };
        let reach = BODY_REACH * positions.clone().map(|at| at.distance(mean)).sum::<f64>() / self.size() + BODY_MARGIN;
        let body = self.members.iter().filter(|member| member.position.distance_squared(mean) <= reach * reach);
        let centre = Point::mean(body.clone().map(|member| member.position)).unwrap_or(mean);
        let furthest = STRAY * self.ideal_radius() + STRAY_MARGIN;
        let spread = positions.map(|at| at.distance(centre).min(furthest)).sum::<f64>() / self.size();
        self.centre = centre;
        self.spread = spread;
        self.footprint = Footprint::of(body.clone().map(|member| member.position));
        self.leg = Point::mean(body.map(|member| member.target - member.position)).unwrap_or_default();
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Army {
    pub squads: Vec<Squad>,
    keys_used: u32,
    refreshed_at: Tick,
}

impl Army {
    /// Takes in a tick's births and deaths, and returns the places of the dead.
    pub fn follow(&mut self, view: &View) -> Vec<Point> {
        let mut fallen = Vec::new();
        for update in view.news().updates.iter().filter(|update| update.durability == 0) {
            for squad in &mut self.squads {
                if let Some(place) = squad.members.iter().position(|member| member.id == update.id) {
                    squad.members.remove(place);
                    fallen.push(update.position);
                }
            }
        }
        self.squads.retain(|squad| !squad.members.is_empty());
        self.count_guests();
        let is_start = self.keys_used == 0;
        for v in view.news().appeared.iter().filter(|vehicle| vehicle.mine) {
            self.enlist(view, v, is_start);
        }
        fallen
    }

    /// Guests whose host has died are on their own again.
    fn count_guests(&mut self) {
        for squad in self.squads.iter_mut() {
            squad.guests = 0;
        }
        for index in 0..self.squads.len() {
            let Some(key) = self.squads[index].host else { continue };
            let count = self.squads[index].members.len();
            match self.squads.iter_mut().find(|squad| squad.key == key) {
                Some(host) => host.guests += count,
                None => self.squads[index].host = None,
            }
        }
    }

    /// A new vehicle joins the waiting ones of its type that are near, or on its factory.
    fn enlist(&mut self, view: &View, vehicle: &Vehicle, is_start: bool) {
        let position = vehicle.position;
        let speed = view.briefing().constants.stats(vehicle.kind).speed;
        let member = Member { id: vehicle.id, position, target: position, health: 1.0, cooldown: 0, speed };
        let factory = view.facilities().iter().position(|facility| !is_start && facility.contains(position));
        let fits = |squad: &&mut Squad| {
            let is_near = squad.members[0].position.distance(position) < RECRUITING_REACH;
            squad.group.is_none() && squad.kind == vehicle.kind && squad.factory == factory && is_near
        };
        match self.squads.iter_mut().find(fits) {
            Some(squad) => squad.members.push(member),
            None => _ = self.add(vehicle.kind, factory, vec![member], speed * GOING),
        }
    }

    pub fn add(&mut self, kind: VehicleType, factory: Option<usize>, members: Vec<Member>, speed: f64) -> &mut Squad {
        self.keys_used += 1;
        let mut squad = Squad {
            key: self.keys_used,
            kind,
            group: None,
            factory,
            members,
            host: None,
            guests: 0,
            force: Force::default(),
            centre: Point::default(),
            footprint: Footprint::of([]),
            spread: 0.0,
            slack: 0.0,
            speed: speed.max(LEAST_SPEED),
            leg: Point::default(),
            order: Manoeuvre::CarryOn,
            is_in_ranks: true,
            stuck_for: 0,
            idle_for: 0,
            goal: Goal::default(),
            next_look: 0,
        };
        squad.measure();
        self.squads.push_mut(squad)
    }

    pub fn refresh(&mut self, view: &View, weights: &Weights) {
        let passed = view.tick().saturating_sub(std::mem::replace(&mut self.refreshed_at, view.tick()));
        for squad in self.squads.iter_mut() {
            squad.refresh(view, weights, passed);
        }
    }
}
