//! Finds the best sets for a goal, and proves that none is better.
//!
//! The goal becomes a [`model`] in whole numbers over the [`candidates`] that can matter. [`branch`] searches it, and the
//! [`simplex`] bounds each node by letting the numbers be fractions. The bounds only ever rule sets out, with a margin for
//! rounding; the rules judge every set that is kept, in integers.

mod branch;
mod candidates;
mod leaders;
mod model;
mod ranking;
mod simplex;
mod split;
mod tangent;
mod watched;

use branch::{Aim, Search};
use model::{Allowed, FAR, MARGIN, Model, Variant};
use simplex::{Outcome, Tableau, Var};
use split::{History, rule_out};
use tangent::{Factors, Tangent};

use super::goal::SetIds;
use super::order::Order;
use super::rules::Rules;
use super::tables::{PARTS, STORMSOUL_IDLE, STORMSOUL_MOST, level_in};
use crate::damage::Weapon;
use crate::names::Id;
use crate::progress::Watch;

/// A search by damage first demands a score this much under its bound, and widens that gap until it has enough sets.
const FIRST_GAP: f64 = 0.003;
const GAP_GROWTH: f64 = 1.6;
/// How often a case is solved for the tangent at its last solution.
const TANGENTS: usize = 2;

/// The solved program of some sets, from which their search starts.
struct Root {
    model: usize,
    /// Claims that are fixed.
    claims: Vec<Var>,
    tableau: Tableau,
    tangent: Tangent,
}

/// A goal's sets, ready to be searched in any order.
pub struct Scope<'a> {
    rules: Rules<'a>,
    allowed: Allowed<'a>,
    variants: Vec<Variant>,
}

impl<'a> Scope<'a> {
    pub fn new(rules: Rules<'a>) -> Self {
        let allowed = Allowed::new(rules);
        Self { rules, variants: variants(rules, &allowed).collect(), allowed }
    }

    fn any_of(&self, variant: Variant, watch: &mut Watch<'_>) -> Option<SetIds> {
        let model = Model::new(self.rules, &self.allowed, Order::Any, variant, 1)?;
        best_of(&mut [model], Search::new(self.rules, Order::Any, 1, watch)).pop()
    }

    /// One set of each variant that has any. The other variants are dropped, which speeds up later searches.
    pub fn survey(&mut self, watch: &mut Watch<'_>) -> Vec<SetIds> {
        let found = self.variants.iter().filter_map(|&variant| Some((variant, self.any_of(variant, watch)?)));
        let (variants, sets) = found.unzip();
        self.variants = variants;
        sets
    }

    /// The best `limit` sets, the best first. They may have decorations to spare.
    pub fn top(&self, order: Order, limit: usize, watch: &mut Watch<'_>) -> Vec<SetIds> {
        let rules = self.rules;
        let models =
            self.variants.iter().filter_map(|&variant| Model::new(rules, &self.allowed, order, variant, limit));
        let mut models: Vec<Model> = models.collect();
        if models.iter().all(|model| model.to_forge.is_none()) {
            return best_of(&mut models, Search::new(rules, order, limit, watch));
        }
        let mut sets = Vec::new();
        for to_forge in 0..=PARTS {
            for model in &mut models {
                model.bounds.set(model.to_forge.expect("every model counts them"), to_forge as f64, to_forge as f64);
            }
            if sets.len() < limit {
                sets.extend(best_of(&mut models, Search::new(rules, order, limit - sets.len(), watch)));
            }
        }
        sets
    }
}

/// As [`Scope::top`], for a goal that is searched once.
pub fn top(rules: Rules<'_>, order: Order, limit: usize, watch: &mut Watch<'_>) -> Vec<SetIds> {
    Scope::new(rules).top(order, limit, watch)
}

/// Some set that meets the goal.
pub fn any(rules: Rules<'_>, watch: &mut Watch<'_>) -> Option<SetIds> {
    let scope = Scope::new(rules);
    scope.variants.iter().find_map(|&variant| scope.any_of(variant, watch))
}

