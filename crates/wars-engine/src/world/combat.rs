//! Shots, repairs, and what they leave of each vehicle.

use super::World;
use super::contacts::{Actor, Contacts};
use super::draw::Draw;
use super::ward::Ward;
use crate::{VehicleId, VehicleType};

/// What lists the choices of one actor after another, within one tick. It is kept, to save allocating it anew.
#[derive(Clone, Debug, Default)]
pub(crate) struct Battle {
    pub(super) contacts: Contacts,
    wards: [Ward; 2],
    draw: Draw,
}

impl Battle {
    /// Those who may have something to do in this tick, by descending id.
    #[inline]
    pub fn actors(&self) -> &[Actor] {
        &self.contacts.actors
    }
}

impl World {
    pub(super) fn fight(&mut self) {
        let mut battle = self.prepare_battle();
        for place in 0..battle.actors().len() {
            if let Some(target) = self.list_choices(&mut battle, place).choose(&mut self.random) {
                self.engage(battle.actors()[place].id, target);
            }
        }
        self.battle = battle;
    }

    /// The world can do without getting it back, but then has to search afresh.
    pub(crate) fn prepare_battle(&mut self) -> Battle {
        let mut battle = std::mem::take(&mut self.battle);
        self.refresh_contacts(&mut battle.contacts);
        for (ward, patients) in battle.wards.iter_mut().zip(&battle.contacts.patients) {
            ward.refill(patients, &self.fleet.position, self.constants().repair_range);
        }
        battle
    }

    /// Whom the actor at a place in the battle's list may shoot or repair now.
    #[inline]
    pub(crate) fn list_choices<'a>(&self, battle: &'a mut Battle, place: usize) -> &'a Draw {
        let Battle { contacts, wards, draw } = battle;
        let actor = &contacts.actors[place];
        let fleet = &self.fleet;
        let index = actor.id as usize;
        let kind = fleet.kind[index];
        let centre = fleet.position[index];
        draw.clear();
        if !fleet.is_alive(actor.id) {
            return draw;
        }
        if kind == VehicleType::Arrv {
            wards[fleet.side[index] as usize].offer(centre, &fleet.position, &self.wounds.need, draw);
        } else {
            let targets = &contacts.targets[actor.targets.clone()];
            let in_range = targets.iter().filter(|&&target| {
                let range = self.constants().range(kind, fleet.kind[target as usize]);
                fleet.position[target as usize].distance_squared(centre) <= range * range
            });
            draw.extend(targets.len(), in_range.map(|&target| (target, self.weight(actor.id, target))));
        }
        draw
    }

    /// A target's weight in an actor's draw, distance aside; 0 if it cannot be chosen.
    #[inline]
    pub(crate) fn weight(&self, actor: VehicleId, target: VehicleId) -> u32 {
        let fleet = &self.fleet;
        let from = actor as usize;
        let to = target as usize;
        let is_friend = fleet.side[from] == fleet.side[to];
        if fleet.kind[from] == VehicleType::Arrv {
            if is_friend { self.wounds.need[to] } else { 0 }
        } else {
            let is_doomed = f64::from(fleet.health[to] as u32) - self.wounds.damage[to] <= 0.0;
            let holds_fire = is_friend || is_doomed || fleet.ready_at[from] > self.tick;
            if holds_fire { 0 } else { self.constants().shot(fleet.kind[from], fleet.kind[to]) }
        }
    }

    /// Fires a shot, or makes a tick's repair.
    #[inline]
    pub(crate) fn engage(&mut self, actor: VehicleId, target: VehicleId) {
        let constants = &self.stage.constants;
        let kind = self.fleet.kind[actor as usize];
        let index = target as usize;
        if kind == VehicleType::Arrv {
            self.wounds.add(target, 0.0, constants.repair_speed);
            if self.fleet.health[index] + self.wounds.repair[index] >= self.full_health(target) {
                self.wounds.need[index] = 0;
            }
        } else {
            self.wounds.add(target, f64::from(constants.shot(kind, self.fleet.kind[index])), 0.0);
            self.fleet.ready_at[actor as usize] = self.tick.saturating_add(constants.stats(kind).reload);
        }
    }

    /// Takes note of a vehicle's new health.
    #[inline]
    pub(super) fn assess(&mut self, id: VehicleId) {
        let full = self.constants().stats(self.fleet.kind[id as usize]).durability;
        let need = full - self.fleet.health[id as usize] as u32;
        self.wounds.need[id as usize] = need;
        if self.grid.set_wounded(id, need > 0) && need > 0 {
            self.battle.contacts.note_new_patient();
        }
    }

    /// Applies the tick's sums, then removes and scores the dead.
    pub(crate) fn settle_health(&mut self) {
        let mut touched = std::mem::take(&mut self.wounds.touched);
        touched.drain(|index| {
            let id = index as VehicleId;
            let change =
                std::mem::take(&mut self.wounds.repair[index]) - std::mem::take(&mut self.wounds.damage[index]);
            if !self.fleet.is_alive(id) {
                return;
            }
            let before = self.fleet.health[index];
            let health = self.full_health(id).min(before + change);
            if health < 1.0 {
                self.award(self.fleet.side[index].other(), self.constants().kill_score);
                self.cancel_strikes_of(id);
                self.remove_vehicle(id);
            } else {
                self.fleet.health[index] = health;
                self.assess(id);
            }
        });
        self.wounds.touched = touched;
    }
}
