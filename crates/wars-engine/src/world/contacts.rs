//! Who may be within reach of whom. Nobody moves far in a tick, so one search with some slack serves for several ticks.

use std::ops::Range;

use super::World;
use super::bits::Bits;
use super::block::Role;
use crate::{Side, Tick, VehicleId};

/// For how many ticks after the present one a search holds.
const EXTRA_TICKS: Tick = 3;

/// A gun or an ARRV that may have something to do.
#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub id: VehicleId,
    /// For a gun, its part of [`Contacts::targets`].
    pub(super) targets: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    /// By descending id. Some may have died since the search, and so may their targets.
    pub actors: Vec<Actor>,
    /// The enemies near each gun, by ascending id.
    pub targets: Vec<VehicleId>,
    /// Each side's wounded near its ARRVs, by ascending id.
    pub patients: [Vec<VehicleId>; 2],
    guns: Vec<Actor>,
    medics: Vec<VehicleId>,
    /// The first ticks in which the guns, and the ARRVs, need a new search.
    guns_expire: Tick,
    medics_expire: Tick,
    found: Bits,
}

impl Contacts {
    /// A vehicle is somewhere that its speed would not have taken it.
    pub fn note_arrival(&mut self) {
        self.guns_expire = 0;
        self.medics_expire = 0;
    }

    pub fn note_new_patient(&mut self) {
        self.medics_expire = 0;
    }
}

impl World {
    pub(super) fn refresh_contacts(&self, contacts: &mut Contacts) {
        if self.tick < contacts.guns_expire.min(contacts.medics_expire) {
            return;
        }
        contacts.found.reach(self.fleet.side.len());
        let expiry = self.tick.saturating_add(EXTRA_TICKS + 1);
        if self.tick >= contacts.guns_expire {
            contacts.guns_expire = expiry;
            self.find_guns(contacts);
        }
        if self.tick >= contacts.medics_expire {
            contacts.medics_expire = expiry;
            self.find_medics(contacts);
        }
        let Contacts { actors, guns, medics, .. } = contacts;
        let mut guns = guns.iter().rev().cloned().peekable();
        actors.clear();
        for &id in medics.iter().rev() {
            while let Some(gun) = guns.next_if(|gun| gun.id > id) {
                actors.push(gun);
            }
            actors.push(Actor { id, targets: 0..0 });
        }
        actors.extend(guns);
    }

    /// How much nearer vehicles of two classes can come while a search holds.
    fn slack(&self, first: usize, second: usize) -> f64 {
        f64::from(EXTRA_TICKS) * (self.stage.longest_steps[first] + self.stage.longest_steps[second])
    }

    fn find_guns(&self, Contacts { guns, targets, guns_expire, found, .. }: &mut Contacts) {
        let Self { grid, fleet, .. } = self;
        let constants = self.constants();
        let longest_range = constants.vehicles.iter().flat_map(|stats| stats.range).fold(0.0, f64::max);
        for side in Side::BOTH {
            for class in 0..2 {
                for prey in 0..2 {
                    let enemies = grid.presence(side.other(), prey, Role::Any);
                    grid.each_near(side, class, Role::Gun, enemies, longest_range + self.slack(class, prey), |id| {
                        found.insert_if(id as usize, fleet.ready_at[id as usize] < *guns_expire);
                    });
                }
            }
        }
        guns.clear();
        targets.clear();
        found.drain(|index| {
            let kind = fleet.kind[index];
            let stats = constants.stats(kind);
            let first = targets.len();
            for prey in 0..2 {
                if stats.damage[prey] > 0 {
                    let reach = stats.range[prey] + self.slack(kind.class(), prey);
                    grid.nominate(fleet.side[index].other(), prey, fleet.position[index], reach, targets);
                }
            }
            if targets.len() > first {
                targets[first..].sort_unstable();
                guns.push(Actor { id: index as VehicleId, targets: first..targets.len() });
            }
        });
    }

    fn find_medics(&self, Contacts { medics, patients, found, .. }: &mut Contacts) {
        let grid = &self.grid;
        let reach = |class: usize| self.constants().repair_range + self.slack(0, class);
        for (side, patients) in Side::BOTH.into_iter().zip(patients) {
            let medics = grid.presence(side, 0, Role::Medic);
            for class in 0..2 {
                grid.each_near(side, class, Role::Patient, medics, reach(class), |id| found.insert(id as usize));
            }
            patients.clear();
            found.drain(|id| patients.push(id as VehicleId));
        }
        for side in Side::BOTH {
            for class in 0..2 {
                let patients = grid.presence(side, class, Role::Patient);
                grid.each_near(side, 0, Role::Medic, patients, reach(class), |id| found.insert(id as usize));
            }
        }
        medics.clear();
        found.drain(|id| medics.push(id as VehicleId));
    }
}
