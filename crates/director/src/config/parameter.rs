//! A quantity of the game that changes with the level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::adaptive::{HIGHEST_LEVEL, LOWEST_LEVEL};
use crate::number::finite;

/// Steps such as thirds add up to just under a whole level. One that is this near counts as whole.
const ROUNDING: f64 = 1e-9;

/// A parameter's value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(untagged)]
#[non_exhaustive]
pub enum ParamValue {
    /// On or off.
    Switch(bool),
    /// A whole number.
    Count(i64),
    /// A factor, a chance or any other real number.
    Number(f64),
}

impl ParamValue {
    /// The value as a number, with 0 for off and 1 for on.
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Switch(on) => f64::from(on),
            Self::Count(count) => count as f64,
            Self::Number(number) => number,
        }
    }

    pub(super) fn is_switch(self) -> bool {
        matches!(self, Self::Switch(_))
    }
}

/// One of the game's own parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Parameter {
    /// Its values at levels 0 to 5.
    pub values: [ParamValue; 6],
    /// Its value at level -3, if that differs from level 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assist: Option<ParamValue>,
    /// Whether it is a count, and so is never interpolated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole: bool,
}

impl Parameter {
    /// A real number, which is interpolated between levels.
    pub fn numbers(values: [f64; 6]) -> Self {
        Self { values: values.map(ParamValue::Number), assist: None, whole: false }
    }

    /// A whole number.
    pub fn counts(values: [i64; 6]) -> Self {
        Self { values: values.map(ParamValue::Count), assist: None, whole: true }
    }

    /// Something that is on or off.
    pub fn switches(values: [bool; 6]) -> Self {
        Self { values: values.map(ParamValue::Switch), assist: None, whole: false }
    }

    /// Sets the value at level -3. For a switch, 0 is off and 1 is on.
    #[must_use]
    pub fn assist(self, value: f64) -> Self {
        Self { assist: Some(self.typed(value)), ..self }
    }

    fn typed(&self, value: f64) -> ParamValue {
        if self.values[0].is_switch() {
            ParamValue::Switch(value != 0.0)
        } else if self.whole {
            ParamValue::Count(value as i64)
        } else {
            ParamValue::Number(value)
        }
    }

    /// The value at a level. A count or a switch takes the whole level below, and under level 0 it is rounded.
    pub fn at(&self, level: f64) -> ParamValue {
        let level = if (level - level.round()).abs() < ROUNDING { level.round() } else { level };
        let column = level.clamp(0.0, HIGHEST_LEVEL) as usize;
        let lower = self.values[column].as_f64();
        let (towards, share) = if level < 0.0 {
            (self.assist, level / LOWEST_LEVEL)
        } else {
            (self.values.get(column + 1).copied(), level.fract())
        };
        let towards = towards.map_or(lower, ParamValue::as_f64);
        let between = if towards == lower { lower } else { finite(lower * (1.0 - share) + towards * share) };
        let is_stepped = self.whole || self.values[0].is_switch();
        self.typed(match is_stepped {
            false => between,
            true if level < 0.0 => between.round(),
            true => lower,
        })
    }
}
