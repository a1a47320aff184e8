//! Reads a config from TOML, and says on which line it is wrong.

use minmaxer_text::{InputError, Message, canonical, did_you_mean, message};
use serde::Deserialize;
use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::check::{Fault, below, check_shape};
use super::root::{Config, Policy, VERSION};
use super::schema::{Schema, Shape};
use super::tidy::{has_decimal_commas, tidy};
use crate::limits;

impl Config {
    /// Reads a config file's bytes, in UTF-8, UTF-16 or Shift_JIS. What it leaves out is as in [`Config::default`].
    ///
    /// # Errors
    /// Names the line and the key of the first unknown key or bad value.
    pub fn from_toml(toml: impl AsRef<[u8]>) -> Result<Self, InputError> {
        parse(toml.as_ref())
    }
}

/// Not generic, so that the TOML reader is compiled once and not in every crate that calls it.
fn parse(bytes: &[u8]) -> Result<Config, InputError> {
    minmaxer_text::limits::check_size("a config", bytes.len(), limits::CONFIG_BYTES)?;
    let text = minmaxer_text::decode(bytes)?;
    let text = if DeTable::parse(&text).is_ok() { text } else { tidy(&text)? };
    let not_toml = |error: toml::de::Error| {
        let cause = message!("director_not_toml", "this is not valid TOML: {cause}", cause = error.message());
        InputError::at_line(line_at(&text, error.span().map_or(0, |span| span.start)), cause)
    };
    let document = DeTable::parse(&text).map_err(not_toml)?;
    let entries = Map::deserialize(toml::Deserializer::from(document.clone())).map_err(not_toml)?;
    let source = Source { text: &text, document: document.get_ref() };
    read(entries, &source).map_err(|fault| InputError::at_line(source.line_of(&fault.path), fault.message))
}

fn read(mut entries: Map<String, Value>, source: &Source<'_>) -> Result<Config, Fault> {
    // The version comes first, so that a newer file is refused as such and not for one of its new keys.
    let version_key = entries.keys().find(|key| canonical(key) == "version").cloned();
    let version = version_key.and_then(|key| entries.shift_remove(&key)).unwrap_or(VERSION.into());
    let Some(version) = (1..=VERSION).find(|&known| version.as_f64() == Some(known as f64)) else {
        let message = message!(
            "director_version",
            "`version` is {found}, but this release reads only versions 1 to {known}, written without quotes",
            found = version,
            known = VERSION,
        );
        return Err(Fault::new("version", message));
    };

    let schema = Schema::of_config();
    let mut value = respell(entries.into(), schema.root(), "")?;
    check_shape(&value, schema.root(), "")?;
    if version == 1 && value["policy"].is_null() {
        value["policy"] = Policy::Paper.name().into();
    }
    complete_equipment(&mut value, source)?;
    check_complete(&value, schema.root())?;
    let config = Config::deserialize(value).map_err(|error| Fault::new("", error.to_string().into()))?;
    config.check().map(|()| config)
}

/// Puts this format's own words in lower case, and makes `2.0` whole where a whole number is wanted. The game's own
/// names stay as they are, since events must match them exactly.
fn respell(value: Value, shape: Shape, path: &str) -> Result<Value, Fault> {
    Ok(match value {
        Value::Object(entries) if shape.kind() == Some("object") => {
            let mut respelt = Map::new();
            for (key, entry) in entries {
                let key = if shape.named_entries().is_some() { key } else { canonical(&key) };
                let path = below(path, &key);
                let inner = shape.entry(&key).ok_or_else(|| Fault::new(&path, unknown_key(&key, &path, shape)))?;
                if respelt.insert(key, respell(entry, inner, &path)?).is_some() {
                    return Err(Fault::new(&path, message!("director_twice", "`{key}` is given twice", key = path)));
                }
            }
            respelt.into()
        }
        Value::Array(items) => {
            items.into_iter().map(|item| respell(item, shape.items(), path)).collect::<Result<_, _>>()?
        }
        Value::String(name) if path == "policy" => canonical(&name).into(),
        Value::Number(number) if shape.kind() == Some("integer") && number.is_f64() => {
            let whole = number.as_f64().filter(|number| number.fract() == 0.0);
            whole.and_then(|whole| serde_json::Number::from_i128(whole as i128)).unwrap_or(number).into()
        }
        other => other,
    })
}

