//! What one player has of one resource, how fast it goes, and how much of it the director may give.

use serde::{Deserialize, Serialize};

use crate::config::{Resource, Supplies};
use crate::number::finite;

/// The circumstances in which an amount has fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spending {
    /// In a fight, or in a game that does not say when there is one.
    Needed,
    /// With no enemy about.
    Idle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stock {
    pub resource: String,
    /// `None` until the game has said.
    pub amount: Option<f64>,
    /// When the game last said so in this attempt. A retry may roll an amount back, which is not use.
    pub reported: Option<f64>,
    /// What has been used in this attempt.
    pub used: f64,
    /// What has been used lately, with older use fading over the horizon. It is the forecast for the next horizon.
    pub recent_use: f64,
    /// The part of the budget that was earned by using the resource in fights.
    pub earned: f64,
    /// The part of the budget that grows with time. Waste can take it below 0.
    pub allowance: f64,
}

impl Stock {
    pub fn new(name: &str, resource: &Resource, rule: &Supplies) -> Self {
        Self {
            resource: name.to_owned(),
            amount: None,
            reported: None,
            used: 0.0,
            recent_use: 0.0,
            earned: 0.0,
            allowance: rule.low * resource.full,
        }
    }

    pub fn start_attempt(&mut self, is_retry: bool, resource: &Resource, rule: &Supplies) {
        self.reported = None;
        self.used = 0.0;
        if is_retry {
            self.allowance = rule.low * resource.full;
            self.amount = self.amount.filter(|_| !resource.vital);
        }
    }

    pub fn pass_time(&mut self, seconds: f64, resource: &Resource, rule: &Supplies) {
        let low = rule.low * resource.full;
        self.recent_use *= rule.horizon / (rule.horizon + seconds).max(f64::MIN_POSITIVE);
        self.allowance = (self.allowance + low * (seconds / rule.refill_time).min(2.0)).min(low);
    }

    /// How far the amount would fall by becoming `amount`. A vital resource is full until the game says otherwise.
    pub fn fall_to(&self, amount: f64, resource: &Resource) -> f64 {
        let before = if resource.vital { self.amount.or(Some(resource.full)) } else { self.reported.and(self.amount) };
        before.map_or(0.0, |before| (before - amount).max(0.0))
    }

    pub fn report(&mut self, amount: f64, t: f64, spending: Spending, resource: &Resource, rule: &Supplies) {
        let fall = self.fall_to(amount, resource);
        self.amount = Some(amount);
        self.reported = Some(t);
        self.used = finite(self.used + fall);
        if !resource.is_ammunition() {
            self.recent_use = finite(self.recent_use + fall);
        } else if spending == Spending::Needed || rule.waste_penalty == 0.0 {
            self.recent_use = finite(self.recent_use + fall);
            self.earned = (self.earned + rule.refund * fall).min(resource.full);
        } else {
            self.charge(rule.waste_penalty * fall, resource, rule);
        }
    }

    /// The most that may be given now. The allowance lifts a player only to the `low` line, where anyone is lifted,
    /// and what was earned is less than what was spent. So nobody ends up with more by spending.
    pub fn budget(&self, resource: &Resource, rule: &Supplies) -> f64 {
        let shortfall = rule.low * resource.full - self.amount.unwrap_or(resource.full);
        self.earned.max(self.allowance.min(shortfall))
    }

    /// Takes a gift or a penalty from what was earned, and the rest of it from the allowance.
    pub fn charge(&mut self, amount: f64, resource: &Resource, rule: &Supplies) {
        let rest = (amount - self.earned).max(0.0);
        self.earned = (self.earned - amount).max(0.0);
        self.allowance = (self.allowance - rest).max(-rule.low * resource.full);
    }
}
