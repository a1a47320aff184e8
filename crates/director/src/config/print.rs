//! Writes a config as TOML.

use serde_json::Value;

use super::root::{Config, VERSION};
use super::schema::{Schema, Shape};

/// The column at which the comment on a key starts, unless its value is longer.
const COMMENT_COLUMN: usize = 26;

impl Config {
    /// This config as TOML, with every key's meaning, unit and limits in a comment.
    pub fn to_toml(&self) -> String {
        let version = with_comment(&format!("version = {VERSION}"), "The version of this format");
        let mut text = format!(
            "# A config for the minmaxer director. A key that is left out takes the heist's default.\n{version}"
        );
        write_table(&mut text, &self.printed_value(), Some(Schema::of_config().root()), "");
        text
    }

    /// As [`to_toml`](Self::to_toml), with no comments. Every key is there, so a later default cannot change it.
    pub(crate) fn to_bare_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        write_table(&mut text, &self.printed_value(), None, "");
        text
    }

    fn printed_value(&self) -> Value {
        let mut value = self.to_value();
        if !self.heist_params && self.params == Default::default() {
            value["params"].take();
        }
        value
    }
}

/// Writes a table's own keys, and then the tables in it. With a `shape`, each has its comment.
fn write_table(text: &mut String, table: &Value, shape: Option<Shape>, path: &str) {
    let entries = || table.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let is_named = shape.is_some_and(|shape| shape.named_entries().is_some());
    let shape_of = |key: &str| shape.and_then(|shape| shape.entry(key));
    for (key, value) in entries().filter(|(_, value)| !value.is_object()) {
        let line = format!("{} = {}", bare(key), spelt(value));
        *text += &match shape_of(key).filter(|_| !is_named) {
            Some(shape) => with_comment(&line, &explain(shape)),
            None => line + "\n",
        };
    }
    for (key, inner) in entries().filter(|(_, value)| value.is_object()) {
        let path = if path.is_empty() { bare(key) } else { format!("{path}.{}", bare(key)) };
        if let Some(shape) = shape_of(key) {
            *text += &if is_named { "\n".to_owned() } else { format!("\n# {}\n", shape.comment()) };
        }
        *text += &format!("[{path}]\n");
        write_table(text, inner, shape_of(key), &path);
    }
}

fn explain(shape: Shape) -> String {
    let each = if shape.kind() == Some("array") { shape.items() } else { shape };
    format!("{} ({})", shape.comment().trim_end_matches('.'), each.wanted())
}

fn with_comment(line: &str, comment: &str) -> String {
    format!("{line:<COMMENT_COLUMN$} # {comment}\n")
}

fn spelt(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(spelt).collect::<Vec<_>>().join(", ")),
        // Every JSON string and number is a TOML one, but for DEL, which TOML wants escaped.
        other => other.to_string().replace('\u{7f}', "\\u007f"),
    }
}

/// A name as a TOML key, in quotes only if it needs them.
fn bare(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_plain { name.to_owned() } else { spelt(&name.into()) }
}
