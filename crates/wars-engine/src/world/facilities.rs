//! Capture and production.

use super::World;
use crate::{Placement, Side, View};

impl World {
    pub(super) fn capture(&mut self) {
        let full = self.constants().capture_points;
        let rate = self.constants().capture_rate;
        for index in 0..self.facilities.len() {
            let facility = &mut self.facilities[index];
            let gain = rate * f64::from(self.garrisons.balance[index]);
            facility.capture_points = (facility.capture_points + gain).max(-full).min(full);
            let points = facility.capture_points;
            let points_of = |side: Side| if side == Side::First { points } else { -points };
            if facility.owner.is_some_and(|owner| points_of(owner) <= 0.0) {
                facility.owner = None;
                facility.producing = None;
                facility.progress = 0;
            }
            if facility.owner.is_none()
                && let Some(captor) = Side::BOTH.into_iter().find(|&side| points_of(side) == full)
            {
                facility.owner = Some(captor);
                self.award(captor, self.constants().capture_score);
            }
        }
    }

    pub(super) fn produce(&mut self) {
        for index in 0..self.facilities.len() {
            let factory = self.facilities[index];
            let (Some(side), Some(kind)) = (factory.owner, factory.producing) else { continue };
            let stats = *self.constants().stats(kind);
            if factory.progress + 1 < stats.cost {
                self.facilities[index].progress += 1;
            } else if self.fleet.side.len() <= View::MAX_ID as usize
                && let Some(position) = factory.spots(side == Side::Second).find(|&spot| self.is_free(side, kind, spot))
            {
                self.add_vehicle(Placement { side, kind, position, health: f64::from(stats.durability) });
                self.facilities[index].progress = 0;
            }
        }
    }
}
