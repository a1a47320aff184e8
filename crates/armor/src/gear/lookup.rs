//! Finds the gear that a name or a word stands for.

use minmaxer_text::{InputError, canonical, message, quote};

use super::own::OwnNames;
use super::tables::{GearTables, indexes};
use crate::names::{Dictionary, Id, Kind, Lookup, Name, NameLog};
use crate::terms::{Holder, Language};

/// Everything that one name or word stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gear {
    /// Each after its holder, in the order of the holders.
    pub items: Vec<(usize, Id)>,
    pub decorations: Vec<Id>,
}

/// The names of a game's gear and of the player's own pieces.
#[derive(Clone, Copy)]
pub(crate) struct GearNames<'t, 'o> {
    pub tables: &'t dyn GearTables,
    pub own: &'o OwnNames,
}

impl Gear {
    pub fn on(&self, holder: usize) -> impl Iterator<Item = Id> {
        self.items.iter().filter(move |item| item.0 == holder).map(|item| item.1)
    }

    fn found(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}

impl<'t> GearNames<'t, '_> {
    fn gather(self, find: impl Fn(&Dictionary) -> Vec<Id>) -> Gear {
        let on = |holder: usize| find(self.tables.item_index(holder)).into_iter().map(move |id| (holder, id));
        let items = (0..self.tables.holders()).flat_map(on).collect();
        Gear { items, decorations: find(self.tables.decoration_index()) }
    }

    /// Everything of this name.
    pub fn named(self, name: &str) -> Option<Gear> {
        let own = || self.own.find(name).map(|item| Gear { items: vec![item], decorations: Vec::new() });
        let spelt = || self.gather(|index| index.find(name).to_vec()).found();
        self.gather(|index| index.exactly(name).to_vec()).found().or_else(own).or_else(spelt)
    }

    /// Everything that has these words in its name.
    pub fn family(self, words: &str) -> Option<Gear> {
        self.gather(|index| index.having_words(words)).found()
    }

    /// A family, and also the pieces that are named otherwise but are made of it. Fatalis's own armor is called
    /// Dragonhead, for one.
    pub fn monster(self, words: &str) -> Option<Gear> {
        let mut gear = self.family(words).unwrap_or_default();
        gear.items.extend(self.tables.made_of(words));
        gear.items.sort_unstable();
        gear.items.dedup();
        gear.found()
    }

    /// What a name stands for that may be shortened; nothing if it is bad.
    pub fn typed(self, name: &str, log: &mut NameLog) -> Gear {
        if let Some(gear) = self.named(name) {
            return gear;
        }
        if log.is_full() {
            log.refuse(Kind::Gear.unknown(name, []));
            return Gear::default();
        }
        let fitting = |index| match Dictionary::lookup(index, name) {
            Lookup::Spelt(name, _) | Lookup::Short(name, _) => vec![name],
            Lookup::Several(names) => names,
            Lookup::Unknown => Vec::new(),
        };
        match indexes(self.tables).flat_map(fitting).collect::<Vec<&str>>()[..] {
            [] => log.refuse(Kind::Gear.unknown(name, indexes(self.tables).flat_map(Dictionary::names))),
            [full] => {
                log.read_as(name, full);
                return self.named(full).unwrap_or_default();
            }
            ref names => log.refuse(Kind::Gear.several(name, names)),
        }
        Gear::default()
    }

    /// The items of one holder that a name stands for; none if it is bad.
    pub fn pinned(self, holder: Holder, name: &str, log: &mut NameLog) -> Vec<Id> {
        let gear = self.named(name).unwrap_or_default();
        let here: Vec<Id> = gear.on(holder as usize).collect();
        if !here.is_empty() {
            return here;
        }
        let index = self.tables.item_index(holder as usize);
        let Some(&(other, _)) = gear.items.first().filter(|_| index.find(name).is_empty()) else {
            return log.all(index, name, Kind::Piece).to_vec();
        };
        log.refuse(InputError::new(message!(
            "armor_other_part",
            "{name} is worn on the {other}, not the {part}",
            name = quote(name),
            other = Holder::ALL[other],
            part = holder
        )));
        Vec::new()
    }

    pub fn names(self, gear: &Gear, language: Language) -> Vec<String> {
        let items =
            gear.items.iter().map(|&(holder, id)| self.own.item(self.tables, holder, id, language).into_owned());
        let decorations = gear.decorations.iter().map(|&id| self.tables.decoration_name(id).get(language).to_owned());
        items.chain(decorations).collect()
    }

    /// The gear of the tables that the text might be the beginning of, the best of each holder first.
    pub fn suggest(tables: &'t dyn GearTables, text: &str, language: Language) -> Vec<&'t str> {
        let mut found: Vec<(usize, &Name)> = Vec::new();
        for holder in 0..tables.holders() {
            let ids = tables.item_index(holder).suggest(text);
            found.extend(ids.into_iter().map(|id| tables.item_name(holder, id)).enumerate());
        }
        let ids = tables.decoration_index().suggest(text);
        found.extend(ids.into_iter().map(|id| tables.decoration_name(id)).enumerate());
        let typed = canonical(text);
        found.sort_by_cached_key(|&(place, name)| (name.all().all(|name| canonical(name) != typed), place));
        found.into_iter().map(|(_, name)| name.get(language)).collect()
    }
}

pub(crate) fn not_a_piece(name: &str) -> InputError {
    InputError::new(message!("armor_not_a_piece", "{name} is a decoration, not a piece", name = quote(name)))
}
