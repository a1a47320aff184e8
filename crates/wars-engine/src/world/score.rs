//! Points, upkeep and the end of the game.

use super::{End, World};
use crate::{Side, upkeep};

impl World {
    pub(super) fn award(&mut self, side: Side, points: u32) {
        let score = &mut self.commanders[side as usize].score;
        *score = score.saturating_add(points);
    }

    pub(super) fn charge_upkeep(&mut self) {
        for (commander, size) in self.commanders.iter_mut().zip(self.fleet.sizes) {
            commander.score = commander.score.saturating_sub(upkeep(self.tick, size));
        }
    }

    pub(super) fn decide_end(&mut self) {
        for side in Side::BOTH {
            if self.fleet.sizes[side as usize] == 0 {
                self.award(side.other(), self.constants().victory_score);
                self.end = Some(End::Elimination);
            }
        }
        let both_crashed = self.commanders.iter().all(|commander| commander.crashed);
        let out_of_time = self.tick >= self.constants().ticks;
        self.end = self.end.or(both_crashed.then_some(End::BothCrashed)).or(out_of_time.then_some(End::Ticks));
    }
}
