//! Routes, and the file that stores one.

use minmaxer_text::{InputError, decode, json, limits};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::{Frame, Rules, words};

/// What the player does about a button note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Press its buttons.
    Hit,
    /// Press another button, which leaves a hold alone.
    Wrong,
    /// Let it pass.
    Miss,
}

/// A route's answer to one button note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Step {
    /// The note's number. Slide notes have numbers too, but no steps.
    pub note: u32,
    /// What to do.
    #[serde(deserialize_with = "words::deserialize")]
    pub action: Action,
    /// The frame of the press. A miss has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    /// Whether to let go of everything first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub release: bool,
}

impl Step {
    /// A step. [`replay`](crate::replay) decides whether it is legal.
    pub fn new(note: u32, action: Action, frame: Option<Frame>, release: bool) -> Self {
        Self { note, action, frame, release }
    }
}

/// A stored route. A [`Solution`](crate::Solution) written as JSON is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RouteFile {
    /// The rules that it was solved under.
    pub rules: Rules,
    /// A step for each button note.
    pub route: Vec<Step>,
}

impl RouteFile {
    /// The version of the format that is written.
    pub const VERSION: u32 = 1;
    /// The most bytes that a route file may have.
    pub const MAX_BYTES: usize = 32 * limits::MIB;

    /// Whether a file starts as JSON does, and so is a route file and not a sheet.
    pub fn is_json(bytes: &[u8]) -> bool {
        decode(bytes).is_ok_and(|text| text.trim_start().starts_with('{'))
    }

    /// Reads a route file.
    ///
    /// # Errors
    /// If it is not JSON, lacks a field, or is of a later version.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a route file: an object with `version`, `difficulty` and `route`")]
        struct Head {
            version: u32,
        }
        #[derive(Deserialize)]
        struct Body {
            route: Vec<Step>,
        }

        limits::check_size("a route file", bytes.len(), Self::MAX_BYTES)?;
        let text = decode(bytes)?;
        // Three passes, so that a later version is refused as such, and every error keeps its place.
        let Head { version } = json::parse(&text)?;
        if version != Self::VERSION {
            return Err(InputError::new(format!(
                "this route has version {version}, but this minmaxer reads version {}",
                Self::VERSION
            )));
        }
        let rules: Rules = json::parse(&text)?;
        rules.check()?;
        let Body { route } = json::parse(&text)?;
        Ok(Self { rules, route })
    }
}
