//! Reads a config from TOML, and says on which line it is wrong.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, did_you_mean, fold, quote};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{Slot, keys};
use super::tidy::{has_decimal_commas, tidy};
use super::{Config, Equipment, ParamKind, Parameter, Policy, VERSION};
use crate::limits;

pub(super) const TOP_LEVEL: [&str; 14] = [
    "version",
    "policy",
    "seed",
    "heist_params",
    "orders",
    "vigilance",
    "params",
    "own_params",
    "points",
    "own_actions",
    "rooms",
    "adaptive",
    "pacing",
    "equipment",
];

impl Config {
    /// Reads a config file's bytes, in UTF-8, UTF-16 or Shift_JIS. What it leaves out is as in [`Config::default`].
    ///
    /// # Errors
    /// Names the line and the key of the first unknown key or bad value.
    pub fn from_toml(toml: impl AsRef<[u8]>) -> Result<Self, InputError> {
        minmaxer_text::limits::check_size("a config", toml.as_ref().len(), limits::CONFIG_BYTES)?;
        let text = minmaxer_text::decode(toml.as_ref())?;
        let text = if DeTable::parse(&text).is_ok() { text } else { tidy(&text)? };
        let root = DeTable::parse(&text).map_err(|error| {
            let cause = format!("this is not valid TOML: {}", error.message());
            InputError::at_line(line_of(&text, error.span().map_or(0, |span| span.start)), cause)
        })?;
        let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
        let root = Item { text: &text, path: String::new(), name: String::new(), offset: 0, value: &root };

        let mut config = Self::default();
        let mut items = root.keyed()?;
        // A newer file is refused as such, not for whichever of its new keys comes first.
        items.sort_by_key(|item| item.name != "version");
        items.iter().try_for_each(|item| config.read_top_level(item))?;
        config.check().map_err(|fault| root.nearest(&fault.path).error_on_line(fault.to_string()))?;
        Ok(config)
    }

    fn read_top_level(&mut self, item: &Item<'_>) -> Result<(), InputError> {
        match item.name.as_str() {
            "version" => match item.whole()? {
                VERSION => {}
                other => return Err(item.error(format!("is {other}, but this release reads version {VERSION}"))),
            },
            "policy" => {
                let name = item.value.get_ref().as_str().map(fold);
                let policy = Policy::ALL.iter().find(|policy| Some(policy.name()) == name.as_deref());
                self.policy = *policy.ok_or_else(|| item.expected("\"fixed\", \"paper\" or \"adaptive\""))?;
            }
            "seed" | "heist_params" => self.read_key("", item)?,
            "params" => item.keyed()?.iter().try_for_each(|item| self.read_heist_param(item))?,
            "own_params" => self.own_params = item.named()?.iter().map(own_param).collect::<Result<_, _>>()?,
            "own_actions" => self.own_actions = item.named_numbers()?,
            "equipment" => {
                let kinds = item.named()?;
                if !kinds.is_empty() {
                    let read =
                        |kind: &Item<'_>| Ok((kind.name.clone(), equipment(kind, self.equipment.get(&kind.name))?));
                    self.equipment = kinds.iter().map(read).collect::<Result<_, InputError>>()?;
                }
            }
            table if TOP_LEVEL.contains(&table) => {
                item.keyed()?.iter().try_for_each(|item| self.read_key(table, item))?
            }
            _ => return Err(self.unknown_key(item, TOP_LEVEL.to_vec())),
        }
        Ok(())
    }

