//! The names of the player's own pieces. In each part, those are numbered on from the pieces of the tables.

use std::borrow::Cow;
use std::collections::HashMap;

use minmaxer_text::{InputError, canonical, message, quote};

use super::tables::{GearTables, indexes};
use crate::names::{Dictionary, Id, Kind, Name, fault_in};
use crate::terms::{Language, PARTS, Part};

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnNames {
    names: [Vec<Name>; PARTS],
    /// By the canonical form of each name.
    items: HashMap<String, (usize, Id)>,
}

/// Where an own piece is worn, what it was made from, and what it is called.
pub(crate) struct OwnIdentity {
    pub part: usize,
    pub base: Option<Id>,
    name: Name,
    /// Whether the player chose the name.
    is_named: bool,
}

impl OwnIdentity {
    /// A piece without a name is called after its base and its `index` in the player's list. That name is known in every
    /// language, so that a pin on it outlasts a change of language.
    pub fn new(
        tables: &dyn GearTables,
        name: Option<&str>,
        base: Option<&str>,
        part: Option<Part>,
        index: usize,
    ) -> Result<Self, InputError> {
        let Some(typed) = base else {
            let (Some(part), Some(name)) = (part, name) else {
                return Err(InputError::new(message!(
                    "armor_needs_base",
                    "it needs a base, or else a name and a part"
                )));
            };
            return Ok(Self { part: part as usize, base: None, is_named: true, name: Name::tidied(name, "")? });
        };
        let (part, base) = base_of(tables, typed, part)?;
        let usual = || {
            let listed = tables.item_name(part, base);
            let numbered = |name: &str| format!("{name} (own {index})");
            let mut name =
                Name::new(&numbered(listed.get(Language::English)), &numbered(listed.get(Language::Japanese)));
            name.add(&numbered(typed), None);
            Ok(name)
        };
        Ok(Self {
            part,
            base: Some(base),
            is_named: name.is_some(),
            name: name.map_or_else(usual, |name| Name::tidied(name, ""))?,
        })
    }
}

impl OwnNames {
    /// Refuses a name that another piece has.
    pub fn add(&mut self, tables: &dyn GearTables, identity: OwnIdentity) -> Result<(), InputError> {
        let OwnIdentity { part, name, is_named, .. } = identity;
        let is_listed = |name: &str| is_named && indexes(tables).any(|index| !index.find(name).is_empty());
        if let Some(taken) = name.all().find(|name| is_listed(name) || self.find(name).is_some()) {
            return Err(name_taken(taken));
        }
        let id = (tables.item_count(part) + self.names[part].len()) as Id;
        self.items.extend(name.all().map(|name| (canonical(name), (part, id))));
        self.names[part].push(name);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<(usize, Id)> {
        self.items.get(&canonical(name)).copied()
    }

    /// The name of any item, whether it is of the tables or her own.
    pub fn item<'g>(&self, tables: &'g dyn GearTables, holder: usize, id: Id, language: Language) -> Cow<'g, str> {
        match usize::from(id).checked_sub(tables.item_count(holder)) {
            Some(index) => self.names[holder][index].get(language).to_owned().into(),
            None => tables.item_name(holder, id).get(language).into(),
        }
    }
}

/// Says which of a query's own pieces a fault is in: by the name that the player gave it, or else by its `index`.
pub(crate) fn in_own_piece(name: Option<&str>, index: usize, error: InputError) -> InputError {
    let subject = match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => message!("armor_in_piece", "own piece {name}", name = quote(name)),
        None => message!("armor_in_nameless_piece", "own piece {index} (from 0)", index = index),
    };
    fault_in(subject, error)
}

pub(crate) fn name_taken(name: &str) -> InputError {
    InputError::new(message!("armor_name_taken", "another piece is called {name}", name = quote(name)))
}

/// The part and the row of the piece that an own piece was made from.
pub(crate) fn base_of(tables: &dyn GearTables, name: &str, given: Option<Part>) -> Result<(usize, Id), InputError> {
    let given = given.map(|part| part as usize);
    let first = |find: for<'d> fn(&'d Dictionary, &str) -> &'d [Id]| {
        given.into_iter().chain(0..PARTS).find(|&part| !find(tables.item_index(part), name).is_empty())
    };
    let part = first(Dictionary::exactly).or_else(|| first(Dictionary::find));
    let part =
        part.ok_or_else(|| Kind::Piece.unknown(name, indexes(tables).take(PARTS).flat_map(Dictionary::names)))?;
    if given.is_some_and(|given| given != part) {
        return Err(InputError::new(message!("armor_base_part", "its base is worn on another part")));
    }
    Ok((part, tables.item_index(part).one(name, Kind::Piece)?))
}
