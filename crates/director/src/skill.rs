//! The `adaptive` policy's estimate of the player, and the level that follows from it.

use serde::{Deserialize, Serialize};

use crate::config::{Adaptive, HIGHEST_LEVEL, LOWEST_LEVEL};
use crate::form::Form;
use crate::number::{Short, finite, is_default};
use crate::why::Why;

/// However narrow a win or late a loss, it still counts for this share of a plain one.
const LEAST_GRADED: f64 = 0.1;
/// The share of a new player's variance that a patch brings back. The player is still known, though the game has changed.
const REOPENED_SHARE: f64 = 0.4;
/// Above this variance the estimate moves fast enough by itself, and nothing counts as a surprise.
const SETTLED_VARIANCE: f64 = 0.4;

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub form: Form,
    /// Whether the last place that was won took several tries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub struggled: bool,
}

/// How much harder than usual a location is.
#[derive(Clone, Copy)]
pub(crate) struct Hardness {
    /// In log-odds, as the config says.
    pub offset: f64,
    /// In levels, as the player's losses there have shown.
    pub relief: f64,
}

/// An attempt that was won or lost.
pub(crate) struct Evidence {
    pub hardness: Hardness,
    pub level: f64,
    pub won: bool,
    pub carried: f64,
    /// From 0 to 1: the health left after a win, or the progress before a loss.
    pub grade: Option<f64>,
    /// From 0 to 1: how far the player had run out.
    pub shortage: f64,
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

/// The base levels that matter at a location. Where it is played lower than the base level, the base level has to pass
/// the upper bound for the location to reach it, and likewise at the lower bound.
fn span(offset: f64, rule: &Adaptive) -> [f64; 2] {
    let shift = offset / rule.slope;
    [rule.min_level + shift.min(0.0), rule.max_level + shift.max(0.0)]
}

/// The base levels that matter at any location.
fn whole_span(rule: &Adaptive) -> [f64; 2] {
    let spans = rule.offsets.values().map(|&offset| span(offset, rule));
    spans.fold(span(0.0, rule), |[low, high], span| [low.min(span[0]), high.max(span[1])])
}

impl Skill {
    pub fn new(rule: &Adaptive) -> Self {
        let base_level = rule.start_level.clamp(rule.min_level, rule.max_level);
        let mean = skill_suited_to(base_level, rule);
        Self {
            mean,
            variance: rule.start_variance,
            base_level,
            rated_raids: 0,
            hauls: Vec::new(),
            form: Form::default(),
            struggled: false,
        }
    }

    /// The base level, within bounds that may have changed since the game was saved.
    pub fn base_level(&self, rule: &Adaptive) -> f64 {
        self.base_level.clamp(rule.min_level, rule.max_level)
    }

    /// The base level, past its bounds if a location with an offset has taken it there.
    pub fn unbounded_level(&self, rule: &Adaptive) -> f64 {
        let [lowest, highest] = whole_span(rule);
        self.base_level.clamp(lowest, highest)
    }

    /// The level that the estimate calls for.
    fn wanted_level(&self, rule: &Adaptive) -> f64 {
        (self.mean - skill_suited_to(0.0, rule)) / rule.slope
    }

    pub fn is_beyond_the_hardest(&self, rule: &Adaptive) -> bool {
        rule.min_level < rule.max_level && self.base_level >= rule.max_level && self.wanted_level(rule) > rule.max_level
    }

    /// Moves the base level and the estimate together, and returns by how many levels the bounds let it.
    pub fn shift(&mut self, levels: f64, rule: &Adaptive) -> f64 {
        let before = self.unbounded_level(rule);
        self.base_level = (before + levels).clamp(rule.min_level.min(before), rule.max_level.max(before));
        self.mean += rule.slope * (self.base_level - before);
        self.base_level - before
    }

    /// Starts the estimate afresh from a level.
    pub fn reopen(&mut self, level: f64, rule: &Adaptive) {
        self.base_level = level.clamp(rule.min_level, rule.max_level);
        self.mean = skill_suited_to(self.base_level, rule);
        self.variance = self.variance.max(REOPENED_SHARE * rule.start_variance);
        self.form.settle();
    }

    /// Goes at once to the level at which the same player wins another mode's target share.
    pub fn change_mode(&mut self, old: &Adaptive, new: &Adaptive) {
        if (old.target, old.min_level, old.max_level) != (new.target, new.min_level, new.max_level) {
            let [lowest, highest] = whole_span(new);
            self.base_level = self.wanted_level(new).clamp(lowest, highest);
            self.form.settle();
        }
    }

