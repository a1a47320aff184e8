//! Which further skills fit.

use minmaxer_text::InputError;
use serde::Serialize;

use crate::answer::{Verdict, feasibility};
use crate::levels::goal::{Goal, SetIds};
use crate::levels::order::Order;
use crate::levels::query::LevelQuery;
use crate::levels::resolve;
use crate::levels::rules::{Levels, Rules};
use crate::levels::search::Scope;
use crate::levels::set::{LevelSet, active_skill, present};
use crate::levels::tables::{Tables, level_in};
use crate::progress::Watch;
use crate::request::Options;
use crate::terms::Language;

/// The skills that could each be added to a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelExtras<'g> {
    /// In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// At most one for each skill and bonus, in table order.
    pub extra: Vec<LevelExtra<'g>>,
}

/// The highest level of a skill, or tier of a bonus, that still fits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelExtra<'g> {
    /// The name and the level, as a query writes them.
    pub skill: &'g str,
    /// The name.
    pub tree: &'g str,
    /// The level, or the pieces.
    pub points: i32,
    /// A set that has it as well: a proof, and not necessarily the best such set.
    pub set: LevelSet<'g>,
}

pub fn extras<'g>(
    tables: &'g Tables,
    query: &LevelQuery,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<LevelExtras<'g>, InputError> {
    let (goal, reading) = resolve::goal(tables, query, options.language)?;
    let (feasible, extra) = further(tables, &goal, options.language, watch);
    Ok(LevelExtras { verdict: reading.verdict(feasible, watch), extra })
}

/// Whether the goal can be met, and every skill that can go higher than it asks.
pub fn further<'g>(
    tables: &'g Tables,
    goal: &Goal,
    language: Language,
    watch: &mut Watch<'_>,
) -> (Option<bool>, Vec<LevelExtra<'g>>) {
    let rules = Rules { tables, goal };
    let mut scope = Scope::new(rules);
    let mut known: Vec<(Levels, SetIds)> =
        scope.survey(watch).into_iter().map(|set| (rules.levels(&set), set)).collect();
    if known.is_empty() {
        return (feasibility(false, watch), Vec::new());
    }
    let mut with_it = goal.clone();
    let mut extra = Vec::new();
    for id in tables.skill_ids() {
        watch.set_searches(id.into(), tables.skills.len());
        if watch.poll() {
            break;
        }
        let skill = tables.skill(id);
        let best = |known: &[(Levels, SetIds)]| {
            let (levels, set) = known.iter().max_by_key(|(levels, _)| levels.of(id)).expect("one set is known");
            (levels.of(id), set.clone())
        };
        let reached = best(&known).0;
        if reached < skill.last {
            let higher = scope.top(Order::Level(id, reached), 1, watch);
            known.extend(higher.into_iter().map(|set| (rules.levels(&set), set)));
        }
        let (most, mut set) = best(&known);
        let asked = level_in(&goal.wanted, id);
        if let Some(level) = skill.steps().into_iter().rfind(|&step| step > asked && step <= most) {
            with_it.wanted.push((id, level));
            Order::Any.trim(Rules { tables, goal: &with_it }, &mut set);
            let active = active_skill(tables, id, level, language);
            let set = present(tables, &with_it, &set, language);
            extra.push(LevelExtra { skill: active.skill, tree: active.tree, points: active.points, set });
            with_it.wanted.pop();
        }
    }
    (Some(true), extra)
}
