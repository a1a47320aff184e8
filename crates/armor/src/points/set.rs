//! A set as players see it.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::points::goal::Goal;
use crate::points::rules::{self, Outfit};
use crate::points::tables::{Game, Id};
use crate::{ActiveSkill, Element, Holder, Options, Part};

/// Five pieces with one fitting of a charm and decorations, none of which could be taken out.
///
/// Names are borrowed from the game. Pieces of one part that share a name are `NAME #1`, `NAME #2` in table order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Set<'g> {
    /// The piece on each part, or `None`. In JSON, five fields of the set itself.
    #[serde(flatten, serialize_with = "crate::request::AsObject::serialize")]
    pub pieces: [(Part, Option<&'g str>); 5],
    /// An index into the query's charms.
    pub charm: Option<usize>,
    /// Fully upgraded.
    pub defence: i32,
    /// As forged.
    pub first_defence: i32,
    /// Holders with none are left out.
    pub decorations: BTreeMap<Holder, Vec<&'g str>>,
    /// Every active skill, in table order.
    pub skills: Vec<ActiveSkill<'g>>,
    /// Every tree whose total is not 0, in table order. In JSON, an object.
    #[serde(serialize_with = "crate::request::AsObject::serialize")]
    pub points: Vec<(&'g str, i32)>,
    /// The slots of each holder, used or not.
    pub slots: BTreeMap<Holder, u8>,
    /// The unused slots of each holder that has any.
    pub free: BTreeMap<Holder, u8>,
    /// The sum of `free`.
    pub free_slots: u8,
    /// The sums over the five pieces.
    pub resistances: BTreeMap<Element, i32>,
    /// With [`Options::materials`]: what the pieces and decorations take in all. A count that the tables lack adds 0.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "crate::request::AsObject::serialize")]
    pub materials: Vec<(&'g str, u32)>,
    /// With [`Options::fold`]: pieces that work in the same fitting, one swap at a time.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub swaps: Vec<Swap<'g>>,
}

/// Another piece for one part of a set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Swap<'g> {
    /// The part.
    pub part: Part,
    /// The piece, or `None` to wear nothing there.
    pub piece: Option<&'g str>,
    /// The whole set's defence with it.
    pub defence: i32,
    /// The whole set's free slots with it.
    pub free_slots: u8,
}

impl Game {
    pub(crate) fn present(&self, goal: &Goal, outfit: &Outfit, options: &Options) -> Set<'_> {
        let language = options.language;
        let labels = || outfit.pieces.iter().enumerate().filter_map(|(part, id)| Some(self.label(part, (*id)?)));
        let mut decorations: BTreeMap<Holder, Vec<&str>> = BTreeMap::new();
        for &(holder, id) in &outfit.decorations {
            decorations.entry(Holder::ALL[holder]).or_default().push(self.decoration(id).name.get(language));
        }
        let totals: Vec<(Id, i16)> = (0..).zip(outfit.totals(self, goal)).filter(|&(_, total)| total != 0).collect();
        let tree_name = |tree: Id| self.tree(tree).name.get(language);
        let active = |&(tree, total): &(Id, i16)| {
            let skill = self.skill(rules::active_skill(self, tree, total)?);
            Some(ActiveSkill { skill: skill.name.get(language), tree: tree_name(tree), points: skill.threshold.into() })
        };
        let by_holder =
            |counts: [i16; rules::HOLDERS]| Holder::ALL.iter().copied().zip(counts.map(|count| count as u8));
        let free: BTreeMap<Holder, u8> =
            by_holder(outfit.free_slots(self, goal)).filter(|&(_, free)| free > 0).collect();

        let mut materials: Vec<(&str, u32)> = Vec::new();
        let recipes = labels()
            .map(|label| &label.recipe)
            .chain(outfit.decorations.iter().map(|&(_, id)| &self.decoration(id).recipe));
        for &(material, count) in recipes.take_while(|_| options.materials).flatten() {
            let name = self.materials[usize::from(material)].get(language);
            match materials.iter_mut().find(|known| known.0 == name) {
                Some(known) => known.1 += u32::from(count),
                None => materials.push((name, count.into())),
            }
        }
        Set {
            pieces: std::array::from_fn(|part| (Part::ALL[part], self.piece_name(outfit, part, options))),
            charm: outfit.charm.map(usize::from),
            defence: outfit.defence(self),
            first_defence: labels().map(|label| i32::from(label.first_defence)).sum(),
            decorations,
            skills: totals.iter().filter_map(active).collect(),
            points: totals.iter().map(|&(tree, total)| (tree_name(tree), total.into())).collect(),
            slots: by_holder(outfit.slots(self, goal)).collect(),
            free_slots: free.values().sum(),
            free,
            resistances: Element::ALL.iter().copied().zip(outfit.resistances(self).map(i32::from)).collect(),
            materials,
            swaps: Vec::new(),
        }
    }

    pub(crate) fn piece_name(&self, outfit: &Outfit, part: usize, options: &Options) -> Option<&str> {
        outfit.pieces[part].map(|id| self.label(part, id).name.get(options.language))
    }
}
