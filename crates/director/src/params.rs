//! The game's parameters at a level.

use serde::{Deserialize, Serialize};

use crate::config::{Config, ParamValue};

/// The parameters at one level, in the config's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify), tsify(type = "Record<string, ParamValue>"))]
pub struct Params(#[serde(with = "tuple_vec_map")] Vec<(String, ParamValue)>);

impl Params {
    /// The values of a config's parameters at a level.
    pub fn at(config: &Config, level: f64) -> Self {
        Self(config.parameters().map(|(name, parameter)| (name.to_owned(), parameter.at(level))).collect())
    }

    /// The value of a parameter, or `None` if the config has none of that name.
    pub fn get(&self, name: &str) -> Option<ParamValue> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// The value of a real or whole parameter.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name).filter(|value| !matches!(value, ParamValue::Switch(_))).map(ParamValue::as_f64)
    }

    /// The value of an on-or-off parameter.
    pub fn switch(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            ParamValue::Switch(on) => Some(on),
            _ => None,
        }
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, ParamValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }
}
