//! Explanations: every decision carries the rule that made it and the numbers that went in.

use serde::ser::{Serialize, Serializer};

/// One step of a decision.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The rule's stable name, such as `level.control`.
    pub rule: &'static str,
    /// A sentence for a person. Its wording may change between releases.
    pub text: String,
    #[serde(serialize_with = "as_object")]
    values: Vec<(&'static str, Fact)>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
enum Fact {
    Number(f64),
    Numbers(Vec<f64>),
    Name(String),
}

impl Why {
    pub(crate) fn new(rule: &'static str, text: impl Into<String>, numbers: &[(&'static str, f64)]) -> Self {
        let mut values = Vec::with_capacity(numbers.len() + 1);
        values.extend(numbers.iter().map(|&(name, number)| (name, Fact::Number(crate::finite(number)))));
        Self { rule, text: text.into(), values }
    }

    pub(crate) fn naming(mut self, key: &'static str, name: &str) -> Self {
        self.values.push((key, Fact::Name(name.to_owned())));
        self
    }

    pub(crate) fn listing(mut self, key: &'static str, numbers: Vec<f64>) -> Self {
        self.values.push((key, Fact::Numbers(numbers)));
        self
    }

    /// One of the numbers that the rule used or produced, by its name in the JSON `values`.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.values.iter().find_map(|(key, fact)| match fact {
            Fact::Number(number) if *key == name => Some(*number),
            _ => None,
        })
    }
}

/// Writes ordered pairs as a JSON object.
pub(crate) fn as_object<K: Serialize, V: Serialize, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// Shows a number with at most two decimals. Integer formatting is several times faster than `{:.2}`, and a raid's
/// start explains every room.
pub(crate) struct Short(pub f64);

impl std::fmt::Display for Short {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0.abs() >= 1e15 {
            return write!(out, "{:.2e}", self.0);
        }
        let hundredths = (self.0.abs() * 100.0).round() as u64;
        let sign = if self.0 < 0.0 && hundredths > 0 { "-" } else { "" };
        match (hundredths / 100, hundredths % 100) {
            (whole, 0) => write!(out, "{sign}{whole}"),
            (whole, part) if part % 10 == 0 => write!(out, "{sign}{whole}.{}", part / 10),
            (whole, part) => write!(out, "{sign}{whole}.{part:02}"),
        }
    }
}
