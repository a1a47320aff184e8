//! What there is to say about each charm of a player's list.

use minmaxer_text::{InputError, nearest};
use serde::Serialize;

use super::{legal, lookup};
use crate::names::{Id, NameLog};
use crate::points::catalogue;
use crate::points::query::Charm;
use crate::points::tables::{CharmIds, Tables};
use crate::terms::Language;

const MOST_OFFERED: usize = 3;

/// What there is to say about one charm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Appraisal<'g> {
    /// Why it is not a charm of this game.
    pub error: Option<InputError>,
    /// Each of its trees that the game lacks, with the likeliest ones that it has.
    pub unknown: Vec<(String, Vec<&'g str>)>,
    /// Whether the game's charm tables rule it out.
    pub impossible: bool,
    /// The index of another charm that has at least its slots and its points in every tree. Of equal charms the first
    /// beats the rest.
    pub beaten_by: Option<usize>,
}

pub fn appraise<'g>(tables: &'g Tables, charms: &[Charm], language: Language) -> Vec<Appraisal<'g>> {
    let mut log = NameLog::default();
    let known: Vec<_> = charms.iter().map(|charm| lookup::charm(tables, charm, Some(&mut log))).collect();
    let beats = |one: usize, other: usize| match (&known[one], &known[other]) {
        (Ok(first), Ok(second)) => one != other && matches(first, second) && (one < other || !matches(second, first)),
        _ => false,
    };
    let appraisal = |(index, charm): (usize, &Charm)| match &known[index] {
        Ok(known) => Appraisal {
            impossible: !legal::is_legal(tables, known),
            beaten_by: (0..charms.len()).find(|&other| beats(other, index)),
            ..Appraisal::default()
        },
        Err(error) => {
            let unknown = charm.skills.iter().filter(|(name, _)| tables.tree_names.find(name).len() != 1);
            let unknown = unknown.map(|(name, _)| (name.clone(), likeliest_trees(tables, name, language))).collect();
            Appraisal { error: Some(error.clone()), unknown, ..Appraisal::default() }
        }
    };
    charms.iter().enumerate().map(appraisal).collect()
}

fn matches(charm: &CharmIds, other: &CharmIds) -> bool {
    let as_many = |&(tree, _): &(Id, i16)| charm.points.get(tree) >= other.points.get(tree);
    charm.slots >= other.slots && other.points.list().iter().chain(charm.points.list()).all(as_many)
}

fn likeliest_trees<'g>(tables: &'g Tables, name: &str, language: Language) -> Vec<&'g str> {
    let mut trees = catalogue::charm_trees(tables, name, language);
    if trees.is_empty() {
        let all = Language::ALL.iter().flat_map(|&language| catalogue::charm_trees(tables, "", language));
        trees = nearest(name, all);
    }
    trees.truncate(MOST_OFFERED);
    trees
}
