//! Totals a set that the player names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, Message, message, quote};
use serde::Serialize;

use super::conflicts::conflicts;
use super::extra::Extra;
use super::fill;
use crate::answer::Verdict;
use crate::gear::{GearNames, not_a_piece};
use crate::names::{Id, Kind, NameLog};
use crate::points::allowed::obstacle;
use crate::points::goal::Goal;
use crate::points::query::Query;
use crate::points::resolve;
use crate::points::rules::{Rules, SetIds};
use crate::points::set::{Set, active_skill, present};
use crate::points::tables::{BODY, CHARM, HOLDERS, MAX_SLOTS, PARTS, Tables};
use crate::progress::Watch;
use crate::request::{Options, Worn};
use crate::terms::{Class, Gender, Holder, Part};

/// A set that the player named, and what it gives.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Checked<'g> {
    /// It is feasible if the set has every skill of the query. In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The set as it was named, spare decorations and all.
    pub set: Set<'g>,
    /// If the query gives an attack: for how much of a hunt each condition was taken to hold, in per cent.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub uptime: BTreeMap<String, u8>,
    /// The query's skills that the set lacks.
    pub missing: Vec<&'g str>,
    /// With [`Worn::fill`]: for each tree, the strongest skill that the free slots could add on its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<Vec<Extra<'g>>>,
    /// With [`Worn::fill`]: the set with its free slots put to the best use, if they can add anything. That is the most
    /// damage if the query gives an attack, and then the most further levels of skills.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filled: Option<Set<'g>>,
}

pub fn check<'g>(
    tables: &'g Tables,
    query: &Query,
    worn: &Worn,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<Checked<'g>, InputError> {
    check_count("pieces in a set", worn.pieces.len(), PARTS)?;
    check_count("decorations in a set", worn.decorations.len(), HOLDERS * usize::from(MAX_SLOTS))?;
    check_count("charms in a set", query.charms.len(), 1)?;
    let (mut goal, mut reading) = resolve::goal(tables, query, options.language)?;
    let mut log = NameLog::default();
    for name in &worn.pieces {
        wear(tables, &mut goal, name, &mut log);
    }
    let decoration = |(holder, name): &(Option<Holder>, String)| {
        Some((*holder, log.one(&tables.decoration_names, name, Kind::Decoration)?))
    };
    let decorations: Vec<(Option<Holder>, Id)> = worn.decorations.iter().filter_map(decoration).collect();
    reading.notes.extend(log.finish()?);

    let mut set = SetIds { pieces: choose_pieces(tables, &mut goal, query), ..SetIds::default() };
    set.charm = (!goal.charms.is_empty()).then_some(0);
    reading.notes.extend(conflicts(tables, &goal, options.language).into_iter().map(as_worn));
    let rules = Rules { tables, goal: &goal };
    place(rules, &mut set, decorations, options)?;

    let totals = rules.totals(&set);
    let missing = goal.skills.iter().filter(|&&skill| !rules.has(&totals, skill));
    let missing: Vec<&str> = missing.map(|&skill| tables.skill(skill).name.get(options.language)).collect();
    let filling = worn.fill.then(|| fill::fill(rules, &set, watch));
    let extra = |(skill, set): &(Id, SetIds)| {
        Extra::new(active_skill(tables, *skill, options.language), present(tables, &goal, set, options))
    };
    Ok(Checked {
        verdict: reading.verdict(Some(missing.is_empty()), watch),
        set: present(tables, &goal, &set, options),
        uptime: goal.uptimes.clone(),
        missing,
        extra: filling.as_ref().map(|filling| filling.singly.iter().map(extra).collect()),
        filled: filling.and_then(|filling| filling.best).map(|set| present(tables, &goal, &set, options)),
    })
}

fn as_worn(mut conflict: Message) -> Message {
    conflict.text = conflict.text.replace(" is pinned, but ", " is worn, but ");
    conflict
}

