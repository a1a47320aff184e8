//! Whole numbers in JSON, which some tools write as `2400.0`.

use serde::de::{Deserialize, Deserializer, Error};

fn narrow<T: TryFrom<i64>, E: Error>(number: f64) -> Result<T, E> {
    if number.fract() != 0.0 {
        return Err(E::custom(format!("{number} is not a whole number")));
    }
    T::try_from(number as i64).map_err(|_| E::custom(format!("{number} is out of range")))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    narrow(f64::deserialize(deserializer)?)
}

pub(crate) fn optional<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<Option<T>, D::Error> {
    Option::deserialize(deserializer)?.map(narrow).transpose()
}
