//! The config's keys with their comments, types and ranges, as they are declared on its structs.

use minmaxer_text::{Message, message, quote};
use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::root::Config;

/// Characters of a wrong value that a message repeats.
const LONGEST_SHOWN: usize = 60;

/// Made anew where it is needed, because the library keeps nothing between calls.
pub(super) struct Schema(Value);

impl Schema {
    pub fn of_config() -> Self {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        Self(settings.into_generator().into_root_schema_for::<Config>().to_value())
    }

    pub fn root(&self) -> Shape<'_> {
        Shape(&self.0)
    }
}

/// What a key may hold.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a>(&'a Value);

impl<'a> Shape<'a> {
    /// Its type in JSON Schema's words. An own parameter's value has none, as it may be a number or a switch.
    pub fn kind(self) -> Option<&'a str> {
        let kind = &self.0["type"];
        kind.as_str().or(kind[0].as_str())
    }

    pub fn comment(self) -> &'a str {
        self.0["description"].as_str().unwrap_or_default()
    }

    /// The keys of a table of this format.
    pub fn keys(self) -> impl Iterator<Item = &'a str> {
        self.0["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str))
    }

    /// The keys that may not be left out.
    pub fn required(self) -> impl Iterator<Item = &'a str> {
        self.0["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// What the entries hold, if this is a table whose keys are the game's own names.
    pub fn named_entries(self) -> Option<Self> {
        Some(&self.0["additionalProperties"]).filter(|entries| entries.is_object()).map(Self)
    }

    pub fn entry(self, key: &str) -> Option<Self> {
        self.0["properties"].get(key).map(Self).or(self.named_entries())
    }

    pub fn items(self) -> Self {
        Self(&self.0["items"])
    }

    pub fn is_one_for_each_level(self) -> bool {
        self.0.get("maxItems").is_some()
    }

    fn choices(self) -> Option<&'a Vec<Value>> {
        self.0["enum"].as_array()
    }

    fn range(self) -> [Option<f64>; 2] {
        ["minimum", "maximum"].map(|end| self.0[end].as_f64())
    }

    /// Whether a value is of the right type, and in range. Its entries or items are not looked at.
    pub fn admits(self, value: &Value) -> bool {
        let [low, high] = self.range();
        let in_range = |number: f64| low.is_none_or(|low| number >= low) && high.is_none_or(|high| number <= high);
        match (self.kind(), value) {
            (Some("object"), Value::Object(_)) | (Some("array"), Value::Array(_)) => true,
            (Some("boolean") | None, Value::Bool(_)) => true,
            (Some("string"), Value::String(_)) => self.choices().is_none_or(|choices| choices.contains(value)),
            (Some("integer"), Value::Number(number)) if number.is_f64() => false,
            (Some("integer" | "number") | None, Value::Number(number)) => number.as_f64().is_some_and(in_range),
            _ => false,
        }
    }

    /// Says that `found` will not do for the key at `path`.
    pub fn refusal(self, path: &str, found: &Value) -> Message {
        // JSON has no number that is not finite, so one arrives as null.
        let wanted = if found.is_null() { message!("director_finite", "finite") } else { self.wanted() };
        let found = match found {
            Value::String(text) => quote(text),
            Value::Null => "nan or inf".to_owned(),
            other => other.to_string().chars().take(LONGEST_SHOWN).collect(),
        };
        let text = format!("`{path}` must be {wanted}, not {found}");
        let values = wanted.values.into_iter().chain([("key", path.to_owned()), ("found", found)]);
        Message::coded(wanted.code, text, values.collect())
    }

    /// What is admitted, in words.
    pub fn wanted(self) -> Message {
        if let Some(choices) = self.choices() {
            let names: Vec<_> = choices.iter().map(Value::to_string).collect();
            return message!("director_one_of", "one of {names}", names = names.join(", "));
        }
        match (self.kind(), self.range()) {
            (Some("object"), _) => message!("director_table", "a table"),
            (Some("array"), _) => message!("director_list", "a list in square brackets"),
            (Some("boolean"), _) => message!("director_switch", "true or false"),
            (Some("string"), _) => message!("director_name", "a name in quotes"),
            (Some("integer"), [Some(low), Some(high)]) => {
                message!("director_whole_between", "a whole number from {low} to {high}", low = low, high = high)
            }
            (Some("integer"), [low, _]) => {
                message!("director_whole_from", "a whole number, {low} or more", low = low.unwrap_or(0.0))
            }
            (_, [Some(low), Some(high)]) => {
                message!("director_between", "from {low} to {high}", low = low, high = high)
            }
            (_, [Some(low), None]) => message!("director_from", "{low} or more", low = low),
            (Some(_), _) => message!("director_number", "a number"),
            (None, _) => message!("director_number_or_switch", "a number, true or false"),
        }
    }
}
