//! A query in numbers, with every name looked up and every figure checked.

use std::collections::BTreeMap;

use super::slots::Slots;
use super::tables::{CHARM, CHOSEN, Item, Points, Tables};
use crate::damage::Weapon;
use crate::gear::{Gear, OwnNames, Owned};
use crate::names::Id;
use crate::terms::{Element, Gender};

/// More of one decoration than a hunter has slots.
pub const PLENTY: u8 = 21;

/// A set in numbers. Its decorations have no places yet, since whether they fit is a matter of counting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetIds {
    /// What each part and the charm's place hold. The player's own items are numbered after those of the tables.
    pub worn: [Option<Id>; CHOSEN],
    pub decorations: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
pub struct Goal {
    /// Each skill once.
    pub wanted: Points,
    pub weapon: Item,
    /// The weapon's attack and affinity, if the attack is known.
    pub strike: Option<Weapon>,
    pub uptimes: BTreeMap<String, u8>,
    /// The uptime of each series of the tables.
    pub series_uptimes: Vec<u8>,
    /// The player's pieces of each part, and then her charms.
    pub own: [Vec<Item>; CHOSEN],
    pub own_names: OwnNames,
    /// How many there are of each decoration, excluded or not.
    pub stock: Vec<u8>,
    /// Decorations that the set has whatever else it gets.
    pub fitted: Vec<Id>,
    pub keep: Slots,
    pub allow_forged: bool,
    pub allow_transcend: bool,
    pub max_rarity: u8,
    pub gender: Gender,
    /// What a holder must have. `Some(None)` keeps it empty.
    pub pins: [Option<Option<Id>>; CHOSEN],
    /// One for each of the query's exclusions.
    pub exclusions: Vec<Gear>,
    pub owned: Option<Owned>,
    pub prefer_owned: bool,
    pub min_resist: Vec<(Element, i32)>,
    pub min_defence: i32,
}

/// Why an item may not be worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Gender,
    Rarity,
    Forged,
    Unowned,
    Excluded,
}

impl Goal {
    /// The items of the tables for a holder.
    fn listed<'t>(&self, tables: &'t Tables, holder: usize) -> &'t [Item] {
        match tables.transcended.get(holder) {
            Some(pieces) if self.allow_transcend && !pieces.is_empty() => pieces,
            _ => &tables.gear[holder].rows,
        }
    }

    pub fn item<'a>(&'a self, tables: &'a Tables, holder: usize, id: Id) -> &'a Item {
        let listed = self.listed(tables, holder);
        listed.get(usize::from(id)).unwrap_or_else(|| &self.own[holder][usize::from(id) - listed.len()])
    }

    /// An item's index among the player's own, if it is one of them.
    pub fn own_index(tables: &Tables, holder: usize, id: Id) -> Option<usize> {
        usize::from(id).checked_sub(tables.gear[holder].rows.len())
    }

    pub fn own_id(tables: &Tables, holder: usize, index: usize) -> Id {
        (tables.gear[holder].rows.len() + index) as Id
    }

    /// Whether the player has listed her pieces, and this one is not among them.
    pub fn lacks(&self, holder: usize, id: Id) -> bool {
        let owned = self.owned.as_ref().and_then(|owned| owned.get(holder)?.get(usize::from(id)));
        owned == Some(&false)
    }

    fn filter(&self, tables: &Tables, holder: usize, id: Id, item: &Item) -> Option<Obstacle> {
        if item.gender.is_some_and(|gender| gender != self.gender) {
            Some(Obstacle::Gender)
        } else if item.rarity > self.max_rarity {
            Some(Obstacle::Rarity)
        } else if holder == CHARM && !self.allow_forged && Self::own_index(tables, holder, id).is_none() {
            Some(Obstacle::Forged)
        } else if !self.prefer_owned && self.lacks(holder, id) {
            Some(Obstacle::Unowned)
        } else {
            None
        }
    }

    /// What rules an item out, pins aside.
    pub fn obstacle(&self, tables: &Tables, holder: usize, id: Id) -> Option<Obstacle> {
        let is_excluded = self.exclusions.iter().any(|gear| gear.items.contains(&(holder, id)));
        self.filter(tables, holder, id, self.item(tables, holder, id)).or(is_excluded.then_some(Obstacle::Excluded))
    }

    /// The items that a holder may have.
    pub fn allowed<'a>(&'a self, tables: &'a Tables, holder: usize) -> Vec<(Id, &'a Item)> {
        let listed = self.listed(tables, holder);
        let mut is_excluded = vec![false; listed.len() + self.own[holder].len()];
        for id in self.exclusions.iter().flat_map(|gear| gear.on(holder)) {
            is_excluded[usize::from(id)] = true;
        }
        let is_allowed = |&(id, item): &(Id, &Item)| {
            self.pins[holder].is_none_or(|pin| pin == Some(id))
                && !is_excluded[usize::from(id)]
                && self.filter(tables, holder, id, item).is_none()
        };
        let mut allowed = Vec::with_capacity(is_excluded.len());
        allowed.extend((0..).zip(listed.iter().chain(&self.own[holder])).filter(is_allowed));
        allowed
    }

    pub fn may_be_empty(&self, holder: usize) -> bool {
        self.pins[holder].is_none_or(|pin| pin.is_none())
    }

    /// How many of each decoration a search may add to those that are fitted.
    pub fn usable(&self) -> Vec<u8> {
        let mut usable = self.stock.clone();
        for &id in self.exclusions.iter().flat_map(|gear| &gear.decorations) {
            usable[usize::from(id)] = 0;
        }
        for &id in &self.fitted {
            usable[usize::from(id)] = usable[usize::from(id)].saturating_sub(1);
        }
        usable
    }
}
