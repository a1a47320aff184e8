//! The search for sets, from a query to its answer.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, Message, message};
use serde::Serialize;

use super::advice::conflicts::conflicts;
use super::advice::explain::{self, Fix};
use super::allowed::Allowed;
use super::order::Order;
use super::query::Query;
use super::resolve;
use super::search::{self, Aim, Task};
use super::set::{self, Set};
use super::swaps::{self, Entry};
use super::tables::Tables;
use crate::answer::{Verdict, feasibility, sentences};
use crate::progress::Watch;
use crate::request::Options;
use crate::terms::Class;

/// The best sets for a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Answer<'g> {
    /// In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The class whose armor was searched.
    pub class: Class,
    /// The highest defence of any valid set, whatever the order of `sets`.
    pub max_defence: Option<i32>,
    /// When sets are ranked by damage, the most of any that is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_damage: Option<f64>,
    /// If the query gives an attack: for how much of a hunt each condition was taken to hold, in per cent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uptime: BTreeMap<String, u8>,
    /// The first of `sets`.
    pub set: Option<Set<'g>>,
    /// Best first. No valid set that is left out is better than one that is listed.
    pub sets: Vec<Set<'g>>,
    /// What in the query cannot be, such as a pinned piece that another filter rules out. In JSON, plain sentences.
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "sentences")]
    #[cfg_attr(feature = "browser", tsify(type = "string[]"))]
    pub conflicts: Vec<Message>,
    /// With [`Options::explain`]: the single changes that would make the query succeed; none if it does already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<Fix<'g>>>,
}

pub fn search<'g>(
    tables: &'g Tables,
    query: &Query,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<Answer<'g>, InputError> {
    options.check()?;
    let (goal, mut reading) = resolve::goal(tables, query, options.language)?;
    let order = Order::new(&goal, query.sort.unwrap_or(options.sort))?;
    let task = Task { tables, goal: &goal, allowed: &Allowed::new(tables, &goal) };

    // In any other order the highest defence takes a search of its own, which also settles whether any set exists.
    let sturdiest = if order.is_by_defence() { None } else { search::first(task, Aim::Defence, watch) };
    let mut entries = Vec::new();
    if order.is_by_defence() || sturdiest.is_some() {
        let list = swaps::list(task, order, options, watch);
        entries = list.entries;
        if let Some(count) = list.cut_short_after {
            reading.notes.push(message!(
                "armor_cut_short",
                "the list was cut short: the best {count} sets are all among these and their swaps, and more exist",
                count = count
            ));
        }
    }
    let most_defence = sturdiest.as_ref().map(|set| task.rules().defence(set));
    if let Some(set) = sturdiest.filter(|_| entries.is_empty()) {
        entries.push(Entry { set, swaps: Vec::new() });
    }

    let present = |entry: &Entry| Set {
        swaps: entry.swaps.iter().map(|(part, set)| set::swap(tables, &goal, *part, set, options.language)).collect(),
        ..set::present(tables, &goal, &entry.set, options)
    };
    let sets: Vec<Set<'_>> = entries.iter().map(present).collect();
    let feasible = feasibility(!sets.is_empty(), watch);
    let fails = feasible == Some(false);
    let explanation = options
        .explain
        .then(|| if fails { explain::fixes(tables, query, &goal, order, options, watch) } else { Vec::new() });
    Ok(Answer {
        verdict: reading.verdict(feasible, watch),
        class: goal.class,
        max_defence: most_defence.max(sets.iter().map(|set| set.defence).max()),
        max_damage: sets.iter().filter_map(|set| set.damage).reduce(f64::max).filter(|_| order.is_by_damage()),
        set: sets.first().cloned(),
        sets,
        conflicts: if fails { conflicts(tables, &goal, options.language) } else { Vec::new() },
        uptime: goal.uptimes,
        explanation,
    })
}
