//! What each squad is for: every pairing of a squad and a task gets a worth, and the Hungarian method picks the best set.

use minmaxer_wars_engine::{FACILITY_SIZE, Facility, FacilityType, Point, VehicleType};
use pathfinding::prelude::{Matrix, kuhn_munkres};

use crate::fade::fade;
use crate::fight::Force;
use crate::footprint::Footprint;
use crate::member::LEAST_SPEED;
use crate::perceive::Cluster;
use crate::situation::Situation;
use crate::squads::Squad;
use crate::strike::Mark;
use crate::task::{Goal, Task};

/// A task whose place has moved less than this is still the same task.
const SAME_PLACE: f64 = 60.0;
/// The assignment works in integers.
const RESOLUTION: f64 = 1000.0;
/// Only so many of the largest clusters are hunted.
const MOST_PREY: usize = 24;
/// A district is as worth scouting as it gets after this many ticks.
const STALE: f64 = 1500.0;

/// No worth is higher, so that it fits the assignment's integers.
const MOST_WORTH: f64 = 1e6;
/// Keeps a divisor off 0.
const TINY: f64 = 1e-9;
/// So many enemies on the ground at an own facility put it in full peril.
const FULL_RAID: f64 = 30.0;
/// Restoring an own facility's capture points is worth this share of the facility.
const TOPPING_UP: f64 = 0.3;
/// A fight that would cost a squad this share of its size leaves it no chance of the facility.
const HOPELESS_LOSS: f64 = 0.25;
/// No more vehicles than this fit on a facility.
const FULL_GARRISON: f64 = 140.0;
/// ARRVs stay away from a facility with this many enemies on it.
const RAID_ON_ARRVS: f64 = 3.0;
/// A squad reaches this many spreads from its centre, and must stand this near to a facility's centre to fit on it.
const SQUAD_REACH: f64 = 1.5;
const FACILITY_TOLERANCE: (f64, f64) = (4.0, 12.0);
/// Prey is taken to keep this share of its flight, and the hunter to gain on it at least at this share of its speed.
const FLIGHT_KEPT: f64 = 0.6;
const LEAST_CLOSING: f64 = 0.2;
/// The chance of a catch is the ratio of the speeds less this, and at least the second.
const CATCH_HANDICAP: f64 = 0.4;
const LEAST_CATCH: f64 = 0.1;
/// Keeps the size of a cluster's backing off 0.
const LEAST_BACKING: f64 = 0.1;
/// The ticks that a hunter needs for the kill, and how near it goes.
const KILL_TICKS: f64 = 100.0;
const HUNT_TOLERANCE: f64 = 5.0;
/// A spotter stands at this share of its sight from the mark.
const STANDOFF: f64 = 0.65;
/// How willing a squad that is not of fighters is to spot.
const SPOT_WITHOUT_FIGHTERS: f64 = 0.6;
/// A tick of waiting at the mark counts as this many of travel.
const LOITERING: f64 = 2.0;
/// Interest in a district fades over this distance from a foreign facility, down to the second.
const SCOUT_REACH: f64 = 120.0;
const LEAST_INTEREST: f64 = 0.15;
/// Scouts see things on their way, so only this share of it counts as a wait.
const SCOUT_TRAVEL: f64 = 0.5;
const SCOUT_TOLERANCE: f64 = 30.0;
/// A squad with nothing to do is free to move this far.
const HOLD_TOLERANCE: f64 = 200.0;
/// The share of the ARRVs that reach a patient, and the share of the repair that is waited for before it pays.
const MEDICS_IN_REACH: f64 = 0.6;
const REPAIR_WAIT: f64 = 0.5;
/// How near aircraft go to the centre of a squad that they fly over.
const OVERHEAD: f64 = 8.0;
/// Enemy aircraft stop counting as hunters over this gap.
const HUNTER_GAP: f64 = 150.0;
/// The fewest IFVs that give cover.
const LEAST_SHELTER: f64 = 15.0;
/// A ground squad's way to cover counts this many times, since it cannot outrun aircraft.
const GROUND_FLIGHT: f64 = 4.0;
/// The gap left between a squad and a shelter of its own layer.
const BESIDE: f64 = 20.0;
/// A squad of this size needs joining once over, and none more than the second.
const SMALL_SQUAD: f64 = 30.0;
const MOST_NEED: f64 = 2.0;
/// The way to a partner counts this many times, since nothing is gained on it.
const JOIN_TRAVEL: f64 = 2.0;
/// An advance loses its worth over this distance, and stops this far short.
const ADVANCE_REACH: f64 = 600.0;
const ADVANCE_TOLERANCE: f64 = 100.0;
/// The worth of advancing on a facility, where a body of enemies is 1.
const ADVANCE_ON_FACILITY: f64 = 3.0;
/// How near aircraft and ARRVs stay to an escort.
const AIR_ESCORT_GAP: f64 = 40.0;
const GROUND_ESCORT_GAP: f64 = 110.0;
/// The worth of each IFV and of each tank of an escort, up to so many.
const IFV_TRUST: f64 = 0.01;
const TANK_TRUST: f64 = 0.005;
const FULL_ESCORT: f64 = 50.0;

