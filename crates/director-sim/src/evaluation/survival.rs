//! Plays the survival game's arms, and turns their campaigns into estimates.

use minmaxer_director::{Config, Policy};

use super::arms::freeze;
use super::bootstrap::Bootstrap;
use super::findings::{Curves, Estimate, Evaluation, Variant, WHOLE_LEVELS};
use super::survival_goals;
use crate::game::Game;
use crate::metrics::mean;
use crate::persona::{Persona, SKILLS};
use crate::survival::{Attempt, CHECKPOINTS, Ratio, Rules, Survival};

/// A patch makes enemies stronger by this factor after so many attempts, and so many more are then counted.
const PATCH: f64 = 1.4;
const BEFORE_PATCH: usize = 20;
const AFTER_PATCH: usize = 10;

type NamedRules = (&'static str, Rules);

const HARD_BOSSES: NamedRules = ("hard bosses", Rules::SPIKY);
const DROUGHTS: NamedRules = ("droughts", Rules::PARCHED);
const NO_CHECKPOINTS: NamedRules = ("no checkpoints", Rules::ENDLESS);
const OTHER_RULES: [NamedRules; 6] = [
    ("sudden deaths", Rules::SUDDEN),
    ("slow wear", Rules::WEARING),
    ("only crates", Rules::SPARSE),
    HARD_BOSSES,
    DROUGHTS,
    NO_CHECKPOINTS,
];

/// A mechanism, how to turn it off, and where its effect should show.
#[cfg_attr(not(feature = "draw"), allow(dead_code, reason = "only the tables say where an effect should show"))]
pub(crate) struct Ablation {
    pub name: &'static str,
    turn_off: fn(&mut Config),
    rules: Rules,
    /// In the study's other rules, if not in the usual ones.
    pub rules_name: Option<&'static str>,
    pub persona: Persona,
    pub metric: &'static str,
}

const fn ablation(name: &'static str, turn_off: fn(&mut Config), persona: Persona, metric: &'static str) -> Ablation {
    Ablation { name, turn_off, rules: Rules::USUAL, rules_name: None, persona, metric }
}

impl Ablation {
    const fn under(self, (name, rules): NamedRules) -> Self {
        Self { rules, rules_name: Some(name), ..self }
    }
}

pub(crate) const ABLATIONS: [Ablation; 11] = [
    ablation("no grading", |config| config.adaptive.grading = 0.0, Persona::Expert, "second_level"),
    ablation("no payback", |config| config.adaptive.payback = 0.0, Persona::Expert, "win_rate"),
    ablation("no surprise", |config| config.adaptive.surprise = 0.0, Persona::Average, "after_hidden_patch"),
    ablation("no patch notice", |config| config.adaptive.notice_patches = false, Persona::Average, "after_patch"),
    ablation("no place relief", |config| config.adaptive.place_relief = 0.0, Persona::Average, "boss_dip")
        .under(HARD_BOSSES),
    ablation("no shortage discount", |config| config.adaptive.shortage_discount = 0.0, Persona::Average, "dry_dip")
        .under(DROUGHTS),
    ablation("no supplies", |config| config.supplies.enabled = false, Persona::Wasteful, "dry_share"),
    ablation("no waste penalty", |config| config.supplies.waste_penalty = 0.0, Persona::Exploiter, "ammo_held"),
    ablation("no pacing", |config| config.pacing.enabled = false, Persona::Average, "close_fights"),
    ablation("no carried pacing", |config| config.pacing.carry_over = false, Persona::Average, "close_fights"),
    ablation("no live changes", |config| config.live.enabled = false, Persona::Novice, "falls_an_hour")
        .under(NO_CHECKPOINTS),
];

pub(super) struct Arm {
    persona: Persona,
    variant: Variant,
    game: Game,
    rules: Rules,
}

/// What is kept of one campaign.
pub(super) struct Trial {
    measures: Vec<(&'static str, Ratio)>,
    attempts: Vec<Attempt>,
}

pub(super) fn arms(game: &Game, study: bool) -> Vec<Arm> {
    let under = |policy| game.with(|config| config.policy = policy);
    let mut arms = Vec::new();
    let mut add = |personas: &[Persona], variant: Variant, game: Game, rules| {
        arms.extend(personas.iter().map(|&persona| Arm { persona, variant, game: game.clone(), rules }));
    };
    for &persona in Persona::SURVIVORS {
        for &policy in game.kind().policies() {
            add(&[persona], Variant::Plain, under(policy), Rules::USUAL);
        }
    }
    if study {
        let adaptive = under(Policy::Adaptive);
        for level in WHOLE_LEVELS {
            add(&SKILLS, Variant::Level(level), adaptive.with(|config| freeze(config, level)), Rules::USUAL);
        }
        for Ablation { name, turn_off, rules, persona, .. } in ABLATIONS {
            add(&[persona], Variant::Ablation(name), adaptive.with(turn_off), rules);
        }
        for (name, rules) in OTHER_RULES {
            for policy in [Policy::Staircase, Policy::Adaptive] {
                add(Persona::SURVIVORS, Variant::Perturbed(name), under(policy), rules);
            }
        }
    }
    arms
}

pub(super) fn play(arm: &Arm, seed: u64) -> Trial {
    let mut campaign = Survival::start(arm.game.connect(seed, false), arm.rules, arm.persona, seed, false);
    campaign.play_until(BEFORE_PATCH);
    let after_patch = |in_config| {
        let mut patched = campaign.clone();
        if patched.attempts().len() == BEFORE_PATCH {
            patched.patch(PATCH, in_config);
            patched.play_until(BEFORE_PATCH + AFTER_PATCH);
        }
        Ratio::of(patched.attempts().iter().skip(BEFORE_PATCH).map(|attempt| f64::from(attempt.won)))
    };
    let patches = [("after_patch", after_patch(true)), ("after_hidden_patch", after_patch(false))];
    campaign.play();
    let mut measures = campaign.measures();
    measures.extend(patches);
    let drawn = if arm.variant == Variant::Plain { CHECKPOINTS } else { 0 };
    Trial { measures, attempts: campaign.attempts().iter().take(drawn).cloned().collect() }
}

/// Fills in an empty evaluation. `trials` go seed by seed, and within a seed arm by arm.
pub(super) fn summarise(evaluation: &mut Evaluation, arms: &[Arm], trials: &[Trial]) {
    let bootstrap = Bootstrap::new(evaluation.campaigns, evaluation.seed);
    let trials_of = |arm: usize| trials.iter().skip(arm).step_by(arms.len());
    let pooled = |arm: usize, measure: usize| {
        bootstrap.ratio(trials_of(arm).map(|trial| trial.measures[measure].1).map(|ratio| (ratio.sum, ratio.count)))
    };
    for (index, &Arm { persona, variant, ref game, .. }) in arms.iter().enumerate() {
        let policy = game.config.policy;
        let is_plain = variant == Variant::Plain;
        // A persona's first arm is the one under `fixed`.
        let fixed = arms.iter().position(|arm| arm.persona == persona).filter(|&fixed| is_plain && fixed != index);
        for (measure, &(metric, _)) in trials[index].measures.iter().enumerate() {
            let Some(statistic) = pooled(index, measure) else { continue };
            evaluation.add(variant, Estimate::new(persona, policy, metric, &statistic));
            if let Some(fixed) = fixed.and_then(|fixed| pooled(fixed, measure)) {
                evaluation.differences.push(Estimate::difference(persona, policy, metric, &statistic.minus(&fixed)));
            }
        }
        if is_plain {
            let curve = |of: fn(&Attempt) -> f64| {
                (0..CHECKPOINTS)
                    .map(|at| mean(trials_of(index).filter_map(|trial| trial.attempts.get(at)).map(of)))
                    .collect()
            };
            let level = curve(|attempt| attempt.level);
            let ammo = curve(|attempt| attempt.left.ammo);
            evaluation.curves.push(Curves { persona, policy, level, order: Vec::new(), stock: Vec::new(), ammo });
        }
    }
    evaluation.find_best_level();
    survival_goals::pass(evaluation);
}
