//! What a player asks for, in names.

use std::collections::BTreeMap;

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Class, Element, Gender, Language, Part, Region, Sort};

/// The skills that a player wants, and what she has to get them with. Names may be in any language of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Query {
    /// Copied to the result.
    pub id: Option<String>,
    /// Skills, not trees. A stronger skill of the same tree counts.
    pub skills: Vec<String>,
    /// The hunter's class.
    pub class: Class,
    /// The hunter's gender.
    pub gender: Gender,
    /// Progress in the hub. With neither this nor `village`, the end of the game; with only one, the other is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hub: Option<u32>,
    /// Progress in the village.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub village: Option<u32>,
    /// 0 to 3.
    pub weapon_slots: u8,
    /// Results cite these by index.
    pub charms: Vec<Charm>,
    /// Pieces that must be worn.
    pub pin: BTreeMap<Part, String>,
    /// Pieces and decorations that may not be used.
    pub exclude: Vec<String>,
    /// The release that is played.
    pub region: Region,
    /// Whether pieces from event quests may be used.
    pub allow_event: bool,
    /// Whether pieces from the arena may be used.
    pub allow_arena: bool,
    /// Whether negative skills that were not asked for may be active.
    pub allow_bad: bool,
    /// The least that the five pieces' resistances may add up to.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub min_resist: BTreeMap<Element, i32>,
}

/// A charm (talisman).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Charm {
    /// 0 to 3.
    pub slots: u8,
    /// Up to two trees, with their points. In JSON, an object.
    #[serde(serialize_with = "as_object")]
    pub skills: Vec<(String, i32)>,
}

/// How much to find, and how to present it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// How many sets to list: 10 unless changed, and at most [`limits::SETS`](crate::limits::SETS).
    pub limit: usize,
    /// What "best" means.
    pub sort: Sort,
    /// The language of names.
    pub language: Language,
    /// When nothing fits, look for the single changes that would.
    pub explain: bool,
    /// Show a set that is an earlier one with one piece swapped as a [`Swap`](crate::Swap) of it, and not as a set of
    /// its own. `limit` then counts the sets that are left.
    pub fold: bool,
    /// List the materials of each set.
    pub materials: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (sort, language) = Default::default();
        Self { limit: 10, sort, language, explain: false, fold: false, materials: false }
    }
}

impl Query {
    /// A query for these skills: a male blademaster at the end of the western game, with no charm and no weapon slot.
    pub fn new(skills: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            id: None,
            skills: skills.into_iter().map(Into::into).collect(),
            class: Class::default(),
            gender: Gender::default(),
            hub: None,
            village: None,
            weapon_slots: 0,
            charms: Vec::new(),
            pin: BTreeMap::new(),
            exclude: Vec::new(),
            region: Region::default(),
            allow_event: true,
            allow_arena: true,
            allow_bad: false,
            min_resist: BTreeMap::new(),
        }
    }

    /// Reads a query from JSON that starts on the given line of its file.
    ///
    /// # Errors
    /// Names the line and column of bad JSON, a value of the wrong kind or an unknown field.
    pub fn from_json(text: &str, line: usize) -> Result<Self, InputError> {
        minmaxer_text::json::parse_at(text, line)
    }
}

impl Charm {
    /// A charm with these slots and these points in trees.
    pub fn new(slots: u8, skills: impl IntoIterator<Item = (impl Into<String>, i32)>) -> Self {
        Self { slots, skills: skills.into_iter().map(|(tree, points)| (tree.into(), points)).collect() }
    }
}

pub(crate) fn as_object<K: Serialize, V: Serialize, S: Serializer>(pairs: &[(K, V)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
