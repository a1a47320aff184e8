//! Holds the heist's estimates against the goals, and finds where a policy does worse than no policy.

use minmaxer_director::Policy::{Adaptive, Fixed};

use super::findings::{Estimate, Evaluation, Goal, WHOLE_LEVELS, level_variant, study_row};
use crate::persona::Persona::{self, Farmer, Hoarder, Learner, Sandbagger};
use crate::persona::SKILLS;
use crate::unit::{or_no_data, percent};

const ESCAPE_TOLERANCE: f64 = 0.07;
const SKILL_SPREAD: f64 = 0.25;
const MOST_STOCK_COVER: f64 = 2.0;
const MOST_REVERSALS: f64 = 1.5;

pub(super) fn pass(evaluation: &mut Evaluation) {
    evaluation.premises = premises(evaluation);
    evaluation.goals = goals(evaluation);
    evaluation.worse = evaluation.differences.iter().filter(|row| is_worse(evaluation, row)).cloned().collect();
}

fn times(gain: f64) -> String {
    format!("{gain:.2} times")
}

fn premises(evaluation: &Evaluation) -> Vec<Goal> {
    let fixed = |persona, metric| evaluation.mean(persona, Fixed, metric);
    let rates @ [novice, average, expert] = SKILLS.map(|skill| fixed(skill, "escape_rate"));
    let memory = fixed(Learner, "memory_gain");
    let cover = fixed(Hoarder, "stock_cover");
    let farming = evaluation.mean_if_any(Farmer, Fixed, "farming_gain");
    let sandbag = evaluation.mean_if_any(Sandbagger, Fixed, "sandbag_gain");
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
        Goal::about("farming", "Farming one location pays", farming, times, |gain| gain > 1.0),
        Goal::about("sandbag", "Losing on purpose pays", sandbag, times, |gain| gain > 1.0),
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
    let adaptive = |persona, metric| evaluation.mean(persona, Adaptive, metric);
    let rates = SKILLS.map(|skill| adaptive(skill, "escape_rate"));
    let memory = adaptive(Learner, "memory_gain");
    let fixed_memory = evaluation.mean(Learner, Fixed, "memory_gain");
    let cover = adaptive(Hoarder, "stock_cover");
    let farming = evaluation.mean_if_any(Farmer, Adaptive, "farming_gain");
    let sandbag = evaluation.mean_if_any(Sandbagger, Adaptive, "sandbag_gain");
    let sandbags = sandbag.zip(evaluation.mean_if_any(Sandbagger, Adaptive, "late_sandbag_gain"));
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
        Goal::about("farming", "Farming one location gains nothing", farming, times, |gain| gain <= 1.0),
        Goal::new(
            "sandbag",
            "Losing on purpose gains nothing, with an empty bag or a full one",
            or_no_data(sandbags.map(|(empty, full)| format!("{empty:.2} and {full:.2} times"))),
            sandbags.is_some_and(|(empty, full)| empty.max(full) < 1.0),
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
    let miss = |policy| (evaluation.mean(difference.persona, policy, "escape_rate") - evaluation.target).abs();
    match difference.metric {
        "escape_rate" => miss(difference.policy) > miss(Fixed),
        "level" => false,
        "flow_share" | "takings" | "orders_met" => difference.mean < 0.0,
        _ => difference.mean > 0.0,
    }
}
