//! A query with its names looked up.

use std::collections::BTreeMap;

use super::tables::{CharmIds, PARTS, Piece, Rank, Tables};
use crate::damage::Weapon;
use crate::gear::{Gear, OwnNames, Owned};
use crate::names::Id;
use crate::terms::{Class, Element, Gender, Region};

/// In each part, the player's own pieces are numbered on from those of the tables.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    /// In the query's order, each once.
    pub skills: Vec<Id>,
    /// Trees whose totals must stay above a number, besides what the skills ask.
    pub floors: Vec<(Id, i16)>,
    /// Trees in which a bad skill is no fault.
    pub tolerated: Vec<Id>,
    pub class: Class,
    pub gender: Gender,
    pub rank: Rank,
    pub weapon_slots: u8,
    /// Points that every set has.
    pub weapon_points: Vec<(Id, i16)>,
    pub charms: Vec<CharmIds>,
    pub own_pieces: [Vec<Piece>; PARTS],
    pub own_names: OwnNames,
    pub owned: Option<Owned>,
    pub prefer_owned: bool,
    /// The most pieces that a set may leave to be forged.
    pub most_to_forge: Option<i16>,
    /// For each part, the pieces that bear the pinned name; empty with no pin.
    pub pins: [Vec<Id>; PARTS],
    /// In the query's order.
    pub exclusions: Vec<Gear>,
    pub region: Region,
    pub allow_event: bool,
    pub allow_arena: bool,
    pub allow_bad: bool,
    pub allow_compound: bool,
    pub min_resist: Vec<(Element, i16)>,
    pub weapon: Option<Weapon>,
    /// By condition, in per cent.
    pub uptimes: BTreeMap<String, u8>,
}

impl Goal {
    #[inline(always)]
    pub fn piece<'a>(&'a self, tables: &'a Tables, part: usize, id: Id) -> &'a Piece {
        let listed = &tables.pieces[part];
        listed.get(usize::from(id)).unwrap_or_else(|| &self.own_pieces[part][usize::from(id) - listed.len()])
    }

    pub fn own_ids(&self, tables: &Tables, part: usize) -> std::ops::Range<Id> {
        let first = tables.pieces[part].len() as Id;
        first..first + self.own_pieces[part].len() as Id
    }

    /// Whether the player has listed her pieces, and this is not among them.
    pub fn lacks(&self, part: usize, id: Id) -> bool {
        self.owned.as_ref().is_some_and(|owned| owned[part].get(usize::from(id)) == Some(&false))
    }

    /// The compound skills that would stand in for a skill.
    pub fn compounds<'t>(&self, tables: &'t Tables, skill: Id) -> &'t [Id] {
        if self.allow_compound { &tables.skill(skill).given_by } else { &[] }
    }

    /// Whether a set that has one skill is sure to have another.
    pub fn implies(&self, tables: &Tables, had: Id, other: Id) -> bool {
        let mut ways = self.compounds(tables, other).iter().chain([&other]);
        ways.any(|&way| tables.skill(had).includes(tables.skill(way)))
    }
}