    fn read_key(&mut self, table: &str, item: &Item<'_>) -> Result<(), InputError> {
        if (table, item.name.as_str()) == ("adaptive", "offsets") {
            self.adaptive.offsets = item.named_numbers()?;
            return Ok(());
        }
        let mut known: Vec<_> = keys(self).into_iter().filter(|key| key.table == table).collect();
        match known.iter_mut().find(|key| key.name == item.name).map(|key| &mut key.slot) {
            Some(Slot::Real(value, _)) => **value = item.number()?,
            Some(Slot::Whole(value, _)) => **value = item.whole()?,
            Some(Slot::Small(value, limits)) => {
                let number = item.number().ok().filter(|&number| number.fract() == 0.0 && limits.admit(number));
                **value = number.ok_or_else(|| item.expected(&format!("a whole number {limits}")))? as i8;
            }
            Some(Slot::Flag(value)) => **value = item.flag()?,
            None => {
                let names = known.iter().map(|key| key.name).collect();
                return Err(self.unknown_key(item, names));
            }
        }
        Ok(())
    }

    fn read_heist_param(&mut self, item: &Item<'_>) -> Result<(), InputError> {
        let Some(param) = self.params.iter_mut().find(|param| param.name == item.name) else {
            let hint = did_you_mean(&item.name, self.params.iter().map(|param| param.name.as_str()));
            return Err(item.error(format!("is not a known key (a game's own go in [own_params.NAME]){hint}")));
        };
        param.values = item.six_values(param.kind)?;
        Ok(())
    }

    /// Points to the right table if the key is only misplaced, as happens when a line is added at the end of a file.
    fn unknown_key(&mut self, item: &Item<'_>, names: Vec<&str>) -> InputError {
        let home = keys(self).into_iter().find(|key| key.name == item.name).map(|key| key.table);
        match home.or((item.name == "policy").then_some("")) {
            Some("") => item.error("is not a known key; it belongs above the first table"),
            Some(table) => item.error(format!("is not a known key; it belongs in [{table}]")),
            None => item.unknown(&names),
        }
    }
}

fn own_param(table: &Item<'_>) -> Result<Parameter, InputError> {
    let [values, assist, whole] = table.fields(["values", "assist", "whole"])?;
    let values = values.ok_or_else(|| table.error("needs `values`, for levels 0 to 5"))?;
    let kind = if values.elements()?.first().is_some_and(|first| first.flag().is_ok()) {
        ParamKind::Switch
    } else if whole.map_or(Ok(false), |whole| whole.flag())? {
        ParamKind::Count
    } else {
        ParamKind::Number
    };
    let assist = assist.map(|assist| assist.param_value(kind)).transpose()?;
    Ok(Parameter { name: table.name.clone(), kind, values: values.six_values(kind)?, assist })
}

fn equipment(table: &Item<'_>, default: Option<&Equipment>) -> Result<Equipment, InputError> {
    let [first_level, rank] = table.fields(["first_level", "rank"])?;
    let first_level = first_level.map_or(Ok(default.map_or(1, |kind| kind.first_level)), |level| level.whole())?;
    let rank = match (rank, default) {
        (Some(rank), _) if has_decimal_commas(rank.source()) => {
            return Err(rank.error("seems to have decimal commas; write 0.5, or put a space after each comma"));
        }
        (Some(rank), _) => rank.elements()?.iter().map(Item::number).collect::<Result<_, _>>()?,
        (None, Some(default)) => default.rank.clone(),
        (None, None) => return Err(table.error("needs `rank`, a number for each level")),
    };
    Ok(Equipment { first_level, rank })
}

