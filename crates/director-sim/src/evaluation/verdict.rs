//! Holds the heist's estimates against the goals, and finds where a policy does worse than no policy.

use minmaxer_director::Policy::{self, Adaptive, Fixed};

use super::findings::{Estimate, Evaluation, Goal, WHOLE_LEVELS, level_variant, study_row};
use crate::persona::Persona::{self, Farmer, Hoarder, Learner, Sandbagger};
use crate::persona::SKILLS;
use crate::unit::percent;

const ESCAPE_TOLERANCE: f64 = 0.07;
const SKILL_SPREAD: f64 = 0.25;
const MOST_STOCK_COVER: f64 = 2.0;
const MOST_REVERSALS: f64 = 1.5;

pub(super) fn pass(evaluation: &mut Evaluation) {
    evaluation.premises = premises(evaluation);
    evaluation.goals = goals(evaluation);
    evaluation.worse = evaluation.differences.iter().filter(|row| is_worse(evaluation, row)).cloned().collect();
}

pub(super) fn mean(evaluation: &Evaluation, persona: Persona, policy: Policy, metric: &str) -> f64 {
    evaluation.result(persona, policy, metric).expect("every persona plays under every policy").mean
}

fn premises(evaluation: &Evaluation) -> Vec<Goal> {
    let fixed = |persona, metric| mean(evaluation, persona, Fixed, metric);
    let rates @ [novice, average, expert] = SKILLS.map(|skill| fixed(skill, "escape_rate"));
    let memory = fixed(Learner, "memory_gain");
    let cover = fixed(Hoarder, "stock_cover");
    let farming = fixed(Farmer, "farming_gain");
    let sandbag = fixed(Sandbagger, "sandbag_gain");
    let mut premises = vec![
        Goal::new(
            "skills",
            "Novice, average and expert rank in order, and span 25 points or more",
            rates.map(percent).join(", "),
            novice < average && average < expert && expert - novice >= SKILL_SPREAD,
        ),
        Goal::new("memory", "Memorising patrols pays", format!("{:+.1} points", 100.0 * memory), memory > 0.0),
        Goal::new(
            "stock",
            "The hoarder piles up two orders or more",
            format!("{cover:.2} orders"),
            cover >= MOST_STOCK_COVER,
        ),
        Goal::new("farming", "Farming one location pays", format!("{farming:.2} times"), farming > 1.0),
        Goal::new("sandbag", "Losing on purpose pays", format!("{sandbag:.2} times"), sandbag > 1.0),
    ];
    if let Some(study) = &evaluation.study {
        let pooled = |level| {
            let rate = |skill| study_row(&study.levels, &level_variant(level), (skill, Adaptive, "escape_rate"));
            crate::metrics::mean(SKILLS.into_iter().filter_map(rate).map(|row| row.mean))
        };
        let rates: Vec<_> = WHOLE_LEVELS.map(pooled).collect();
        let shown: Vec<_> = rates.iter().map(|rate| format!("{:.0}%", 100.0 * rate)).collect();
        let falling = rates.is_sorted_by(|a, b| a > b);
        premises.push(Goal::new("levels", "Escapes fall with each level from -3 to 5", shown.join(", "), falling));
    }
    premises
}

fn goals(evaluation: &Evaluation) -> Vec<Goal> {
    let adaptive = |persona, metric| mean(evaluation, persona, Adaptive, metric);
    let rates = SKILLS.map(|skill| adaptive(skill, "escape_rate"));
    let memory = adaptive(Learner, "memory_gain");
    let fixed_memory = mean(evaluation, Learner, Fixed, "memory_gain");
    let cover = adaptive(Hoarder, "stock_cover");
    let farming = adaptive(Farmer, "farming_gain");
    let sandbag = adaptive(Sandbagger, "sandbag_gain");
    let late_sandbag = adaptive(Sandbagger, "late_sandbag_gain");
    let reversals = Persona::ALL.iter().map(|&persona| adaptive(persona, "reversals")).fold(0.0, f64::max);
    vec![
        Goal::new(
            "flow",
            format!("Novice, average and expert escape {:.0}% of raids, give or take 7", 100.0 * evaluation.target),
            rates.map(percent).join(", "),
            rates.iter().all(|rate| (rate - evaluation.target).abs() <= ESCAPE_TOLERANCE),
        ),
        Goal::new(
            "memory",
            "Memorising patrols gains at most half of what it does under fixed",
            format!("{:+.1} points, against {:+.1}", 100.0 * memory, 100.0 * fixed_memory),
            memory <= fixed_memory / 2.0,
        ),
        Goal::new(
            "stock",
            "The hoarder ends with under two orders of stock",
            format!("{cover:.2} orders"),
            cover < MOST_STOCK_COVER,
        ),
        Goal::new("farming", "Farming one location gains nothing", format!("{farming:.2} times"), farming <= 1.0),
        Goal::new(
            "sandbag",
            "Losing on purpose gains nothing, with an empty bag or a full one",
            format!("{sandbag:.2} and {late_sandbag:.2} times"),
            sandbag.max(late_sandbag) < 1.0,
        ),
        Goal::new(
            "oscillation",
            "The level reverses under 1.5 times in ten raids, for every persona",
            format!("at most {reversals:.2}"),
            reversals < MOST_REVERSALS,
        ),
    ]
}

fn is_worse(evaluation: &Evaluation, difference: &Estimate) -> bool {
    let miss = |policy| (mean(evaluation, difference.persona, policy, "escape_rate") - evaluation.target).abs();
    match difference.metric {
        "escape_rate" => miss(difference.policy) > miss(Fixed),
        "level" => false,
        "flow_share" | "takings" | "orders_met" => difference.mean < 0.0,
        _ => difference.mean > 0.0,
    }
}
