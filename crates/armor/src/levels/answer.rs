//! The search for sets, from a query to its answer.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, Message};
use serde::Serialize;

use super::advice::conflicts::{out_of_reach, pin_conflicts};
use super::advice::explain::{self, LevelFix};
use super::goal::{Goal, SetIds};
use super::order::Order;
use super::query::LevelQuery;
use super::rules::Rules;
use super::set::{LevelSet, present};
use super::tables::Tables;
use super::{resolve, search};
use crate::answer::{Verdict, feasibility, sentences};
use crate::progress::Watch;
use crate::request::Options;

/// The best sets for a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelAnswer<'g> {
    /// In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The highest defence of any valid set, whatever the order of `sets`.
    pub max_defence: Option<i32>,
    /// When sets are ranked by damage, the most of any that is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_damage: Option<f64>,
    /// If the attack is known: for how much of a hunt each condition was taken to hold, in per cent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uptime: BTreeMap<String, u8>,
    /// The first of `sets`.
    pub set: Option<LevelSet<'g>>,
    /// Best first. No valid set that is left out is better than one that is listed.
    pub sets: Vec<LevelSet<'g>>,
    /// What in the query cannot be, such as a pinned piece that a filter rules out or, with [`Options::explain`], a level
    /// that nothing allowed can reach. In JSON, plain sentences.
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "sentences")]
    #[cfg_attr(feature = "browser", tsify(type = "string[]"))]
    pub conflicts: Vec<Message>,
    /// With [`Options::explain`]: the single changes that would make the query succeed; none if it does already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<LevelFix<'g>>>,
}

pub fn search<'g>(
    tables: &'g Tables,
    query: &LevelQuery,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<LevelAnswer<'g>, InputError> {
    options.check()?;
    let language = options.language;
    let (goal, reading) = resolve::goal(tables, query, language)?;
    let order = Order::new(&goal, query.sort.unwrap_or(options.sort))?;
    let rules = Rules { tables, goal: &goal };

    let (found, most_defence) = if order == Order::Defence && !(goal.prefer_owned && goal.owned.is_some()) {
        (search::top(rules, order, options.limit, watch), None)
    } else {
        in_another_order(rules, order, options.limit, watch)
    };
    let trimmed = |mut set: SetIds| {
        order.trim(rules, &mut set);
        present(tables, &goal, &set, language)
    };
    let sets: Vec<LevelSet<'_>> = found.into_iter().map(trimmed).collect();
    let feasible = feasibility(!sets.is_empty(), watch);
    let fails = feasible == Some(false);
    let mut conflicts = if fails { pin_conflicts(rules, language) } else { Vec::new() };
    if fails && options.explain && conflicts.is_empty() {
        conflicts = out_of_reach(rules, language, watch);
    }
    let mut fixes = || if fails { explain::fixes(tables, query, &goal, order, language, watch) } else { Vec::new() };
    let explanation = options.explain.then(&mut fixes);
    let damages = sets.iter().filter_map(|set| set.damage).filter(|_| matches!(order, Order::Damage(_)));
    Ok(LevelAnswer {
        verdict: reading.verdict(feasible, watch),
        max_defence: most_defence.max(sets.iter().map(|set| set.defence).max()),
        max_damage: damages.reduce(f64::max),
        uptime: if goal.strike.is_some() { goal.uptimes } else { BTreeMap::new() },
        set: sets.first().cloned(),
        sets,
        conflicts,
        explanation,
    })
}

/// The best sets, and the highest defence. That takes a search of its own, which also settles whether any set exists.
fn in_another_order(rules: Rules<'_>, order: Order, limit: usize, watch: &mut Watch<'_>) -> (Vec<SetIds>, Option<i32>) {
    // A list of owned pieces that is only preferred has no bearing on the highest defence.
    let plain = (rules.goal.prefer_owned).then(|| Goal { owned: None, ..rules.goal.clone() });
    let sturdiest =
        search::top(Rules { goal: plain.as_ref().unwrap_or(rules.goal), ..rules }, Order::Defence, 1, watch);
    let Some(most_defence) = sturdiest.first().map(|set| rules.defence(set)) else { return (Vec::new(), None) };
    let sets = search::top(rules, order, limit, watch);
    // A search that was stopped before it found anything still has one valid set to show.
    (if sets.is_empty() { sturdiest } else { sets }, Some(most_defence))
}
