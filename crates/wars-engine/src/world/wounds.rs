//! What this tick's shots and repairs add up to.

use super::bits::Bits;
use crate::VehicleId;

#[derive(Clone, Debug)]
pub(super) struct Wounds {
    /// This tick's sums, by id.
    pub damage: Vec<f64>,
    pub repair: Vec<f64>,
    /// Its weight in an ARRV's draw: the durability that it lacks, or 0 once this tick's repairs make that up.
    pub need: Vec<u32>,
    /// Those whose sums are not zero.
    pub touched: Bits,
}

impl Wounds {
    pub fn new() -> Self {
        Self { damage: vec![0.0], repair: vec![0.0], need: vec![0], touched: Bits::default() }
    }

    pub fn add_vehicle(&mut self) {
        self.touched.reach(self.damage.len());
        self.damage.push(0.0);
        self.repair.push(0.0);
        self.need.push(0);
    }

    #[inline]
    pub fn add(&mut self, id: VehicleId, damage: f64, repair: f64) {
        let index = id as usize;
        self.touched.insert(index);
        self.damage[index] += damage;
        self.repair[index] += repair;
    }
}