/// The best set, with no decoration to spare.
pub fn best(rules: Rules<'_>, order: Order, watch: &mut Watch<'_>) -> Option<SetIds> {
    let mut set = top(rules, order, 1, watch).pop()?;
    order.trim(rules, &mut set);
    Some(set)
}

/// Whether any set meets the goal.
pub fn succeeds(rules: Rules<'_>, watch: &mut Watch<'_>) -> bool {
    any(rules, watch).is_some()
}

/// The skills whose levels can decide whether a set meets the goal.
pub fn skills_that_matter(rules: Rules<'_>) -> Vec<Id> {
    watched::watched(rules, Order::Any, STORMSOUL_MOST).into_iter().map(|watched| watched.skill).collect()
}

fn variants(rules: Rules<'_>, allowed: &Allowed<'_>) -> impl Iterator<Item = Variant> {
    let Rules { tables, goal } = rules;
    let lifts = tables.stormsoul.map_or(0..=0, |skill| {
        let lift = |level: u32| level.saturating_sub(STORMSOUL_IDLE.into()).min(STORMSOUL_MOST.into()) as u8;
        let has_decoration = tables.decorations.rows.iter().any(|row| level_in(&row.points, skill) > 0);
        let most = if has_decoration {
            u32::MAX
        } else {
            allowed.most(skill) + u32::from(level_in(&goal.weapon.points, skill))
        };
        lift(level_in(&goal.wanted, skill).into())..=lift(most)
    });
    let full_sets = [None].into_iter().chain((0..tables.full_sets as Id).map(Some));
    full_sets.flat_map(move |full_set| lifts.clone().map(move |lift| Variant { lift, full_set }))
}

fn best_of(models: &mut [Model], mut search: Search<'_, '_>) -> Vec<SetIds> {
    match search.order {
        Order::Damage(weapon) => by_damage(models, &mut search, weapon),
        Order::Slots => by_slots(models, &mut search),
        Order::Level(skill, known) => by_level(models, &mut search, skill, known),
        Order::Any | Order::Defence | Order::Forged => {
            for model in models {
                if let Some(root) = solved_by_worth(model, &mut search, 0) {
                    search.run(model, &mut History::new(model), &root, Aim::Worth(0));
                }
            }
        }
    }
    search.ranking.into_sets()
}

/// The model's tableau, solved for worth, unless no set of this score can enter the ranking.
fn solved_by_worth(model: &Model, search: &mut Search<'_, '_>, score: i64) -> Option<Tableau> {
    let mut tableau = model.tableau.clone();
    tableau.set_costs(&model.worth, &model.bounds);
    let least = search.least(Aim::Worth(score), None);
    (Search::solve(search.watch, &mut tableau, model, least) == Outcome::Open).then_some(tableau)
}

/// Demands each number of free slots in turn, from the most that a bound allows, until there are enough sets.
fn by_slots(models: &mut [Model], search: &mut Search<'_, '_>) {
    let mut roots: Vec<(&mut Model, Var, Tableau, i64)> = Vec::new();
    for model in models {
        let free = model.free_slots.expect("the model counts free slots");
        let Some(root) = solved_by_worth(model, search, 0) else { continue };
        let mut costs = model.jitter.clone();
        costs.resize(free + 1, 0.0);
        costs[free] = 1.0;
        let mut roomiest = root.clone();
        roomiest.set_costs(&costs, &model.bounds);
        if Search::solve(search.watch, &mut roomiest, model, f64::NEG_INFINITY) == Outcome::Open {
            roots.push((model, free, root, (roomiest.objective() + MARGIN) as i64));
        }
    }
    let most = roots.iter().map(|root| root.3).max().unwrap_or(-1);
    for score in (0..=most).rev() {
        search.watch.set_pass((most - score) as usize, most as usize + 1);
        for (model, free, root, _) in roots.iter_mut().filter(|root| root.3 >= score) {
            let mark = model.bounds.mark();
            model.bounds.set(*free, score as f64, FAR);
            search.run(model, &mut History::new(model), root, Aim::Worth(score));
            model.bounds.undo(mark);
        }
        if search.ranking.bar().score >= score {
            break;
        }
    }
}

