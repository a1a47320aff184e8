//! What each squad is for: every pairing of a squad and a task gets a worth, and the Hungarian method picks the best set.

use minmaxer_wars_engine::{FACILITY_SIZE, Facility, FacilityType, Point, VehicleType};
use pathfinding::prelude::{Matrix, kuhn_munkres};

use crate::fade;
use crate::fight::Force;
use crate::footprint::Footprint;
use crate::perceive::Cluster;
use crate::situation::Situation;
use crate::squads::Squad;
use crate::strike::Mark;

/// A task whose place has moved less than this is still the same task.
const SAME_PLACE: f64 = 60.0;
/// The assignment works in integers.
const RESOLUTION: f64 = 1000.0;
/// Only so many of the largest clusters are hunted.
const MOST_PREY: usize = 24;
/// A district is as worth scouting as it gets after this many ticks.
const STALE: f64 = 1500.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    #[default]
    Hold,
    Capture,
    Defend,
    Hunt,
    Heal,
    Cover,
    Scout,
    Spot,
    /// With the squad of this key.
    Join(u32),
    Advance,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hold => "hold",
            Self::Capture => "capture",
            Self::Defend => "defend",
            Self::Hunt => "hunt",
            Self::Heal => "heal",
            Self::Cover => "take cover",
            Self::Scout => "scout",
            Self::Spot => "spot",
            Self::Join(_) => "join",
            Self::Advance => "advance",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    pub task: Task,
    pub place: Point,
    /// Of a place that moves.
    pub velocity: Point,
    /// How near is near enough.
    pub tolerance: f64,
    /// In vehicles, after the wait for it is discounted.
    pub worth: f64,
}

impl Goal {
    fn new(task: Task, place: Point, tolerance: f64, worth: f64) -> Self {
        Self { task, place, velocity: Point::default(), tolerance, worth }
    }

    fn moving(self, velocity: Point) -> Self {
        Self { velocity, ..self }
    }
}

/// A goal for each squad, in order. `mark` is where a strike would do most.
pub(crate) fn assign(situation: &Situation, mark: Option<Mark>) -> Vec<Goal> {
    let (squads, weights) = (situation.squads, situation.weights);
    let mut prey: Vec<&Cluster> = situation.clusters.iter().collect();
    prey.sort_by(|a, b| b.force.size().total_cmp(&a.force.size()));
    prey.truncate(MOST_PREY);
    let backing: Vec<Force> = prey.iter().map(|cluster| situation.enemies_at(&cluster.footprint)).collect();
    let offers: Vec<Vec<Option<Goal>>> = (squads.iter())
        .map(|squad| {
            let planner = Planner { situation, squad };
            let mut shared: Vec<_> =
                situation.view.facilities().iter().map(|facility| planner.occupy(facility)).collect();
            shared.extend(prey.iter().zip(&backing).map(|(cluster, backing)| planner.hunt(cluster, backing)));
            let seconds =
                shared.iter().map(|goal| goal.map(|goal| Goal { worth: goal.worth * weights.second_squad, ..goal }));
            let mut offers: Vec<_> = shared.iter().copied().chain(seconds).collect();
            offers.extend([mark.and_then(|mark| planner.spot(mark)), planner.scout()]);
            // Each squad has a column of its own, so every one of them gets something.
            offers.extend(squads.iter().map(|other| (other.key == squad.key).then(|| planner.own_business())));
            offers
        })
        .collect();
    let score = |squad: &Squad, goal: &Option<Goal>| match goal {
        Some(goal) if squad.group.is_some() || goal.task == Task::Hold => {
            (loyal_worth(situation, squad, goal) * RESOLUTION) as i64
        }
        _ => -1,
    };
    let rows = squads.iter().zip(&offers).map(|(squad, row)| row.iter().map(|goal| score(squad, goal)));
    let Some(matrix) = Matrix::from_rows(rows).ok().filter(|matrix| matrix.rows > 0) else { return Vec::new() };
    kuhn_munkres(&matrix).1.into_iter().zip(offers).map(|(column, row)| row[column].unwrap_or_default()).collect()
}

