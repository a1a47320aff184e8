//! Writes a config as commented TOML.

use super::check::heist_param_limits;
use super::keys::{Key, Slot, keys};
use super::presets::HEIST_PARAMS;
use super::{Config, ParamKind, Parameter, VERSION};

const OWN_PARAMS: &str = "\
# The game's own parameters, a table each. `values` are for levels 0 to 5, and are numbers or true and false.
# `assist` is the value at level -3 (default: that of level 0), and `whole = true` makes it a count. For example:
#   [own_params.enemy_health]
#   values = [1.0, 1.1, 1.2, 1.35, 1.5, 1.7]
#   assist = 0.6";

impl Config {
    /// This config as TOML, with every key's meaning, unit and limits in a comment.
    pub fn to_toml(&self) -> String {
        let mut copy = self.clone();
        let keys = keys(&mut copy);
        let table = |name: &str, about: &str| {
            let entries: String = keys.iter().filter(|key| key.table == name).map(key_entry).collect();
            if name.is_empty() { entries } else { format!("\n# {about}\n[{name}]\n{entries}") }
        };
        [
            "# A config for the minmaxer director. A key that is left out takes the heist's default.\n".to_owned(),
            entry("version", VERSION, "The version of this format"),
            entry("policy", format!("{:?}", self.policy.name()), "fixed, paper or adaptive (recommended)"),
            table("", ""),
            table("orders", "The sums that the player must bring in."),
            table("vigilance", "How wary a location is."),
            self.params_table(),
            format!("\n{OWN_PARAMS}\n{}", self.own_params.iter().map(own_param_table).collect::<String>()),
            table("points", "What the player's actions add to a room's weight."),
            named_numbers("own_actions", "The game's own actions: name = points (0 or more).", &self.own_actions),
            table("rooms", "How rooms are remembered and patrolled."),
            table("adaptive", "The adaptive policy, from raid to raid."),
            named_numbers(
                "adaptive.offsets",
                "Locations that are harder than usual: name = log-odds (from -100 to 100).",
                &self.adaptive.offsets,
            ),
            table("pacing", "The adaptive policy within a raid. Intensity runs from 0 to 1."),
            self.equipment_tables(),
        ]
        .concat()
    }

    fn params_table(&self) -> String {
        if !self.heist_params && self.params == Self::default().params {
            return String::new();
        }
        let entries = self.params.iter().zip(HEIST_PARAMS).map(|(param, (.., meaning))| {
            let limits = match param.kind {
                ParamKind::Number => heist_param_limits(&param.name).to_string(),
                ParamKind::Count => format!("whole, {}", heist_param_limits(&param.name)),
                ParamKind::Switch => "true or false".to_owned(),
            };
            format!("# {meaning} ({limits})\n{} = {}\n", param.name, values(param))
        });
        format!("\n# The heist's parameters at levels 0 to 5.\n[params]\n{}", entries.collect::<String>())
    }

    fn equipment_tables(&self) -> String {
        let tables = self.equipment.iter().map(|(kind, table)| {
            format!("[equipment.{}]\nfirst_level = {}\nrank = {:?}\n", bare(kind), table.first_level, table.rank)
        });
        "\n# The rank (0 or more) that each level of equipment adds, from its first level (whole, 0 or more).\n\
         # If the file has any of these tables, they are the only kinds.\n"
            .to_owned()
            + &tables.collect::<Vec<_>>().join("\n")
    }
}

fn entry(name: &str, value: impl std::fmt::Display, comment: &str) -> String {
    format!("{:<26} # {comment}\n", format!("{name} = {value}"))
}

fn key_entry(key: &Key<'_>) -> String {
    let (value, limits) = match &key.slot {
        Slot::Real(value, limits) => (format!("{value:?}"), limits.to_string()),
        Slot::Whole(value, limits) => (value.to_string(), format!("whole, {limits}")),
        Slot::Small(value, limits) => (value.to_string(), format!("whole, {limits}")),
        Slot::Flag(value) => (value.to_string(), "true or false".to_owned()),
    };
    entry(key.name, value, &format!("{} ({limits})", key.meaning))
}

fn named_numbers(table: &str, about: &str, numbers: &std::collections::BTreeMap<String, f64>) -> String {
    let entries: String = numbers.iter().map(|(name, number)| format!("{} = {number:?}\n", bare(name))).collect();
    format!("\n# {about}\n[{table}]\n{entries}")
}

fn own_param_table(param: &Parameter) -> String {
    let assist = param.assist.map(|assist| format!("assist = {}\n", value(param.kind, assist))).unwrap_or_default();
    let whole = if param.kind == ParamKind::Count { "whole = true\n" } else { "" };
    format!("\n[own_params.{}]\nvalues = {}\n{assist}{whole}", bare(&param.name), values(param))
}

fn values(param: &Parameter) -> String {
    format!("[{}]", param.values.map(|number| value(param.kind, number)).join(", "))
}

fn value(kind: ParamKind, number: f64) -> String {
    match kind {
        ParamKind::Number => format!("{number:?}"),
        ParamKind::Count => (number as i64).to_string(),
        ParamKind::Switch => (number != 0.0).to_string(),
    }
}

/// A name as a TOML key, in quotes only if it needs them.
fn bare(name: &str) -> String {
    let plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    // Every JSON string is a TOML one, but for DEL, which TOML wants escaped.
    if plain { name.to_owned() } else { serde_json::Value::from(name).to_string().replace('\u{7f}', "\\u007f") }
}
