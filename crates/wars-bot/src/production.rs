//! What each factory makes.

use minmaxer_wars_engine::VehicleType::{self, Fighter, Helicopter, Ifv, Tank};
use minmaxer_wars_engine::{Action, CHEAPEST_ARMY, Facility, FacilityType, Tick};

use crate::fade::fade;
use crate::fight::Force;
use crate::situation::Situation;
use crate::squads::Squad;

/// The distance over which enemies stop mattering to a factory's choice.
const NEIGHBOURHOOD: f64 = 100.0;
/// A batch that is begun with fewer ticks left never leaves its factory.
const LAST_USEFUL_BATCH: f64 = 2000.0;

/// A factory that has spent fewer ticks than this on a vehicle may still change its mind.
const LITTLE_PROGRESS: Tick = 45;
/// An enemy factory is taken to have this share of a batch to come.
const ENEMY_BATCH: f64 = 0.5;
/// With so many enemy tanks near, a factory makes no IFVs.
const TANKS_NEAR: f64 = 10.0;

/// The new vehicles of a type that make a squad.
pub(crate) fn batch(situation: &Situation, kind: VehicleType) -> f64 {
    (if kind.is_aerial() { situation.weights.air_batch } else { situation.weights.ground_batch }).max(1.0)
}

/// A change of production, if one is due. A factory chooses when it starts a batch, since a squad is of one type.
pub(crate) fn next_change(situation: &Situation) -> Option<Action> {
    let view = situation.view;
    view.facilities().iter().enumerate().find_map(|(index, factory)| {
        let is_between_batches = waiting(situation, index, factory) == 0.0 && factory.progress < LITTLE_PROGRESS;
        if factory.kind != FacilityType::Factory || !view.owns(factory) || !is_between_batches {
            return None;
        }
        let kind = (!has_enough(situation)).then(|| choose(situation, factory));
        // Changing throws progress away, so a choice that was just made stands.
        let is_settled =
            factory.producing.is_some() && !situation.squads.iter().any(|squad| squad.factory == Some(index));
        (kind != factory.producing && (kind.is_none() || !is_settled))
            .then_some(Action::Produce { facility: factory.id, kind })
    })
}

/// Beyond a free allowance each vehicle costs points, which can lose a game that is won on the field.
fn has_enough(situation: &Situation) -> bool {
    let own: f64 = situation.squads.iter().map(Squad::size).sum();
    let is_too_late = situation.ticks_left() < LAST_USEFUL_BATCH;
    own > f64::from(CHEAPEST_ARMY)
        && (is_too_late || own > situation.weights.superiority * situation.enemies.len() as f64)
}

fn waiting(situation: &Situation, index: usize, factory: &Facility) -> f64 {
    let recruits = situation.squads.iter().filter(|squad| squad.group.is_none() && squad.factory == Some(index));
    recruits.filter(|squad| Some(squad.kind) == factory.producing).map(|squad| squad.size()).sum()
}

fn choose(situation: &Situation, factory: &Facility) -> VehicleType {
    let weights = situation.weights;
    let view = situation.view;
    let mut own = Force::default();
    let mut enemy = Force::default();
    let mut near = Force::default();
    for squad in situation.squads.iter() {
        own.add(&squad.force, 1.0);
    }
    for vehicle in situation.enemies.iter() {
        enemy.enlist(vehicle.kind, vehicle.health, 1.0);
    }
    for (index, other) in view.facilities().iter().enumerate().filter(|(_, other)| other.id != factory.id) {
        match other.producing {
            Some(kind) if view.owns(other) => {
                own.enlist(kind, 1.0, (batch(situation, kind) - waiting(situation, index, other)).max(0.0))
            }
            Some(kind) => enemy.enlist(kind, 1.0, ENEMY_BATCH * batch(situation, kind)),
            None => {}
        }
    }
    for c in situation.clusters.iter() {
        near.add(&c.force, fade(c.footprint.gap_to(factory.centre()) / NEIGHBOURHOOD));
    }
    let ground = if own.of(Ifv) < weights.ifvs_per_helicopter * enemy.of(Helicopter) && near.of(Tank) < TANKS_NEAR {
        Ifv
    } else {
        Tank
    };
    // Only ground vehicles take and hold facilities.
    let has_ground = own.of(Tank) + own.of(Ifv) >= weights.ground_share * (own.size() - own.of(VehicleType::Arrv));
    if has_ground && own.of(Fighter) < weights.least_fighters.max(enemy.of(Fighter)) { Fighter } else { ground }
}