    /// The `staircase` policy, whose steps balance at the target share of wins.
    pub fn climb(&mut self, won: bool, rule: &Adaptive) -> Why {
        let before = self.base_level(rule);
        let step = if won { (1.0 - rule.target) / rule.target } else { -1.0 };
        self.base_level = (before + step).clamp(rule.min_level, rule.max_level);
        let result = if won { "won" } else { "lost" };
        let text =
            format!("The player {result}, so the level goes from {} to {}.", Short(before), Short(self.base_level));
        Why::new("level.staircase", text, &[("before", before), ("step", step), ("base_level", self.base_level)])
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
    pub fn level_for(&self, hardness: Hardness, heat: f64, rule: &Adaptive) -> (f64, Why) {
        let base = self.base_level(rule);
        let wanted = self.unbounded_level(rule) - hardness.offset / rule.slope - hardness.relief;
        let local = wanted.clamp(rule.min_level, rule.max_level);
        let exemption = self.exemption(rule);
        let surcharge = rule.heat_surcharge * heat.max(0.0) * (1.0 - exemption);
        let level = (local + surcharge).clamp(LOWEST_LEVEL, HIGHEST_LEVEL);
        let chance = self.chance(hardness, level, rule);
        let wariness = match surcharge {
            0.0 => String::new(),
            _ => format!(" and vigilance adds {}, so the level is {}", Short(surcharge), Short(level)),
        };
        let percent = 100.0 * chance;
        let text =
            format!("Level {} suits the player here{wariness}, with a {percent:.0}% chance to win.", Short(local));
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

    fn chance(&self, hardness: Hardness, level: f64, rule: &Adaptive) -> f64 {
        1.0 / (1.0 + libm::exp(hardness.offset + rule.slope * (level + hardness.relief) - self.mean))
    }

    pub fn mean_takings(&self) -> f64 {
        let count = self.hauls.len() as f64;
        finite(self.hauls.iter().filter(|haul| haul.kept).fold(0.0, |sum, haul| sum + haul.carried / count))
    }

    fn median_haul(&self) -> f64 {
        let mut sorted: Vec<_> = self.hauls.iter().map(|haul| haul.carried).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        match sorted.len() {
            0 => 0.0,
            count => sorted[(count - 1) / 2].midpoint(sorted[count / 2]),
        }
    }

    /// Learns from an attempt, and moves the base level.
    pub fn rate(&mut self, evidence: &Evidence, rule: &Adaptive, why: &mut Vec<Why>) {
        let weight = self.weigh(evidence.carried, rule, why) * excuse(evidence, rule, why);
        self.update(evidence, weight, rule, why);
        self.rated_raids = self.rated_raids.saturating_add(1);
        self.steer(evidence, weight, rule, why);
        self.hauls.push(Haul { carried: evidence.carried, kept: evidence.won });
        self.hauls.drain(..self.hauls.len().saturating_sub(rule.history as usize));
    }

    /// A player who gives up with next to nothing in the bag has not shown what they can do.
    fn weigh(&self, carried: f64, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
        let median = self.median_haul();
        let exemption = self.exemption(rule);
        let (weight, text) = if carried < rule.light_share * median {
            let weight = rule.light_weight + exemption * (1.0 - rule.light_weight);
            (weight, format!("The bag was light, and the raid counts for {}.", Short(weight)))
        } else {
            (1.0, "The attempt counts in full.".to_owned())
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

    /// 1 for a win and 0 for a loss, and then more or less as the config grades it. A win is never bad news, nor a
    /// loss good news.
    fn result(&mut self, won: bool, above_usual: f64, chance: f64, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
        let plain = f64::from(won);
        let result = plain + rule.grading * above_usual + self.form.pay_back(won, rule, why);
        let least = chance + LEAST_GRADED * (plain - chance);
        if won { result.max(least) } else { result.min(least) }
    }

    fn update(&mut self, evidence: &Evidence, weight: f64, rule: &Adaptive, why: &mut Vec<Why>) {
        let won = evidence.won;
        let chance = self.chance(evidence.hardness, evidence.level, rule);
        let above_usual = self.form.grade(won, evidence.grade, rule, why);
        let result = self.result(won, above_usual, chance, rule, why);
        let is_settled = self.variance < SETTLED_VARIANCE;
        let surprise = if is_settled {
            self.form.surprise(weight * (chance - result), weight * above_usual, rule, why)
        } else {
            0.0
        };
        let mean_before = self.mean;
        let variance_before = self.variance;
        let skills = |[low, high]: [f64; 2]| {
            [skill_suited_to(low, rule) - rule.skill_margin, skill_suited_to(high, rule) + rule.skill_margin]
        };
        // What other locations have shown beyond this one's span is kept, but not added to.
        let [least, most] = skills(whole_span(rule));
        let [lowest, highest] = skills(span(evidence.hardness.offset, rule));
        let lowest = lowest.min(mean_before.max(least));
        let highest = highest.max(mean_before.min(most));
        let precision = 1.0 / (self.variance + rule.drift) + weight * chance * (1.0 - chance);
        self.variance = finite(1.0 / precision);
        self.mean = (self.mean - surprise + finite(self.variance * weight * (result - chance))).clamp(lowest, highest);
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
            ("surprise", surprise),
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
    fn steer(&mut self, evidence: &Evidence, weight: f64, rule: &Adaptive, why: &mut Vec<Why>) {
        let won = evidence.won;
        let [lowest, highest] = span(evidence.hardness.offset, rule);
        // A step starts where it shows at this location.
        let before = if won { self.unbounded_level(rule).max(lowest) } else { self.unbounded_level(rule).min(highest) };
        let wanted = self.wanted_level(rule);
        let max_step = if self.rated_raids <= rule.early_raids { rule.early_step } else { rule.max_step };
        let gap = if (wanted - before).abs() > rule.dead_band { wanted - before } else { 0.0 };
        let least_drop = rule.loss_step * weight;
        let step = if won { gap.clamp(0.0, max_step) } else { gap.clamp(-max_step, 0.0).min(-least_drop) };
        self.base_level = (before + step).clamp(lowest.min(before), highest.max(before));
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
            ("min_level", lowest),
            ("max_level", highest),
            ("base_level", self.base_level),
        ];
        why.push(Why::new("level.control", text, &values));
    }
}

/// The weight of a loss with nothing left to fight with, which shows a shortage more than a lack of skill.
fn excuse(evidence: &Evidence, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
    let weight = 1.0 - if evidence.won { 0.0 } else { rule.shortage_discount * evidence.shortage };
    if weight < 1.0 {
        let text = format!("The player had run out, so the loss counts for {}.", Short(weight));
        let values =
            [("shortage", evidence.shortage), ("shortage_discount", rule.shortage_discount), ("weight", weight)];
        why.push(Why::new("skill.shortage", text, &values));
    }
    weight
}
