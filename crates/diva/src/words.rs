//! Reads the words of enums as people type them: in any case or width.

use std::str::FromStr;

use minmaxer_text::{Message, canonical, message, quote};
use serde::de::{Deserialize, Deserializer, Error};
use strum::VariantNames;

/// The value for a word, or a message that lists the words for `what` ("difficulty").
pub(crate) fn parse<T: FromStr + VariantNames>(what: &str, word: &str) -> Result<T, Message> {
    canonical(word).parse().map_err(|_| {
        message!(
            "diva_word",
            "unknown {what} {word}; use one of: {words}",
            what = what,
            word = quote(word),
            words = T::VARIANTS.join(", ")
        )
    })
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: FromStr + VariantNames>(words: D) -> Result<T, D::Error> {
    parse("word", &String::deserialize(words)?).map_err(D::Error::custom)
}
