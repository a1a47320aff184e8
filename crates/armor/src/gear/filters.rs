//! What a player excludes and what she has. In both lists, a word may stand for a whole family.

use minmaxer_text::limits::{check_count, check_size};
use minmaxer_text::{InputError, decode, json, message, quote, table};

use super::lookup::{Gear, GearNames};
use super::own::OwnNames;
use super::tables::GearTables;
use crate::answer::Excluded;
use crate::limits;
use crate::names::NameLog;
use crate::request::in_brackets;
use crate::terms::{Language, PARTS};

/// For each piece of the tables, whether the player has it.
pub(crate) type Owned = [Vec<bool>; PARTS];

/// Reads the lists of one query.
pub(crate) struct Filters<'a> {
    gear: GearNames<'a, 'a>,
    /// How many entries have been tried as words. Each costs a pass over every name, so their number is limited.
    words: usize,
}

impl<'a> Filters<'a> {
    pub fn new(gear: GearNames<'a, 'a>) -> Self {
        Self { gear, words: 0 }
    }

    /// What an entry stands for, and whether it was a word for a family.
    fn read(
        &mut self,
        entry: &str,
        family: fn(GearNames<'a, 'a>, &str) -> Option<Gear>,
        log: &mut NameLog,
    ) -> (Gear, bool) {
        if let Some(gear) = self.gear.named(entry) {
            return (gear, false);
        }
        self.words += 1;
        if let Err(error) = check_count("words for a family", self.words, limits::FAMILIES) {
            log.refuse(error);
            return (Gear::default(), false);
        }
        family(self.gear, entry).map_or_else(|| (self.gear.typed(entry, log), false), |gear| (gear, true))
    }

    /// The gear of each exclusion, and a report of what each word took out.
    pub fn exclusions(
        &mut self,
        entries: &[String],
        language: Language,
        log: &mut NameLog,
    ) -> (Vec<Gear>, Vec<Excluded>) {
        let mut exclusions = Vec::new();
        let mut report = Vec::new();
        for entry in entries {
            let (gear, is_word) = self.read(entry, GearNames::monster, log);
            if is_word {
                report.push(Excluded { word: entry.clone(), names: self.gear.names(&gear, language) });
            }
            exclusions.push(gear);
        }
        (exclusions, report)
    }

    /// The pieces that count as hers, unless all do. With no list, she can still prefer her own pieces.
    pub fn owned(&mut self, entries: Option<&[String]>, is_preferred: bool, log: &mut NameLog) -> Option<Owned> {
        if entries.is_none() && is_preferred && self.gear.own.is_empty() {
            log.note(message!("armor_nothing_owned", "no owned pieces are listed, so none could be preferred"));
            return None;
        }
        let entries = entries.or(is_preferred.then_some(&[]))?;
        let mut owned: Owned = std::array::from_fn(|part| vec![false; self.gear.tables.item_count(part)]);
        for entry in entries {
            let (gear, is_word) = self.read(entry, GearNames::family, log);
            let mut count = 0;
            for (holder, id) in gear.items {
                // Her own pieces lie past the end and are hers anyway. Forged charms have a switch of their own.
                if let Some(is_owned) = owned.get_mut(holder).and_then(|owned| owned.get_mut(usize::from(id))) {
                    *is_owned = true;
                    count += 1;
                }
            }
            if is_word {
                log.note(message!(
                    "armor_owned_family",
                    "{word} stands for {count} owned pieces",
                    word = quote(entry),
                    count = count
                ));
            }
        }
        Some(owned)
    }
}

/// Reads the names of the pieces that a player has: one or more a line, or a JSON list.
pub(crate) fn read_owned(tables: &dyn GearTables, bytes: &[u8]) -> Result<Vec<String>, InputError> {
    check_size("a list of pieces", bytes.len(), limits::FILE_BYTES)?;
    let text = decode(bytes)?;
    if in_brackets(&text).is_some_and(|rest| rest.starts_with(['"', ']'])) {
        return json::parse(&text);
    }
    let own = OwnNames::default();
    let mut filters = Filters::new(GearNames { tables, own: &own });
    let mut names = Vec::new();
    let mut log = NameLog::default();
    for row in table::rows(&text, table::delimiter_of_rows(&text))?.into_iter().filter(|row| !row.is_comment()) {
        for name in row.cells.into_iter().filter(|cell| !cell.is_empty()) {
            log.on_line(row.line, |log| drop(filters.read(&name, GearNames::family, log)));
            names.push(name);
        }
        check_count("owned pieces", names.len(), limits::EXCLUSIONS)?;
    }
    log.finish()?;
    // A failed export would otherwise pass for owning nothing.
    if names.is_empty() { Err(limits::empty_list()) } else { Ok(names) }
}
