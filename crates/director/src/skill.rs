//! The `adaptive` policy's estimate of the player, and the level that follows from it.

use serde::{Deserialize, Serialize};

use crate::config::{Adaptive, HIGHEST_LEVEL, LOWEST_LEVEL};
use crate::why::Short;
use crate::{Outcome, RaidEnd, Why};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skill {
    /// The log-odds of winning at level 0.
    pub mean: f64,
    pub variance: f64,
    pub base_level: f64,
    /// Raids that were won or lost.
    pub rated_raids: u64,
    /// The most recent of them, oldest first.
    pub hauls: Vec<Haul>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Haul {
    pub carried: f64,
    pub kept: bool,
}

/// The skill of a player who wins the target share of raids at `level`.
fn skill_suited_to(level: f64, rule: &Adaptive) -> f64 {
    libm::log(rule.target / (1.0 - rule.target)) + rule.slope * level
}

fn offset(location: &str, rule: &Adaptive) -> f64 {
    rule.offsets.get(location).copied().unwrap_or(0.0)
}

impl Skill {
    pub fn new(rule: &Adaptive) -> Self {
        let base_level = rule.start_level.clamp(rule.min_level, rule.max_level);
        let mean = skill_suited_to(base_level, rule);
        Self { mean, variance: rule.start_variance, base_level, rated_raids: 0, hauls: Vec::new() }
    }

    /// The base level, within bounds that may have changed since the game was saved.
    pub fn base_level(&self, rule: &Adaptive) -> f64 {
        self.base_level.clamp(rule.min_level, rule.max_level)
    }

    /// How far, from 0 to 1, the player is spared the rules against farming and light bags. A weak player keeps to the
    /// one location that they can manage and is often caught early, which looks like both. The reward still applies.
    fn exemption(&self, rule: &Adaptive) -> f64 {
        (self.base_level(rule) / rule.exempt_level).clamp(0.0, 1.0) + 0.0
    }

    pub fn reward(&self, rule: &Adaptive) -> (f64, Why) {
        let base = self.base_level(rule);
        let reward = 1.0 + rule.reward_per_level * base;
        let text = format!("Base level {} pays {} times the usual.", Short(base), Short(reward));
        (reward, Why::new("reward", text, &[("base_level", base), ("reward_per_level", rule.reward_per_level)]))
    }

    /// The level to play at a location with this `heat`.
    pub fn level_for(&self, location: &str, heat: f64, rule: &Adaptive) -> (f64, Why) {
        let base = self.base_level(rule);
        let local = (base - offset(location, rule) / rule.slope).clamp(rule.min_level, rule.max_level);
        let exemption = self.exemption(rule);
        let surcharge = rule.heat_surcharge * heat.max(0.0) * (1.0 - exemption);
        let level = (local + surcharge).clamp(LOWEST_LEVEL, HIGHEST_LEVEL);
        let chance = self.chance(location, level, rule);
        let text = format!(
            "Level {} suits the player here and heat adds {}, so the level is {}, with a {:.0}% chance to win.",
            Short(local),
            Short(surcharge),
            Short(level),
            100.0 * chance,
        );
        let values = [
            ("base_level", base),
            ("location_shift", local - base),
            ("heat", heat),
            ("heat_surcharge", rule.heat_surcharge),
            ("exemption", exemption),
            ("level", level),
            ("chance", chance),
        ];
        (level, Why::new("level.played", text, &values))
    }

    fn chance(&self, location: &str, level: f64, rule: &Adaptive) -> f64 {
        1.0 / (1.0 + libm::exp(offset(location, rule) + rule.slope * level - self.mean))
    }

    pub fn mean_takings(&self) -> f64 {
        let count = self.hauls.len() as f64;
        crate::finite(self.hauls.iter().filter(|haul| haul.kept).fold(0.0, |sum, haul| sum + haul.carried / count))
    }

    fn median_haul(&self) -> f64 {
        let mut sorted: Vec<_> = self.hauls.iter().map(|haul| haul.carried).collect();
        sorted.sort_by(f64::total_cmp);
        match sorted.len() {
            0 => 0.0,
            count => sorted[(count - 1) / 2].midpoint(sorted[count / 2]),
        }
    }

    /// Learns from a raid played at `level`, and moves the base level.
    pub fn rate(&mut self, location: &str, level: f64, end: &RaidEnd, rule: &Adaptive, why: &mut Vec<Why>) {
        if end.outcome == Outcome::Aborted {
            why.push(Why::new("skill.weight", "An aborted raid says nothing about skill.", &[("weight", 0.0)]));
            return;
        }
        let won = end.outcome == Outcome::Escaped;
        let weight = self.weigh(end.carried, rule, why);
        self.update(self.chance(location, level, rule), won, weight, rule, why);
        self.rated_raids = self.rated_raids.saturating_add(1);
        self.steer(won, weight, rule, why);
        self.hauls.push(Haul { carried: end.carried, kept: won });
        self.hauls.drain(..self.hauls.len().saturating_sub(rule.history as usize));
    }

    /// A player who gives up with next to nothing in the bag has not shown what they can do.
    fn weigh(&self, carried: f64, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
        let (median, exemption) = (self.median_haul(), self.exemption(rule));
        let (weight, text) = if carried < rule.light_share * median {
            let weight = rule.light_weight + exemption * (1.0 - rule.light_weight);
            (weight, format!("The bag was light, and the raid counts for {}.", Short(weight)))
        } else {
            (1.0, "The raid counts in full.".to_owned())
        };
        let values = [
            ("carried", carried),
            ("median_haul", median),
            ("light_share", rule.light_share),
            ("light_weight", rule.light_weight),
            ("exemption", exemption),
            ("weight", weight),
        ];
        why.push(Why::new("skill.weight", text, &values));
        weight
    }

    fn update(&mut self, chance: f64, won: bool, weight: f64, rule: &Adaptive, why: &mut Vec<Why>) {
        let (mean_before, variance_before) = (self.mean, self.variance);
        let result = f64::from(u8::from(won));
        let lowest = skill_suited_to(rule.min_level, rule) - rule.skill_margin;
        let highest = skill_suited_to(rule.max_level, rule) + rule.skill_margin;
        let precision = 1.0 / (self.variance + rule.drift) + weight * chance * (1.0 - chance);
        self.variance = crate::finite(1.0 / precision);
        self.mean = (self.mean + self.variance * weight * (result - chance)).clamp(lowest, highest);
        let text = format!(
            "The player {} with a {:.0}% chance to win: skill goes from {} to {}.",
            if won { "won" } else { "lost" },
            100.0 * chance,
            Short(mean_before),
            Short(self.mean),
        );
        let values = [
            ("mean_before", mean_before),
            ("variance_before", variance_before),
            ("drift", rule.drift),
            ("chance", chance),
            ("result", result),
            ("weight", weight),
            ("lowest", lowest),
            ("highest", highest),
            ("mean", self.mean),
            ("variance", self.variance),
        ];
        why.push(Why::new("skill.update", text, &values));
    }

    /// Moves the base level towards the one that suits the estimate: up only after a win, down only after a loss.
    fn steer(&mut self, won: bool, weight: f64, rule: &Adaptive, why: &mut Vec<Why>) {
        let before = self.base_level(rule);
        let wanted = (self.mean - skill_suited_to(0.0, rule)) / rule.slope;
        let max_step = if self.rated_raids <= rule.early_raids { rule.early_step } else { rule.max_step };
        let gap = if (wanted - before).abs() > rule.dead_band { wanted - before } else { 0.0 };
        let least_drop = rule.loss_step * weight;
        let step = if won { gap.clamp(0.0, max_step) } else { gap.clamp(-max_step, 0.0).min(-least_drop) };
        self.base_level = (before + step).clamp(rule.min_level, rule.max_level);
        let effect = match self.base_level - before {
            change if change > 0.0 => "rises to",
            change if change < 0.0 => "falls to",
            _ => "stays at",
        };
        let text = format!(
            "Level {} would suit that skill; the base level {effect} {}.",
            Short(wanted),
            Short(self.base_level)
        );
        let values = [
            ("before", before),
            ("wanted", wanted),
            ("dead_band", rule.dead_band),
            ("max_step", max_step),
            ("least_drop", least_drop),
            ("min_level", rule.min_level),
            ("max_level", rule.max_level),
            ("base_level", self.base_level),
        ];
        why.push(Why::new("level.control", text, &values));
    }
}
