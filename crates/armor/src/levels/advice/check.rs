//! Totals a set that the player names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message, quote};
use serde::Serialize;

use super::extra::{LevelExtra, further};
use crate::answer::Verdict;
use crate::gear::{GearNames, not_a_piece};
use crate::levels::goal::{Goal, PLENTY, SetIds};
use crate::levels::order::Order;
use crate::levels::query::LevelQuery;
use crate::levels::rules::Rules;
use crate::levels::set::{LevelSet, present};
use crate::levels::slots::Slots;
use crate::levels::tables::{CHARM, CHOSEN, PARTS, Tables};
use crate::levels::{resolve, search};
use crate::names::{Id, Kind, NameLog};
use crate::progress::Watch;
use crate::request::{Options, Worn};
use crate::terms::{Holder, Language};

/// A set that the player named, and what it gives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelChecked<'g> {
    /// It is feasible if the set has every skill of the query. In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The set as it was named, spare decorations and all. Each decoration is in the tightest slot that takes it.
    pub set: LevelSet<'g>,
    /// If the attack is known: for how much of a hunt each condition was taken to hold, in per cent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uptime: BTreeMap<String, u8>,
    /// The query's skills that the set lacks.
    pub missing: Vec<&'g str>,
    /// With [`Worn::fill`]: for each skill, the highest level that the free slots could bring it to on its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<Vec<LevelExtra<'g>>>,
    /// With [`Worn::fill`]: the set with its free slots filled, if they can add anything. They go to the missing skills if
    /// all of those fit, then to the most damage if the attack is known, and then each to the most further levels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filled: Option<LevelSet<'g>>,
}

pub fn check<'g>(
    tables: &'g Tables,
    query: &LevelQuery,
    worn: &Worn,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<LevelChecked<'g>, InputError> {
    check_count("pieces and charms in a set", worn.pieces.len(), CHOSEN)?;
    check_count("decorations in a set", worn.decorations.len(), PLENTY.into())?;
    check_count("charms in a set", query.charms.len(), 1)?;
    let language = options.language;
    let (mut goal, mut reading) = resolve::goal(tables, query, language)?;
    let mut log = NameLog::default();
    let mut set = SetIds { worn: goal.pins.map(Option::flatten), decorations: Vec::new() };
    if !query.charms.is_empty() && set.worn[CHARM].replace(Goal::own_id(tables, CHARM, 0)).is_some() {
        return Err(InputError::new(message!("armor_two_charms", "a set has only one charm")));
    }
    for name in &worn.pieces {
        wear(tables, &goal, &mut set, name, &mut log);
    }
    let decoration = |(holder, name): &(Option<Holder>, String)| {
        Some((*holder, log.one(&tables.decorations.index, name, Kind::Decoration)?))
    };
    let decorations: Vec<(Option<Holder>, Id)> = worn.decorations.iter().filter_map(decoration).collect();
    reading.notes.extend(log.finish()?);
    fit(Rules { tables, goal: &goal }, &mut set, &decorations, language)?;

    let levels = Rules { tables, goal: &goal }.levels(&set);
    let shown = present(tables, &goal, &set, language);
    let wanted = std::mem::take(&mut goal.wanted);
    let missing = wanted.iter().filter(|&&(skill, level)| levels.of(skill) < level);
    let missing: Vec<&str> = missing.map(|&(skill, level)| tables.skill(skill).label(level, language)).collect();
    let mut extra = None;
    let mut filled = None;
    if worn.fill {
        keep_to(tables, &mut goal, &set);
        goal.wanted = tables.skill_ids().map(|skill| (skill, levels.of(skill))).filter(|entry| entry.1 > 0).collect();
        extra = Some(further(tables, &goal, language, watch).1);
        goal.wanted = wanted;
        let fuller = fill(tables, &mut goal, &set, watch);
        filled = (fuller != set).then(|| present(tables, &goal, &fuller, language));
    }
    let uptime = if goal.strike.is_some() { goal.uptimes } else { BTreeMap::new() };
    Ok(LevelChecked {
        verdict: reading.verdict(Some(missing.is_empty()), watch),
        set: shown,
        uptime,
        missing,
        extra,
        filled,
    })
}

