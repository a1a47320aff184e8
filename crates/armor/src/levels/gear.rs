//! Looks up the pieces, forged charms and decorations that a query names.

use minmaxer_text::{InputError, fold, message, quote};

use super::goal::{Gear, Goal};
use super::tables::{CHOSEN, Tables};
use crate::names::{Dictionary, Id, Kind, Lookup, NameLog};
use crate::terms::{Holder, Language};

fn dictionaries(tables: &Tables) -> impl Iterator<Item = &Dictionary> {
    tables.gear.iter().map(|table| &table.index).chain([&tables.decorations.index])
}

fn gather(tables: &Tables, find: impl Fn(&Dictionary) -> Vec<Id>) -> Option<Gear> {
    let items = (0..CHOSEN).flat_map(|holder| find(&tables.gear[holder].index).into_iter().map(move |id| (holder, id)));
    let gear = Gear { items: items.collect(), decorations: find(&tables.decorations.index) };
    (gear != Gear::default()).then_some(gear)
}

/// Everything of this name, the player's own pieces included.
pub fn named(tables: &Tables, goal: &Goal, name: &str) -> Option<Gear> {
    let own = || {
        let folded = fold(name);
        let place = |(part, names): (usize, &Vec<String>)| {
            Some((part, Goal::own_id(tables, part, names.iter().position(|own| fold(own) == folded)?)))
        };
        let item = goal.own_names.iter().enumerate().find_map(place)?;
        Some(Gear { items: vec![item], decorations: Vec::new() })
    };
    let exact = gather(tables, |names| names.exactly(name).to_vec());
    exact.or_else(own).or_else(|| gather(tables, |names| names.find(name).to_vec()))
}

/// Everything that has these words in its name.
pub fn family(tables: &Tables, words: &str) -> Option<Gear> {
    gather(tables, |names| names.having_words(words))
}

/// What a name stands for that may be shortened; nothing if it is bad.
pub fn typed(tables: &Tables, goal: &Goal, name: &str, log: &mut NameLog) -> Gear {
    if let Some(gear) = named(tables, goal, name) {
        return gear;
    }
    if log.is_full() {
        log.refuse(Kind::Gear.unknown(name, []));
        return Gear::default();
    }
    let fitting = |names| match Dictionary::lookup(names, name) {
        Lookup::Spelt(name, _) | Lookup::Short(name, _) => vec![name],
        Lookup::Several(names) => names,
        Lookup::Unknown => Vec::new(),
    };
    match dictionaries(tables).flat_map(fitting).collect::<Vec<&str>>()[..] {
        [] => log.refuse(Kind::Gear.unknown(name, dictionaries(tables).flat_map(Dictionary::names))),
        [full] => {
            log.read_as(name, full);
            return named(tables, goal, full).unwrap_or_default();
        }
        ref names => log.refuse(Kind::Gear.several(name, names)),
    }
    Gear::default()
}

/// The item of one holder that a name stands for.
pub fn on_holder(tables: &Tables, goal: &Goal, holder: Holder, name: &str, log: &mut NameLog) -> Option<Id> {
    let Some(table) = tables.gear.get(holder as usize) else {
        log.refuse(InputError::new("a weapon cannot be pinned: give it as the query's weapon"));
        return None;
    };
    let items = named(tables, goal, name).unwrap_or_default().items;
    let here: Vec<Id> = items.iter().filter(|item| item.0 == holder as usize).map(|item| item.1).collect();
    match (&here[..], items.first()) {
        (&[id], _) => Some(id),
        ([], Some(&(other, _))) => {
            log.refuse(InputError::new(message!(
                "armor_other_part",
                "{name} is worn on the {other}, not the {part}",
                name = quote(name),
                other = Holder::ALL[other],
                part = holder
            )));
            None
        }
        _ => log.one(&table.index, name, Kind::Piece),
    }
}

pub fn names(tables: &Tables, goal: &Goal, gear: &Gear, language: Language) -> Vec<String> {
    let items = gear.items.iter().map(|&(holder, id)| goal.name(tables, holder, id, language));
    items.chain(gear.decorations.iter().map(|&id| tables.decorations.name(id, language))).map(str::to_owned).collect()
}
