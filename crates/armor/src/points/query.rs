//! What a player asks for, in names.

use std::collections::BTreeMap;

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize};

use crate::{Class, Element, Gender, Part, Region};

/// The skills that a player wants, and what she has to get them with. Names may be in any language of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query {
    /// Copied to the result.
    pub id: Option<String>,
    /// Skills, not trees. A stronger skill of the same tree counts.
    pub skills: Vec<String>,
    /// The hunter's class.
    #[serde(default)]
    pub class: Class,
    /// The hunter's gender.
    #[serde(default)]
    pub gender: Gender,
    /// Progress in the hub. With neither this nor `village`, the end of the game; with only one, the other is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hub: Option<u32>,
    /// Progress in the village.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub village: Option<u32>,
    /// 0 to 3.
    #[serde(default)]
    pub weapon_slots: u8,
    /// Results cite these by index.
    #[serde(default, deserialize_with = "crate::request::each_lenient")]
    pub charms: Vec<Charm>,
    /// Pieces that must be worn.
    #[serde(default, with = "serde_with::rust::maps_duplicate_key_is_error")]
    pub pin: BTreeMap<Part, String>,
    /// Pieces and decorations that may not be used.
    #[serde(default)]
    pub exclude: Vec<String>,
    /// The release that is played.
    #[serde(default)]
    pub region: Region,
    /// Whether pieces from event quests may be used.
    #[serde(default = "yes")]
    pub allow_event: bool,
    /// Whether pieces from the arena may be used.
    #[serde(default = "yes")]
    pub allow_arena: bool,
    /// Whether negative skills that were not asked for may be active.
    #[serde(default)]
    pub allow_bad: bool,
    /// The least that the five pieces' resistances may add up to.
    #[serde(
        default,
        skip_serializing_if = "BTreeMap::is_empty",
        with = "serde_with::rust::maps_duplicate_key_is_error"
    )]
    pub min_resist: BTreeMap<Element, i32>,
}

/// A charm (talisman).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Charm {
    /// 0 to 3.
    pub slots: u8,
    /// Up to two trees, with their points. In JSON, an object.
    #[serde(with = "crate::request::AsObject")]
    pub skills: Vec<(String, i32)>,
}

fn yes() -> bool {
    true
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
        minmaxer_text::json::parse_at(text, line).map(|crate::request::Lenient(query)| query)
    }
}

impl Charm {
    /// A charm with these slots and these points in trees.
    pub fn new(slots: u8, skills: impl IntoIterator<Item = (impl Into<String>, i32)>) -> Self {
        Self { slots, skills: skills.into_iter().map(|(tree, points)| (tree.into(), points)).collect() }
    }
}
