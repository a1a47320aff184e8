//! Explanations: every decision carries the rule that made it and the numbers that went in.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::number::finite;

/// One step of a decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Why {
    /// The rule's stable name, such as `level.control`.
    pub rule: Cow<'static, str>,
    /// A sentence for a person. Its wording may change between releases.
    pub text: String,
    #[serde(with = "tuple_vec_map")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number | number[] | string>"))]
    values: Vec<(Cow<'static, str>, Fact)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Fact {
    Number(f64),
    Numbers(Vec<f64>),
    Name(String),
}

impl Why {
    pub(crate) fn new(rule: &'static str, text: impl Into<String>, numbers: &[(&'static str, f64)]) -> Self {
        let mut values = Vec::with_capacity(numbers.len() + 1);
        values.extend(numbers.iter().map(|&(name, number)| (name.into(), Fact::Number(finite(number)))));
        Self { rule: rule.into(), text: text.into(), values }
    }

    pub(crate) fn naming(mut self, key: &'static str, name: &str) -> Self {
        self.values.push((key.into(), Fact::Name(name.to_owned())));
        self
    }

    pub(crate) fn listing(mut self, key: &'static str, numbers: Vec<f64>) -> Self {
        self.values.push((key.into(), Fact::Numbers(numbers)));
        self
    }

    /// Whether a rule is worth showing while a game is played: it has moved the level or decided on a gift.
    pub fn is_telling(rule: &str) -> bool {
        let subjects = ["level.", "mode", "place.", "skill.", "supply.give", "supply.budget"];
        subjects.into_iter().any(|subject| rule.starts_with(subject))
            && !matches!(rule, "skill.weight" | "skill.payback")
    }

    /// One of the numbers that the rule used or produced, by its name in the JSON `values`.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.values.iter().find_map(|(key, fact)| match fact {
            Fact::Number(number) if key == name => Some(*number),
            _ => None,
        })
    }
}
