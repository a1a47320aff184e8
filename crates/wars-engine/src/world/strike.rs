//! Nuclear strikes.

use super::World;
use crate::{IgnoreReason, Point, Side, Strike, VehicleId};

impl World {
    pub(super) fn request_strike(&mut self, side: Side, at: Point, spotter: VehicleId) -> Result<(), IgnoreReason> {
        if self.commanders[side as usize].strike_ready_at > self.tick {
            return Err(IgnoreReason::StrikeNotReady);
        }
        if !self.fleet.is_alive(spotter) || self.fleet.side[spotter as usize] != side {
            return Err(IgnoreReason::NotOwnSpotter);
        }
        if !self.spots(spotter, at) {
            return Err(IgnoreReason::OutOfSight);
        }
        let constants = &self.stage.constants;
        let relief = constants.strike_cooldown_per_centre.saturating_mul(self.control_centres(side));
        let commander = &mut self.commanders[side as usize];
        commander.strike_ready_at = self.tick.saturating_add(constants.strike_cooldown.saturating_sub(relief));
        commander.strike = Some(Strike { spotter, lands: self.tick.saturating_add(constants.strike_delay), at });
        Ok(())
    }

    pub(super) fn guide_strikes(&mut self) {
        for side in Side::BOTH {
            let Some(strike) = self.commanders[side as usize].strike else { continue };
            let is_guided = self.spots(strike.spotter, strike.at);
            if is_guided && self.tick == strike.lands {
                for &id in &self.fleet.live {
                    let damage = self.stage.constants.blast(self.fleet.position[id as usize].distance(strike.at));
                    if damage > 0.0 {
                        self.wounds.add(id, damage, 0.0);
                    }
                }
            }
            if !is_guided || self.tick == strike.lands {
                self.commanders[side as usize].strike = None;
            }
        }
    }

    pub(super) fn cancel_strikes_of(&mut self, spotter: VehicleId) {
        for commander in &mut self.commanders {
            commander.strike.take_if(|strike| strike.spotter == spotter);
        }
    }

    /// Whether a live vehicle sees a point.
    pub(crate) fn spots(&self, spotter: VehicleId, at: Point) -> bool {
        let position = self.fleet.position[spotter as usize];
        let sight = self.map().sight(self.constants(), self.fleet.kind[spotter as usize], position);
        position.distance_squared(at) <= sight * sight
    }
}