/// Demands each level of a skill in turn, from the lowest above what is known, until one fails.
fn by_level(models: &mut [Model], search: &mut Search<'_, '_>, skill: Id, known: u8) {
    let steps = search.rules.tables.skill(skill).steps();
    for model in models {
        let Some(root) = solved_by_worth(model, search, i64::MAX) else { continue };
        for &level in steps.iter().filter(|&&level| level > known) {
            if search.ranking.bar().score >= level.into() {
                continue;
            }
            let ladder = model.ladders.iter().find(|ladder| ladder.skill == skill).expect("the skill is watched");
            let reaching = ladder.reaching(level);
            let mark = model.bounds.mark();
            rule_out(ladder.vars.start..reaching.start, &mut model.bounds);
            if !reaching.is_empty() {
                search.run(model, &mut History::new(model), &root, Aim::Worth(level.into()));
            }
            model.bounds.undo(mark);
            if search.ranking.bar().score < level.into() {
                break;
            }
        }
    }
}

fn by_damage(models: &mut [Model], search: &mut Search<'_, '_>, weapon: Weapon) {
    let mut roots: Vec<Root> = Vec::new();
    for (index, model) in models.iter_mut().enumerate() {
        // Every case starts from one solution in which no claim is fixed.
        let mut start: Option<Tableau> = None;
        for case in tangent::cases(model, weapon) {
            let factors = Factors::new(search.rules, model, weapon, &case);
            let unfixed = || solved_by_damage(model, model.tableau.clone(), search, &factors, 1).map(|solved| solved.0);
            start = start.or_else(unfixed);
            let Some(start) = start.clone() else { break };
            let mark = model.bounds.mark();
            fix_claims(model, &case.claims);
            let solved = solved_by_damage(model, start, search, &factors, TANGENTS);
            roots.extend(solved.map(|(tableau, tangent)| Root { model: index, claims: case.claims, tableau, tangent }));
            model.bounds.undo(mark);
        }
    }
    let bound = |root: &Root| root.tangent.score(root.tableau.objective() + MARGIN);
    roots.sort_by(|one, other| bound(other).total_cmp(&bound(one)));
    let Some(most) = roots.first().map(bound) else { return };
    let mut histories: Vec<History> = models.iter().map(History::new).collect();
    let mut gap = FIRST_GAP;
    loop {
        search.floor = if gap < 1.0 { (most * (1.0 - gap)) as i64 } else { i64::MIN };
        for (done, root) in roots.iter().enumerate() {
            search.watch.set_pass(done, roots.len());
            let aim = Aim::Damage(weapon, root.tangent);
            if root.tableau.objective() >= search.least(aim, None) {
                let model = &mut models[root.model];
                let mark = model.bounds.mark();
                fix_claims(model, &root.claims);
                search.run(model, &mut histories[root.model], &root.tableau, aim);
                model.bounds.undo(mark);
            }
        }
        if search.ranking.bar().score >= search.floor || search.watch.is_stopped() {
            return;
        }
        gap *= GAP_GROWTH;
    }
}

fn fix_claims(model: &mut Model, claims: &[Var]) {
    for ladder in &model.ladders {
        if let Some(&claim) = claims.iter().find(|claim| ladder.vars.contains(claim)) {
            rule_out(ladder.vars.clone().filter(|&var| var != claim), &mut model.bounds);
        }
    }
}

fn solved_by_damage(
    model: &Model,
    mut tableau: Tableau,
    search: &mut Search<'_, '_>,
    factors: &Factors,
    tangents: usize,
) -> Option<(Tableau, Tangent)> {
    let mut solution = Vec::new();
    tableau.solution(&model.bounds, &mut solution);
    tableau.follow(&model.bounds);
    let mut solved = None;
    for _ in 0..tangents {
        let (tangent, costs) = factors.tangent(model, &solution);
        tableau.set_costs(&costs, &model.bounds);
        if Search::solve(search.watch, &mut tableau, model, f64::NEG_INFINITY) == Outcome::Closed {
            return None;
        }
        tableau.solution(&model.bounds, &mut solution);
        solved = Some(tangent);
    }
    Some((tableau, solved?))
}
