//! Hands out the campaigns of an evaluation. An arm is one persona under one config, and each arm plays every seed.

use super::findings::Evaluation;
use super::{arms, heist, survival};
use crate::chance::{Stream, derive};
use crate::game::{Game, GameKind};

/// What to evaluate.
#[derive(Clone, Debug)]
pub struct Experiment {
    game: Game,
    campaigns: usize,
    seed: u64,
    study: bool,
}

/// A way to do numbered jobs. It returns their results in order, and may stop early.
trait Runner {
    fn run<T: Send>(self, jobs: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T>;
}

struct InTurn<Progress>(Progress);

impl<Progress: FnMut(usize, usize) -> bool> Runner for InTurn<Progress> {
    fn run<T: Send>(mut self, jobs: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let mut results = Vec::new();
        for job in 0..jobs {
            results.push(work(job));
            if !self.0(job + 1, jobs) {
                break;
            }
        }
        results
    }
}

#[cfg(feature = "threads")]
struct InParallel<Progress>(Progress);

#[cfg(feature = "threads")]
impl<Progress: Fn(usize, usize) -> bool + Sync> Runner for InParallel<Progress> {
    fn run<T: Send>(self, jobs: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

        use rayon::iter::{ParallelBridge, ParallelIterator};

        let done = AtomicUsize::new(0);
        let stopped = AtomicBool::new(false);
        let finish = |job| {
            let result = work(job);
            stopped.fetch_or(!self.0(done.fetch_add(1, Relaxed) + 1, jobs), Relaxed);
            (job, result)
        };
        // Jobs are handed out in order and each one is finished, so a stopped run has no gaps.
        let mut results: Vec<_> = (0..jobs).take_while(|_| !stopped.load(Relaxed)).par_bridge().map(finish).collect();
        results.sort_unstable_by_key(|&(job, _)| job);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

impl Experiment {
    /// The most campaigns that an experiment may have.
    pub const MOST_CAMPAIGNS: usize = 5000;

    /// Plays `campaigns` campaigns, from 1 to [`MOST_CAMPAIGNS`](Self::MOST_CAMPAIGNS), for each persona and policy.
    /// The config's own policy is ignored.
    pub fn new(game: Game, campaigns: usize, seed: u64) -> Self {
        Self { game, campaigns: campaigns.clamp(1, Self::MOST_CAMPAIGNS), seed, study: false }
    }

    /// Adds a [`Study`](crate::Study), which takes several times as long.
    #[must_use]
    pub fn with_study(self, study: bool) -> Self {
        Self { study, ..self }
    }

    /// Runs on this thread. After each campaign `progress` gets how many are done and how many there are, and
    /// returns whether to go on. A stopped run is evaluated on the seeds that everyone finished, if there are any.
    pub fn run(&self, progress: impl FnMut(usize, usize) -> bool) -> Option<Evaluation> {
        self.run_on(InTurn(progress))
    }

    /// As [`run`](Self::run), with the same result, on the current rayon thread pool.
    #[cfg(feature = "threads")]
    pub fn run_parallel(&self, progress: impl Fn(usize, usize) -> bool + Sync) -> Option<Evaluation> {
        self.run_on(InParallel(progress))
    }

    fn run_on(&self, runner: impl Runner) -> Option<Evaluation> {
        match self.game.kind() {
            GameKind::Heist => {
                let arms = arms::arms(&self.game, self.study);
                let (mut evaluation, trials) = self.play(runner, &arms, heist::play)?;
                heist::summarise(&mut evaluation, &self.game, self.campaign_seed(0), &arms, &trials);
                Some(evaluation)
            }
            GameKind::Survival => {
                let arms = survival::arms(&self.game, self.study);
                let (mut evaluation, trials) = self.play(runner, &arms, survival::play)?;
                survival::summarise(&mut evaluation, &arms, &trials);
                Some(evaluation)
            }
        }
    }

    fn campaign_seed(&self, index: usize) -> u64 {
        derive(self.seed, Stream::Campaign, index as u64)
    }

    /// The trials of the seeds that every arm finished, and an evaluation to fill in from them.
    fn play<Arm: Sync, Trial: Send>(
        &self,
        runner: impl Runner,
        arms: &[Arm],
        play: fn(&Arm, u64) -> Trial,
    ) -> Option<(Evaluation, Vec<Trial>)> {
        let work = |job: usize| play(&arms[job % arms.len()], self.campaign_seed(job / arms.len()));
        let mut trials = runner.run(arms.len() * self.campaigns, work);
        let campaigns = trials.len() / arms.len();
        trials.truncate(campaigns * arms.len());
        let evaluation = Evaluation {
            campaigns,
            seed: self.seed,
            target: self.game.config.adaptive.target,
            results: Vec::new(),
            differences: Vec::new(),
            worse: Vec::new(),
            premises: Vec::new(),
            goals: Vec::new(),
            curves: Vec::new(),
            patrols: Vec::new(),
            game: self.game.kind(),
            unplayed: self.game.unplayed(),
            study: None,
        };
        (campaigns > 0).then_some((evaluation, trials))
    }
}
