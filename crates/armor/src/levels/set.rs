//! A set as players see it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::goal::{Goal, SetIds};
use super::rules::{Levels, Rules};
use super::slots::Slot;
use super::tables::{CHARM, PARTS, Tables, level_in};
use crate::answer::ActiveSkill;
use crate::damage::{Gain, Weapon, shown};
use crate::names::Id;
use crate::request::AsObject;
use crate::terms::{Element, Holder, Language, Part};

/// Five pieces with their best charm and decorations, none of which could be taken out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelSet<'g> {
    /// The piece on each part, or `None`. In JSON, five fields of the set itself.
    #[serde(flatten, with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<Part, string | null>"))]
    pub pieces: [(Part, Option<Cow<'g, str>>); PARTS],
    /// An index into the query's charms.
    pub charm: Option<usize>,
    /// A charm of the tables. A set has this or `charm`, or neither.
    pub forged_charm: Option<&'g str>,
    /// Fully upgraded.
    pub defence: i32,
    /// As forged.
    pub first_defence: i32,
    /// The attack of an average hit, if the weapon's attack is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<f64>,
    /// What each skill adds to `damage`, the most first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<Gain>,
    /// Largest first. Holders with none are left out.
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Holder, string[]>>"))]
    pub decorations: BTreeMap<Holder, Vec<&'g str>>,
    /// Every skill at its level, and every bonus that reaches a tier or was asked for, in table order.
    pub skills: Vec<ActiveSkill<'g>>,
    /// Every total that is not 0, before it is cut at the skill's last level. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub points: Vec<(&'g str, i32)>,
    /// The slots of each holder that has any, used or not.
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Holder, Slot[]>>"))]
    pub slots: BTreeMap<Holder, Vec<Slot>>,
    /// The unused slots of each holder that has any.
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Holder, Slot[]>>"))]
    pub free: BTreeMap<Holder, Vec<Slot>>,
    /// The sum of the sizes in `free`.
    pub free_slots: u8,
    /// The sums over the five pieces.
    pub resistances: BTreeMap<Element, i32>,
    /// If the query lists the pieces that the player has: the parts whose pieces she has yet to forge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_forge: Option<Vec<Part>>,
}

pub fn active_skill(tables: &Tables, id: Id, level: u8, language: Language) -> ActiveSkill<'_> {
    let skill = tables.skill(id);
    ActiveSkill { skill: skill.label(level, language), tree: skill.name.get(language), points: level.into() }
}

fn by_holder<T>(lists: impl IntoIterator<Item = (usize, Vec<T>)>) -> BTreeMap<Holder, Vec<T>> {
    lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(holder, list)| (Holder::ALL[holder], list)).collect()
}

pub fn present<'g>(tables: &'g Tables, goal: &Goal, set: &SetIds, language: Language) -> LevelSet<'g> {
    let rules = Rules { tables, goal };
    let levels = rules.levels(set);
    let totals = rules.totals(set);
    let placing = rules.place(set);
    let piece_name = |part: usize, id: Id| goal.own_names.item(tables, part, id, language);
    let decoration_names = |ids: &Vec<Id>| ids.iter().map(|&id| tables.decorations.name(id, language)).collect();
    let present = || tables.skill_ids().filter(|&id| totals.of(id) > 0);
    let is_active = |&id: &Id| levels.of(id) >= tables.skill(id).first_step() || level_in(&goal.wanted, id) > 0;
    let own_charm = set.worn[CHARM].and_then(|id| Goal::own_index(tables, CHARM, id));
    LevelSet {
        pieces: std::array::from_fn(|part| (Part::ALL[part], set.worn[part].map(|id| piece_name(part, id)))),
        charm: own_charm,
        forged_charm: set.worn[CHARM].filter(|_| own_charm.is_none()).map(|id| tables.gear[CHARM].name(id, language)),
        defence: rules.defence(set),
        first_defence: rules.sum(set, |item| item.first_defence),
        damage: goal.strike.map(|weapon| shown(rules.score(weapon, &levels))),
        gains: goal.strike.map(|weapon| gains(rules, weapon, &levels, language)).unwrap_or_default(),
        decorations: by_holder(placing.decorations.iter().map(decoration_names).enumerate()),
        skills: present().filter(is_active).map(|id| active_skill(tables, id, levels.of(id), language)).collect(),
        points: present().map(|id| (tables.skill(id).name.get(language), totals.of(id).into())).collect(),
        slots: by_holder(rules.holders(set).map(|(holder, item)| (holder, item.slots.list()))),
        free_slots: placing.free.iter().flatten().map(|slot| slot.size).sum(),
        free: by_holder(placing.free.into_iter().enumerate()),
        resistances: Element::ALL.iter().map(|&element| (element, rules.resistance(set, element as usize))).collect(),
        to_forge: goal.owned.as_ref().map(|_| rules.to_forge(set).map(|part| Part::ALL[part]).collect()),
    }
}

fn gains(rules: Rules<'_>, weapon: Weapon, levels: &Levels, language: Language) -> Vec<Gain> {
    let score = rules.score(weapon, levels);
    let mut skills: Vec<Id> = rules.tables.series.iter().map(|series| series.skill).collect();
    skills.sort_unstable();
    skills.dedup();
    skills.retain(|&skill| levels.of(skill) > 0);
    let mut losses: Vec<(i64, Id)> =
        skills.into_iter().map(|skill| (score - rules.score(weapon, &levels.without(skill)), skill)).collect();
    losses.retain(|&(loss, _)| loss > 0);
    losses.sort_by_key(|&(loss, skill)| (-loss, skill));
    let gain = |(loss, skill): (i64, Id)| Gain {
        skill: rules.tables.skill(skill).label(levels.of(skill), language).to_owned(),
        damage: shown(loss),
    };
    losses.into_iter().map(gain).collect()
}
