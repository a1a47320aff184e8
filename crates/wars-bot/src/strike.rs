//! Where and when to call a nuclear strike, and who guides it.

use minmaxer_wars_engine::{News, Point, Tick, VehicleId, VehicleType, View, WORLD_SIZE};

use crate::fade::fade;
use crate::footprint::{Footprint, at_most};
use crate::member::Member;
use crate::situation::Situation;

/// Own losses to an own strike count this much more: they also score for the enemy.
const FRIENDLY_FIRE: f64 = 1.3;
/// Only so many of the largest clusters are aimed at.
const MOST_MARKS: usize = 10;

/// Vehicles are taken to keep to their course for this share of a strike's delay.
const COURSE_KEPT: f64 = 0.3;
/// The distance between the nine points that are tried on a cluster.
const AIM_STEP: f64 = 10.0;
/// A spotter needs this much sight to spare, and gains nothing from more than the second.
const LEAST_MARGIN: f64 = 0.5;
const AMPLE_MARGIN: f64 = 25.0;
/// A spotter this far from every hunter is safe, and full health is as good as so much distance.
const SAFE_GAP: f64 = 60.0;
const HEALTH_AS_GAP: f64 = 20.0;
/// The steps in which a spotter's way is checked.
const SIGHT_STEPS: u32 = 6;
/// However long a strike has been held back, it must gain this share of `strike_at`. The rest of the demand fades.
const LEAST_DEMAND: f64 = 0.15;
const FADING_DEMAND: f64 = 0.85;

/// A point to strike, and the net worth that it would destroy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub at: Point,
    pub worth: f64,
}

/// The best mark on the map, whether or not anyone can see it yet.
pub(crate) fn best_mark(situation: &Situation) -> Option<Mark> {
    let clusters = situation.largest_clusters(MOST_MARKS);
    let marks = clusters.iter().map(|cluster| Mark { at: cluster.centre, worth: gain(situation, cluster.centre) });
    marks.filter(|_| situation.weights.strike_at > 0.0).max_by(|a, b| a.worth.total_cmp(&b.worth))
}

/// The strike to call now, with its spotter. The demand fades with the ticks waited, since a strike held back is lost.
pub(crate) fn choose(situation: &Situation, waited: Tick) -> Option<(Mark, VehicleId)> {
    let weights = situation.weights;
    let News { me, opponent, .. } = situation.view.news();
    if me.strike_cooldown > 0 || me.action_cooldown > 0 || opponent.strike.is_some() || weights.strike_at == 0.0 {
        return None;
    }
    let patience = fade(f64::from(waited) / weights.strike_patience.max(1.0));
    let demand = weights.strike_at * (LEAST_DEMAND + FADING_DEMAND * patience);
    best_strike(situation).filter(|(mark, _)| mark.worth >= demand)
}

fn best_strike(situation: &Situation) -> Option<(Mark, VehicleId)> {
    let delay = f64::from(situation.constants().strike_delay);
    let mut marks = Vec::new();
    for cluster in situation.largest_clusters(MOST_MARKS).into_iter().filter(|cluster| cluster.is_visible) {
        let centre = cluster.centre + cluster.velocity * (COURSE_KEPT * delay);
        for (x, y) in [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| (x, y))) {
            let Point { x, y } = centre + Point::new(x, y) * AIM_STEP;
            let at = Point::new(x.clamp(0.0, WORLD_SIZE), y.clamp(0.0, WORLD_SIZE));
            marks.push(Mark { at, worth: gain(situation, at) - FRIENDLY_FIRE * own_loss(situation, at) });
        }
    }
    marks.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    marks.into_iter().take_while(|mark| mark.worth > 0.0).find_map(|mark| Some((mark, spotter(situation, mark.at)?)))
}

fn harm(situation: &Situation, kind: VehicleType, health: f64, distance: f64) -> f64 {
    let damage = situation.constants().blast(distance) / f64::from(situation.constants().stats(kind).durability.max(1));
    situation.odds.value(kind, health) - situation.odds.value(kind, health - damage)
}

/// The enemy is expected to scatter, as soon as its action limit lets it.
fn gain(situation: &Situation, at: Point) -> f64 {
    let constants = situation.constants();
    let warning = f64::from(constants.strike_delay.saturating_sub(situation.view.news().opponent.action_cooldown));
    let near = situation.clusters.iter().filter(|cluster| cluster.footprint.gap_to(at) < constants.strike_radius);
    let enemies = near.flat_map(|cluster| &cluster.members).map(|&index| &situation.enemies[index]);
    enemies
        .map(|enemy| {
            let flight = situation.weights.enemy_dodge * warning * constants.stats(enemy.kind).speed;
            let distance = (enemy.position + enemy.velocity * (COURSE_KEPT * warning)).distance(at) + flight;
            enemy.confidence * harm(situation, enemy.kind, enemy.health, distance)
        })
        .sum()
}

fn own_loss(situation: &Situation, at: Point) -> f64 {
    let delay = f64::from(situation.constants().strike_delay);
    let mut loss = 0.0;
    for squad in
        situation.squads.iter().filter(|squad| squad.footprint.gap_to(at) < 2.0 * situation.constants().strike_radius)
    {
        let shift = squad.shift_at(COURSE_KEPT * delay);
        loss += squad
            .members
            .iter()
            .map(|m| harm(situation, squad.kind, m.health, (m.position + shift).distance(at)))
            .sum::<f64>();
    }
    loss
}

/// The healthiest vehicle that is furthest from harm while sure to keep the point in sight.
fn spotter(situation: &Situation, at: Point) -> Option<VehicleId> {
    let delay = f64::from(situation.constants().strike_delay);
    let mut best: Option<(f64, VehicleId)> = None;
    for squad in situation.squads {
        if squad.footprint.gap_to(at) > situation.constants().stats(squad.kind).vision {
            continue;
        }
        let hunters =
            situation.clusters.iter().filter(|cluster| situation.odds.firepower(&cluster.force, squad.kind) > 0.0);
        let hunters: Vec<&Footprint> = hunters.map(|cluster| &cluster.footprint).collect();
        for member in &squad.members {
            let margin = sight_margin(situation.view, squad.kind, member, member.target, at, delay);
            if margin > LEAST_MARGIN {
                let safety = hunters.iter().map(|hunter| hunter.gap_to(member.position)).fold(SAFE_GAP, f64::min);
                let score = margin.min(AMPLE_MARGIN) + safety + HEALTH_AS_GAP * member.health;
                best = best.filter(|&(most, _)| most >= score).or(Some((score, member.id)));
            }
        }
    }
    best.map(|(_, id)| id)
}

/// The least sight that a vehicle has to spare for a point, on its way to a target over the next ticks.
pub(crate) fn sight_margin(
    view: &View,
    kind: VehicleType,
    member: &Member,
    target: Point,
    at: Point,
    ticks: f64,
) -> f64 {
    let briefing = view.briefing();
    let way = at_most(target - member.position, briefing.constants.stats(kind).speed * (ticks + 1.0));
    let margin = |place: Point| briefing.map.sight(&briefing.constants, kind, place) - place.distance(at);
    (0..=SIGHT_STEPS)
        .map(|step| margin(member.position + way * (f64::from(step) / f64::from(SIGHT_STEPS))))
        .fold(f64::MAX, f64::min)
}
