//! What an evaluation finds.

use minmaxer_director::Policy;
use serde::Serialize;

use super::bootstrap::Statistic;
use super::patrols::PatrolMap;
use crate::game::GameKind;
use crate::persona::{Persona, SKILLS};
use crate::unit::{Unit, or_no_data};

pub(crate) const WHOLE_LEVELS: std::ops::RangeInclusive<i8> = -3..=5;
/// The fewest campaigns that all fall on one side by chance less than once in twenty times.
const TELLING_AGREEMENT: usize = 6;

pub(crate) fn level_variant(level: i8) -> String {
    format!("level {level}")
}

/// How an arm of an experiment differs from the config and the personas as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Variant {
    Plain,
    Level(i8),
    Ablation(&'static str),
    Perturbed(&'static str),
}

/// The findings of an [`Experiment`](crate::Experiment).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Evaluation {
    /// Campaigns played by each persona under each policy. Fewer than asked for if the run was stopped.
    pub campaigns: usize,
    /// The seed from which the campaigns' seeds come.
    pub seed: u64,
    /// The share of wins that the config aims at.
    pub target: f64,
    /// Every measure of every persona under every policy. One that had nothing to count has no row, here or elsewhere.
    pub results: Vec<Estimate>,
    /// The same, less the measure under `fixed` on the same seeds.
    pub differences: Vec<Estimate>,
    /// Those of the `differences` in which the policy does worse than `fixed`.
    pub worse: Vec<Estimate>,
    /// Whether each problem exists under `fixed`, and whether the simulation behaves as a game should.
    pub premises: Vec<Goal>,
    /// What `adaptive` is meant to achieve.
    pub goals: Vec<Goal>,
    /// The course of the mean campaign.
    pub curves: Vec<Curves>,
    /// Where guards walked in one of the farmer's campaigns, under each policy. For drawing, so not in the JSON.
    #[serde(skip)]
    pub patrols: Vec<PatrolMap>,
    /// The game that was played.
    pub game: GameKind,
    /// The config's parameters and resources that have no effect in that game.
    pub unplayed: Vec<String>,
    /// Baselines and ablations, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
}

/// A measure with its 95% bootstrap interval over campaigns. Where the campaigns show no spread, as a single one cannot,
/// there is no interval, and both ends equal the mean.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Estimate {
    /// Who played.
    pub persona: Persona,
    /// Under which policy.
    pub policy: Policy,
    /// In a [`Study`], what was changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    /// The name of the measure, such as `escape_rate` or `win_rate`.
    pub metric: &'static str,
    /// The mean, or for a ratio the ratio of means.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    #[serde(skip)]
    campaigns: usize,
}

/// A claim, and whether the means bear it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Goal {
    /// A stable name, such as `flow`.
    pub name: &'static str,
    /// The claim in words.
    pub claim: String,
    /// The figures in words.
    pub measured: String,
    /// Whether it holds.
    pub met: bool,
}

/// Means over the campaigns of one persona under one policy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Curves {
    /// Who played.
    pub persona: Persona,
    /// Under which policy.
    pub policy: Policy,
    /// The level played in each raid.
    pub level: Vec<f64>,
    /// Each order's sum.
    pub order: Vec<f64>,
    /// The stock when each order fell due.
    pub stock: Vec<f64>,
    /// In the survival game, the rounds left after each attempt.
    pub ammo: Vec<f64>,
}

/// What the director is measured against, beyond `fixed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Study {
    /// The three skills with the game frozen at each whole level. The variant is `level N`.
    pub levels: Vec<Estimate>,
    /// The one of those levels that keeps the farthest skill nearest to the target.
    pub best_level: i8,
    /// `adaptive` with each mechanism off in turn.
    pub ablations: Vec<Estimate>,
    /// In the heist, the three skills made rasher and steadier. In the survival game, other rules of combat.
    pub perturbed: Vec<Estimate>,
}

impl Evaluation {
    /// What an evaluation does not show. Put it beside any figure from one.
    pub const CAVEAT: &str = "The target share of wins is the controller's own objective, so reaching it shows control \
        of outcomes for simulated players and no more. They feel nothing, and no measure here is one of fun.";

    /// One of the [`results`](Self::results).
    pub fn result(&self, persona: Persona, policy: Policy, metric: &str) -> Option<&Estimate> {
        self.results.iter().find(|row| row.persona == persona && row.policy == policy && row.metric == metric)
    }

    /// The mean of one of the results, unless it had nothing to count.
    pub(super) fn mean_if_any(&self, persona: Persona, policy: Policy, metric: &str) -> Option<f64> {
        self.result(persona, policy, metric).map(|row| row.mean)
    }

    /// The mean of a result that every campaign counts for.
    pub(super) fn mean(&self, persona: Persona, policy: Policy, metric: &str) -> f64 {
        self.mean_if_any(persona, policy, metric).expect("every campaign counts for this measure")
    }

