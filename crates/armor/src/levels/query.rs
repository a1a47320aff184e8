//! What a player asks for, in names.

use std::collections::BTreeMap;

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize};
use serde_with::formats::PreferMany;
use serde_with::rust::maps_duplicate_key_is_error as distinct;
use serde_with::{As, Map, OneOrMany, Same};

use crate::request::{AsObject, Lenient, each_lenient};
use crate::terms::{Element, Gender, Holder, Part, Sort};

type MaybeObject = As<Option<Map<Same, Same>>>;
type MaybeSizes = As<Option<OneOrMany<Same, PreferMany>>>;
type Sizes = As<OneOrMany<Same, PreferMany>>;

/// The skills that a player wants, and what she has to get them with.
///
/// Names may be in English or Japanese, and may be shortened as long as only one fits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct LevelQuery {
    /// Copied to the result.
    pub id: Option<String>,
    /// Each a name and a least level, such as `Attack Boost 7`. After a bonus, the number is pieces.
    pub skills: Vec<String>,
    /// What "best" means. Without it, [`Options::sort`](crate::Options::sort).
    pub sort: Option<Sort>,
    /// A weapon of the tables. It supplies the next four fields, where they are not given.
    pub weapon: Option<String>,
    /// The sizes of the weapon's slots. In JSON, a bare number is one slot of that size.
    #[serde(with = "MaybeSizes")]
    #[cfg_attr(feature = "browser", tsify(type = "number[] | null"))]
    pub weapon_slots: Option<Vec<u8>>,
    /// The weapon's levels of skills and pieces of bonuses. In JSON, an object.
    #[serde(with = "MaybeObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number> | null"))]
    pub weapon_skills: Option<Vec<(String, i32)>>,
    /// The weapon's true attack. With it, every set carries its damage.
    pub attack: Option<i32>,
    /// The weapon's affinity, in per cent.
    pub affinity: Option<i32>,
    /// Flat attack from items and meals.
    pub attack_bonus: i32,
    /// For how much of a hunt a condition such as `enraged` holds, in per cent.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<string, number>>"))]
    pub uptime: BTreeMap<String, u8>,
    /// The player's charms, which are tried beside the forged ones. Results cite these by index.
    #[serde(deserialize_with = "each_lenient")]
    pub charms: Vec<LevelCharm>,
    /// The player's own pieces, such as augmented ones, which are searched beside those of the tables.
    #[serde(deserialize_with = "each_lenient")]
    pub pieces: Vec<LevelPiece>,
    /// How many she has of each decoration. Without it, any number of each. In JSON, an object.
    #[serde(with = "MaybeObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number> | null"))]
    pub decorations: Option<Vec<(String, u32)>>,
    /// Whether a decoration that `decorations` does not list may be used freely.
    pub allow_unlisted: bool,
    /// Whether the charms of the tables may be used.
    pub allow_forged: bool,
    /// Whether pieces are taken as transcended, in Wilds.
    pub allow_transcend: bool,
    /// Armor slots of at least these sizes stay free.
    #[serde(with = "Sizes")]
    #[cfg_attr(feature = "browser", tsify(type = "number[]"))]
    pub keep_slots: Vec<u8>,
    /// The highest rarity of a piece or a forged charm of the tables.
    pub max_rarity: Option<u8>,
    /// The hunter's gender. It matters only in Rise.
    pub gender: Gender,
    /// The pieces of the tables that the player has. If it is given, no others are used, unless `prefer_owned` is set.
    pub owned: Option<Vec<String>>,
    /// Use any piece, and list first the sets that leave the fewest to be forged.
    pub prefer_owned: bool,
    /// Pieces, and a forged charm, that must be worn.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Holder, string>>"))]
    pub pin: BTreeMap<Holder, String>,
    /// Pieces, forged charms and decorations that may not be used. A word such as `Rathalos` stands for a whole family.
    pub exclude: Vec<String>,
    /// The least that the five pieces' resistances may add up to.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Element, number>>"))]
    pub min_resist: BTreeMap<Element, i32>,
    /// The least that the five pieces' defence may add up to.
    pub min_defence: i32,
}

/// A charm (talisman) that the player has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct LevelCharm {
    /// The sizes of its armor slots.
    #[cfg_attr(feature = "browser", tsify(type = "number[]"))]
    pub slots: Vec<u8>,
    /// The sizes of its weapon slots, which only Wilds has.
    #[cfg_attr(feature = "browser", tsify(type = "number[]"))]
    pub weapon_slots: Vec<u8>,
    /// Its skills with their levels. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub skills: Vec<(String, i32)>,
}

/// A piece that the tables lack, such as an augmented one of Rise. It has a `base`, or else a `name` and a `part`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct LevelPiece {
    /// A name that no other piece has. Without one it is `BASE (own I)`, where I is its index from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A piece of the tables, to whose figures the others are added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// Where it is worn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// Its defence.
    pub defence: i32,
    /// Its resistances.
    #[serde(with = "distinct")]
    #[cfg_attr(feature = "browser", tsify(type = "Partial<Record<Element, number>>"))]
    pub resistances: BTreeMap<Element, i32>,
    /// The sizes of its slots, in place of the base's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slots: Option<Vec<u8>>,
    /// Its levels, which may be negative. A skill that ends under 1 is gone. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub skills: Vec<(String, i32)>,
}

impl Default for LevelQuery {
    fn default() -> Self {
        Self {
            id: None,
            skills: Vec::new(),
            sort: None,
            weapon: None,
            weapon_slots: None,
            weapon_skills: None,
            attack: None,
            affinity: None,
            attack_bonus: 0,
            uptime: BTreeMap::new(),
            charms: Vec::new(),
            pieces: Vec::new(),
            decorations: None,
            allow_unlisted: false,
            allow_forged: true,
            allow_transcend: true,
            keep_slots: Vec::new(),
            max_rarity: None,
            gender: Gender::Male,
            owned: None,
            prefer_owned: false,
            pin: BTreeMap::new(),
            exclude: Vec::new(),
            min_resist: BTreeMap::new(),
            min_defence: 0,
        }
    }
}

impl LevelQuery {
    /// A query for these skills, with every forged charm, any number of each decoration, and no weapon.
    pub fn new(skills: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { skills: skills.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Reads a query from JSON that starts on the given line of its file.
    ///
    /// # Errors
    /// Names the line and column of bad JSON, a value of the wrong kind or an unknown field.
    pub fn from_json(text: &str, line: usize) -> Result<Self, InputError> {
        minmaxer_text::json::parse_at(text, line).map(|query: Lenient<Self>| query.0)
    }
}