/// Points to the right table if the key is only misplaced, as happens when a line is added at the end of a file.
fn unknown_key(key: &str, path: &str, table: Shape) -> Message {
    let schema = Schema::of_config();
    let root = schema.root();
    let has_it = |name: &&str| root.entry(name).is_some_and(|other| other.keys().any(|known| known == key));
    if path.starts_with("params.") {
        let hint = did_you_mean(key, table.keys());
        let key = path;
        message!(
            "director_unknown_param",
            "`{key}` is not a known key (a game's own go in [own_params.NAME]){hint}",
            key = key,
            hint = hint
        )
    } else if matches!(key, "version" | "policy" | "seed" | "heist_params") {
        message!("director_belongs_on_top", "`{key}` is not a known key; it belongs above the first table", key = path)
    } else if let Some(home) = root.keys().find(has_it) {
        message!("director_belongs_in", "`{key}` is not a known key; it belongs in [{table}]", key = path, table = home)
    } else {
        let hint = did_you_mean(key, table.keys());
        message!("director_unknown_key", "`{key}` is not a known key{hint}", key = path, hint = hint)
    }
}

/// An empty `[equipment]` keeps the heist's kinds, and a table for one of those kinds keeps the keys that it leaves out.
fn complete_equipment(config: &mut Value, source: &Source<'_>) -> Result<(), Fault> {
    let usual = Config::default().to_value()["equipment"].take();
    if config["equipment"].as_object().is_none_or(Map::is_empty) {
        config["equipment"] = usual.clone();
    }
    for (kind, table) in config["equipment"].as_object_mut().into_iter().flatten() {
        let path = below(&below("equipment", kind), "rank");
        if has_decimal_commas(source.text_of(&path)) {
            let message = message!(
                "director_decimal_commas",
                "`{key}` seems to have decimal commas; write 0.5, or put a space after each comma",
                key = path,
            );
            return Err(Fault::new(&path, message));
        }
        for (key, value) in usual[kind].as_object().into_iter().flatten() {
            if table[key].is_null() {
                table[key] = value.clone();
            }
        }
    }
    Ok(())
}

/// Only the tables that the game names itself have keys without a default.
fn check_complete(config: &Value, root: Shape) -> Result<(), Fault> {
    for group in root.keys() {
        let Some(shape) = root.entry(group).and_then(Shape::named_entries) else { continue };
        for (name, table) in config[group].as_object().into_iter().flatten() {
            let Some(missing) = shape.required().find(|&key| table[key].is_null()) else { continue };
            let path = below(group, name);
            let message = message!(
                "director_incomplete",
                "`{key}` is incomplete: it needs `{field}`",
                key = path,
                field = missing
            );
            return Err(Fault::new(&path, message));
        }
    }
    Ok(())
}

/// The text of a config, in which to find a key again.
struct Source<'a> {
    text: &'a str,
    document: &'a DeTable<'a>,
}

impl Source<'_> {
    /// The deepest value on the way to a dotted path.
    fn nearest(&self, path: &str) -> Option<&Spanned<DeValue<'_>>> {
        let mut rest = canonical(path) + ".";
        let mut table = Some(self.document);
        let mut found = None;
        while let Some((key, value)) =
            table.and_then(|it| it.iter().find(|(key, _)| rest.starts_with(&step(key.get_ref()))))
        {
            rest.drain(..step(key.get_ref()).len());
            table = value.get_ref().as_table();
            found = Some(value);
        }
        found
    }

    fn line_of(&self, path: &str) -> usize {
        line_at(self.text, self.nearest(path).map_or(0, |value| value.span().start))
    }

    fn text_of(&self, path: &str) -> &str {
        let list = self.nearest(path).filter(|value| value.get_ref().is_array());
        list.and_then(|list| self.text.get(list.span())).unwrap_or_default()
    }
}

fn step(key: &str) -> String {
    canonical(key) + "."
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