fn loyal_worth(situation: &Situation, squad: &Squad, goal: &Goal) -> f64 {
    let is_same = goal.task == squad.goal.task && goal.place.distance(squad.goal.place) < SAME_PLACE;
    goal.worth.clamp(0.0, 1e6) * if is_same { 1.0 + situation.weights.loyalty } else { 1.0 }
}

/// The time over which a goal loses its worth to a squad.
pub(crate) fn patience(situation: &Situation, squad: &Squad) -> f64 {
    (if squad.kind.is_aerial() { situation.weights.air_patience } else { situation.weights.ground_patience }).max(1.0)
}

struct Planner<'a> {
    situation: &'a Situation<'a>,
    squad: &'a Squad,
}

impl Planner<'_> {
    fn travel(&self, place: Point) -> f64 {
        self.squad.centre.distance(place) / self.squad.speed
    }

    /// What is left of a worth that takes so long to get; nothing if the game ends first.
    fn discount(&self, ticks: f64) -> f64 {
        if ticks > self.situation.ticks_left() { 0.0 } else { fade(ticks / patience(self.situation, self.squad)) }
    }

    fn best(&self, goals: impl IntoIterator<Item = Goal>) -> Option<Goal> {
        let worth = |goal: &Goal| loyal_worth(self.situation, self.squad, goal);
        goals.into_iter().filter(|goal| goal.worth > 0.0).max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }

    fn others(&self) -> impl Iterator<Item = &Squad> {
        self.situation.squads.iter().filter(|other| other.key != self.squad.key)
    }

    /// Taking a facility, or keeping one that the enemy is about to take.
    fn occupy(&self, facility: &Facility) -> Option<Goal> {
        let (situation, squad, weights) = (self.situation, self.squad, self.situation.weights);
        if squad.kind.is_aerial() {
            return None;
        }
        let (constants, place) = (situation.constants(), facility.centre());
        let (mut guard, mut raiders) = (Force::default(), 0.0);
        for cluster in situation.clusters {
            let gap = cluster.footprint.gap_to(place) - FACILITY_SIZE / 2.0;
            let share = fade(gap / weights.guard_gap.max(1.0));
            guard.add(&cluster.force, share);
            raiders += if cluster.is_aerial { 0.0 } else { share * cluster.force.size() };
        }
        let mut worth =
            if facility.kind == FacilityType::Factory { weights.factory_worth } else { weights.centre_worth };
        let missing = constants.capture_points - facility.capture_points;
        let task = if situation.view.owns(facility) {
            let peril = (raiders / 30.0).min(1.0) * weights.defence * weights.conquest;
            worth *= peril.max(0.3 * missing / constants.capture_points);
            Task::Defend
        } else {
            worth *= if facility.owner.is_some() { weights.conquest } else { 1.0 };
            Task::Capture
        };
        let prospect = situation.prospect(squad, &situation.friends_at(squad, &Footprint::of([place])), &guard);
        let chance = (1.0 + prospect / (0.25 * squad.size())).clamp(0.0, 1.0);
        let work = missing / (constants.capture_rate * squad.size().min(140.0)).max(1e-9);
        let can_fight = squad.kind != VehicleType::Arrv || raiders < 3.0;
        let worth = (worth * chance + weights.ground_hunt * prospect) * self.discount(self.travel(place) + work);
        let tolerance = (FACILITY_SIZE / 2.0 - 1.5 * squad.spread).clamp(4.0, 12.0);
        (worth > 0.0 && can_fight).then(|| Goal::new(task, place, tolerance, worth))
    }

    /// Attacking a cluster that the squad would beat and can catch.
    fn hunt(&self, prey: &Cluster, backing: &Force) -> Option<Goal> {
        let (situation, squad) = (self.situation, self.squad);
        if !situation.odds.can_hurt(squad.kind, &prey.force) || (prey.is_aerial && !squad.kind.is_aerial()) {
            return None;
        }
        let prospect = situation.prospect(squad, &situation.friends_at(squad, &prey.footprint), backing);
        let share = prey.force.size() / backing.only(|kind| situation.odds.are_foes(squad.kind, kind)).size().max(0.1);
        let keenness = if squad.kind.is_aerial() { situation.weights.air_hunt } else { situation.weights.ground_hunt };
        let way = prey.centre - squad.centre;
        let flight = (prey.velocity.dot(way) / way.length().max(1.0)).max(0.0);
        let chase = prey.footprint.gap(&squad.footprint).max(0.0) / (squad.speed - 0.6 * flight).max(0.2 * squad.speed);
        let catch = (situation.constants().stats(squad.kind).speed / prey.speed.max(0.01) - 0.4).clamp(0.1, 1.0);
        let bounty = if prospect > 0.0 { situation.bounty() * prey.force.size() } else { 0.0 };
        let worth = (keenness * prospect * share.min(1.0) + bounty) * catch * self.discount(chase + 100.0);
        (worth > 0.0).then(|| Goal::new(Task::Hunt, prey.centre, 5.0, worth).moving(prey.velocity))
    }

    /// Being in sight of the best mark when the next strike is ready.
    fn spot(&self, mark: Mark) -> Option<Goal> {
        let (situation, squad) = (self.situation, self.squad);
        let standoff = 0.65 * situation.constants().stats(squad.kind).vision;
        let travel = (self.travel(mark.at) - standoff / squad.speed).max(0.0);
        let wait = f64::from(situation.view.news().me.strike_cooldown);
        // A whole squad is risked for this only if no picket can go.
        let has_picket = self.others().any(|other| other.is_picket);
        let safety = match squad.kind {
            _ if squad.is_picket => 1.0,
            _ if has_picket => 0.3,
            VehicleType::Fighter => 1.0,
            _ => 0.6,
        };
        let worth =
            situation.weights.spotting * safety * mark.worth * self.discount(travel + 2.0 * (wait - travel).max(0.0));
        (squad.kind.is_aerial() && worth > 0.0).then(|| Goal::new(Task::Spot, mark.at, standoff, worth))
    }

    fn scout(&self) -> Option<Goal> {
        let (situation, view) = (self.situation, self.situation.view);
        let is_searching = situation.bounty() > 0.0;
        let is_scout = self.squad.kind == VehicleType::Fighter || is_searching && self.squad.kind.is_aerial();
        let districts = situation.sight.districts().filter(|_| is_scout);
        self.best(districts.map(|(place, seen)| {
            let foreign = view.facilities().iter().filter(|facility| !view.owns(facility));
            let interest = foreign
                .map(|facility| fade(facility.centre().distance(place) / 120.0))
                .fold(if is_searching { 1.0 } else { 0.15 }, f64::max);
            let staleness = (f64::from(view.tick().saturating_sub(seen)) / STALE).min(1.0);
            let worth = situation.weights.scouting * interest * staleness * self.discount(0.5 * self.travel(place));
            Goal::new(Task::Scout, place, 30.0, worth)
        }))
    }

    /// The best of the goals that no other squad competes for.
    fn own_business(&self) -> Goal {
        let hold = Goal::new(Task::Hold, self.squad.centre, 200.0, 0.0);
        let goals = self.heal().chain(self.cover()).chain(self.join()).chain(self.advance());
        self.best(goals.filter(|_| self.squad.group.is_some())).unwrap_or(hold)
    }

    fn heal(&self) -> impl Iterator<Item = Goal> {
        let (situation, squad) = (self.situation, self.squad);
        let missing = squad.size() - squad.force.health[squad.kind as usize];
        self.others().filter(move |other| other.kind == VehicleType::Arrv && squad.kind.is_aerial()).map(
            move |medics| {
                let full = f64::from(situation.constants().stats(squad.kind).durability);
                let work = missing * full / (0.6 * medics.size() * situation.constants().repair_speed).max(1e-9);
                let gain = situation.weights.healing * missing * situation.odds.worth[squad.kind as usize];
                let worth = gain * self.discount(self.travel(medics.centre) + 0.5 * work);
                Goal::new(Task::Heal, medics.centre, 8.0, worth).moving(medics.shift_at(1.0))
            },
        )
    }

    /// Aircraft that fighters would beat make for IFVs or for their own fighters.
    fn cover(&self) -> impl Iterator<Item = Goal> {
        let (situation, squad) = (self.situation, self.squad);
        let mut hunters = Force::default();
        for cluster in situation.clusters.iter().filter(|cluster| cluster.is_aerial) {
            hunters.add(&cluster.force, fade(cluster.footprint.gap(&squad.footprint) / 150.0));
        }
        let alone = situation.prospect(squad, &squad.force, &hunters);
        let shelters = move |other: &&Squad| match other.kind {
            VehicleType::Ifv => squad.kind != VehicleType::Ifv && other.size() >= 15.0,
            VehicleType::Fighter => squad.kind == VehicleType::Helicopter,
            _ => false,
        };
        self.others().filter(move |other| alone < 0.0 && shelters(other)).map(move |shelter| {
            let mut together = squad.force;
            together.add(&shelter.force, 1.0);
            let relief = situation.prospect(squad, &together, &hunters).min(0.0) - alone;
            let wait = self.travel(shelter.centre) * if squad.kind.is_aerial() { 1.0 } else { 4.0 };
            let is_beside = shelter.kind.class() == squad.kind.class();
            let tolerance = if is_beside { squad.ideal_radius() + shelter.ideal_radius() + 20.0 } else { 8.0 };
            let worth = situation.weights.cover * relief * self.discount(wait);
            Goal::new(Task::Cover, shelter.centre, tolerance, worth).moving(shelter.shift_at(1.0))
        })
    }

    /// Each squad costs actions, and two small ones are weaker than their sum.
    fn join(&self) -> impl Iterator<Item = Goal> {
        let (situation, squad) = (self.situation, self.squad);
        let is_larger = move |other: &Squad| (other.members.len(), other.key) > (squad.members.len(), squad.key);
        self.others().filter(move |other| can_merge(situation, squad, other) && is_larger(other)).map(move |other| {
            let need = (30.0 / squad.size()).sqrt().min(2.0);
            let worth = situation.weights.merging * need * self.discount(2.0 * self.travel(other.centre));
            Goal::new(Task::Join(other.key), other.centre, 0.0, worth).moving(other.shift_at(1.0))
        })
    }

    /// With nothing better to do, armed ground squads close up to the front, and the rest stay by them.
    fn advance(&self) -> Vec<Goal> {
        let (situation, squad) = (self.situation, self.squad);
        let goal = |place: Point, tolerance: f64, worth: f64| {
            Goal::new(Task::Advance, place, tolerance, worth * fade(squad.centre.distance(place) / 600.0))
        };
        if !matches!(squad.kind, VehicleType::Tank | VehicleType::Ifv) {
            let escorts = self.others().filter(|other| matches!(other.kind, VehicleType::Tank | VehicleType::Ifv));
            let tolerance = if squad.kind.is_aerial() { 40.0 } else { 110.0 };
            let trust =
                |other: &Squad| other.size().min(50.0) * if other.kind == VehicleType::Ifv { 0.01 } else { 0.005 };
            return escorts.map(|other| goal(other.centre, tolerance, trust(other))).collect();
        }
        let foreign = situation.view.facilities().iter().filter(|facility| !situation.view.owns(facility));
        let bodies = situation.clusters.iter().filter(|cluster| !cluster.is_aerial);
        foreign
            .map(|facility| goal(facility.centre(), 100.0, 3.0))
            .chain(bodies.map(|c| goal(c.centre, 100.0, 1.0)))
            .collect()
    }
}

pub(crate) fn can_merge(situation: &Situation, a: &Squad, b: &Squad) -> bool {
    let most = if a.kind.is_aerial() { situation.weights.air_squad } else { situation.weights.ground_squad };
    a.kind == b.kind
        && [a, b].iter().all(|squad| squad.group.is_some() && !squad.is_picket)
        && a.size() + b.size() <= most
}
