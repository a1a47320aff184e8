//! Looks up the pieces and decorations that a query names, and reads the player's own pieces.

use minmaxer_text::limits::{check_count, check_size};
use minmaxer_text::{InputError, decode, fold, json, message, quote};
use serde::Deserialize;

use super::charms::lookup::points;
use super::goal::{Gear, Goal};
use super::query::OwnPiece;
use super::read::cells;
use super::tables::{ITEM_TREES, MAX_SLOTS, PARTS, Piece, Points, Recipe, Tables, Unlock};
use crate::limits;
use crate::names::{Dictionary, Id, Kind, Lookup, NameLog};
use crate::request::{Lenient, each_lenient};
use crate::terms::{Language, Part};

impl Gear {
    fn from(tables: &Tables, find: impl Fn(&Dictionary) -> Vec<Id>) -> Self {
        Self { pieces: tables.piece_names.each_ref().map(&find), decorations: find(&tables.decoration_names) }
    }

    fn found(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    pub fn names(&self, tables: &Tables, language: Language) -> Vec<String> {
        let labels = self.pieces.iter().zip(&tables.labels);
        let pieces = labels.flat_map(|(ids, labels)| ids.iter().map(|&id| &labels[usize::from(id)].name));
        let decorations = self.decorations.iter().map(|&id| &tables.decoration(id).name);
        pieces.chain(decorations).map(|name| name.get(language).to_owned()).collect()
    }
}

/// Everything of this name, the player's own pieces included.
pub fn named(tables: &Tables, goal: &Goal, name: &str) -> Option<Gear> {
    let own = |part: usize| {
        let pieces = goal.own_ids(tables, part).zip(&goal.own_pieces[part]);
        pieces.filter(|(_, own)| fold(&own.0) == fold(name)).map(|(id, _)| id).collect()
    };
    (Gear::from(tables, |names| names.exactly(name).to_vec()).found())
        .or_else(|| Gear { pieces: std::array::from_fn(own), decorations: Vec::new() }.found())
        .or_else(|| Gear::from(tables, |names| names.find(name).to_vec()).found())
}

/// Everything that has these words in its name.
pub fn family(tables: &Tables, words: &str) -> Option<Gear> {
    Gear::from(tables, |names| names.having_words(words)).found()
}

/// A [`family`], and also the pieces that are named otherwise but whose first material has the words in its name.
/// Fatalis's own armor is called Dragonhead, for one.
pub fn monster(tables: &Tables, words: &str) -> Option<Gear> {
    let mut gear = family(tables, words).unwrap_or_default();
    let materials = tables.material_names().having_words(words);
    let is_made_of_it = |recipe: &Recipe| recipe.first().is_some_and(|first| materials.contains(&first.0));
    for (ids, labels) in gear.pieces.iter_mut().zip(&tables.labels) {
        ids.extend((0..).zip(labels).filter(|(_, label)| is_made_of_it(&label.recipe)).map(|(id, _)| id));
        ids.sort_unstable();
        ids.dedup();
    }
    gear.found()
}

/// What a name stands for that may be shortened; nothing if it is bad.
pub fn typed(tables: &Tables, goal: &Goal, name: &str, log: &mut NameLog) -> Gear {
    if let Some(gear) = named(tables, goal, name) {
        return gear;
    }
    if log.is_full() {
        log.refuse(InputError::new(""));
        return Gear::default();
    }
    let all = || tables.piece_names.iter().chain([&tables.decoration_names]);
    let fitting = |names| match Dictionary::lookup(names, name) {
        Lookup::Spelt(name, _) | Lookup::Short(name, _) => vec![name],
        Lookup::Several(names) => names,
        Lookup::Unknown => Vec::new(),
    };
    match all().flat_map(fitting).collect::<Vec<&str>>()[..] {
        [] => log.refuse(Kind::Gear.unknown(name, all().flat_map(Dictionary::names))),
        [full] => {
            log.read_as(name, full);
            return Gear::from(tables, |names| names.exactly(full).to_vec());
        }
        ref names => log.refuse(Kind::Gear.several(name, names)),
    }
    Gear::default()
}

/// The pieces of one part that a name stands for; none if it is bad.
pub fn on_part(tables: &Tables, goal: &Goal, part: Part, name: &str, log: &mut NameLog) -> Vec<Id> {
    let mut gear = named(tables, goal, name).unwrap_or_default();
    let ids = std::mem::take(&mut gear.pieces[part as usize]);
    if !ids.is_empty() {
        return ids;
    }
    let names = &tables.piece_names[part as usize];
    match Part::ALL.iter().find(|&&other| !gear.pieces[other as usize].is_empty()) {
        Some(other) if names.find(name).is_empty() => log.refuse(InputError::new(message!(
            "armor_other_part",
            "{name} is worn on the {other}, not the {part}",
            name = quote(name),
            other = other,
            part = part
        ))),
        _ => return log.all(names, name, Kind::Piece).to_vec(),
    }
    Vec::new()
}

/// Adds the player's own piece of this index to the goal.
pub fn add_own(tables: &Tables, goal: &mut Goal, index: usize, own: &OwnPiece) -> Result<(), InputError> {
    let base = own.base.as_deref().map(|name| base(tables, name, own.part)).transpose()?;
    let part = base.map(|base| base.0).or(own.part.map(|part| part as usize));
    let name = own.name.clone().or_else(|| Some(format!("{} (own {index})", own.base.as_ref()?)));
    let (Some(part), Some(name)) = (part, name) else {
        return Err(InputError::new("it needs a base, or else a name and a part"));
    };
    if !cells::is_name(&name) {
        return Err(InputError::new(format!("its name must be {}", cells::name_rule())));
    }
    let is_listed = tables.piece_names.iter().any(|names| !names.exactly(&name).is_empty());
    if is_listed || goal.own_pieces.iter().flatten().any(|other| other.0 == name) {
        return Err(InputError::new(message!(
            "armor_name_taken",
            "another piece is called {name}",
            name = quote(&name)
        )));
    }
    let base = base.map(|base| *base.1).unwrap_or_default();
    goal.own_pieces[part].push((name, changed(tables, base, own)?));
    Ok(())
}

fn base<'t>(tables: &'t Tables, name: &str, part: Option<Part>) -> Result<(usize, &'t Piece), InputError> {
    let mut parts = (0..PARTS).filter(|&other| part.is_none_or(|part| part as usize == other));
    let Some(part) = parts.find(|&part| !tables.piece_names[part].find(name).is_empty()) else {
        return Err(Kind::Piece.unknown(name, tables.piece_names.iter().flat_map(Dictionary::names)));
    };
    Ok((part, &tables.pieces[part][usize::from(tables.piece_names[part].one(name, Kind::Piece)?)]))
}

