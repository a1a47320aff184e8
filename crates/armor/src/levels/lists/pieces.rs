//! Lists of augmented pieces: the rows of wiki-db and RiseSim, and the project's own JSON.

use std::collections::HashSet;

use minmaxer_text::{InputError, canonical, message, quote};
use serde::Deserialize;

use super::lines::{self, Format, Line};
use super::listed::Listed;
use crate::gear::{GearNames, OwnNames, base_of, name_taken};
use crate::levels::own::{self, Spelling};
use crate::levels::query::LevelPiece;
use crate::levels::slots::{LARGEST, PER_HOLDER, SlotKind};
use crate::levels::tables::{ELEMENTS, MOST_LEVELS, Tables};
use crate::limits;
use crate::request::{Misfit, each_lenient};
use crate::terms::Element;

/// A row has the base, the change in defence, those in resistance, the growth of each slot, and then pairs.
const FIRST_RESISTANCE: usize = 2;
const FIRST_SLOT: usize = FIRST_RESISTANCE + ELEMENTS;
const FIRST_PAIR: usize = FIRST_SLOT + PER_HOLDER;

#[derive(Deserialize)]
struct Versioned {
    #[serde(deserialize_with = "each_lenient")]
    pieces: Vec<LevelPiece>,
}

impl From<Versioned> for Vec<LevelPiece> {
    fn from(list: Versioned) -> Self {
        list.pieces
    }
}

struct Pieces<'t> {
    tables: &'t Tables,
    /// The names that earlier pieces were given, in canonical form.
    names: HashSet<String>,
}

impl Format for Pieces<'_> {
    type Entry = LevelPiece;
    type Versioned = Versioned;
    const WHAT: &'static str = "pieces";
    const MOST: usize = limits::OWN_PIECES;
    const HEADER: &'static str = "ベース装備";

    fn is_name(&self, text: &str) -> bool {
        self.tables.gear.iter().any(|gear| !gear.index.find(text).is_empty())
    }

    fn entry(&self, line: &Line<'_>) -> Result<LevelPiece, InputError> {
        let row = line.row;
        if line.fields < FIRST_PAIR {
            return Err(InputError::new(message!(
                "armor_piece_fields",
                "a piece has at least {fields} fields, not {found}: its base, then the changes in defence, five resistances and three slots",
                fields = FIRST_PAIR,
                found = line.fields
            )));
        }
        let (part, base) = base_of(self.tables, row.cell(0), None)?;
        let name_column = line.header.iter().position(|name| name == "名前").filter(|&column| column >= FIRST_PAIR);
        // RiseSim's name is followed by the part, and by the final sizes where that is filled in.
        let final_sizes = name_column.filter(|&column| !row.cell(column + 1).is_empty()).map(|column| column + 2);
        let mut slots = self.tables.gear[part].row(base).slots.sizes(SlotKind::Armor);
        slots.resize(PER_HOLDER, 0);
        for (place, size) in slots.iter_mut().enumerate() {
            *size = match final_sizes {
                Some(first) => line.number(first + place, 0, LARGEST.into())?,
                None => *size + line.number::<u8>(FIRST_SLOT + place, 0, (LARGEST - *size).into())?,
            };
        }
        slots.retain(|&size| size > 0);
        let most_defence = i64::from(limits::DEFENCE);
        let mut piece = LevelPiece {
            name: name_column.map(|column| row.cell(column).to_owned()).filter(|name| !name.is_empty()),
            base: Some(row.cell(0).to_owned()),
            defence: line.number(1, -most_defence, most_defence)?,
            slots: Some(slots),
            skills: line.pairs(FIRST_PAIR..name_column.unwrap_or(row.cells.len()), -i64::from(MOST_LEVELS))?,
            ..LevelPiece::default()
        };
        let most_resistance = i64::from(limits::POINTS);
        for (column, &element) in (FIRST_RESISTANCE..).zip(Element::ALL) {
            let change: i32 = line.number(column, -most_resistance, most_resistance)?;
            piece.resistances.extend((change != 0).then_some((element, change)));
        }
        Ok(piece)
    }

    fn judge(&mut self, piece: &mut LevelPiece, index: usize) -> Result<Option<InputError>, InputError> {
        own::piece(self.tables, piece, index, Spelling::Full)?;
        let is_taken = |name: &mut String| {
            GearNames { tables: self.tables, own: &OwnNames::default() }.named(name).is_some()
                || !self.names.insert(canonical(name))
        };
        let Some(name) = piece.name.take_if(is_taken) else { return Ok(None) };
        if piece.base.is_none() {
            let taken = name_taken(&name);
            piece.name = Some(name);
            return Err(taken);
        }
        Ok(Some(InputError::new(message!(
            "armor_renamed",
            "another piece is called {name}, so this one goes by its base and its number",
            name = quote(&name)
        ))))
    }
}

pub fn read(tables: &Tables, bytes: &[u8], misfit: Misfit) -> Result<Listed<LevelPiece>, InputError> {
    lines::read(Pieces { tables, names: HashSet::new() }, bytes, misfit)
}
