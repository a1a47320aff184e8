//! The small closed sets of words that queries and results are made of.

use std::fmt;
use std::str::FromStr;

use minmaxer_text::{InputError, fold, quote};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An enum that is written as one word, and read in any case or under its other spellings.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident, $what:literal: $($(#[$note:meta])* $variant:ident = $word:literal $(| $other:literal)*,)+) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$note])* #[doc = concat!("`", $word, "`")] $variant,)+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word for it in JSON and on the command line.
            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl FromStr for $name {
            type Err = InputError;

            fn from_str(text: &str) -> Result<Self, InputError> {
                match fold(text).as_str() {
                    $($word $(| $other)* => Ok(Self::$variant),)+
                    _ => Err(InputError::new(format!("{} is not {}: use {}", quote(text), $what, [$($word),+].join(", ")))),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.word())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.word())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    };
}

words! {
    /// Where a piece of armor is worn.
    Part, "a part": Head = "head", Body = "body" | "chest", Arms = "arms", Waist = "waist", Legs = "legs",
}

words! {
    /// Something that can have slots.
    Holder, "a holder":
    Head = "head", Body = "body", Arms = "arms", Waist = "waist", Legs = "legs", Charm = "charm", Weapon = "weapon",
}

words! {
    /// The hunter's class.
    #[derive(Default)]
    Class, "a class": #[default] Blademaster = "blademaster" | "blade" | "剣士", Gunner = "gunner" | "ガンナー",
}

words! {
    /// The hunter's gender.
    #[derive(Default)]
    Gender, "a gender": #[default] Male = "male" | "男", Female = "female" | "女",
}

words! {
    /// Which release of the game is played.
    #[derive(Default)]
    #[non_exhaustive]
    Region, "a region": #[default] West = "west", Japan = "japan",
}

words! {
    /// An element that armor resists.
    Element, "an element":
    Fire = "fire" | "火", Water = "water" | "水", Thunder = "thunder" | "雷", Ice = "ice" | "氷", Dragon = "dragon" | "龍",
}

words! {
    /// The language of names in results. Where the tables lack it, they use the one that they have.
    #[derive(Default)]
    #[non_exhaustive]
    Language, "a language": #[default] English = "en" | "english", Japanese = "ja" | "japanese",
}

words! {
    /// What "best" means: the highest final defence, or the most free slots and then the highest defence.
    #[derive(Default)]
    #[non_exhaustive]
    Sort, "an order": #[default] Defence = "defence" | "defense", Slots = "slots",
}

impl From<Part> for Holder {
    fn from(part: Part) -> Self {
        Self::ALL[part as usize]
    }
}