fn changed(tables: &Tables, base: Piece, own: &OwnPiece) -> Result<Piece, InputError> {
    let sum = |what: &str, base: i16, more: i32, least: i16, most: i16| {
        let sum = i16::try_from(more.saturating_add(base.into())).ok().filter(|sum| (least..=most).contains(sum));
        sum.ok_or_else(|| limits::out_of_range(what, least.into(), most.into()))
    };
    // She has it already, however the base is got.
    let mut piece = Piece { unlock: Unlock::default(), region: None, event: false, arena: false, ..base };
    piece.class = own.class.or(base.class);
    piece.defence = sum("defence", base.defence, own.defence, 0, limits::DEFENCE)?;
    piece.first_defence = (base.first_defence + (piece.defence - base.defence)).clamp(0, limits::DEFENCE);
    piece.slots = sum("slots", 0, own.slots.unwrap_or(base.slots).into(), 0, MAX_SLOTS.into())? as u8;
    for (&element, &more) in &own.resistances {
        let resistance = &mut piece.resistances[element as usize];
        *resistance = sum("resistance", (*resistance).into(), more, -limits::POINTS, limits::POINTS)? as i8;
    }
    let mut all = base.points.list().to_vec();
    for (tree, more) in points(tables, &own.skills, None)? {
        let known = all.iter().position(|entry| entry.0 == tree).map_or(0, |at| all.remove(at).1);
        all.push((tree, sum("points", known, more.into(), -limits::POINTS, limits::POINTS)?));
    }
    all.retain(|entry| entry.1 != 0);
    check_count("trees on one piece", all.len(), ITEM_TREES)?;
    piece.points = Points::from_iter(all);
    Ok(piece)
}

/// Reads a JSON list of the player's own pieces, bare or as `{"version": 1, "pieces": [...]}`.
pub fn read_pieces(bytes: &[u8]) -> Result<Vec<OwnPiece>, InputError> {
    #[derive(Deserialize)]
    struct Versioned {
        #[serde(deserialize_with = "each_lenient")]
        pieces: Vec<OwnPiece>,
    }
    check_size("a list of pieces", bytes.len(), limits::FILE_BYTES)?;
    let text = decode(bytes)?;
    if text.trim_start().starts_with('[') {
        return Ok(json::parse::<Vec<Lenient<OwnPiece>>>(&text)?.into_iter().map(|piece| piece.0).collect());
    }
    Ok(json::parse::<Lenient<Versioned>>(&text)?.0.pieces)
}

/// Reads the names of the pieces that a player has: one or more a line, or a JSON list.
pub fn read_owned(tables: &Tables, name: &str, bytes: &[u8]) -> Result<Vec<String>, InputError> {
    check_size("a list of pieces", bytes.len(), limits::FILE_BYTES)?;
    let text = decode(bytes)?;
    if text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['"', ']'])) {
        return json::parse(&text);
    }
    let mut names = Vec::new();
    let mut log = NameLog::default();
    cells::Table::list(name, text)?.each(|row| {
        for name in row.cells.iter().filter(|cell| !cell.is_empty()) {
            if named(tables, &Goal::default(), name).is_none() && (log.is_full() || family(tables, name).is_none()) {
                log.on_line(row.line, |log| drop(typed(tables, &Goal::default(), name, log)));
            }
            names.push(name.clone());
        }
        Ok(())
    })?;
    log.finish()?;
    // A failed export would otherwise pass for owning nothing.
    if names.is_empty() { Err(limits::empty_list()) } else { Ok(names) }
}