/// A goal for each squad, in order. `mark` is where a strike would do most.
pub(crate) fn assign(situation: &Situation, mark: Option<Mark>) -> Vec<Goal> {
    let squads = situation.squads;
    let weights = situation.weights;
    let prey = situation.largest_clusters(MOST_PREY);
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
    goal.worth.clamp(0.0, MOST_WORTH) * if is_same { 1.0 + situation.weights.loyalty } else { 1.0 }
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
        let situation = self.situation;
        let squad = self.squad;
        let weights = self.situation.weights;
        if squad.kind.is_aerial() {
            return None;
        }
        let constants = situation.constants();
        let place = facility.centre();
        let mut guard = Force::default();
        let mut raiders = 0.0;
        for cluster in situation.clusters.iter().filter(|it| it.footprint.gap_to(place) <= FACILITY_SIZE / 2.0) {
            guard.add(&cluster.force, 1.0);
            raiders += if cluster.is_aerial { 0.0 } else { cluster.force.size() };
        }
        let mut worth =
            if facility.kind == FacilityType::Factory { weights.factory_worth } else { weights.centre_worth };
        let missing = constants.capture_points - facility.capture_points;
        let task = if situation.view.owns(facility) {
            let peril = (raiders / FULL_RAID).min(1.0) * weights.defence * weights.conquest;
            worth *= peril.max(TOPPING_UP * missing / constants.capture_points);
            Task::Defend
        } else {
            worth *= if facility.owner.is_some() { weights.conquest } else { 1.0 };
            Task::Capture
        };
        let prospect = situation.prospect(squad, &situation.friends_at(squad, &Footprint::of([place])), &guard);
        let chance = (1.0 + prospect / (HOPELESS_LOSS * squad.size())).clamp(0.0, 1.0);
        let work = missing / (constants.capture_rate * squad.size().min(FULL_GARRISON)).max(TINY);
        let can_fight = squad.kind != VehicleType::Arrv || raiders < RAID_ON_ARRVS;
        let worth = (worth * chance + weights.ground_hunt * prospect) * self.discount(self.travel(place) + work);
        let tolerance =
            (FACILITY_SIZE / 2.0 - SQUAD_REACH * squad.spread).clamp(FACILITY_TOLERANCE.0, FACILITY_TOLERANCE.1);
        (worth > 0.0 && can_fight).then(|| Goal::new(task, place, tolerance, worth))
    }

    /// Attacking a cluster that the squad would beat and can catch.
    fn hunt(&self, prey: &Cluster, backing: &Force) -> Option<Goal> {
        let situation = self.situation;
        let squad = self.squad;
        if !situation.odds.can_hurt(squad.kind, &prey.force) || (prey.is_aerial && !squad.kind.is_aerial()) {
            return None;
        }
        let prospect = situation.prospect(squad, &situation.friends_at(squad, &prey.footprint), backing);
        let share = prey.force.size()
            / backing.only(|kind| situation.odds.are_foes(squad.kind, kind)).size().max(LEAST_BACKING);
        let keenness = if squad.kind.is_aerial() { situation.weights.air_hunt } else { situation.weights.ground_hunt };
        let way = prey.centre - squad.centre;
        let flight = (prey.velocity.dot(way) / way.length().max(1.0)).max(0.0);
        let chase = prey.footprint.gap(&squad.footprint).max(0.0)
            / (squad.speed - FLIGHT_KEPT * flight).max(LEAST_CLOSING * squad.speed);
        let catch = (situation.constants().stats(squad.kind).speed / prey.speed.max(LEAST_SPEED) - CATCH_HANDICAP)
            .clamp(LEAST_CATCH, 1.0);
        let bounty = if prospect > 0.0 { situation.bounty() * prey.force.size() } else { 0.0 };
        let worth = (keenness * prospect * share.min(1.0) + bounty) * catch * self.discount(chase + KILL_TICKS);
        (worth > 0.0).then(|| Goal::new(Task::Hunt, prey.centre, HUNT_TOLERANCE, worth).moving(prey.velocity))
    }

    /// Being in sight of the best mark when the next strike is ready.
    fn spot(&self, mark: Mark) -> Option<Goal> {
        let situation = self.situation;
        let squad = self.squad;
        let standoff = STANDOFF * situation.constants().stats(squad.kind).vision;
        let travel = (self.travel(mark.at) - standoff / squad.speed).max(0.0);
        let wait = f64::from(situation.view.news().me.strike_cooldown);
        let safety = if squad.kind == VehicleType::Fighter { 1.0 } else { SPOT_WITHOUT_FIGHTERS };
        let worth = situation.weights.spotting
            * safety
            * mark.worth
            * self.discount(travel + LOITERING * (wait - travel).max(0.0));
        (squad.kind.is_aerial() && worth > 0.0).then(|| Goal::new(Task::Spot, mark.at, standoff, worth))
    }

    fn scout(&self) -> Option<Goal> {
        let situation = self.situation;
        let view = self.situation.view;
        let is_searching = situation.bounty() > 0.0;
        let is_scout = self.squad.kind == VehicleType::Fighter || is_searching && self.squad.kind.is_aerial();
        let districts = situation.sight.districts().filter(|_| is_scout);
        self.best(districts.map(|(place, seen)| {
            let foreign = view.facilities().iter().filter(|facility| !view.owns(facility));
            let interest = foreign
                .map(|facility| fade(facility.centre().distance(place) / SCOUT_REACH))
                .fold(if is_searching { 1.0 } else { LEAST_INTEREST }, f64::max);
            let staleness = (f64::from(view.tick().saturating_sub(seen)) / STALE).min(1.0);
            let worth =
                situation.weights.scouting * interest * staleness * self.discount(SCOUT_TRAVEL * self.travel(place));
            Goal::new(Task::Scout, place, SCOUT_TOLERANCE, worth)
        }))
    }

    /// The best of the goals that no other squad competes for.
    fn own_business(&self) -> Goal {
        let hold = Goal::new(Task::Hold, self.squad.centre, HOLD_TOLERANCE, 0.0);
        let goals = self.heal().chain(self.cover()).chain(self.join()).chain(self.advance());
        self.best(goals.filter(|_| self.squad.group.is_some())).unwrap_or(hold)
    }

    fn heal(&self) -> impl Iterator<Item = Goal> {
        let situation = self.situation;
        let squad = self.squad;
        let missing = squad.size() - squad.force.health[squad.kind as usize];
        self.others().filter(move |other| other.kind == VehicleType::Arrv && squad.kind.is_aerial()).map(
            move |medics| {
                let full = f64::from(situation.constants().stats(squad.kind).durability);
                let work =
                    missing * full / (MEDICS_IN_REACH * medics.size() * situation.constants().repair_speed).max(TINY);
                let gain = situation.weights.healing * missing * situation.odds.worth[squad.kind as usize];
                let worth = gain * self.discount(self.travel(medics.centre) + REPAIR_WAIT * work);
                Goal::new(Task::Heal, medics.centre, OVERHEAD, worth).moving(medics.shift_at(1.0))
            },
        )
    }

    /// Aircraft that fighters would beat make for IFVs or for their own fighters.
    fn cover(&self) -> impl Iterator<Item = Goal> {
        let situation = self.situation;
        let squad = self.squad;
        let mut hunters = Force::default();
        for cluster in situation.clusters.iter().filter(|cluster| cluster.is_aerial) {
            hunters.add(&cluster.force, fade(cluster.footprint.gap(&squad.footprint) / HUNTER_GAP));
        }
        let alone = situation.prospect(squad, &squad.force, &hunters);
        let shelters = move |other: &&Squad| match other.kind {
            VehicleType::Ifv => squad.kind != VehicleType::Ifv && other.size() >= LEAST_SHELTER,
            VehicleType::Fighter => squad.kind == VehicleType::Helicopter,
            _ => false,
        };
        self.others().filter(move |other| alone < 0.0 && shelters(other)).map(move |shelter| {
            let mut together = squad.force;
            together.add(&shelter.force, 1.0);
            let relief = situation.prospect(squad, &together, &hunters).min(0.0) - alone;
            let wait = self.travel(shelter.centre) * if squad.kind.is_aerial() { 1.0 } else { GROUND_FLIGHT };
            let is_beside = shelter.kind.class() == squad.kind.class();
            let tolerance = if is_beside { squad.ideal_radius() + shelter.ideal_radius() + BESIDE } else { OVERHEAD };
            let worth = situation.weights.cover * relief * self.discount(wait);
            Goal::new(Task::Cover, shelter.centre, tolerance, worth).moving(shelter.shift_at(1.0))
        })
    }

    /// Each squad costs actions, and two small ones are weaker than their sum.
    fn join(&self) -> impl Iterator<Item = Goal> {
        let situation = self.situation;
        let squad = self.squad;
        let is_larger = move |other: &Squad| (other.members.len(), other.key) > (squad.members.len(), squad.key);
        self.others().filter(move |other| can_merge(situation, squad, other) && is_larger(other)).map(move |other| {
            let need = (SMALL_SQUAD / squad.size()).sqrt().min(MOST_NEED);
            let worth = situation.weights.merging * need * self.discount(JOIN_TRAVEL * self.travel(other.centre));
            Goal::new(Task::Join(other.key), other.centre, 0.0, worth).moving(other.shift_at(1.0))
        })
    }

    /// With nothing better to do, armed ground squads close up to the front, and the rest stay by them.
    fn advance(&self) -> Vec<Goal> {
        let situation = self.situation;
        let squad = self.squad;
        let goal = |place: Point, tolerance: f64, worth: f64| {
            Goal::new(Task::Advance, place, tolerance, worth * fade(squad.centre.distance(place) / ADVANCE_REACH))
        };
        if !matches!(squad.kind, VehicleType::Tank | VehicleType::Ifv) {
            let escorts = self.others().filter(|other| matches!(other.kind, VehicleType::Tank | VehicleType::Ifv));
            let tolerance = if squad.kind.is_aerial() { AIR_ESCORT_GAP } else { GROUND_ESCORT_GAP };
            let trust = |other: &Squad| {
                other.size().min(FULL_ESCORT) * if other.kind == VehicleType::Ifv { IFV_TRUST } else { TANK_TRUST }
            };
            return escorts.map(|other| goal(other.centre, tolerance, trust(other))).collect();
        }
        let foreign = situation.view.facilities().iter().filter(|facility| !situation.view.owns(facility));
        let bodies = situation.clusters.iter().filter(|cluster| !cluster.is_aerial);
        foreign
            .map(|facility| goal(facility.centre(), ADVANCE_TOLERANCE, ADVANCE_ON_FACILITY))
            .chain(bodies.map(|c| goal(c.centre, ADVANCE_TOLERANCE, 1.0)))
            .collect()
    }
}

pub(crate) fn can_merge(situation: &Situation, a: &Squad, b: &Squad) -> bool {
    let most = if a.kind.is_aerial() { situation.weights.air_squad } else { situation.weights.ground_squad };
    a.kind == b.kind && a.group.is_some() && b.group.is_some() && a.size() + b.size() <= most
}
