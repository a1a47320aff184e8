//! Plays every persona under every policy on the same seeds, and compares the outcomes.

mod arms;
mod bootstrap;
mod patrols;
mod summary;
mod verdict;

use minmaxer_director::Policy;
use serde::Serialize;

use crate::chance::{Stream, derive};
use crate::{Bot, Campaign, Game, Metrics, Persona};
use arms::Arm;
pub(crate) use arms::{WHOLE_LEVELS, level_variant};
pub use patrols::PatrolMap;

/// What to evaluate.
#[derive(Clone, Debug)]
pub struct Experiment {
    game: Game,
    campaigns: usize,
    seed: u64,
    study: bool,
}

/// The findings of an [`Experiment`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// Campaigns played by each persona under each policy. Fewer than asked for if the run was stopped.
    pub campaigns: usize,
    /// The seed from which the campaigns' seeds come.
    pub seed: u64,
    /// The escape rate that the config aims at.
    pub target: f64,
    /// Every measure of every persona under every policy.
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
    /// Baselines and ablations, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
}

/// A measure with its 95% bootstrap interval over campaigns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Who played.
    pub persona: Persona,
    /// Under which policy.
    pub policy: Policy,
    /// In a [`Study`], what was changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    /// A field of [`Metrics`], or `memory_gain`, `farming_gain`, `sandbag_gain` or `late_sandbag_gain`.
    pub metric: &'static str,
    /// The mean, or for a ratio the ratio of means.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// A claim, and whether the means bear it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
}

/// What the director is measured against, beyond `fixed`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Study {
    /// The three skills with the game frozen at each whole level. The variant is `level N`.
    pub levels: Vec<Estimate>,
    /// The one of those levels that keeps the farthest skill nearest to the target.
    pub best_level: i8,
    /// `adaptive` with each mechanism off in turn.
    pub ablations: Vec<Estimate>,
    /// The three skills made rasher and steadier than they were when the director was tuned.
    pub perturbed: Vec<Estimate>,
}

/// What is kept of one campaign.
struct Trial {
    metrics: Metrics,
    stock: f64,
    open_order: f64,
    levels: Vec<f64>,
    orders: Vec<f64>,
    stocks: Vec<f64>,
}

impl Experiment {
    /// The most campaigns that an experiment may have.
    pub const MOST_CAMPAIGNS: usize = 5000;

    /// Plays `campaigns` campaigns, from 1 to [`MOST_CAMPAIGNS`](Self::MOST_CAMPAIGNS), for each persona and policy.
    /// The config's own policy is ignored.
    pub fn new(game: Game, campaigns: usize, seed: u64) -> Self {
        Self { game, campaigns: campaigns.clamp(1, Self::MOST_CAMPAIGNS), seed, study: false }
    }

    /// Adds a [`Study`], which takes about three times as long.
    #[must_use]
    pub fn with_study(self, study: bool) -> Self {
        Self { study, ..self }
    }

    /// Runs on this thread. After each campaign `progress` gets how many are done and how many there are, and
    /// returns whether to go on. A stopped run is evaluated on the seeds that everyone finished, if there are any.
    pub fn run(&self, mut progress: impl FnMut(usize, usize) -> bool) -> Option<Evaluation> {
        let arms = arms::arms(&self.game, self.study);
        let total = arms.len() * self.campaigns;
        let mut trials = Vec::new();
        for job in 0..total {
            trials.push(self.play(&arms, job));
            if !progress(job + 1, total) {
                break;
            }
        }
        summary::summarise(self, &arms, &trials)
    }

    /// As [`run`](Self::run), with the same result, on the current rayon thread pool.
    #[cfg(feature = "threads")]
    pub fn run_parallel(&self, progress: impl Fn(usize, usize) -> bool + Sync) -> Option<Evaluation> {
        use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

        use rayon::iter::{ParallelBridge, ParallelIterator};

        let arms = arms::arms(&self.game, self.study);
        let total = arms.len() * self.campaigns;
        let (done, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        // Jobs are handed out in order and each one is finished, so a stopped run has no gaps.
        let jobs = (0..total).take_while(|_| !stopped.load(Relaxed)).par_bridge();
        let mut trials: Vec<_> = jobs
            .map(|job| {
                let trial = self.play(&arms, job);
                stopped.fetch_or(!progress(done.fetch_add(1, Relaxed) + 1, total), Relaxed);
                (job, trial)
            })
            .collect();
        trials.sort_unstable_by_key(|&(job, _)| job);
        summary::summarise(self, &arms, &trials.into_iter().map(|(_, trial)| trial).collect::<Vec<_>>())
    }

    fn campaign_seed(&self, index: usize) -> u64 {
        derive(self.seed, Stream::Campaign, index as u64)
    }

    fn play(&self, arms: &[Arm], job: usize) -> Trial {
        let (arm, seed) = (&arms[job % arms.len()], self.campaign_seed(job / arms.len()));
        let mut campaign = Campaign::new(&arm.game, seed);
        Bot::with_traits(arm.traits, seed).play(&mut campaign);
        Trial {
            metrics: campaign.metrics(),
            stock: campaign.stock(),
            open_order: campaign.order().sum as f64,
            levels: campaign.raids().iter().map(|raid| raid.level).collect(),
            orders: campaign.orders().iter().map(|order| order.sum as f64).collect(),
            stocks: campaign.orders().iter().map(|order| order.stock).collect(),
        }
    }
}

impl Evaluation {
    /// What an evaluation does not show. Put it beside any figure from one.
    pub const CAVEAT: &str = "The target escape rate is the controller's own objective, so reaching it shows control of \
        outcomes for simulated players and no more. They feel nothing: flow_share is a stand-in, not a measure of fun.";

    /// One of the [`results`](Self::results).
    pub fn result(&self, persona: Persona, policy: Policy, metric: &str) -> Option<&Estimate> {
        self.results.iter().find(|row| row.persona == persona && row.policy == policy && row.metric == metric)
    }
}

impl Estimate {
    /// The mean and its interval in the measure's own unit, such as `75.2% (73.9 to 76.4)`.
    pub fn display(&self) -> String {
        let (scale, decimals, unit) = match self.metric {
            "escape_rate" | "flow_share" | "orders_met" | "memory_gain" => (100.0, 1, "%"),
            "takings" => (0.001, 0, "k"),
            _ => (1.0, 2, ""),
        };
        let [mean, low, high] = [self.mean, self.low, self.high].map(|value| value * scale);
        format!("{mean:.decimals$}{unit} ({low:.decimals$} to {high:.decimals$})")
    }

    /// Whether the interval leaves out 0.
    pub fn is_clear(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

pub(crate) const SKILLS: [Persona; 3] = [Persona::Novice, Persona::Average, Persona::Expert];

/// The row of a [`Study`] for a variant.
pub(crate) fn study_row<'a>(
    rows: &'a [Estimate],
    variant: &str,
    (persona, policy, metric): (Persona, Policy, &str),
) -> Option<&'a Estimate> {
    let wanted = (Some(variant), persona, policy, metric);
    rows.iter().find(|row| (row.variant.as_deref(), row.persona, row.policy, row.metric) == wanted)
}
