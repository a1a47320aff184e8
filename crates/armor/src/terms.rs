//! The small closed sets of words that queries and results are made of.
//!
//! Each is written as one word, and read in any case or under its other spellings.

use minmaxer_text::{InputError, message, quote};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// The five parts come first among the holders.
pub(crate) const PARTS: usize = 5;

/// Gives an enum of words its list, and lets serde read it as `FromStr` does.
macro_rules! words {
    ($($name:ident: $what:literal,)+) => {$(
        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = Self::VARIANTS;

            /// The word for it in JSON and on the command line.
            pub fn word(self) -> &'static str {
                self.into()
            }

            fn unknown(text: &str) -> InputError {
                let words: Vec<&str> = Self::ALL.iter().map(|value| value.word()).collect();
                InputError::new(message!("armor_unknown_word", "{text} is not {what}: use {words}", text = quote(text), what = $what, words = words.join(", ")))
            }
        }

        impl TryFrom<String> for $name {
            type Error = InputError;

            fn try_from(text: String) -> Result<Self, InputError> {
                minmaxer_text::canonical(&text).parse()
            }
        }
    )+};
}

words! {
    Part: "a part",
    Holder: "a holder",
    Class: "a class",
    Gender: "a gender",
    Region: "a region",
    Element: "an element",
    Language: "a language",
    Sort: "an order",
}

/// Where a piece of armor is worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Part {
    Head,
    #[strum(to_string = "body", serialize = "chest")]
    Body,
    Arms,
    Waist,
    Legs,
}

/// Something that can have slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Holder {
    Head,
    #[strum(to_string = "body", serialize = "chest")]
    Body,
    Arms,
    Waist,
    Legs,
    Charm,
    Weapon,
}

/// The hunter's class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Class {
    #[default]
    #[strum(to_string = "blademaster", serialize = "blade", serialize = "剣士")]
    Blademaster,
    #[strum(to_string = "gunner", serialize = "ガンナー")]
    Gunner,
}

/// The hunter's gender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Gender {
    #[default]
    #[strum(to_string = "male", serialize = "男")]
    Male,
    #[strum(to_string = "female", serialize = "女")]
    Female,
}

/// Which release of the game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Region {
    #[default]
    West,
    Japan,
}

/// An element that armor resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Element {
    #[strum(to_string = "fire", serialize = "火")]
    Fire,
    #[strum(to_string = "water", serialize = "水")]
    Water,
    #[strum(to_string = "thunder", serialize = "雷")]
    Thunder,
    #[strum(to_string = "ice", serialize = "氷")]
    Ice,
    #[strum(to_string = "dragon", serialize = "龍")]
    Dragon,
}

/// The language of names in results. Where the tables lack it, they use the one that they have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    #[strum(to_string = "en", serialize = "english")]
    English,
    #[serde(rename = "ja")]
    #[strum(to_string = "ja", serialize = "japanese")]
    Japanese,
}

/// What "best" means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = InputError, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Sort {
    /// The highest fully upgraded defence.
    #[default]
    #[strum(to_string = "defence", serialize = "defense")]
    Defence,
    /// The most free slots, and then the highest defence.
    Slots,
    /// The most damage, and then the highest defence.
    Damage,
    /// The highest defence as forged, before any upgrade.
    #[strum(to_string = "forged", serialize = "first_defence")]
    Forged,
}

impl From<Part> for Holder {
    fn from(part: Part) -> Self {
        Self::ALL[part as usize]
    }
}
