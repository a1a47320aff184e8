//! Reads queries and charms from JSON as people type it.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use minmaxer_text::{InputError, did_you_mean, fold, quote};
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Charm, Query};

/// The version of the query and charm list formats.
pub(crate) const VERSION: u32 = 1;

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
