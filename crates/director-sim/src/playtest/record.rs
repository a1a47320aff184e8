//! What a playtest log comes to.

use std::collections::BTreeMap;
use std::sync::Arc;

use minmaxer_director::config::Parameter;
use minmaxer_director::{Config, Outcome, Policy};
use serde::Serialize;

/// One player's log, replayed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Playtest {
    /// What the log is called.
    pub name: String,
    /// The share of the raids won or lost that were won, if there are any.
    pub escape_rate: Option<f64>,
    /// The share of all runs of ten such raids that had 6 to 9 escapes, if there are ten.
    pub flow_share: Option<f64>,
    /// Turns of the base level in ten raids.
    pub reversals: f64,
    /// The raids.
    pub raids: Vec<PlayedRaid>,
    /// The orders.
    pub orders: Vec<PlayedOrder>,
    /// For each location, the places where rooms stood.
    pub rooms: BTreeMap<String, Vec<RoomUse>>,
    /// The policy that its end was replayed under.
    pub policy: Policy,
    /// The config that its end was replayed under.
    #[serde(skip)]
    pub config: Config,
    /// The lines that were cut short or out of order, as a kill or a full disk leaves them.
    pub skipped: usize,
    /// Whether it was replayed under another config than its own, so that the levels are not those that were played.
    pub is_what_if: bool,
}

/// A raid of a [`Playtest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayedRaid {
    /// Where it was.
    pub location: String,
    /// The level played.
    pub level: f64,
    /// The level before the location's surcharge.
    pub base_level: f64,
    /// How it ended. A raid that the log never ends counts as aborted.
    pub outcome: Outcome,
    /// The value brought home.
    pub takings: f64,
    /// What the player had left of each resource at its end. In co-op it is the mean over the players.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub have: BTreeMap<String, f64>,
    #[serde(skip)]
    pub(crate) tables: Tables,
}

/// The values that a config gives each parameter at each level, which decide how hard a level is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tables(Arc<BTreeMap<String, Parameter>>);

impl Tables {
    pub fn of(config: &Config) -> Self {
        Self(Arc::new(config.parameters().map(|(name, parameter)| (name.to_owned(), parameter)).collect()))
    }

    /// A game may gain and lose parameters between playtests, but not all of them.
    pub fn are_of_another_game(&self, fitted: &Self) -> bool {
        !self.0.is_empty() && !self.0.keys().any(|name| fitted.0.contains_key(name))
    }

    /// Whether the parameters that both have take the same values in both.
    pub fn agree_with(&self, other: &Self) -> bool {
        self.0.iter().all(|(name, parameter)| other.0.get(name).is_none_or(|theirs| theirs == parameter))
    }
}

/// An order of a [`Playtest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayedOrder {
    /// What was asked for.
    pub sum: u64,
    /// The stock when it was issued.
    pub stock: f64,
}

/// A place where a room stood, to the nearest metre.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoomUse {
    /// The id of the first room there.
    pub id: String,
    /// The position of the first room there.
    pub pos: [f64; 3],
    /// The raids in which it was on a guard's adapted route.
    pub patrolled: u32,
}

impl Playtest {
    /// The attempts that were won or lost, each with whether it was won.
    pub(crate) fn decided(&self) -> impl Iterator<Item = (&PlayedRaid, bool)> {
        let decided = self.raids.iter().filter(|raid| raid.outcome != Outcome::Aborted);
        decided.map(|raid| (raid, raid.outcome == Outcome::Escaped))
    }
}
