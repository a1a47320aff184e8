//! What an attempt says beyond a win or a loss: how narrowly it went, and how it fits the attempts before it.

use serde::{Deserialize, Serialize};

use crate::config::Adaptive;
use crate::number::amount_of;
use crate::why::Why;

/// The grades that are taken as usual until the game has shown its own: the health after a win, and the progress of a loss.
const USUAL_MARGIN: f64 = 0.35;
const USUAL_PROGRESS: f64 = 0.6;
/// The attempts that this first guess counts for, and the most that the usual grade is a mean over.
const GUESS_WEIGHT: f64 = 6.0;
const GRADE_MEMORY: f64 = 12.0;
/// The most wins above or below the target share that are paid back.
const MOST_SURPLUS: f64 = 3.0;
/// The share of the recent shortfall that each attempt leaves standing, and the shortfall that is a surprise.
const SHORTFALL_KEPT: f64 = 0.7;
const SURPRISING_SHORTFALL: f64 = 2.3;
/// Losses come in runs by chance, but runs of early losses seldom do. So a grade counts for this much more in a shortfall.
const GRADE_IN_SHORTFALL: f64 = 2.0;

/// How far the usual grade has moved from the first guess, and over how many attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Usual {
    shift: f64,
    count: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Form {
    /// Games differ in how much health a normal win leaves, so each grade is measured against the player's own.
    margin: Usual,
    progress: Usual,
    /// Wins above the target share.
    surplus: f64,
    /// Wins that were expected lately and did not come.
    shortfall: f64,
}

impl Form {
    pub fn is_sound(&self) -> bool {
        let is_sound = |usual: Usual| usual.shift.abs() <= 1.0 && (0.0..=GRADE_MEMORY).contains(&usual.count);
        is_sound(self.margin) && is_sound(self.progress) && self.surplus.abs() <= MOST_SURPLUS && self.shortfall >= 0.0
    }

    /// How far above the usual one a `grade` is: the health left after a win, or the progress before a loss.
    pub fn grade(&mut self, won: bool, grade: Option<f64>, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
        let Some(grade) = grade.filter(|_| rule.grading > 0.0) else { return 0.0 };
        let usual = if won { &mut self.margin } else { &mut self.progress };
        let expected = usual.shift + if won { USUAL_MARGIN } else { USUAL_PROGRESS };
        usual.count = (usual.count + 1.0).min(GRADE_MEMORY);
        usual.shift += (grade - expected) / (GUESS_WEIGHT + usual.count).min(GRADE_MEMORY);
        let bonus = rule.grading * (grade - expected);
        let [percent, usual_percent] = [grade, expected].map(|share| (100.0 * share).round());
        let text = if won {
            format!("The win left {percent}% of the player's health, where {usual_percent}% is usual.")
        } else {
            format!("The loss came {percent}% of the way in, where {usual_percent}% is usual.")
        };
        let values = [("grade", grade), ("usual", expected), ("grading", rule.grading), ("bonus", bonus)];
        why.push(Why::new("skill.grade", text, &values));
        grade - expected
    }

    /// What to add to a result so that a player who keeps improving still wins no more than the target share.
    pub fn pay_back(&mut self, won: bool, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
        if rule.payback == 0.0 {
            return 0.0;
        }
        let surplus = self.surplus;
        self.surplus = (surplus + f64::from(won) - rule.target).clamp(-MOST_SURPLUS, MOST_SURPLUS);
        let bonus = rule.payback * surplus;
        let side = if surplus < 0.0 { "behind" } else { "ahead of" };
        let text = format!("The player was {} {side} the target share.", amount_of(surplus.abs(), "win"));
        why.push(Why::new("skill.payback", text, &[("surplus", surplus), ("payback", rule.payback), ("bonus", bonus)]));
        bonus
    }

    /// The log-odds to take off the estimate at once, if the last few attempts went too badly for the estimate to be right.
    /// `miss` is how far this result fell short of its chance.
    pub fn surprise(&mut self, miss: f64, above_usual: f64, rule: &Adaptive, why: &mut Vec<Why>) -> f64 {
        if rule.surprise == 0.0 {
            return 0.0;
        }
        self.shortfall = (SHORTFALL_KEPT * self.shortfall + miss - GRADE_IN_SHORTFALL * above_usual).max(0.0);
        if self.shortfall < SURPRISING_SHORTFALL {
            return 0.0;
        }
        let values = [("shortfall", std::mem::take(&mut self.shortfall)), ("surprise", rule.surprise)];
        why.push(Why::new("skill.surprise", "The last losses were unlikely, so the estimate drops at once.", &values));
        rule.surprise
    }

    /// Forgets the wins and losses that were counted against another target or other tables.
    pub fn settle(&mut self) {
        self.surplus = 0.0;
        self.shortfall = 0.0;
    }
}
