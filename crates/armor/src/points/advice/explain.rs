//! What would make a query succeed, when nothing fits.

use serde::Serialize;

use super::change::{Change, apply};
use crate::names::Id;
use crate::points::allowed::Allowed;
use crate::points::goal::Goal;
use crate::points::order::Order;
use crate::points::query::Query;
use crate::points::resolve;
use crate::points::search::{self, Aim, Task};
use crate::points::set::{Set, present};
use crate::points::tables::{MAX_SLOTS, Rank, Tables};
use crate::progress::Watch;
use crate::request::Options;
use crate::terms::{Class, Gender, Language, Part};

/// A single change that makes a query succeed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Fix<'g> {
    /// In JSON, fields of the fix itself.
    #[serde(flatten)]
    #[cfg_attr(feature = "browser", tsify(type = "(Change)"))]
    pub change: Change,
    /// The best set after the change.
    pub set: Set<'g>,
}

/// Every single change that makes a failed query succeed.
pub fn fixes<'g>(
    tables: &'g Tables,
    query: &Query,
    goal: &Goal,
    order: Order,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Vec<Fix<'g>> {
    watch.set_searches(0, 1);
    let mut changes = loosenings(tables, goal, options.language);
    // If lifting every exclusion at once does not help, lifting one does not.
    if !goal.exclusions.is_empty() && succeeds(tables, &Goal { exclusions: Vec::new(), ..goal.clone() }, watch) {
        let mut seen = std::collections::BTreeSet::new();
        let names = query.exclude.iter().filter(|name| seen.insert(*name));
        changes.extend(names.map(|name| Change::LiftExclusion { name: name.clone() }));
    }
    let ranks = first_ranks(tables, goal, watch);
    changes.extend(ranks.into_iter().map(|Rank { hub, village }| Change::Progress { hub, village }));
    changes.extend(Class::ALL.iter().filter(|&&class| class != goal.class).map(|&class| Change::Class { class }));
    changes
        .extend(Gender::ALL.iter().filter(|&&gender| gender != goal.gender).map(|&gender| Change::Gender { gender }));

    let total = changes.len();
    let mut fixes = Vec::new();
    for (done, change) in changes.into_iter().enumerate() {
        watch.set_searches(done, total);
        if watch.is_stopped() {
            break;
        }
        let changed = apply(tables, query, &change);
        let (goal, _) =
            resolve::goal(tables, &changed, options.language).expect("a change keeps a query's names known");
        let task = Task { tables, goal: &goal, allowed: &Allowed::new(tables, &goal) };
        if let Some(set) = order.under(&goal).best(task, watch) {
            fixes.push(Fix { change, set: present(tables, &goal, &set, options) });
        }
    }
    fixes
}

fn succeeds(tables: &Tables, goal: &Goal, watch: &mut Watch<'_>) -> bool {
    search::first(Task { tables, goal, allowed: &Allowed::new(tables, goal) }, Aim::Any, watch).is_some()
}

/// The next skill of a tree towards 0, on the same side of it.
fn weaker(tables: &Tables, id: Id) -> Option<Id> {
    let skill = tables.skill(id);
    let is_nearer =
        |&other: &Id| skill.includes(tables.skill(other)) && tables.skill(other).threshold != skill.threshold;
    let nearer = tables.tree(skill.tree).skills.iter().copied().filter(is_nearer);
    nearer.max_by_key(|&other| tables.skill(other).threshold.abs())
}

fn loosenings(tables: &Tables, goal: &Goal, language: Language) -> Vec<Change> {
    let name = |skill: Id| tables.skill(skill).name.get(language).to_owned();
    let mut changes = Vec::new();
    if goal.weapon_slots < MAX_SLOTS {
        changes.push(Change::WeaponSlots { weapon_slots: goal.weapon_slots + 1 });
    }
    for &skill in &goal.skills {
        changes.extend(weaker(tables, skill).map(|weaker| Change::LowerSkill { skill: name(skill), to: name(weaker) }));
        changes.push(Change::DropSkill { skill: name(skill) });
    }
    let pinned = Part::ALL.iter().filter(|&&part| !goal.pins[part as usize].is_empty());
    changes.extend(pinned.map(|&part| Change::LiftPin { part }));
    changes.extend(goal.min_resist.iter().map(|&(element, _)| Change::LiftResistance { element }));
    let bans = [
        (goal.allow_bad, Change::AllowBad),
        (goal.allow_event, Change::AllowEvent),
        (goal.allow_arena, Change::AllowArena),
        (goal.allow_compound, Change::AllowCompound),
        (goal.owned.is_none() || goal.prefer_owned, Change::PreferOwned),
    ];
    changes.extend(bans.into_iter().filter(|(allowed, _)| !allowed).map(|(_, change)| change));
    changes
}

/// Progress only ever adds gear, so the first rank that works can be found by halving.
fn first_ranks(tables: &Tables, goal: &Goal, watch: &mut Watch<'_>) -> Vec<Rank> {
    let now = goal.rank;
    let last = tables.last;
    let mut goal = goal.clone();
    let mut first = |ranks: Vec<Rank>| {
        let fails = |&rank: &Rank| {
            goal.rank = rank;
            !succeeds(tables, &goal, watch)
        };
        ranks.get(ranks.partition_point(fails)).copied()
    };
    let hubs = |village: u8| (now.hub + 1..=last.hub).map(|hub| Rank { hub, village }).collect();
    let villages = |hub: u8| (now.village + 1..=last.village).map(|village| Rank { hub, village }).collect();
    let alone: Vec<Rank> = [first(hubs(now.village)), first(villages(now.hub))].into_iter().flatten().collect();
    if !alone.is_empty() || now.village == last.village {
        return alone;
    }
    first(hubs(last.village)).and_then(|rank| first(villages(rank.hub))).into_iter().collect()
}
