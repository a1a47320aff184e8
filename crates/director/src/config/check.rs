//! The limits on a config's values, whether it came from a file or from code.

use super::keys::{AMOUNT, FINITE, Limits, SHARE, Slot, keys};
use super::presets::HEIST_PARAMS;
use super::{Config, ParamKind, Parameter};
use crate::{Action, limits};

/// A value out of its limits: the key's dotted path, and what is wrong with it.
pub(crate) struct Fault {
    pub path: String,
    cause: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "`{}` {}", self.path, self.cause)
    }
}

fn require(holds: bool, path: &str, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault { path: path.to_owned(), cause: cause() }) }
}

fn within(path: &str, value: f64, limits: Limits) -> Result<(), Fault> {
    let limits = if value.is_finite() { limits } else { FINITE };
    require(limits.admit(value), path, || format!("must be {limits}, not {value}"))
}

pub(super) fn heist_param_limits(name: &str) -> Limits {
    match name {
        "adapt_chance" | "extra_chance" => SHARE,
        "extra_attempts" => Limits(0.0, f64::from(limits::GUARDS)),
        _ => AMOUNT,
    }
}

impl Config {
    pub(crate) fn check(&mut self) -> Result<(), Fault> {
        for key in keys(self) {
            match &key.slot {
                Slot::Real(value, limits) => within(&key.path(), **value, *limits)?,
                Slot::Whole(value, limits) => within(&key.path(), **value as f64, *limits)?,
                Slot::Small(value, limits) => within(&key.path(), f64::from(**value), *limits)?,
                Slot::Flag(_) => {}
            }
        }
        self.check_ranges()?;
        self.check_params()?;
        for (name, &points) in &self.own_actions {
            let path = format!("own_actions.{name}");
            let own = name != "reenter" && Action::from(name.as_str()) == Action::Own(name);
            require(own, &path, || "is a built-in action; set it in [points]".into())?;
            within(&path, points, AMOUNT)?;
        }
        for (location, &offset) in &self.adaptive.offsets {
            within(&format!("adaptive.offsets.{location}"), offset, Limits(-100.0, 100.0))?;
        }
        for (kind, equipment) in &self.equipment {
            let path = format!("equipment.{kind}.rank");
            require(!equipment.rank.is_empty(), &path, || "must list at least one level's rank".into())?;
            equipment.rank.iter().try_for_each(|&rank| within(&path, rank, AMOUNT))?;
        }
        Ok(())
    }

    fn check_ranges(&self) -> Result<(), Fault> {
        let (adaptive, pacing) = (&self.adaptive, &self.pacing);
        [
            ("adaptive.min_level", adaptive.min_level, "adaptive.max_level", adaptive.max_level),
            ("adaptive.order_min", adaptive.order_min, "adaptive.order_max", adaptive.order_max),
            ("pacing.faded", pacing.faded, "pacing.peak", pacing.peak),
            ("pacing.sustain_min", pacing.sustain_min, "pacing.sustain_max", pacing.sustain_max),
            ("pacing.relax_min", pacing.relax_min, "pacing.relax_max", pacing.relax_max),
        ]
        .into_iter()
        .try_for_each(|(lower, low, upper, high)| {
            require(low <= high, lower, || format!("({low}) must not be above `{upper}` ({high})"))
        })
    }

    fn check_params(&self) -> Result<(), Fault> {
        let shape = self.params.iter().map(|param| (param.name.as_str(), param.kind, param.assist));
        let unchanged = shape.eq(HEIST_PARAMS.iter().map(|&(name, kind, ..)| (name, kind, None)));
        require(unchanged, "params", || "must be the 13 built-in parameters; add others to `own_params`".into())?;
        for param in &self.params {
            check_values(&format!("params.{}", param.name), param, heist_param_limits(&param.name))?;
        }
        let built_in = self.params.iter().filter(|_| self.heist_params);
        let mut names: std::collections::BTreeSet<&str> = built_in.map(|param| param.name.as_str()).collect();
        for param in &self.own_params {
            let path = format!("own_params.{}", param.name);
            require(names.insert(&param.name), &path, || "has the name of another parameter".into())?;
            check_values(&path, param, FINITE)?;
        }
        Ok(())
    }
}

fn check_values(path: &str, param: &Parameter, limits: Limits) -> Result<(), Fault> {
    param.values.into_iter().chain(param.assist).try_for_each(|value| {
        within(path, value, if param.kind == ParamKind::Switch { SHARE } else { limits })?;
        let whole_enough = param.kind == ParamKind::Number || value.fract() == 0.0;
        require(whole_enough, path, || format!("must have whole numbers, not {value}"))
    })
}
