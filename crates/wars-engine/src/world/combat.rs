//! Shots, repairs, and what they leave of each vehicle.

use super::World;
use super::bits::Bits;
use super::grid::Role;
use crate::{Side, VehicleId, VehicleType};

impl World {
    pub(super) fn fight(&mut self) {
        let mut nominees = Vec::new();
        let mut choices = Vec::new();
        for actor in self.actors() {
            self.list_choices(actor, &mut nominees, &mut choices);
            let total: u64 = choices.iter().map(|&(_, weight)| u64::from(weight)).sum();
            if total == 0 {
                continue;
            }
            let draw = self.random.below(total);
            self.engage(actor, drawn(&choices, draw));
        }
    }

    /// Those who may have something to do, by descending id: loaded guns near an enemy, and ARRVs near the wounded.
    pub(crate) fn actors(&self) -> Vec<VehicleId> {
        let grid = &self.grid;
        let constants = self.constants();
        let longest_range = constants.vehicles.iter().flat_map(|stats| stats.range).fold(0.0, f64::max);
        let both_classes = |side, role| [grid.presence(side, 0, role), grid.presence(side, 1, role)];
        let mut found = Bits::default();
        found.reach(self.fleet.side.len());
        for side in Side::BOTH {
            let enemies = both_classes(side.other(), Role::Any);
            for class in 0..2 {
                grid.presence(side, class, Role::Gun).each_near(enemies, longest_range, |x, y| {
                    grid.each_in(side, class, Role::Gun, (x, y), |id| {
                        found.insert_if(id as usize, self.fleet.ready_at[id as usize] <= self.tick);
                    });
                });
            }
            let patients = both_classes(side, Role::Patient);
            grid.presence(side, 0, Role::Medic).each_near(patients, constants.repair_range, |x, y| {
                grid.each_in(side, 0, Role::Medic, (x, y), |id| found.insert_if(id as usize, true));
            });
        }
        let mut actors = Vec::new();
        found.drain(|id| actors.push(id as VehicleId));
        actors.reverse();
        actors
    }

    /// Whom a vehicle may shoot or repair now, each with its weight in the draw. `nominees` is scratch space.
    pub(crate) fn list_choices(
        &self,
        actor: VehicleId,
        nominees: &mut Vec<VehicleId>,
        choices: &mut Vec<(VehicleId, u32)>,
    ) {
        choices.clear();
        let fleet = &self.fleet;
        let constants = self.constants();
        let side = fleet.side[actor as usize];
        let kind = fleet.kind[actor as usize];
        let centre = fleet.position[actor as usize];
        for class in 0..2 {
            let (owner, role, reach) = match kind {
                VehicleType::Arrv => (side, Role::Patient, constants.repair_range),
                _ if constants.stats(kind).damage[class] == 0 => continue,
                _ => (side.other(), Role::Any, constants.stats(kind).range[class]),
            };
            nominees.clear();
            self.grid.nominate(owner, class, role, centre, reach, nominees);
            for &target in nominees.iter() {
                let weight = self.weight(actor, target);
                if weight > 0 && fleet.position[target as usize].distance_squared(centre) <= reach * reach {
                    choices.push((target, weight));
                }
            }
        }
    }

    /// A target's weight in an actor's draw, distance aside; 0 if it cannot be chosen.
    #[inline]
    pub(crate) fn weight(&self, actor: VehicleId, target: VehicleId) -> u32 {
        let fleet = &self.fleet;
        let from = actor as usize;
        let to = target as usize;
        let health = fleet.health[to];
        let is_friend = fleet.side[from] == fleet.side[to];
        let durability = health as u32;
        if fleet.kind[from] == VehicleType::Arrv {
            let full = self.constants().stats(fleet.kind[to]).durability;
            let needs_repair = is_friend && health + self.wounds.repair[to] < f64::from(full);
            if needs_repair { full - durability } else { 0 }
        } else {
            let is_doomed = f64::from(durability) - self.wounds.damage[to] <= 0.0;
            let holds_fire = is_friend || is_doomed || fleet.ready_at[from] > self.tick;
            if holds_fire { 0 } else { self.constants().shot(fleet.kind[from], fleet.kind[to]) }
        }
    }

    /// Fires a shot, or makes a tick's repair.
    pub(crate) fn engage(&mut self, actor: VehicleId, target: VehicleId) {
        let constants = &self.stage.constants;
        let kind = self.fleet.kind[actor as usize];
        if kind == VehicleType::Arrv {
            self.wounds.add(target, 0.0, constants.repair_speed);
        } else {
            self.wounds.add(target, f64::from(constants.shot(kind, self.fleet.kind[target as usize])), 0.0);
            self.fleet.ready_at[actor as usize] = self.tick.saturating_add(constants.stats(kind).reload);
        }
    }

    /// Applies the tick's sums, then removes and scores the dead.
    pub(crate) fn settle_health(&mut self) {
        while let Some(id) = self.wounds.touched.pop() {
            let index = id as usize;
            let change =
                std::mem::take(&mut self.wounds.repair[index]) - std::mem::take(&mut self.wounds.damage[index]);
            if !self.fleet.is_alive(id) {
                continue;
            }
            let before = self.fleet.health[index];
            let full = self.full_health(id);
            let health = full.min(before + change);
            if health < 1.0 {
                self.award(self.fleet.side[index].other(), self.constants().kill_score);
                self.cancel_strikes_of(id);
                self.remove_vehicle(id);
            } else {
                self.fleet.health[index] = health;
                self.grid.set_wounded(id, health < full);
            }
        }
    }
}

/// Whom a draw falls on when the weights are laid end to end by ascending id. That is the highest id that has no more
/// than `draw` below it, which is found bit by bit, and so without sorting.
fn drawn(choices: &[(VehicleId, u32)], draw: u64) -> VehicleId {
    let weight_below = |bound: VehicleId| {
        choices.iter().map(|&(id, weight)| u64::from(if id < bound { weight } else { 0 })).sum::<u64>()
    };
    let differing = choices.iter().fold(0, |bits, &(id, _)| bits | (id ^ choices[0].0));
    let open_bits = VehicleId::BITS - differing.leading_zeros();
    let shared = choices[0].0 >> open_bits << open_bits;
    (0..open_bits).rev().fold(shared, |id, bit| if weight_below(id | 1 << bit) <= draw { id | 1 << bit } else { id })
}
