//! The simulated players of both games, by name.

use serde::{Deserialize, Serialize};

/// A kind of simulated player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Persona {
    /// Slow to react, forgetful, poor at locks, and stays too long.
    Novice,
    /// Between the two.
    Average,
    /// Quick, wary, good at locks, and leaves in time.
    Expert,
    /// An average player who remembers from raid to raid where guards were, and keeps out of their way.
    Learner,
    /// An average player who always raids the same location.
    Farmer,
    /// An expert who buys upgrades at first, and then keeps all the surplus.
    Hoarder,
    /// An expert who walks into a guard on every fourth raid.
    Sandbagger,
    /// An average survivor who uses three rounds a shot.
    Wasteful,
    /// An average survivor who puts the ammunition down before each drop, to look needy.
    Exploiter,
}

pub(crate) const SKILLS: [Persona; 3] = [Persona::Novice, Persona::Average, Persona::Expert];

impl Persona {
    /// Every persona of the heist.
    pub const ALL: &'static [Self] =
        &[Self::Novice, Self::Average, Self::Expert, Self::Learner, Self::Farmer, Self::Hoarder, Self::Sandbagger];
    /// Every persona of the survival game.
    pub const SURVIVORS: &'static [Self] =
        &[Self::Novice, Self::Average, Self::Expert, Self::Wasteful, Self::Exploiter];

    /// The name on the command line and in results.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
