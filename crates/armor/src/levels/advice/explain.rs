//! What would make a query succeed, when nothing fits.

use std::collections::BTreeSet;

use serde::Serialize;

use super::change::{LevelChange, apply};
use crate::levels::goal::{Goal, PLENTY};
use crate::levels::order::Order;
use crate::levels::query::LevelQuery;
use crate::levels::rules::Rules;
use crate::levels::set::{LevelSet, present};
use crate::levels::slots::{PER_HOLDER, SlotKind};
use crate::levels::tables::Tables;
use crate::levels::{resolve, search};
use crate::progress::Watch;
use crate::terms::{Holder, Language};

/// A single change that makes a query succeed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelFix<'g> {
    /// In JSON, fields of the fix itself.
    #[serde(flatten)]
    #[cfg_attr(feature = "browser", tsify(type = "(LevelChange)"))]
    pub change: LevelChange,
    /// The best set after the change.
    pub set: LevelSet<'g>,
}

/// Every single change that makes a failed query succeed.
pub fn fixes<'g>(
    tables: &'g Tables,
    query: &LevelQuery,
    goal: &Goal,
    order: Order,
    language: Language,
    watch: &mut Watch<'_>,
) -> Vec<LevelFix<'g>> {
    watch.set_searches(0, 1);
    let rules = Rules { tables, goal };
    let mut changes = larger_weapons(rules);
    changes.extend(weaker_skills(rules, language, watch));
    changes.extend(loosenings(rules));
    // If lifting every exclusion at once does not help, lifting one does not.
    if !goal.exclusions.is_empty() && succeeds(tables, &Goal { exclusions: Vec::new(), ..goal.clone() }, watch) {
        let mut seen = BTreeSet::new();
        let names = query.exclude.iter().filter(|name| seen.insert(*name));
        changes.extend(names.map(|name| LevelChange::LiftExclusion { name: name.clone() }));
    }
    changes.extend(more_decorations(rules, language, watch));
    changes.extend(first_rarity(rules, watch));

    let total = changes.len();
    let mut fixes = Vec::new();
    for (done, change) in changes.into_iter().enumerate() {
        watch.set_searches(done, total);
        if watch.poll() {
            break;
        }
        let changed = apply(tables, query, &change);
        let (goal, _) = resolve::goal(tables, &changed, language).expect("a change keeps a query's names known");
        let rules = Rules { tables, goal: &goal };
        // Any set is found much sooner than the best by damage is shown not to exist.
        if order == Order::Defence || search::succeeds(rules, watch) {
            let best = search::best(rules, order, watch);
            fixes.extend(best.map(|set| LevelFix { change, set: present(tables, &goal, &set, language) }));
        }
    }
    fixes
}

fn succeeds(tables: &Tables, goal: &Goal, watch: &mut Watch<'_>) -> bool {
    search::succeeds(Rules { tables, goal }, watch)
}

fn larger_weapons(Rules { tables, goal }: Rules<'_>) -> Vec<LevelChange> {
    let mut sizes = goal.weapon.slots.sizes(tables.edition.weapon_kind());
    sizes.extend((sizes.len() < PER_HOLDER).then_some(0));
    let can_grow = |&index: &usize| {
        sizes[index] < tables.edition.largest_slot() && (index == 0 || sizes[index - 1] > sizes[index])
    };
    let grown = |index: usize| {
        let mut weapon_slots = sizes.clone();
        weapon_slots[index] += 1;
        weapon_slots.retain(|&size| size > 0);
        LevelChange::WeaponSlots { weapon_slots }
    };
    (0..sizes.len()).filter(can_grow).map(grown).collect()
}

fn weaker_skills(Rules { tables, goal }: Rules<'_>, language: Language, watch: &mut Watch<'_>) -> Vec<LevelChange> {
    let mut changes = Vec::new();
    let mut without = goal.clone();
    for &(id, level) in &goal.wanted {
        without.wanted.clone_from(&goal.wanted);
        without.wanted.retain(|wanted| wanted.0 != id);
        let rules = Rules { tables, goal: &without };
        let Some(any) = search::any(rules, watch) else { continue };
        let higher = search::top(rules, Order::Level(id, rules.levels(&any).of(id)), 1, watch).pop();
        let most = rules.levels(&higher.unwrap_or(any)).of(id);
        let skill = tables.skill(id);
        let label = |level: u8| skill.label(level, language).to_owned();
        let lower = skill.steps().into_iter().rfind(|&step| step <= most && step < level);
        changes.extend(lower.map(|lower| LevelChange::LowerSkill { skill: label(level), to: label(lower) }));
        changes.push(LevelChange::DropSkill { skill: label(level) });
    }
    changes
}

fn loosenings(Rules { tables, goal }: Rules<'_>) -> Vec<LevelChange> {
    let pinned = Holder::ALL.iter().zip(goal.pins).filter(|(_, pin)| pin.is_some());
    let mut changes: Vec<LevelChange> = pinned.map(|(&part, _)| LevelChange::LiftPin { part }).collect();
    changes.extend(goal.min_resist.iter().map(|&(element, _)| LevelChange::LiftResistance { element }));
    let mut kept = goal.keep.sizes(SlotKind::Armor);
    kept.dedup();
    changes.extend(kept.into_iter().map(|size| LevelChange::DropKeptSlot { size }));
    let bans = [
        (goal.min_defence > 0, LevelChange::LiftDefence),
        (!goal.allow_forged, LevelChange::AllowForged),
        (!goal.allow_transcend && tables.can_transcend(), LevelChange::AllowTranscend),
        (goal.owned.is_some() && !goal.prefer_owned, LevelChange::PreferOwned),
    ];
    changes.extend(bans.into_iter().filter(|(is_banned, _)| *is_banned).map(|(_, change)| change));
    changes
}

fn more_decorations(rules: Rules<'_>, language: Language, watch: &mut Watch<'_>) -> Vec<LevelChange> {
    let Rules { tables, goal } = rules;
    let watched = search::skills_that_matter(rules);
    let may_help = |&id: &u16| {
        goal.stock[usize::from(id)] < PLENTY
            && tables.decorations.row(id).points.iter().any(|entry| watched.contains(&entry.0))
    };
    let scarce: Vec<u16> = tables.decorations.ids().filter(may_help).collect();
    // If one more of each does not help, one more of one does not.
    let mut richer = goal.clone();
    for &id in &scarce {
        richer.stock[usize::from(id)] += 1;
    }
    if scarce.is_empty() || !succeeds(tables, &richer, watch) {
        return Vec::new();
    }
    let add = |id| LevelChange::AddDecoration { name: tables.decorations.name(id, language).to_owned() };
    scarce.into_iter().map(add).collect()
}

/// Rarity only ever adds gear, so the first that works can be found by halving.
fn first_rarity(Rules { tables, goal }: Rules<'_>, watch: &mut Watch<'_>) -> Option<LevelChange> {
    let all = tables.gear.iter().flat_map(|table| &table.rows).map(|item| item.rarity);
    let higher: BTreeSet<u8> = all.filter(|&rarity| rarity > goal.max_rarity).collect();
    let higher: Vec<u8> = higher.into_iter().collect();
    let fails = |&max_rarity: &u8| !succeeds(tables, &Goal { max_rarity, ..goal.clone() }, watch);
    higher.get(higher.partition_point(fails)).map(|&max_rarity| LevelChange::Rarity { max_rarity })
}
