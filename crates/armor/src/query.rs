//! What a player asks for, in names, and its JSON form.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use minmaxer_text::{InputError, did_you_mean, fold, quote};
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Class, Element, Gender, Language, Part, Region, Sort};

/// The version of the query and charm list formats.
pub(crate) const VERSION: u32 = 1;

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

/// A JSON object whose field names may be in any case. Derived readers cannot do that.
trait Record: Sized {
    const WHAT: &str;
    const FIELDS: &[&str];
    const REQUIRED: &[&str];

    fn blank() -> Self;
    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error>;
}

impl Record for Query {
    const WHAT: &str = "a query";
    const FIELDS: &[&str] = &[
        "id",
        "skills",
        "class",
        "gender",
        "hub",
        "village",
        "weapon_slots",
        "charms",
        "pin",
        "exclude",
        "region",
        "allow_event",
        "allow_arena",
        "allow_bad",
        "min_resist",
        "version",
        "tags",
        "answer",
    ];
    const REQUIRED: &[&str] = &["skills"];

    fn blank() -> Self {
        Self::new(Vec::<String>::new())
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "id" => self.id = map.next_value()?,
            "skills" => self.skills = map.next_value()?,
            "class" => self.class = map.next_value()?,
            "gender" => self.gender = map.next_value()?,
            "hub" => self.hub = map.next_value()?,
            "village" => self.village = map.next_value()?,
            "weapon_slots" => self.weapon_slots = map.next_value()?,
            "charms" => self.charms = map.next_value()?,
            "pin" => self.pin = map.next_value::<Pairs<_, _>>()?.distinct()?,
            "exclude" => self.exclude = map.next_value()?,
            "region" => self.region = map.next_value()?,
            "allow_event" => self.allow_event = map.next_value()?,
            "allow_arena" => self.allow_arena = map.next_value()?,
            "allow_bad" => self.allow_bad = map.next_value()?,
            "min_resist" => self.min_resist = map.next_value::<Pairs<_, _>>()?.distinct()?,
            "version" => check_version(map.next_value()?).map_err(de::Error::custom)?,
            _ => map.next_value::<IgnoredAny>().map(drop)?,
        }
        Ok(())
    }
}

impl Record for Charm {
    const WHAT: &str = "a charm";
    const FIELDS: &[&str] = &["slots", "skills"];
    const REQUIRED: &[&str] = Self::FIELDS;

    fn blank() -> Self {
        Self::default()
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "slots" => self.slots = map.next_value()?,
            _ => self.skills = map.next_value::<Pairs<_, _>>()?.0,
        }
        Ok(())
    }
}

pub(crate) fn check_version(version: u32) -> Result<(), InputError> {
    let newer =
        || InputError::new(format!("this is version {version} of the format, and minmaxer reads version {VERSION}"));
    (version == VERSION).then_some(()).ok_or_else(newer)
}

struct RecordVisitor<T>(PhantomData<T>);

impl<'de, T: Record> Visitor<'de> for RecordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, which is a JSON object", T::WHAT)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let (mut record, mut seen) = (T::blank(), Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            let folded = fold(&key);
            let Some(&field) = T::FIELDS.iter().find(|&&field| field == folded) else {
                let hint = did_you_mean(&key, T::FIELDS.iter().copied());
                return Err(de::Error::custom(format!("{} has no field {}{hint}", T::WHAT, quote(&key))));
            };
            if seen.contains(&field) {
                return Err(de::Error::duplicate_field(field));
            }
            seen.push(field);
            record.read(field, &mut map)?;
        }
        T::REQUIRED.iter().find(|field| !seen.contains(field)).map_or(Ok(record), |f| Err(de::Error::missing_field(f)))
    }
}

impl<'de> Deserialize<'de> for Query {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RecordVisitor(PhantomData))
    }
}

impl<'de> Deserialize<'de> for Charm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RecordVisitor(PhantomData))
    }
}

/// A JSON object in its order, with repeated keys kept, so that none is lost unnoticed.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Ord + fmt::Display + Copy, V> Pairs<K, V> {
    fn distinct<E: de::Error>(self) -> Result<BTreeMap<K, V>, E> {
        let mut map = BTreeMap::new();
        for (key, value) in self.0 {
            if map.insert(key, value).is_some() {
                return Err(E::custom(format!("{key} is given twice")));
            }
        }
        Ok(map)
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Pairs<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}
