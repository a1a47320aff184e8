//! The limits on a config's values, whether it came from a file or from code.

use minmaxer_text::{InputError, Message, escape, message};
use serde_json::Value;

use super::adaptive::Adaptive;
use super::parameter::Parameter;
use super::root::Config;
use super::schema::{Schema, Shape};
use crate::event::Action;
use crate::limits;

/// A value that will not do: the key's dotted path, and what is wrong with it.
pub(crate) struct Fault {
    pub path: String,
    pub message: Message,
}

impl Fault {
    pub(super) fn new(path: &str, message: Message) -> Self {
        Self { path: path.to_owned(), message }
    }
}

impl From<Fault> for InputError {
    fn from(fault: Fault) -> Self {
        Self::new(fault.message)
    }
}

pub(super) fn below(path: &str, key: &str) -> String {
    let key = escape::terminal(key);
    if path.is_empty() { key } else { format!("{path}.{key}") }
}

/// Holds a value, and all that is in it, against the types and ranges that the config's structs declare.
pub(super) fn check_shape(value: &Value, shape: Shape, path: &str) -> Result<(), Fault> {
    if !shape.admits(value) {
        return Err(Fault::new(path, shape.refusal(path, value)));
    }
    for (key, entry) in value.as_object().into_iter().flatten() {
        if key.len() > limits::NAME_BYTES {
            let cause = format!("too big: a key may have at most {} bytes", limits::NAME_BYTES);
            return Err(Fault::new(&below(path, key), cause.into()));
        }
        if let Some(shape) = shape.entry(key) {
            check_shape(entry, shape, &below(path, key))?;
        }
    }
    let Some(items) = value.as_array() else { return Ok(()) };
    if shape.is_one_for_each_level() && items.len() != 6 {
        let message = message!(
            "director_six_values",
            "`{key}` must have six values, for levels 0 to 5, not {count}; decimals are written with a point",
            key = path,
            count = items.len(),
        );
        return Err(Fault::new(path, message));
    }
    items.iter().try_for_each(|item| check_shape(item, shape.items(), path))
}

fn check_tables(path: &str, count: usize, limit: usize) -> Result<(), Fault> {
    if count <= limit {
        return Ok(());
    }
    Err(Fault::new(path, format!("`{path}` may have {limit} tables at most").into()))
}

fn check_order((lower, low): (&str, f64), (upper, high): (&str, f64)) -> Result<(), Fault> {
    if low <= high {
        return Ok(());
    }
    let message = message!(
        "director_out_of_order",
        "`{lower}` ({low}) must not be above `{upper}` ({high})",
        lower = lower,
        low = low,
        upper = upper,
        high = high,
    );
    Err(Fault::new(lower, message))
}

fn check_bounds(table: &str, rule: &Adaptive) -> Result<(), Fault> {
    check_order((&below(table, "min_level"), rule.min_level), (&below(table, "max_level"), rule.max_level))
}

impl Config {
    pub(super) fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("a config has only string keys")
    }

    pub(crate) fn check(&self) -> Result<(), Fault> {
        let schema = Schema::of_config();
        check_shape(&self.to_value(), schema.root(), "")?;
        self.check_ranges()?;
        self.check_resources()?;
        for (name, parameter) in &self.own_params {
            let key = &below("own_params", name);
            if self.heist_params && schema.root().entry("params").and_then(|it| it.entry(name)).is_some() {
                let message = message!("director_name_taken", "`{key}` has the name of another parameter", key = key);
                return Err(Fault::new(key, message));
            }
            check_parameter(key, parameter)?;
        }
        let is_built_in = |name: &&String| *name == "reenter" || Action::from(name.as_str()) != Action::Own(name);
        if let Some(name) = self.own_actions.keys().find(is_built_in) {
            let key = &below("own_actions", name);
            let message =
                message!("director_name_taken", "`{key}` is a built-in action; set it in [points]", key = key);
            return Err(Fault::new(key, message));
        }
        if let Some((kind, _)) = self.equipment.iter().find(|(_, equipment)| equipment.rank.is_empty()) {
            let key = &below(&below("equipment", kind), "rank");
            let message = message!("director_no_ranks", "`{key}` must list at least one level's rank", key = key);
            return Err(Fault::new(key, message));
        }
        Ok(())
    }

    fn check_ranges(&self) -> Result<(), Fault> {
        let Self { adaptive, pacing, supplies, live, .. } = self;
        check_bounds("adaptive", adaptive)?;
        check_tables("modes", self.modes.len(), limits::MODES)?;
        for (name, mode) in &self.modes {
            check_bounds(&below("modes", name), &self.in_mode(mode))?;
        }
        check_order(("adaptive.order_min", adaptive.order_min), ("adaptive.order_max", adaptive.order_max))?;
        check_order(("pacing.faded", pacing.faded), ("pacing.peak", pacing.peak))?;
        check_order(("pacing.sustain_min", pacing.sustain_min), ("pacing.sustain_max", pacing.sustain_max))?;
        check_order(("pacing.relax_min", pacing.relax_min), ("pacing.relax_max", pacing.relax_max))?;
        check_order(("supplies.low", supplies.low), ("supplies.stocked", supplies.stocked))?;
        check_order(("live.hurt", live.hurt), ("live.unharmed", live.unharmed))
    }

    fn check_resources(&self) -> Result<(), Fault> {
        check_tables("resources", self.resources.len(), limits::RESOURCES)?;
        for (name, resource) in &self.resources {
            if resource.restores.as_ref().is_some_and(|other| other == name || !self.resources.contains_key(other)) {
                let key = &below(&below("resources", name), "restores");
                let message = message!("director_restores", "`{key}` must name another resource", key = key);
                return Err(Fault::new(key, message));
            }
        }
        Ok(())
    }
}

fn check_parameter(key: &str, parameter: &Parameter) -> Result<(), Fault> {
    for value in parameter.values.into_iter().chain(parameter.assist) {
        if value.is_switch() != parameter.values[0].is_switch() {
            let message =
                message!("director_mixed", "`{key}` must have only numbers, or only true and false", key = key);
            return Err(Fault::new(key, message));
        }
        let number = value.as_f64();
        if parameter.whole && number.fract() != 0.0 {
            let message = message!(
                "director_not_whole",
                "`{key}` must have whole numbers, not {number}",
                key = key,
                number = number
            );
            return Err(Fault::new(key, message));
        }
    }
    Ok(())
}
