//! Changes of level within an attempt.

use serde::{Deserialize, Serialize};

use crate::config::{Adaptive, Config};
use crate::number::Short;
use crate::team::Team;
use crate::why::Why;

/// Seconds up to which none of an attempt's change is kept for the next, and from which all of it is.
const SHORT_ATTEMPT: f64 = 300.0;
const LONG_ATTEMPT: f64 = 900.0;

/// How far the level has moved since the attempt began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shift {
    pub levels: f64,
    /// How near the next step is. At 1 the level rises, and at -1 it falls.
    pub pressure: f64,
}

/// A step that a tick has made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    before: f64,
    pub level: f64,
    health: f64,
}

impl Shift {
    /// Follows the `seconds` up to `t`, which were played at `level`.
    pub fn tick(
        &mut self,
        level: f64,
        seconds: f64,
        t: f64,
        team: &Team,
        config: &Config,
        rule: &Adaptive,
    ) -> Option<Step> {
        let live = &config.live;
        // A player who is down is waiting to be revived, and says nothing about the fight.
        let healths = team.present().filter_map(|player| Some((player.health(config).filter(|&it| it > 0.0)?, player)));
        let (health, weakest) = healths.min_by(|a, b| a.0.total_cmp(&b.0))?;
        if health < live.hurt && weakest.was_hurt_lately(t) {
            self.pressure = self.pressure.min(0.0) - seconds / live.ease_after;
        } else if health >= if self.levels < 0.0 { live.hurt } else { live.unharmed }
            && team.present().any(|player| player.fighting != Some(false))
        {
            self.pressure += seconds / live.raise_after;
        }
        if self.pressure.abs() < 1.0 {
            return None;
        }
        let wanted = level + live.step.copysign(std::mem::take(&mut self.pressure));
        let stepped = wanted.clamp(rule.min_level.min(level), rule.max_level.max(level));
        if (self.levels + stepped - level).abs() > live.most * (t / SHORT_ATTEMPT).max(1.0) {
            return None;
        }
        self.levels += stepped - level;
        (stepped != level).then_some(Step { before: level, level: stepped, health })
    }

    /// The levels that the next attempt keeps. After a short attempt, its result says more than its course did,
    /// and a retry is no harder than the lost attempt began.
    pub fn kept(self, seconds: f64, lost: bool) -> f64 {
        let levels = if lost && seconds < LONG_ATTEMPT { self.levels.min(0.0) } else { self.levels };
        levels * ((seconds - SHORT_ATTEMPT) / (LONG_ATTEMPT - SHORT_ATTEMPT)).clamp(0.0, 1.0)
    }
}

impl Step {
    pub fn why(self) -> Why {
        let Self { before, level, health } = self;
        let cause = if level < before { "has been hurt" } else { "has fought well" };
        let text =
            format!("The player {cause} for a while, so the level goes from {} to {}.", Short(before), Short(level));
        Why::new("level.live", text, &[("before", before), ("health", health), ("level", level)])
    }
}
