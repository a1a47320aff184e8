//! Sets of the four buttons.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};

const LETTERS: [char; 4] = ['T', 'S', 'X', 'O'];
const SYMBOLS: [char; 4] = ['△', '□', '×', '○'];

/// A set of the buttons △, □, × and ○. It displays as those symbols, and is stored as the letters `TSXO`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(into = "String", try_from = "String")]
pub struct Buttons(#[cfg_attr(feature = "browser", tsify(type = "string"))] u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// △, □, × and ○, each alone, from left to right on the cabinet.
    pub const EACH: [Self; 4] = [Self(1), Self(2), Self(4), Self(8)];

    /// How many buttons there are.
    pub fn count(self) -> i32 {
        self.0.count_ones() as i32
    }

    /// Whether there is no button.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the sets have a button in common.
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn every_set() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    /// The button for a letter in either case, or for a symbol as any keyboard types it.
    pub(crate) fn named(name: char) -> Option<Self> {
        let lane = match name.to_ascii_uppercase() {
            'T' | '△' | '▲' | 'Δ' | '∆' => 0,
            'S' | '□' | '■' | '◻' | '☐' => 1,
            'X' | '×' | '✕' | '✖' | '╳' => 2,
            'O' | '○' | '●' | '◯' | '〇' => 3,
            _ => return None,
        };
        Some(Self::EACH[lane])
    }

    fn spell(self, names: [char; 4]) -> String {
        Self::EACH.into_iter().zip(names).filter(|&(button, _)| self.meets(button)).map(|(_, name)| name).collect()
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Buttons {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Buttons {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0 & 0b1111)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spell(SYMBOLS))
    }
}

impl From<Buttons> for String {
    fn from(buttons: Buttons) -> Self {
        buttons.spell(LETTERS)
    }
}

impl TryFrom<String> for Buttons {
    type Error = String;

    fn try_from(letters: String) -> Result<Self, String> {
        let buttons = letters.chars().try_fold(Self::NONE, |set, name| Some(set | Self::named(name)?));
        buttons.ok_or_else(|| format!("{} is not made of the buttons T, S, X and O", minmaxer_text::quote(&letters)))
    }
}
