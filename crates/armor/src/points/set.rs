//! A set as players see it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::effects;
use super::goal::Goal;
use super::rules::{self, Rules, SetIds};
use super::tables::{HOLDERS, PARTS, Tables};
use crate::answer::ActiveSkill;
use crate::damage::{Gain, shown};
use crate::names::Id;
use crate::request::{AsObject, Options};
use crate::terms::{Element, Holder, Language, Part};

/// Five pieces with one fitting of a charm and decorations, none of which could be taken out.
///
/// Names are borrowed from the game. Pieces of one part that share a name are `NAME #1`, `NAME #2` in table order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Set<'g> {
    /// The piece on each part, or `None`. In JSON, five fields of the set itself.
    #[serde(flatten, with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<Part, string | null>"))]
    pub pieces: [(Part, Option<Cow<'g, str>>); PARTS],
    /// An index into the query's charms.
    pub charm: Option<usize>,
    /// Fully upgraded.
    pub defence: i32,
    /// As forged.
    pub first_defence: i32,
    /// The attack of an average hit, if the query gives the weapon's attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<f64>,
    /// What each skill adds to `damage`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<Gain>,
    /// Holders with none are left out.
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Holder, string[]>>"))]
    pub decorations: BTreeMap<Holder, Vec<&'g str>>,
    /// Every active skill, in table order.
    pub skills: Vec<ActiveSkill<'g>>,
    /// Every tree whose total is not 0, in table order. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub points: Vec<(&'g str, i32)>,
    /// Each active compound skill with the skills that it contains. In JSON, an object.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, string[]>"))]
    pub compounds: Vec<(&'g str, Vec<&'g str>)>,
    /// The slots of each holder, used or not.
    pub slots: BTreeMap<Holder, u8>,
    /// The unused slots of each holder that has any.
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Holder, number>>"))]
    pub free: BTreeMap<Holder, u8>,
    /// The sum of `free`.
    pub free_slots: u8,
    /// The sums over the five pieces.
    pub resistances: BTreeMap<Element, i32>,
    /// If the query lists the pieces that the player has: the parts whose pieces she has yet to forge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_forge: Option<Vec<Part>>,
    /// With [`Options::materials`]: what the decorations and the pieces that she lacks take in all. A count that the
    /// tables lack adds 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub materials: Vec<(&'g str, u32)>,
    /// With [`Options::fold`]: pieces that work in the same fitting, one swap at a time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swaps: Vec<Swap<'g>>,
}

/// Another piece for one part of a set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Swap<'g> {
    /// The part.
    pub part: Part,
    /// The piece, or `None` to wear nothing there.
    #[cfg_attr(feature = "browser", tsify(type = "string | null"))]
    pub piece: Option<Cow<'g, str>>,
    /// The whole set's defence with it.
    pub defence: i32,
    /// The same, as forged.
    pub first_defence: i32,
    /// The whole set's free slots with it.
    pub free_slots: u8,
}

pub fn present<'g>(tables: &'g Tables, goal: &Goal, set: &SetIds, options: &Options) -> Set<'g> {
    let rules = Rules { tables, goal };
    let language = options.language;
    let totals = rules.totals(set);
    let mut decorations: BTreeMap<Holder, Vec<&str>> = BTreeMap::new();
    for &(holder, id) in &set.decorations {
        decorations.entry(Holder::ALL[holder]).or_default().push(tables.decoration(id).name.get(language));
    }
    let points: Vec<(Id, i16)> = totals.iter().collect();
    let active = || points.iter().filter_map(|&(tree, total)| rules::active_skill(tables, tree, total));
    let skill_name = |id: Id| tables.skill(id).name.get(language);
    let parts = |id: Id| (skill_name(id), tables.skill(id).contains.iter().map(|&part| skill_name(part)).collect());
    let by_holder = |counts: [i16; HOLDERS]| Holder::ALL.iter().copied().zip(counts.map(|count| count as u8));
    let free: BTreeMap<Holder, u8> = by_holder(rules.free_slots(set)).filter(|&(_, free)| free > 0).collect();
    let resistance = |&element: &Element| (element, rules.resistance(set, element as usize).into());
    Set {
        pieces: std::array::from_fn(|part| {
            (Part::ALL[part], set.pieces[part].map(|id| goal.own_names.item(tables, part, id, language)))
        }),
        charm: set.charm.map(usize::from),
        defence: rules.defence(set),
        first_defence: first_defence(rules, set),
        damage: goal.weapon.map(|_| shown(effects::score(rules, &totals))),
        gains: goal.weapon.map(|_| effects::gains(rules, &totals, language)).unwrap_or_default(),
        decorations,
        skills: active().map(|id| active_skill(tables, id, language)).collect(),
        points: points.iter().map(|&(tree, total)| (tables.tree(tree).name.get(language), total.into())).collect(),
        compounds: active().filter(|&id| !tables.skill(id).contains.is_empty()).map(parts).collect(),
        slots: by_holder(rules.slots(set)).collect(),
        free_slots: free.values().sum(),
        free,
        resistances: Element::ALL.iter().map(resistance).collect(),
        to_forge: goal.owned.as_ref().map(|_| rules.to_forge(set).map(|part| Part::ALL[part]).collect()),
        materials: if options.materials { materials(tables, goal, set, language) } else { Vec::new() },
        swaps: Vec::new(),
    }
}

pub fn active_skill(tables: &Tables, id: Id, language: Language) -> ActiveSkill<'_> {
    let skill = tables.skill(id);
    let tree = tables.tree(skill.tree).name.get(language);
    ActiveSkill { skill: skill.name.get(language), tree, points: skill.threshold.into() }
}

/// `set` is the whole set after the swap.
pub fn swap<'g>(tables: &'g Tables, goal: &Goal, part: usize, set: &SetIds, language: Language) -> Swap<'g> {
    let rules = Rules { tables, goal };
    Swap {
        part: Part::ALL[part],
        piece: set.pieces[part].map(|id| goal.own_names.item(tables, part, id, language)),
        defence: rules.defence(set),
        first_defence: first_defence(rules, set),
        free_slots: rules.free_slots(set).iter().sum::<i16>() as u8,
    }
}

fn first_defence(rules: Rules<'_>, set: &SetIds) -> i32 {
    rules.worn(set).map(|(_, piece)| i32::from(piece.first_defence)).sum()
}

fn materials<'g>(tables: &'g Tables, goal: &Goal, set: &SetIds, language: Language) -> Vec<(&'g str, u32)> {
    let to_forge = |part: usize| set.pieces[part].filter(|&id| goal.owned.is_none() || goal.lacks(part, id));
    let pieces = (0..PARTS).filter_map(|part| Some(&tables.labels[part].get(usize::from(to_forge(part)?))?.recipe));
    let decorations = set.decorations.iter().map(|&(_, id)| &tables.decoration(id).recipe);
    let mut materials: Vec<(&str, u32)> = Vec::new();
    for &(material, count) in pieces.chain(decorations).flatten() {
        let name = tables.materials[usize::from(material)].get(language);
        match materials.iter_mut().find(|known| known.0 == name) {
            Some(known) => known.1 += u32::from(count),
            None => materials.push((name, count.into())),
        }
    }
    materials
}
