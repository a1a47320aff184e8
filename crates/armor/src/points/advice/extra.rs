//! Which further skills fit.

use minmaxer_text::InputError;
use serde::Serialize;

use crate::answer::{ActiveSkill, Verdict, feasibility};
use crate::names::Id;
use crate::points::allowed::Allowed;
use crate::points::goal::Goal;
use crate::points::query::Query;
use crate::points::resolve;
use crate::points::rules::{Rules, SetIds};
use crate::points::search::{self, Aim, OpenPlans, Task};
use crate::points::set::{Set, active_skill, present};
use crate::points::tables::{Tables, Tree};
use crate::progress::Watch;
use crate::request::Options;

/// The skills that could each be added to a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Extras<'g> {
    /// In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// At most one for each tree, in table order.
    pub extra: Vec<Extra<'g>>,
}

/// The strongest skill of a tree that still fits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Extra<'g> {
    /// The skill.
    pub skill: &'g str,
    /// Its tree.
    pub tree: &'g str,
    /// Its threshold.
    pub points: i32,
    /// A set that has it as well: a proof, and not necessarily the best such set.
    pub set: Set<'g>,
}

impl<'g> Extra<'g> {
    pub(super) fn new(skill: ActiveSkill<'g>, set: Set<'g>) -> Self {
        Self { skill: skill.skill, tree: skill.tree, points: skill.points, set }
    }
}

pub fn extras<'g>(
    tables: &'g Tables,
    query: &Query,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<Extras<'g>, InputError> {
    let (mut goal, reading) = resolve::goal(tables, query, options.language)?;
    let allowed = Allowed::new(tables, &goal);
    let task = Task { tables, goal: &goal, allowed: &allowed };
    let found = search::first(task, Aim::Any, watch);
    let feasible = feasibility(found.is_some(), watch);
    let mut extra = Vec::new();
    // A further positive skill only tightens a query, so one that fails has none.
    if found.is_some() {
        let open = OpenPlans::find(task, watch);
        for (done, tree) in tables.trees.iter().enumerate() {
            watch.set_searches(done, tables.trees.len());
            if let Some((skill, set)) = strongest(tables, tree, &mut goal, &allowed, &open, watch) {
                let skill = active_skill(tables, skill, options.language);
                extra.push(Extra::new(skill, present(tables, &goal, &set, options)));
            }
        }
    }
    Ok(Extras { verdict: reading.verdict(feasible, watch), extra })
}

/// The positive skills of a tree that are of use to the hunter, and that the goal does not have anyway, weakest first.
pub fn further(tables: &Tables, tree: &Tree, goal: &Goal) -> Vec<Id> {
    let is_further = |&id: &Id| {
        let skill = tables.skill(id);
        skill.threshold > 0
            && skill.class.is_none_or(|class| class == goal.class)
            && !goal.skills.iter().any(|&wanted| goal.implies(tables, wanted, id))
    };
    tree.skills.iter().copied().filter(is_further).collect()
}

fn strongest(
    tables: &Tables,
    tree: &Tree,
    goal: &mut Goal,
    allowed: &Allowed,
    open: &OpenPlans,
    watch: &mut Watch<'_>,
) -> Option<(Id, SetIds)> {
    let mut best: Option<(Id, SetIds)> = None;
    for id in further(tables, tree, goal) {
        goal.skills.push(id);
        let known = best.as_ref().map(|(_, set)| set).filter(|set| Rules { tables, goal }.meets(set)).cloned();
        let found = known.or_else(|| open.first(Task { tables, goal, allowed }, watch));
        goal.skills.pop();
        let Some(set) = found else { break };
        best = Some((id, set));
    }
    best
}
