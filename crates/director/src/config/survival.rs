//! The tables for a game of health and supplies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

/// Something that the player can run out of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Resource {
    /// The amount that a fully stocked player has.
    #[schemars(range(min = 0.001, max = 1e12))]
    pub full: f64,
    /// Whether losing it is damage, as with health.
    #[serde(default)]
    pub vital: bool,
    /// The resource that using this one restores.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restores: Option<String>,
}

impl Resource {
    /// A resource that is used up, such as ammunition.
    pub fn new(full: f64) -> Self {
        Self { full, vital: false, restores: None }
    }

    /// A resource whose loss is damage, such as health.
    pub fn vital(full: f64) -> Self {
        Self { vital: true, ..Self::new(full) }
    }

    /// A resource that restores another, such as healing.
    pub fn restoring(full: f64, other: impl Into<String>) -> Self {
        Self { restores: Some(other.into()), ..Self::new(full) }
    }

    /// Whether the player fights with it, so that having none is a handicap.
    pub fn is_ammunition(&self) -> bool {
        !self.vital && self.restores.is_none()
    }
}

/// What crates and enemies are told to drop. Shares are of a resource's `full`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Supplies {
    /// Whether the director ever gives anything.
    #[default(true)]
    pub enabled: bool,
    /// Share under which the player is short.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 1))]
    pub low: f64,
    /// Share at which nothing is given.
    #[default(0.6)]
    #[schemars(range(min = 0, max = 1))]
    pub stocked: f64,
    /// Seconds of use that the forecast looks ahead.
    #[default(30.0)]
    #[schemars(range(min = 0, max = 3600))]
    pub horizon: f64,
    /// Share of what is used in fights that may be given back.
    #[default(0.9)]
    #[schemars(range(min = 0, max = 1))]
    pub refund: f64,
    /// Seconds in which the allowance grows by the `low` share.
    #[default(30.0)]
    #[schemars(range(min = 0.001))]
    pub refill_time: f64,
    /// What the budget loses for each unit used outside a fight.
    #[default(1.0)]
    #[schemars(range(min = 0, max = 100))]
    pub waste_penalty: f64,
}

/// Changes of level within an attempt. Shares are of a vital resource's `full`.
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Live {
    /// Whether the level may change during an attempt.
    pub enabled: bool,
    /// Levels in one change.
    #[default(0.25)]
    #[schemars(range(min = 0, max = 8))]
    pub step: f64,
    /// Most levels of change in five minutes.
    #[default(1.5)]
    #[schemars(range(min = 0, max = 8))]
    pub most: f64,
    /// Share under which the player is hurt.
    #[default(0.5)]
    #[schemars(range(min = 0, max = 1))]
    pub hurt: f64,
    /// Seconds spent hurt that lower the level a step.
    #[default(5.0)]
    #[schemars(range(min = 0.001))]
    pub ease_after: f64,
    /// Share from which the player is unharmed.
    #[default(0.85)]
    #[schemars(range(min = 0, max = 1))]
    pub unharmed: f64,
    /// Seconds of fighting unharmed that raise it a step.
    #[default(30.0)]
    #[schemars(range(min = 0.001))]
    pub raise_after: f64,
}
