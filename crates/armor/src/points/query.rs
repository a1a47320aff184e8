//! What a player asks for, in names.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, message};
use serde::{Deserialize, Serialize};
use serde_with::rust::maps_duplicate_key_is_error as distinct;

use crate::request::{AsObject, Lenient, each_lenient};
use crate::terms::{Class, Element, Gender, Part, Region, Sort};

/// The skills that a player wants, and what she has to get them with.
///
/// Names may be in any language of the game, and may be shortened as long as only one fits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Query {
    /// Copied to the result.
    pub id: Option<String>,
    /// Skills, not trees. A stronger skill of the same tree counts, and so does a compound skill that contains it.
    pub skills: Vec<String>,
    /// The hunter's class. Without it, a gunner if the skills are a gunner's, and else a blademaster.
    pub class: Option<Class>,
    /// The hunter's gender.
    pub gender: Gender,
    /// Progress in the hub. With neither this nor `village`, the end of the game; with only one, the other is 0.
    pub hub: Option<u32>,
    /// Progress in the village.
    pub village: Option<u32>,
    /// 0 to 3.
    pub weapon_slots: u8,
    /// The points of a relic weapon, by tree. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub weapon_skills: Vec<(String, i32)>,
    /// Results cite these by index.
    #[serde(deserialize_with = "each_lenient")]
    pub charms: Vec<Charm>,
    /// The player's own pieces, such as relics, which are searched beside those of the tables.
    #[serde(deserialize_with = "each_lenient")]
    pub pieces: Vec<OwnPiece>,
    /// The pieces of the tables that the player has. If it is given, no others are used, unless `prefer_owned` is set.
    pub owned: Option<Vec<String>>,
    /// Use any piece, and list first the sets that leave the fewest to be forged.
    pub prefer_owned: bool,
    /// Pieces that must be worn.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Part, string>>"))]
    pub pin: BTreeMap<Part, String>,
    /// Pieces and decorations that may not be used. A word such as `Fatalis` stands for a whole monster or family.
    pub exclude: Vec<String>,
    /// The release that is played. Without it, the game's [own](crate::Game::set_region).
    pub region: Option<Region>,
    /// Whether pieces from event quests may be used.
    pub allow_event: bool,
    /// Whether pieces from the arena may be used.
    pub allow_arena: bool,
    /// Whether negative skills that were not asked for may be active.
    pub allow_bad: bool,
    /// Whether a compound skill stands in for the skills that it contains.
    pub allow_compound: bool,
    /// The least that the five pieces' resistances may add up to.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Element, number>>"))]
    pub min_resist: BTreeMap<Element, i32>,
    /// What "best" means. Without it, [`Options::sort`](crate::Options::sort).
    pub sort: Option<Sort>,
    /// The weapon's true attack. With it, every set carries its damage.
    pub attack: Option<i32>,
    /// The weapon's affinity, in per cent.
    pub affinity: i32,
    /// Flat attack from items and meals.
    pub attack_bonus: i32,
    /// For how much of a hunt a condition such as `enraged` holds, in per cent.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<string, number>>"))]
    pub uptime: BTreeMap<String, u8>,
}

/// A charm (talisman).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Charm {
    /// 0 to 3.
    pub slots: u8,
    /// Up to two trees, with their points. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub skills: Vec<(String, i32)>,
}

/// A piece that the tables lack, such as a relic of MH4U. It has a `base`, or else a `name` and a `part`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct OwnPiece {
    /// A name that no other piece has. Without one it is `BASE (own I)`, where I is its index from 0.
    pub name: Option<String>,
    /// A piece of the tables, to whose figures the others are added.
    pub base: Option<String>,
    /// Where it is worn.
    pub part: Option<Part>,
    /// Who can wear it, if not both classes.
    pub class: Option<Class>,
    /// Its defence.
    pub defence: i32,
    /// 0 to 3, in place of the base's.
    pub slots: Option<u8>,
    /// Its resistances.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Element, number>>"))]
    pub resistances: BTreeMap<Element, i32>,
    /// Its points, by tree. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub skills: Vec<(String, i32)>,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            id: None,
            skills: Vec::new(),
            class: None,
            gender: Gender::Male,
            hub: None,
            village: None,
            weapon_slots: 0,
            weapon_skills: Vec::new(),
            charms: Vec::new(),
            pieces: Vec::new(),
            owned: None,
            prefer_owned: false,
            pin: BTreeMap::new(),
            exclude: Vec::new(),
            region: None,
            allow_event: true,
            allow_arena: true,
            allow_bad: false,
            allow_compound: true,
            min_resist: BTreeMap::new(),
            sort: None,
            attack: None,
            affinity: 0,
            attack_bonus: 0,
            uptime: BTreeMap::new(),
        }
    }
}

impl Query {
    /// A query for these skills: a male hunter at the end of the game, with no charm and no weapon slot.
    pub fn new(skills: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { skills: skills.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Reads a query from JSON that starts on the given line of its file.
    ///
    /// # Errors
    /// Names the line and column of bad JSON, a value of the wrong kind or an unknown field.
    pub fn from_json(text: &str, line: usize) -> Result<Self, InputError> {
        let Lenient::<Self>(query) = minmaxer_text::json::parse_at(text, line)?;
        // A line that lacks the field is far more often a slip than a wish for any set at all.
        if query.skills.is_empty() && query.attack.is_none() && !text.to_lowercase().contains("\"skills\"") {
            return Err(InputError::at_line(line, message!("armor_no_skills_field", "missing field `skills`")));
        }
        Ok(query)
    }
}

impl Charm {
    /// A charm with these slots and these points in trees.
    pub fn new(slots: u8, skills: impl IntoIterator<Item = (impl Into<String>, i32)>) -> Self {
        Self { slots, skills: skills.into_iter().map(|(tree, points)| (tree.into(), points)).collect() }
    }
}
