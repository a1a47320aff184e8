//! The values of a TOML file, each of which knows its key and its line.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, did_you_mean, fold, quote};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::ParamKind;
use super::tidy::has_decimal_commas;
use crate::limits;

pub(super) fn parse(text: &str) -> Result<Spanned<DeValue<'_>>, InputError> {
    let table = DeTable::parse(text).map_err(|error| {
        let cause = format!("this is not valid TOML: {}", error.message());
        InputError::at_line(line_of(text, error.span().map_or(0, |span| span.start)), cause)
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

fn line_of(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// A value of the file, with the way to it.
#[derive(Clone)]
pub(super) struct Item<'a> {
    text: &'a str,
    path: String,
    pub name: String,
    offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    /// The whole of a text, [parsed](parse).
    pub fn root(text: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { text, path: String::new(), name: String::new(), offset: 0, value }
    }

    pub fn error_on_line(&self, cause: String) -> InputError {
        InputError::at_line(line_of(self.text, self.offset), cause)
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> InputError {
        self.error_on_line(format!("`{}` {cause}", minmaxer_text::escape::terminal(&self.path)))
    }

    pub fn unknown(&self, names: &[&str]) -> InputError {
        self.error(format!("is not a known key{}", did_you_mean(&self.name, names.iter().copied())))
    }

    pub fn source(&self) -> &str {
        self.text.get(self.value.span()).unwrap_or_default()
    }

    pub fn expected(&self, what: &str) -> InputError {
        let found = self.as_str().map_or_else(|| quote(self.source()).replace('"', ""), quote);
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
    pub fn keyed(&self) -> Result<Vec<Self>, InputError> {
        self.entries(fold)
    }

    /// The entries of a table whose keys are the game's own names, which events must match exactly.
    pub fn named(&self) -> Result<Vec<Self>, InputError> {
        self.entries(str::to_owned)
    }

    pub fn named_numbers(&self) -> Result<BTreeMap<String, f64>, InputError> {
        self.named()?.iter().map(|item| Ok((item.name.clone(), item.number()?))).collect()
    }

    pub fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Option<Self>; N], InputError> {
        let items = self.keyed()?;
        match items.iter().find(|item| !names.contains(&item.name.as_str())) {
            Some(unknown) => Err(unknown.unknown(&names)),
            None => Ok(names.map(|name| items.iter().find(|item| item.name == name).cloned())),
        }
    }

    /// The deepest entry on the way to a dotted path.
    pub fn nearest(&self, path: &str) -> Self {
        let path_key = format!("{}.", fold(path));
        let leads_there = |item: &Self| path_key.starts_with(&format!("{}.", item.path));
        let next = self.keyed().ok().and_then(|items| items.into_iter().find(leads_there));
        next.map_or_else(|| self.clone(), |next| next.nearest(path))
    }

    pub fn elements(&self) -> Result<Vec<Self>, InputError> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list in square brackets"))?;
        Ok(array.iter().map(|value| Item { value, ..self.clone() }).collect())
    }

    fn integer(&self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn number(&self) -> Result<f64, InputError> {
        let float = || self.value.get_ref().as_float()?.as_str().parse().ok();
        // Adding 0 turns -0 into 0.
        let number = self.integer().map(|integer| integer as f64).or_else(float).map(|number| number + 0.0);
        number.ok_or_else(|| self.expected("a number"))
    }

    pub fn whole(&self) -> Result<u64, InputError> {
        let from_float = || self.number().ok().filter(|number| number.fract() == 0.0).map(|number| number as i128);
        let whole = self.integer().or_else(from_float).and_then(|integer| u64::try_from(integer).ok());
        whole.ok_or_else(|| self.expected("a whole number, not negative"))
    }

    pub fn as_str(&self) -> Option<&str> {
        self.value.get_ref().as_str()
    }

    pub fn flag(&self) -> Result<bool, InputError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn param_value(&self, kind: ParamKind) -> Result<f64, InputError> {
        if kind == ParamKind::Switch { self.flag().map(f64::from) } else { self.number() }
    }

    pub fn six_values(&self, kind: ParamKind) -> Result<[f64; 6], InputError> {
        let values: Vec<_> = self.elements()?.iter().map(|item| item.param_value(kind)).collect::<Result<_, _>>()?;
        values.try_into().map_err(|values: Vec<_>| {
            let hint = if has_decimal_commas(self.source()) { "; write decimals with a point" } else { "" };
            self.error(format!("must have six values, for levels 0 to 5, not {}{hint}", values.len()))
        })
    }
}
