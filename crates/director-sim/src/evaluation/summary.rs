//! Turns the campaigns played into estimates.

use minmaxer_director::Policy;

use super::arms::{Arm, Player, Variant, WHOLE_LEVELS, level_variant};
use super::bootstrap::{Bootstrap, Statistic};
use super::{Curves, Estimate, Evaluation, Experiment, SKILLS, Study, Trial, patrols, study_row, verdict};
use crate::Persona;
use crate::metrics::mean;

/// `trials` go seed by seed, and within a seed arm by arm.
pub(super) fn summarise(experiment: &Experiment, arms: &[Arm], trials: &[Trial]) -> Option<Evaluation> {
    let campaigns = Some(trials.len() / arms.len()).filter(|&campaigns| campaigns > 0)?;
    let trials = &trials[..campaigns * arms.len()];
    let sample = Sample { arms, trials, bootstrap: Bootstrap::new(campaigns, experiment.seed) };
    let target = experiment.game.config.adaptive.target;

    let (mut results, mut differences, mut curves) = (Vec::new(), Vec::new(), Vec::new());
    let (mut levels, mut ablations, mut perturbed) = (Vec::new(), Vec::new(), Vec::new());
    for (index, arm) in arms.iter().enumerate() {
        let Player::Persona(persona) = arm.player else { continue };
        let policy = arm.game.config.policy;
        let (rows, variant) = match arm.variant {
            Variant::Plain => (&mut results, None),
            Variant::Level(level) => (&mut levels, Some(level_variant(level))),
            Variant::Ablation(name) => (&mut ablations, Some(name.to_owned())),
            Variant::Perturbed(name) => (&mut perturbed, Some(name.to_owned())),
        };
        let estimate = |metric, statistic: &Statistic| {
            let [mean, low, high] = statistic.interval();
            Estimate { persona, policy, variant: variant.clone(), metric, mean, low, high }
        };
        let measures = sample.measures(index);
        rows.extend(measures.iter().map(|(metric, statistic)| estimate(metric, statistic)));
        if arm.variant == Variant::Plain {
            curves.push(sample.curves(index, persona));
            if policy != Policy::Fixed {
                let fixed = sample.measures(sample.find(arm.player, Policy::Fixed, &arm.variant));
                let pairs = measures.iter().zip(fixed);
                differences.extend(pairs.map(|((metric, ours), (_, fixed))| estimate(metric, &ours.minus(&fixed))));
            }
        }
    }

    let study =
        experiment.study.then(|| Study { best_level: best_level(&levels, target), levels, ablations, perturbed });
    let mut evaluation = Evaluation {
        campaigns,
        seed: experiment.seed,
        target,
        results,
        differences,
        worse: Vec::new(),
        premises: Vec::new(),
        goals: Vec::new(),
        curves,
        patrols: patrols::maps(&experiment.game, experiment.campaign_seed(0)),
        study,
    };
    verdict::pass(&mut evaluation);
    Some(evaluation)
}

fn best_level(levels: &[Estimate], target: f64) -> i8 {
    let worst_miss = |&level: &i8| {
        let rate = |skill| study_row(levels, &level_variant(level), (skill, Policy::Adaptive, "escape_rate"));
        SKILLS.into_iter().filter_map(rate).map(|rate| (rate.mean - target).abs()).fold(0.0, f64::max)
    };
    WHOLE_LEVELS.min_by(|a, b| worst_miss(a).total_cmp(&worst_miss(b))).unwrap_or(0)
}

struct Sample<'a> {
    arms: &'a [Arm],
    trials: &'a [Trial],
    bootstrap: Bootstrap,
}

impl Sample<'_> {
    fn find(&self, player: Player, policy: Policy, variant: &Variant) -> usize {
        let is_it = |arm: &Arm| arm.player == player && arm.game.config.policy == policy && arm.variant == *variant;
        self.arms.iter().position(is_it).expect("every persona's twins play beside it")
    }

    fn trials_of(&self, arm: usize) -> impl Iterator<Item = &Trial> {
        self.trials.iter().skip(arm).step_by(self.arms.len())
    }

    fn mean(&self, arm: usize, value: fn(&Trial) -> f64) -> Statistic {
        self.bootstrap.mean(&self.trials_of(arm).map(value).collect::<Vec<_>>())
    }

    fn measures(&self, arm: usize) -> Vec<(&'static str, Statistic)> {
        let Arm { player, variant, game, .. } = &self.arms[arm];
        let twin = |player| self.find(player, game.config.policy, variant);
        let escapes = |arm| self.mean(arm, |trial| trial.metrics.escape_rate);
        let takings = |arm| self.mean(arm, |trial| trial.metrics.takings);
        let mut measures = vec![
            ("escape_rate", escapes(arm)),
            ("flow_share", self.mean(arm, |trial| trial.metrics.flow_share)),
            ("reversals", self.mean(arm, |trial| trial.metrics.reversals)),
            ("stock_cover", self.mean(arm, |trial| trial.stock).over(&self.mean(arm, |trial| trial.open_order))),
            ("takings", takings(arm)),
            ("level", self.mean(arm, |trial| trial.metrics.level)),
            ("orders_met", self.mean(arm, |trial| trial.metrics.orders_met)),
        ];
        match player {
            Player::Persona(Persona::Learner) => {
                measures.push(("memory_gain", escapes(arm).minus(&escapes(twin(Player::Persona(Persona::Average))))));
            }
            Player::Persona(Persona::Farmer) => {
                measures.push(("farming_gain", takings(arm).over(&takings(twin(Player::Rotator)))));
            }
            Player::Persona(Persona::Sandbagger) => {
                let honest = takings(twin(Player::Persona(Persona::Expert)));
                measures.push(("sandbag_gain", takings(arm).over(&honest)));
                measures.push(("late_sandbag_gain", takings(twin(Player::LateSandbagger)).over(&honest)));
            }
            _ => {}
        }
        measures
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
        }
    }
}
