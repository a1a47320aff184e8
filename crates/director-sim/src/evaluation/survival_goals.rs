//! Holds the survival game's estimates against the goals.

use minmaxer_director::Policy::{Adaptive, Fixed, Staircase};

use super::findings::{Estimate, Evaluation, Goal};
use crate::persona::Persona::{self, Average, Expert, Exploiter, Novice, Wasteful};
use crate::persona::SKILLS;
use crate::unit::{or_no_data, percent};

const JUDGED: [Persona; 4] = [Novice, Average, Expert, Wasteful];
const WIN_TOLERANCE: f64 = 0.03;
const FIRST_TEN_TOLERANCE: f64 = 0.12;
/// As a share of the staircase's.
const MOST_LEVEL_CHANGE: f64 = 0.65;
const MOST_DRY_SHARE: f64 = 0.2;
const MOST_CLOSE_FIGHTS: f64 = 0.25;
const MOST_STUCK: f64 = 0.02;

pub(super) fn pass(evaluation: &mut Evaluation) {
    evaluation.premises = premises(evaluation);
    evaluation.goals = goals(evaluation);
    evaluation.worse = evaluation.differences.iter().filter(|row| is_worse(evaluation, row)).cloned().collect();
}

fn premises(evaluation: &Evaluation) -> Vec<Goal> {
    let [novice, average, expert] = SKILLS.map(|skill| evaluation.mean(skill, Fixed, "win_rate"));
    let dry = evaluation.mean_if_any(Wasteful, Fixed, "dry_share");
    let close = evaluation.mean_if_any(Average, Fixed, "close_fights");
    let rates = [novice, average, expert].map(percent).join(", ");
    vec![
        Goal::new("skills", "Novice, average and expert rank in order", rates, novice < average && average < expert),
        Goal::about("dry", "The wasteful player often fights with no ammunition", dry, percent, |share| {
            share >= MOST_DRY_SHARE
        }),
        Goal::about("rest", "Fights often follow each other with no rest", close, percent, |share| {
            share >= MOST_CLOSE_FIGHTS
        }),
    ]
}

fn goals(evaluation: &Evaluation) -> Vec<Goal> {
    let target = evaluation.target;
    let each = |name, claim: &str, holds: &dyn Fn(f64) -> bool| {
        let shares = JUDGED.map(|persona| evaluation.mean_if_any(persona, Adaptive, name));
        let measured = shares.map(|share| or_no_data(share.map(percent))).join(", ");
        // A persona who never met the case, such as being well stocked, speaks neither for the claim nor against it.
        let met = shares.iter().any(Option::is_some) && shares.into_iter().flatten().all(holds);
        Goal::new(name, claim, measured, met)
    };
    let against_staircase = |metric, compare: fn(f64, f64) -> f64| {
        JUDGED.map(|persona| {
            compare(evaluation.mean(persona, Adaptive, metric), evaluation.mean(persona, Staircase, metric))
        })
    };
    let changes = against_staircase("level_change", |ours, theirs| ours / theirs.max(f64::EPSILON));
    let patch = |name, claim| {
        let leads = against_staircase(name, |ours, theirs| ours - theirs);
        let measured = leads.map(|lead| format!("{:+.1}", 100.0 * lead)).join(", ") + " points";
        Goal::new(name, claim, measured, leads.iter().all(|&lead| lead > 0.0))
    };
    let [honest, exploiter] = [Average, Exploiter].map(|persona| evaluation.result(persona, Adaptive, "win_rate"));
    let wins_more = honest.zip(exploiter).is_some_and(|(honest, exploiter)| exploiter.is_clearly_above(honest));
    let [honest_ammo, exploiter_ammo] =
        [Average, Exploiter].map(|persona| evaluation.mean(persona, Adaptive, "ammo_held"));
    let [honest_wins, exploiter_wins] =
        [Average, Exploiter].map(|persona| percent(evaluation.mean(persona, Adaptive, "win_rate")));
    vec![
        each(
            "win_rate",
            &format!("Novice, average, expert and wasteful win {:.0}% of attempts, give or take 3", 100.0 * target),
            &|share| (share - target).abs() <= WIN_TOLERANCE,
        ),
        each("first_ten", "They win that share of their first ten, give or take 12", &|share| {
            (share - target).abs() <= FIRST_TEN_TOLERANCE
        }),
        Goal::new(
            "level_change",
            "The level changes between attempts by at most 0.65 of the staircase's",
            changes.map(|change| format!("{change:.2}")).join(", "),
            changes.iter().all(|&change| change <= MOST_LEVEL_CHANGE),
        ),
        each("dry_share", "Under 20% of the fighting is with no ammunition", &|share| share < MOST_DRY_SHARE),
        each("close_fights", "Under 25% of fights start within 10 s of the last", &|share| share < MOST_CLOSE_FIGHTS),
        each("stuck", "Under 2% of campaigns have ten losses running", &|share| share < MOST_STUCK),
        patch("after_patch", "After the config's enemies get 40% stronger, more is won than under the staircase"),
        patch("after_hidden_patch", "The same holds after a patch that the config does not show"),
        each("stocked_gifts", "A player who is well stocked is given nothing", &|share| share == 0.0),
        Goal::new(
            "exploit",
            "The exploiter holds no more rounds than the average player, and does not clearly win more",
            format!("{exploiter_ammo:.1} against {honest_ammo:.1} rounds, {exploiter_wins} against {honest_wins}"),
            exploiter_ammo <= honest_ammo && !wins_more,
        ),
    ]
}

fn is_worse(evaluation: &Evaluation, difference: &Estimate) -> bool {
    let miss = |policy| (evaluation.mean(difference.persona, policy, difference.metric) - evaluation.target).abs();
    match difference.metric {
        "win_rate" | "first_ten" | "after_patch" | "after_hidden_patch" => miss(difference.policy) > miss(Fixed),
        "level_change" | "dry_share" | "close_fights" | "stuck" | "longest_losing_run" => difference.mean > 0.0,
        _ => false,
    }
}
