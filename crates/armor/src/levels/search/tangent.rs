//! A linear bound on damage.
//!
//! The score is the product of an attack A and a critical factor G. For any positive a and g,
//! A × G ≤ a × g × ((A / a + G / g) / 2)², and the two sides are close while A / a is close to G / g. Both A and G
//! are at most a sum over the claims, once the size of a critical hit is fixed.

use std::cmp::Reverse;

use super::model::Model;
use super::simplex::Var;
use crate::damage::{Effect, Weapon};
use crate::levels::rules::Rules;

/// The objective of a set whose A and G are those of the tangent.
const SCALE: f64 = 10_000.0;
const PER_CENT: f64 = 100.0;
const WHOLE: f64 = PER_CENT * PER_CENT;
/// What a critical hit adds without any skill, and what a feeble hit takes, in per cent.
const PLAIN_CRITICAL: i32 = 25;

/// A figure as a constant and a term for each column.
struct Linear {
    constant: f64,
    terms: Vec<f64>,
}

/// Sets whose critical hits have one size.
pub struct Case {
    /// The claims that are fixed to make that so.
    pub claims: Vec<Var>,
    critical: i32,
}

/// A and G as sums, in the units of [`Weapon::score`].
pub struct Factors {
    attack: Linear,
    hit: Linear,
}

/// The objective that bounds the score best near one solution.
#[derive(Clone, Copy, Debug)]
pub struct Tangent {
    /// a × g.
    product: f64,
    constant: f64,
}

impl Linear {
    fn at(&self, solution: &[f64]) -> f64 {
        self.constant + self.terms.iter().zip(solution).map(|(term, value)| term * value).sum::<f64>()
    }
}

/// A case for each choice of the claims that enlarge critical hits.
pub fn cases(model: &Model, weapon: Weapon) -> Vec<Case> {
    let mut cases = vec![Case { claims: Vec::new(), critical: PLAIN_CRITICAL }];
    for ladder in &model.ladders {
        let sizes = ladder.claims.iter().map(|claim| claim.effects.iter().map(|(_, effect)| effect.critical).sum());
        let sizes: Vec<(Var, i32)> = ladder.vars.clone().zip(sizes).collect();
        if sizes.iter().any(|&(_, size)| size > 0) {
            let with = |case: &Case, &(var, size): &(Var, i32)| Case {
                claims: case.claims.iter().copied().chain([var]).collect(),
                critical: case.critical + size,
            };
            cases = cases.iter().flat_map(|case| sizes.iter().rev().map(|size| with(case, size))).collect();
        }
    }
    // No skill enlarges a feeble hit, so a set whose affinity stays under 0 has the plain size whatever it claims.
    if weapon.affinity < 0 {
        cases.retain(|case| case.critical > PLAIN_CRITICAL);
        cases.push(Case { claims: Vec::new(), critical: PLAIN_CRITICAL });
    }
    cases
}

impl Factors {
    pub fn new(rules: Rules<'_>, model: &Model, weapon: Weapon, case: &Case) -> Self {
        let uptimes = &rules.goal.series_uptimes;
        let share =
            |series: usize, effect: Effect| f64::from(effect.attack_percent) * f64::from(uptimes[series]) / WHOLE;
        let claims = || model.ladders.iter().flat_map(|ladder| ladder.vars.clone().zip(&ladder.claims));

        // Percentages multiply. Each is counted as if all larger ones were at their most, which can only overstate it.
        let mut most = vec![0.0; uptimes.len()];
        for &(series, effect) in claims().flat_map(|(_, claim)| &claim.effects) {
            most[series] = share(series, effect).max(most[series]);
        }
        let mut turns: Vec<usize> = (0..most.len()).collect();
        turns.sort_by_key(|&series| Reverse(most[series].to_bits()));
        let mut bases = vec![0.0; most.len()];
        let mut base = PER_CENT * f64::from(weapon.attack);
        for series in turns {
            bases[series] = base;
            base *= 1.0 + most[series];
        }

        let critical = f64::from(case.critical);
        let columns = model.jitter.len();
        let mut attack =
            Linear { constant: PER_CENT * f64::from(weapon.attack + weapon.attack_bonus), terms: vec![0.0; columns] };
        let mut hit =
            Linear { constant: PER_CENT * (WHOLE + critical * f64::from(weapon.affinity)), terms: vec![0.0; columns] };
        for (var, claim) in claims() {
            for &(series, effect) in &claim.effects {
                let uptime = f64::from(uptimes[series]);
                attack.terms[var] += bases[series] * share(series, effect) + f64::from(effect.attack) * uptime;
                hit.terms[var] += critical * f64::from(effect.affinity) * uptime;
            }
        }
        if let Some(wasted) = model.wasted_affinity {
            hit.terms[wasted] = -critical * PER_CENT;
        }
        Self { attack, hit }
    }

    /// The tangent at a solution, and its costs.
    pub fn tangent(&self, model: &Model, solution: &[f64]) -> (Tangent, Vec<f64>) {
        // Any positive pair gives a true bound.
        let attack = self.attack.at(solution).max(self.attack.constant);
        let hit = self.hit.at(solution).max(PER_CENT * WHOLE / 2.0);
        let mix = |of_attack: f64, of_hit: f64| SCALE * (of_attack / attack + of_hit / hit) / 2.0;
        let terms = self.attack.terms.iter().zip(&self.hit.terms).zip(&model.jitter);
        let costs = terms.map(|((&of_attack, &of_hit), jitter)| mix(of_attack, of_hit) + jitter).collect();
        (Tangent { product: attack * hit, constant: mix(self.attack.constant, self.hit.constant) }, costs)
    }
}

impl Tangent {
    /// The least objective of a set that has this score.
    pub fn objective(self, score: i64) -> f64 {
        if score <= 0 {
            return f64::NEG_INFINITY;
        }
        SCALE * (score as f64 / self.product).sqrt() - self.constant
    }

    /// The highest score of a set that has this objective.
    pub fn score(self, objective: f64) -> f64 {
        self.product * ((objective + self.constant) / SCALE).powi(2)
    }
}
