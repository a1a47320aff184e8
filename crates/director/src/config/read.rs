//! Reads a config from TOML, and says on which line it is wrong.

use minmaxer_text::{InputError, did_you_mean, fold};

use super::item::{Item, parse};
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
        let text = if parse(&text).is_ok() { text } else { tidy(&text)? };
        let document = parse(&text)?;
        let root = Item::root(&text, &document);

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
                let name = item.as_str().map(fold);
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
