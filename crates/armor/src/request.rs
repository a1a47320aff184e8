//! What both families of games share in a request: its options, and JSON as people type it.

use std::fmt;

use minmaxer_text::{InputError, canonical, did_you_mean, message, quote};
use serde::de::{self, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::limits;
use crate::terms::{Holder, Language, Sort};

/// The version of the query and charm list formats.
pub(crate) const VERSION: u32 = 1;
/// Fields that a file of queries may have for its own purposes.
const IGNORED_FIELDS: [&str; 2] = ["tags", "answer"];

/// How much to find, and how to present it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// How many sets to list: 10 unless changed, and at most [`limits::SETS`].
    pub limit: usize,
    /// What "best" means, for a query that does not say.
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
        Self {
            limit: 10,
            sort: Sort::Defence,
            language: Language::English,
            explain: false,
            fold: false,
            materials: false,
        }
    }
}

impl Options {
    pub(crate) fn check(&self) -> Result<(), InputError> {
        let refusal = || limits::out_of_range("limit", 1, limits::SETS as i32);
        (1..=limits::SETS).contains(&self.limit).then_some(()).ok_or_else(refusal)
    }
}

/// What a hunter wears. Pieces may also be given as the query's pins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Worn {
    /// Pieces, in any order.
    pub pieces: Vec<String>,
    /// Each decoration after its holder. Those with none are put where they fit.
    pub decorations: Vec<(Option<Holder>, String)>,
    /// Whether to look for the further skills that the free slots can give.
    pub fill: bool,
}

/// What to do with a well-formed entry of a list that is not of this game, such as one with a misspelt skill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misfit {
    Refuse,
    /// It is kept with a warning, for an editor.
    Keep,
}

pub(crate) fn check_version(version: u32) -> Result<(), InputError> {
    if version == VERSION {
        return Ok(());
    }
    Err(InputError::new(message!(
        "armor_other_version",
        "this is version {version} of the format, and minmaxer reads version {known}",
        version = version,
        known = VERSION
    )))
}

/// A struct with a derived reader, read as people type it: its fields' names may be in any case, `version` is checked,
/// `tags` and `answer` are passed over, and an unknown field is offered the nearest known one.
pub(crate) struct Lenient<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(Fields { inner: deserializer, known: &[] }).map(Self)
    }
}

/// For `deserialize_with`: a list of structs, each of them [`Lenient`].
pub(crate) fn each_lenient<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Lenient<T>>::deserialize(from)?.into_iter().map(|item| item.0).collect())
}

/// Stands between a derived reader and the JSON. The libraries that do this go through `serde_json::Value`, which loses
/// the place of an error and lets a repeated key pass.
struct Fields<T> {
    inner: T,
    known: &'static [&'static str],
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Fields<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_map(Fields { inner: visitor, known })
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Fields<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Fields { inner: map, known: self.known })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.inner.next_key::<String>()? {
            let field = canonical(&key);
            if self.known.contains(&field.as_str()) {
                return seed.deserialize(field.into_deserializer()).map(Some);
            } else if field == "version" {
                check_version(self.inner.next_value()?).map_err(de::Error::custom)?;
            } else if IGNORED_FIELDS.contains(&field.as_str()) {
                self.inner.next_value::<IgnoredAny>()?;
            } else {
                let hint = did_you_mean(&key, self.known.iter().copied());
                return Err(de::Error::custom(format!("there is no field {}{hint}", quote(&key))));
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

/// For `with`: pairs as a JSON object, in their order and with repeated keys kept, so that none is lost unnoticed.
pub(crate) type AsObject = serde_with::As<serde_with::Map<serde_with::Same, serde_with::Same>>;

/// What follows the `[` that a text opens with.
pub(crate) fn in_brackets(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('[').map(str::trim_start)
}

/// Whether a list is a JSON object, or a JSON list of objects. A title in brackets is not.
pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
        || in_brackets(text).is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', ']', '[']))
}

/// Whether a list is a JSON list of strings.
pub(crate) fn is_json_strings(text: &str) -> bool {
    in_brackets(text).is_some_and(|rest| rest.starts_with('"'))
}