    /// The name of the measure of the share won.
    pub(crate) fn rate(&self) -> &'static str {
        match self.game {
            GameKind::Heist => "escape_rate",
            GameKind::Survival => "win_rate",
        }
    }

    /// Files an estimate among the results, or in its part of the study.
    pub(super) fn add(&mut self, variant: Variant, estimate: Estimate) {
        let (rows, name) = match variant {
            Variant::Plain => (&mut self.results, None),
            Variant::Level(level) => (&mut self.study.get_or_insert_default().levels, Some(level_variant(level))),
            Variant::Ablation(name) => (&mut self.study.get_or_insert_default().ablations, Some(name.to_owned())),
            Variant::Perturbed(name) => (&mut self.study.get_or_insert_default().perturbed, Some(name.to_owned())),
        };
        rows.push(Estimate { variant: name, ..estimate });
    }

    pub(super) fn find_best_level(&mut self) {
        let rate = self.rate();
        let Some(study) = &mut self.study else { return };
        let worst_miss = |&level: &i8| {
            let row = |skill| study_row(&study.levels, &level_variant(level), (skill, Policy::Adaptive, rate));
            SKILLS.into_iter().filter_map(row).map(|row| (row.mean - self.target).abs()).fold(0.0, f64::max)
        };
        study.best_level = WHOLE_LEVELS.min_by(|a, b| worst_miss(a).total_cmp(&worst_miss(b))).unwrap_or(0);
    }
}

impl Estimate {
    /// The estimate of a measure. Its interval ends where the measure's possible values do.
    pub(super) fn new(persona: Persona, policy: Policy, metric: &'static str, statistic: &Statistic) -> Self {
        Self::within(Unit::of(metric).range(), persona, policy, metric, statistic)
    }

    /// The estimate of a measure less the same under another policy.
    pub(super) fn difference(persona: Persona, policy: Policy, metric: &'static str, statistic: &Statistic) -> Self {
        let [least, most] = Unit::of(metric).range();
        Self::within([least - most, most - least], persona, policy, metric, statistic)
    }

    fn within(range: [f64; 2], persona: Persona, policy: Policy, metric: &'static str, statistic: &Statistic) -> Self {
        let [mean, low, high] = statistic.interval();
        let [low, high] = [low.max(range[0]).min(mean), high.min(range[1]).max(mean)];
        Self { persona, policy, variant: None, metric, mean, low, high, campaigns: statistic.campaigns }
    }

    /// The mean and its interval, if it has one, in the measure's own unit, such as `75.2% (73.9 to 76.4)`.
    pub fn display(&self) -> String {
        let unit = Unit::of(self.metric);
        let [low, high] = [self.low, self.high].map(|value| unit.figure(value));
        let interval = if self.has_interval() { format!(" ({low} to {high})") } else { String::new() };
        self.display_mean() + &interval
    }

    /// Whether the measure is a share from 0 to 1, which is shown as a percentage.
    pub fn is_share(&self) -> bool {
        matches!(Unit::of(self.metric), Unit::Share)
    }

    pub(crate) fn display_mean(&self) -> String {
        Unit::of(self.metric).display(self.mean)
    }

    /// Whether the interval leaves out 0. Without an interval, whether six campaigns or more agree on another value.
    pub fn is_clear(&self) -> bool {
        self.is_evidence() && (self.low > 0.0 || self.high < 0.0)
    }

    /// Whether the whole of this interval lies above the other.
    pub(super) fn is_clearly_above(&self, other: &Self) -> bool {
        self.is_evidence() && other.is_evidence() && self.low > other.high
    }

    fn has_interval(&self) -> bool {
        self.low < self.high
    }

    fn is_evidence(&self) -> bool {
        self.has_interval() || self.campaigns >= TELLING_AGREEMENT
    }
}

impl Goal {
    pub(super) fn new(name: &'static str, claim: impl Into<String>, measured: String, met: bool) -> Self {
        Self { name, claim: claim.into(), measured, met }
    }

    /// A claim about one figure. Without the figure, nothing bears it out.
    pub(super) fn about(
        name: &'static str,
        claim: &str,
        figure: Option<f64>,
        show: fn(f64) -> String,
        holds: fn(f64) -> bool,
    ) -> Self {
        Self::new(name, claim, or_no_data(figure.map(show)), figure.is_some_and(holds))
    }
}

/// The row of a [`Study`] for a variant.
pub(crate) fn study_row<'a>(
    rows: &'a [Estimate],
    variant: &str,
    (persona, policy, metric): (Persona, Policy, &str),
) -> Option<&'a Estimate> {
    let wanted = (Some(variant), persona, policy, metric);
    rows.iter().find(|row| (row.variant.as_deref(), row.persona, row.policy, row.metric) == wanted)
}