/// Pins a piece on whichever part it is for.
fn wear(tables: &Tables, goal: &mut Goal, name: &str, log: &mut NameLog) {
    let gear = GearNames { tables, own: &goal.own_names }.typed(name, log);
    let mut parts = gear.items.iter().map(|item| item.0);
    match (parts.clone().find(|&part| goal.pins[part].is_empty()), parts.next()) {
        (Some(part), _) => goal.pins[part] = gear.on(part).collect(),
        (None, Some(part)) => {
            let other = goal.own_names.item(tables, part, goal.pins[part][0], Default::default());
            log.refuse(InputError::new(message!(
                "armor_part_taken",
                "{name} and {other} are both worn on the {part}",
                name = quote(name),
                other = quote(&other),
                part = Part::ALL[part]
            )));
        }
        (None, None) if gear.decorations.is_empty() => {}
        (None, None) => log.refuse(not_a_piece(name)),
    }
}

/// One piece for each pinned name. Where the query leaves it open, the hunter is one who can wear the most of them.
fn choose_pieces(tables: &Tables, goal: &mut Goal, query: &Query) -> [Option<Id>; PARTS] {
    let wearable = |goal: &Goal, part: usize| {
        goal.pins[part].iter().copied().find(|&id| obstacle(goal.piece(tables, part, id), goal).is_none())
    };
    let classes = Class::ALL.iter().filter(|&&class| query.class.is_none_or(|given| given == class));
    let hunters = classes.flat_map(|&class| Gender::ALL.iter().map(move |&gender| (class, gender)));
    let usual = (goal.class, goal.gender);
    let best = hunters.max_by_key(|&hunter| {
        (goal.class, goal.gender) = hunter;
        ((0..PARTS).filter_map(|part| wearable(goal, part)).count(), hunter.0 == usual.0, hunter.1 == usual.1)
    });
    (goal.class, goal.gender) = best.unwrap_or(usual);
    std::array::from_fn(|part| wearable(goal, part).or(goal.pins[part].first().copied()))
}

/// Puts the decorations with a holder there, and the others, largest first, each in the tightest holder that takes it.
///
/// Where a holder's points count more than once, the place of a decoration changes the totals, so it must be given.
fn place(
    rules: Rules<'_>,
    set: &mut SetIds,
    mut decorations: Vec<(Option<Holder>, Id)>,
    options: &Options,
) -> Result<(), InputError> {
    let times = rules.totals(set).times;
    let size = |id: Id| i16::from(rules.tables.decoration(id).size);
    let is_given = |holder: usize| decorations.iter().any(|given| given.0 == Some(Holder::ALL[holder]));
    let unclear = [BODY, CHARM]
        .into_iter()
        .find(|&holder| times[holder] > 1 && rules.slots(set)[holder] > 0 && !is_given(holder));
    if let Some(holder) = unclear.filter(|_| decorations.iter().any(|given| given.0.is_none())) {
        return Err(InputError::new(message!(
            "armor_unclear_holder",
            "decorations in the {holder} count {times} times in this set, so say which are there, as {holder}=NAME, \
             or give each its holder",
            holder = Holder::ALL[holder],
            times = times[holder]
        )));
    }
    decorations.sort_by_key(|&(holder, id)| (holder.is_none(), Reverse(size(id))));
    for (given, id) in decorations {
        let free = rules.free_slots(set);
        let may_hold = |holder: usize| given.map_or(times[holder] == 1, |given| given as usize == holder);
        let holders = (0..HOLDERS).filter(|&holder| may_hold(holder) && free[holder] >= size(id));
        let Some(holder) = holders.min_by_key(|&holder| free[holder]) else {
            let name = quote(rules.tables.decoration(id).name.get(options.language));
            return Err(InputError::new(message!("armor_no_slots", "there are no free slots for {name}", name = name)));
        };
        set.decorations.push((holder, id));
    }
    Ok(())
}
