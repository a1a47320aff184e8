//! Plays the heist's arms, and turns their campaigns into estimates.

use minmaxer_director::Policy;

use super::arms::{Arm, Player};
use super::bootstrap::{Bootstrap, Statistic};
use super::findings::{Curves, Estimate, Evaluation, Variant};
use super::{patrols, verdict};
use crate::campaign::Campaign;
use crate::game::Game;
use crate::metrics::{Metrics, mean};
use crate::persona::Persona;
use crate::thief::Bot;

/// What is kept of one campaign.
pub(super) struct Trial {
    metrics: Metrics,
    stock: f64,
    open_order: f64,
    levels: Vec<f64>,
    orders: Vec<f64>,
    stocks: Vec<f64>,
}

pub(super) fn play(arm: &Arm, seed: u64) -> Trial {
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

/// Fills in an empty evaluation. `trials` go seed by seed, and within a seed arm by arm.
pub(super) fn summarise(evaluation: &mut Evaluation, game: &Game, first_seed: u64, arms: &[Arm], trials: &[Trial]) {
    let sample = Sample { arms, trials, bootstrap: Bootstrap::new(evaluation.campaigns, evaluation.seed) };
    for (index, arm) in arms.iter().enumerate() {
        let Player::Persona(persona) = arm.player else { continue };
        let policy = arm.game.config.policy;
        let measures = sample.measures(index);
        for (metric, statistic) in &measures {
            evaluation.add(arm.variant, Estimate::new(persona, policy, metric, statistic));
        }
        if arm.variant != Variant::Plain {
            continue;
        }
        evaluation.curves.push(sample.curves(index, persona));
        if policy != Policy::Fixed {
            let fixed = sample.measures(sample.find(arm.player, Policy::Fixed, arm.variant));
            for (metric, ours) in &measures {
                let Some((_, fixed)) = fixed.iter().find(|(name, _)| name == metric) else { continue };
                evaluation.differences.push(Estimate::difference(persona, policy, metric, &ours.minus(fixed)));
            }
        }
    }
    evaluation.find_best_level();
    evaluation.patrols = patrols::maps(game, first_seed);
    verdict::pass(evaluation);
}

struct Sample<'a> {
    arms: &'a [Arm],
    trials: &'a [Trial],
    bootstrap: Bootstrap,
}

impl Sample<'_> {
    fn find(&self, player: Player, policy: Policy, variant: Variant) -> usize {
        let is_it = |arm: &Arm| arm.player == player && arm.game.config.policy == policy && arm.variant == variant;
        self.arms.iter().position(is_it).expect("every persona's twins play beside it")
    }

    fn trials_of(&self, arm: usize) -> impl Iterator<Item = &Trial> {
        self.trials.iter().skip(arm).step_by(self.arms.len())
    }

    fn mean(&self, arm: usize, value: fn(&Trial) -> f64) -> Statistic<'_> {
        self.bootstrap.mean(self.trials_of(arm).map(value))
    }

    /// Those that had anything to count.
    fn measures(&self, arm: usize) -> Vec<(&'static str, Statistic<'_>)> {
        let Arm { player, variant, game, .. } = &self.arms[arm];
        let twin = |player| self.find(player, game.config.policy, *variant);
        let escapes = |arm| self.mean(arm, |trial| trial.metrics.escape_rate);
        let takings = |arm| self.trials_of(arm).map(|trial| trial.metrics.takings);
        let gain = |arm, over| self.bootstrap.ratio(takings(arm).zip(takings(over)));
        let mut measures = vec![
            ("escape_rate", Some(escapes(arm))),
            ("flow_share", Some(self.mean(arm, |trial| trial.metrics.flow_share))),
            ("reversals", Some(self.mean(arm, |trial| trial.metrics.reversals))),
            ("stock_cover", self.bootstrap.ratio(self.trials_of(arm).map(|trial| (trial.stock, trial.open_order)))),
            ("takings", Some(self.bootstrap.mean(takings(arm)))),
            ("level", Some(self.mean(arm, |trial| trial.metrics.level))),
            ("orders_met", Some(self.mean(arm, |trial| trial.metrics.orders_met))),
        ];
        match player {
            Player::Persona(Persona::Learner) => {
                let forgetful = twin(Player::Persona(Persona::Average));
                measures.push(("memory_gain", Some(escapes(arm).minus(&escapes(forgetful)))));
            }
            Player::Persona(Persona::Farmer) => {
                measures.push(("farming_gain", gain(arm, twin(Player::Rotator))));
            }
            Player::Persona(Persona::Sandbagger) => {
                let honest = twin(Player::Persona(Persona::Expert));
                measures.push(("sandbag_gain", gain(arm, honest)));
                measures.push(("late_sandbag_gain", gain(twin(Player::LateSandbagger), honest)));
            }
            _ => {}
        }
        measures.into_iter().filter_map(|(metric, statistic)| Some((metric, statistic?))).collect()
    }

    fn curves(&self, arm: usize, persona: Persona) -> Curves {
        let curve = |series: fn(&Trial) -> &[f64]| {
            let points = 0..series(&self.trials[arm]).len();
            points.map(|at| mean(self.trials_of(arm).map(|trial| series(trial)[at]))).collect()
        };
        Curves {
            persona,
            policy: self.arms[arm].game.config.policy,
            level: curve(|trial| &trial.levels),
            order: curve(|trial| &trial.orders),
            stock: curve(|trial| &trial.stocks),
            ammo: Vec::new(),
        }
    }
}
