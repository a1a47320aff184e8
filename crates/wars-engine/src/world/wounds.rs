//! What this tick's shots and repairs add up to.

use crate::VehicleId;

#[derive(Clone, Debug)]
pub(super) struct Wounds {
    /// This tick's sums, by id.
    pub damage: Vec<f64>,
    pub repair: Vec<f64>,
    /// Those whose sums are not zero.
    pub touched: Vec<VehicleId>,
}

impl Wounds {
    pub fn new() -> Self {
        Self { damage: vec![0.0], repair: vec![0.0], touched: Vec::new() }
    }

    pub fn add_vehicle(&mut self) {
        self.damage.push(0.0);
        self.repair.push(0.0);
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
