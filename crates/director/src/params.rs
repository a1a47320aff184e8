//! The game's parameters at a level.

use serde::Serialize;

use crate::config::{Config, HIGHEST_LEVEL, LOWEST_LEVEL, ParamKind, Parameter};

/// A parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum ParamValue {
    /// A factor, a chance or any other real number.
    Number(f64),
    /// A whole number.
    Count(i64),
    /// On or off.
    Switch(bool),
}

/// The parameters for one raid, in the config's order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Params(#[serde(serialize_with = "crate::why::as_object")] Vec<(String, ParamValue)>);

impl Params {
    pub(crate) fn at(config: &Config, level: f64) -> Self {
        let heist = config.params.iter().filter(|_| config.heist_params);
        let heist = heist.map(|param| (param, param.values[0] * config.adaptive.assist_factor(&param.name)));
        let own = config.own_params.iter().map(|param| (param, param.assist.unwrap_or(param.values[0])));
        Self(heist.chain(own).map(|(param, assist)| (param.name.clone(), value_at(param, assist, level))).collect())
    }

    /// The value of a parameter, or `None` if the config has none of that name.
    pub fn get(&self, name: &str) -> Option<ParamValue> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// The value of a real or whole parameter.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            ParamValue::Number(number) => Some(number),
            ParamValue::Count(count) => Some(count as f64),
            ParamValue::Switch(_) => None,
        }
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

fn value_at(param: &Parameter, assist: f64, level: f64) -> ParamValue {
    let column = level.clamp(0.0, HIGHEST_LEVEL) as usize;
    let lower = param.values[column];
    let (towards, share) = if level < 0.0 {
        (crate::finite(assist), level / LOWEST_LEVEL)
    } else {
        (param.values.get(column + 1).copied().unwrap_or(lower), level - column as f64)
    };
    let between = if towards == lower { lower } else { crate::finite(lower * (1.0 - share) + towards * share) };
    let stepped = if level < 0.0 { between.round() } else { lower };
    match param.kind {
        ParamKind::Number => ParamValue::Number(between),
        ParamKind::Count => ParamValue::Count(stepped as i64),
        ParamKind::Switch => ParamValue::Switch(stepped != 0.0),
    }
}