fn line_of(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// A value of the file, with the way to it.
#[derive(Clone)]
struct Item<'a> {
    text: &'a str,
    path: String,
    name: String,
    offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl Item<'_> {
    fn error_on_line(&self, cause: String) -> InputError {
        InputError::at_line(line_of(self.text, self.offset), cause)
    }

    fn error(&self, cause: impl std::fmt::Display) -> InputError {
        self.error_on_line(format!("`{}` {cause}", minmaxer_text::escape::terminal(&self.path)))
    }

    fn unknown(&self, names: &[&str]) -> InputError {
        self.error(format!("is not a known key{}", did_you_mean(&self.name, names.iter().copied())))
    }

    fn source(&self) -> &str {
        self.text.get(self.value.span()).unwrap_or_default()
    }

    fn expected(&self, what: &str) -> InputError {
        let found = self.value.get_ref().as_str().map_or_else(|| quote(self.source()).replace('"', ""), quote);
        self.error(format!("must be {what}, not {found}"))
    }

    /// The entries of a table in the file's order, under the names that `rename` gives them.
    fn entries(&self, rename: fn(&str) -> String) -> Result<Vec<Self>, InputError> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let mut items = BTreeMap::new();
        for (key, value) in table {
            minmaxer_text::limits::check_size("a key", key.get_ref().len(), limits::NAME_BYTES)
                .map_err(|error| InputError::at_line(line_of(self.text, key.span().start), error.cause))?;
            let name = rename(key.get_ref());
            let path = if self.path.is_empty() { name.clone() } else { format!("{}.{name}", self.path) };
            let item = Item { text: self.text, path, name: name.clone(), offset: key.span().start, value };
            if let Some(earlier) = items.insert(name, item) {
                return Err(earlier.error("is given twice"));
            }
        }
        let mut items: Vec<_> = items.into_values().collect();
        items.sort_by_key(|item| item.offset);
        Ok(items)
    }

    /// The entries of a table whose keys are this format's, and so may be in any letter case.
    fn keyed(&self) -> Result<Vec<Self>, InputError> {
        self.entries(fold)
    }

    /// The entries of a table whose keys are the game's own names, which events must match exactly.
    fn named(&self) -> Result<Vec<Self>, InputError> {
        self.entries(str::to_owned)
    }

    fn named_numbers(&self) -> Result<BTreeMap<String, f64>, InputError> {
        self.named()?.iter().map(|item| Ok((item.name.clone(), item.number()?))).collect()
    }

    fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Option<Self>; N], InputError> {
        let items = self.keyed()?;
        match items.iter().find(|item| !names.contains(&item.name.as_str())) {
            Some(unknown) => Err(unknown.unknown(&names)),
            None => Ok(names.map(|name| items.iter().find(|item| item.name == name).cloned())),
        }
    }

    /// The deepest entry on the way to a dotted path.
    fn nearest(&self, path: &str) -> Self {
        let path_key = format!("{}.", fold(path));
        let leads_there = |item: &Self| path_key.starts_with(&format!("{}.", item.path));
        let next = self.keyed().ok().and_then(|items| items.into_iter().find(leads_there));
        next.map_or_else(|| self.clone(), |next| next.nearest(path))
    }

    fn elements(&self) -> Result<Vec<Self>, InputError> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list in square brackets"))?;
        Ok(array.iter().map(|value| Item { value, ..self.clone() }).collect())
    }

    fn integer(&self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    fn number(&self) -> Result<f64, InputError> {
        let float = || self.value.get_ref().as_float()?.as_str().parse().ok();
        // Adding 0 turns -0 into 0.
        let number = self.integer().map(|integer| integer as f64).or_else(float).map(|number| number + 0.0);
        number.ok_or_else(|| self.expected("a number"))
    }

    fn whole(&self) -> Result<u64, InputError> {
        let from_float = || self.number().ok().filter(|number| number.fract() == 0.0).map(|number| number as i128);
        let whole = self.integer().or_else(from_float).and_then(|integer| u64::try_from(integer).ok());
        whole.ok_or_else(|| self.expected("a whole number, not negative"))
    }

    fn flag(&self) -> Result<bool, InputError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    fn param_value(&self, kind: ParamKind) -> Result<f64, InputError> {
        if kind == ParamKind::Switch { self.flag().map(f64::from) } else { self.number() }
    }

    fn six_values(&self, kind: ParamKind) -> Result<[f64; 6], InputError> {
        let values: Vec<_> = self.elements()?.iter().map(|item| item.param_value(kind)).collect::<Result<_, _>>()?;
        values.try_into().map_err(|values: Vec<_>| {
            let hint = if has_decimal_commas(self.source()) { "; write decimals with a point" } else { "" };
            self.error(format!("must have six values, for levels 0 to 5, not {}{hint}", values.len()))
        })
    }
}
