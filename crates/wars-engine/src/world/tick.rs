//! The phases of a tick, in their order.

use super::World;
use crate::{Action, Side};

impl World {
    /// Plays one tick with each side's action, given in that side's frame. Does nothing once the game has ended.
    pub fn step(&mut self, actions: [Option<Action>; 2]) {
        if self.end.is_some() {
            return;
        }
        for (side, action) in Side::BOTH.into_iter().zip(actions) {
            self.act(side, action);
        }
        self.move_vehicles();
        self.fight();
        self.guide_strikes();
        self.settle_health();
        self.capture();
        self.produce();
        self.charge_upkeep();
        self.close_tick();
    }

    pub(crate) fn close_tick(&mut self) {
        // Cooldowns are kept as the tick at which they end, so this lowers all of them.
        self.tick += 1;
        self.decide_end();
    }
}