/// Puts a piece or a forged charm in whichever holder it is for.
fn wear(tables: &Tables, goal: &Goal, set: &mut SetIds, name: &str, log: &mut NameLog) {
    let names = GearNames { tables, own: &goal.own_names };
    let gear = names.typed(name, log);
    match gear.items[..] {
        [] if gear.decorations.is_empty() => {}
        [] => log.refuse(not_a_piece(name)),
        [(holder, id)] => {
            if set.worn[holder].replace(id).is_some() {
                log.refuse(InputError::new(message!(
                    "armor_holder_taken",
                    "{name} is worn on the {part}, which has something already",
                    name = quote(name),
                    part = Holder::ALL[holder]
                )));
            }
        }
        _ => {
            let names = names.names(&gear, Language::English);
            log.refuse(Kind::Piece.several(name, &names.iter().map(String::as_str).collect::<Vec<_>>()));
        }
    }
}

/// Adds the decorations, and refuses a set that cannot be put together.
fn fit(
    rules: Rules<'_>,
    set: &mut SetIds,
    decorations: &[(Option<Holder>, Id)],
    language: Language,
) -> Result<(), InputError> {
    let tables = rules.tables;
    let full_sets: Vec<Id> = rules.holders(set).filter_map(|(_, item)| item.full_set).collect();
    if full_sets.first().is_some_and(|&first| full_sets != [first; PARTS]) {
        return Err(InputError::new(message!("armor_full_set", "a full set is worn all together or not at all")));
    }
    let mut free = [Slots::default(); CHOSEN + 1];
    for (holder, item) in rules.holders(set) {
        free[holder] = item.slots;
    }
    let mut decorations = decorations.to_vec();
    decorations.sort_by_key(|&(holder, id)| (holder.is_none(), Reverse(tables.decorations.row(id).slot.size)));
    for (given, id) in decorations {
        let room = tables.decorations.row(id).slot;
        let holders = (0..free.len()).filter(|&holder| given.is_none_or(|given| given as usize == holder));
        let slots = holders.flat_map(|holder| free[holder].list().into_iter().map(move |slot| (slot, holder)));
        let Some((slot, holder)) = slots.filter(|(slot, _)| slot.takes(room)).min() else {
            let name = quote(tables.decorations.name(id, language));
            return Err(InputError::new(message!("armor_no_slots", "there are no free slots for {name}", name = name)));
        };
        free[holder] = free[holder].left_after(slot.into()).expect("the slot is one of them");
        set.decorations.push(id);
    }
    Ok(())
}

/// Lets a search do nothing but add decorations to this set.
fn keep_to(tables: &Tables, goal: &mut Goal, set: &SetIds) {
    let rules = Rules { tables, goal };
    let gender = rules.holders(set).find_map(|(_, item)| item.gender);
    let has_kept = rules.free(set).is_some_and(|free| free.holds(goal.keep));
    goal.keep = if has_kept { goal.keep } else { Slots::default() };
    goal.gender = gender.unwrap_or(goal.gender);
    goal.pins = set.worn.map(Some);
    goal.fitted.clone_from(&set.decorations);
    goal.allow_forged = true;
    goal.max_rarity = u8::MAX;
    goal.owned = None;
    goal.min_resist.clear();
    goal.min_defence = 0;
    for gear in &mut goal.exclusions {
        gear.items.clear();
    }
}

fn fill(tables: &Tables, goal: &mut Goal, set: &SetIds, watch: &mut Watch<'_>) -> SetIds {
    if !search::succeeds(Rules { tables, goal }, watch) {
        goal.wanted.clear();
    }
    let rules = Rules { tables, goal };
    let mut set = search::best(rules, goal.strike.map_or(Order::Slots, Order::Damage), watch).unwrap_or(set.clone());
    let mut usable = goal.usable();
    for &id in &set.decorations[goal.fitted.len()..] {
        usable[usize::from(id)] -= 1;
    }
    loop {
        let before = rules.levels(&set);
        // The most levels; then those of skills that the set has begun; then the largest, which is hardest to place.
        let merit = |id: Id| {
            let mut with = set.clone();
            with.decorations.push(id);
            let gain = rules.meets(&with)?.sum() - before.sum();
            let decoration = tables.decorations.row(id);
            let begun = decoration.points.iter().filter(|entry| before.of(entry.0) > 0).count();
            (gain > 0).then_some((gain, begun, decoration.slot.size, Reverse(id)))
        };
        let best = tables.decorations.ids().filter(|&id| usable[usize::from(id)] > 0).filter_map(merit).max();
        let Some((.., Reverse(id))) = best else { return set };
        usable[usize::from(id)] -= 1;
        set.decorations.push(id);
    }
}
