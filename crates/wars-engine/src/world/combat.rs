//! Shots, repairs, and what they leave of each vehicle.

use super::World;
use super::board::Board;
use crate::{Side, VehicleId, VehicleType};

#[derive(Clone, Debug)]
pub(super) struct Combat {
    /// This tick's sums, by id.
    damage: Vec<f64>,
    repair: Vec<f64>,
    /// Those whose sums are not zero.
    touched: Vec<VehicleId>,
    /// Every vehicle below full health. One that has been healed or killed leaves at the next tick's survey.
    wounded: Vec<VehicleId>,
    /// The cells of the wounded, by side.
    wards: Box<[Board; 2]>,
}

impl Combat {
    pub fn new() -> Self {
        let wards = Box::new([Board::EMPTY, Board::EMPTY]);
        Self { damage: vec![0.0], repair: vec![0.0], touched: Vec::new(), wounded: Vec::new(), wards }
    }

    pub fn add_vehicle(&mut self, id: VehicleId, is_wounded: bool) {
        self.damage.push(0.0);
        self.repair.push(0.0);
        self.wounded.extend(is_wounded.then_some(id));
    }

    pub fn add(&mut self, id: VehicleId, damage: f64, repair: f64) {
        let index = id as usize;
        if self.damage[index] == 0.0 && self.repair[index] == 0.0 {
            self.touched.push(id);
        }
        self.damage[index] += damage;
        self.repair[index] += repair;
    }
}

impl World {
    pub(super) fn fight(&mut self) {
        let mut choices = Vec::new();
        for actor in self.actors() {
            self.list_choices(actor, &mut choices);
            let total: u64 = choices.iter().map(|&(_, weight)| u64::from(weight)).sum();
            if total == 0 {
                continue;
            }
            choices.sort_unstable();
            let draw = self.random.below(total);
            let mut sum = 0;
            let chosen = choices.iter().find(|&&(_, weight)| {
                sum += u64::from(weight);
                draw < sum
            });
            if let Some(&(target, _)) = chosen {
                self.engage(actor, target);
            }
        }
    }

    /// Those who may have something to do, by descending id: loaded guns near an enemy, and ARRVs near the wounded.
    pub(crate) fn actors(&mut self) -> Vec<VehicleId> {
        self.survey_wounded();
        let (fleet, grid, constants) = (&self.fleet, &self.grid, self.constants());
        let longest_range = constants.vehicles.iter().flat_map(|stats| stats.range).fold(0.0, f64::max);
        let mut actors = Vec::new();
        for side in Side::BOTH {
            let enemies = grid.presence(side.other(), 0).union(grid.presence(side.other(), 1));
            for class in 0..2 {
                grid.presence(side, class).each_near(&enemies, longest_range, |x, y| {
                    grid.each_in(side, class, (x, y), |id| {
                        if fleet.kind[id as usize] != VehicleType::Arrv && fleet.ready_at[id as usize] <= self.tick {
                            actors.push(id);
                        }
                    });
                });
            }
            grid.presence(side, 0).each_near(&self.combat.wards[side as usize], constants.repair_range, |x, y| {
                grid.each_in(side, 0, (x, y), |id| {
                    if fleet.kind[id as usize] == VehicleType::Arrv {
                        actors.push(id);
                    }
                });
            });
        }

        actors.sort_unstable_by(|a, b| b.cmp(a));
        actors
    }

    fn survey_wounded(&mut self) {
        let (combat, fleet, constants) = (&mut self.combat, &self.fleet, &self.stage.constants);
        *combat.wards = [Board::EMPTY, Board::EMPTY];
        combat.wounded.retain(|&id| {
            let health = fleet.health[id as usize];
            let is_wounded = health > 0.0 && health < f64::from(constants.stats(fleet.kind[id as usize]).durability);
            if is_wounded {
                let (x, y) = self.grid.cell(id);
                combat.wards[fleet.side[id as usize] as usize].set(x, y, true);
            }
            is_wounded
        });
    }

    /// Whom a vehicle may shoot or repair now, each with its weight in the draw.
    pub(crate) fn list_choices(&self, actor: VehicleId, choices: &mut Vec<(VehicleId, u32)>) {
        choices.clear();
        let (fleet, constants) = (&self.fleet, self.constants());
        let (side, kind, centre) =
            (fleet.side[actor as usize], fleet.kind[actor as usize], fleet.position[actor as usize]);
        for class in 0..2 {
            let (owner, cells, reach) = match kind {
                VehicleType::Arrv => (side, &self.combat.wards[side as usize], constants.repair_range),
                _ if constants.stats(kind).damage[class] == 0 => continue,
                _ => (side.other(), self.grid.presence(side.other(), class), constants.stats(kind).range[class]),
            };
            cells.each_around(centre, reach, |x, y| {
                self.grid.each_in(owner, class, (x, y), |target| {
                    if fleet.position[target as usize].distance_squared(centre) <= reach * reach {
                        choices.extend(Some((target, self.weight(actor, target))).filter(|&(_, weight)| weight > 0));
                    }
                });
            });
        }
    }

    /// A target's weight in an actor's draw, distance aside; 0 if it cannot be chosen.
    #[inline]
    pub(crate) fn weight(&self, actor: VehicleId, target: VehicleId) -> u32 {
        let (fleet, from, to) = (&self.fleet, actor as usize, target as usize);
        let (health, is_friend) = (fleet.health[to], fleet.side[from] == fleet.side[to]);
        let durability = health as u32;
        if fleet.kind[from] == VehicleType::Arrv {
            let full = self.constants().stats(fleet.kind[to]).durability;
            let needs_repair = is_friend && health + self.combat.repair[to] < f64::from(full);
            if needs_repair { full - durability } else { 0 }
        } else {
            let is_doomed = f64::from(durability) - self.combat.damage[to] <= 0.0;
            let holds_fire = is_friend || is_doomed || fleet.ready_at[from] > self.tick;
            if holds_fire { 0 } else { self.constants().shot(fleet.kind[from], fleet.kind[to]) }
        }
    }

    /// Fires a shot, or makes a tick's repair.
    pub(crate) fn engage(&mut self, actor: VehicleId, target: VehicleId) {
        let (constants, kind) = (&self.stage.constants, self.fleet.kind[actor as usize]);
        if kind == VehicleType::Arrv {
            self.combat.add(target, 0.0, constants.repair_speed);
        } else {
            self.combat.add(target, f64::from(constants.shot(kind, self.fleet.kind[target as usize])), 0.0);
            self.fleet.ready_at[actor as usize] = self.tick.saturating_add(constants.stats(kind).reload);
        }
    }

    /// Applies the tick's sums, then removes and scores the dead.
    pub(crate) fn settle_health(&mut self) {
        while let Some(id) = self.combat.touched.pop() {
            let index = id as usize;
            let change =
                std::mem::take(&mut self.combat.repair[index]) - std::mem::take(&mut self.combat.damage[index]);
            if !self.fleet.is_alive(id) {
                continue;
            }
            let (before, full) = (self.fleet.health[index], self.full_health(id));
            let health = full.min(before + change);
            if health < 1.0 {
                self.award(self.fleet.side[index].other(), self.constants().kill_score);
                self.cancel_strikes_of(id);
                self.remove_vehicle(id);
            } else {
                self.fleet.health[index] = health;
                self.combat.wounded.extend((before == full && health < full).then_some(id));
            }
        }
    }
}
