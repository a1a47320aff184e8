//! The tables of one game, by number.

use serde::Serialize;

use super::slots::{LARGEST, Slot, SlotKind, Slots};
use crate::damage::Effect;
use crate::gear::GearTables;
use crate::names::{Dictionary, Id, Name};
pub(crate) use crate::terms::PARTS;
use crate::terms::{Gender, Language};

pub const CHARM: usize = PARTS;
/// The holders that a search chooses: the parts and the charm.
pub const CHOSEN: usize = PARTS + 1;
pub const ELEMENTS: usize = 5;
/// No skill has more levels, and nothing gives more.
pub const MOST_LEVELS: u8 = 15;
/// Stormsoul lifts innate skills by as much as it exceeds this level, and by at most the next number.
pub const STORMSOUL_IDLE: u8 = 3;
pub const STORMSOUL_MOST: u8 = 2;
const LARGEST_IN_WILDS: u8 = 3;

/// Levels of skills and pieces of bonuses.
pub type Points = Vec<(Id, u8)>;

/// Whose rules and files a game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edition {
    /// World with Iceborne.
    #[default]
    World,
    /// Rise with Sunbreak.
    Rise,
    /// Wilds.
    Wilds,
}

/// A skill, or a bonus, which counts pieces in place of levels.
#[derive(Debug, Default)]
pub struct Skill {
    pub name: Name,
    pub description: Name,
    /// Its last level, or the pieces of its last tier.
    pub last: u8,
    /// Empty unless it is a bonus.
    pub tiers: Vec<Tier>,
    /// The bonuses that grant it, each with its pieces.
    pub granted_by: Vec<(Id, u8)>,
    pub secret: Option<Secret>,
    /// Its name with each level from 1, as a query writes them.
    pub labels: Vec<Name>,
}

#[derive(Debug)]
pub struct Tier {
    pub pieces: u8,
    /// Its own name in Wilds, and in World that of the skill which it grants.
    pub name: Name,
}

/// A skill stops at `cap` unless the set has one of the `keys`.
#[derive(Debug)]
pub struct Secret {
    pub cap: u8,
    pub keys: Vec<Id>,
}

/// A piece, a charm or a weapon.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub points: Points,
    /// The skills that Stormsoul lifts.
    pub innate: Vec<Id>,
    pub slots: Slots,
    pub defence: i16,
    pub first_defence: i16,
    pub resistances: [i8; ELEMENTS],
    /// 0 for what the player lists as her own.
    pub rarity: u8,
    pub gender: Option<Gender>,
    /// The full set that it can only be worn in.
    pub full_set: Option<Id>,
}

#[derive(Debug)]
pub struct Decoration {
    pub slot: Slot,
    pub points: Points,
}

#[derive(Clone, Debug, Default)]
pub struct WeaponRow {
    pub slots: Slots,
    pub points: Points,
    pub attack: i32,
    pub affinity: i32,
}

/// Rows, their names, and the way from a name to its row.
#[derive(Debug)]
pub struct Named<T> {
    pub rows: Vec<T>,
    pub names: Vec<Name>,
    pub index: Dictionary,
}

/// What one skill does to damage under one condition. Of its rows, the highest that is reached applies.
#[derive(Debug)]
pub struct Series {
    pub skill: Id,
    pub condition: String,
    /// The default, in per cent.
    pub uptime: u8,
    /// Another skill, and its least level, without which nothing applies.
    pub needs: Option<(Id, u8)>,
    /// By rising level.
    pub rows: Vec<(u8, Effect)>,
    /// Where the figures come from.
    pub source: String,
}

/// One way in which Wilds rolls a charm: these slots, and one entry of each group.
#[derive(Debug)]
pub struct Roll {
    pub rarity: u8,
    pub slots: Slots,
    pub groups: Vec<Points>,
}

#[derive(Debug, Default)]
pub struct Tables {
    pub edition: Edition,
    pub skills: Vec<Skill>,
    pub skill_index: Dictionary,
    /// The tiers that have a name of their own, as a bonus and its pieces.
    pub named_tiers: Named<(Id, u8)>,
    /// The pieces of each part, and then the forged charms.
    pub gear: [Named<Item>; CHOSEN],
    /// The pieces after transcending. It is empty in a game that has none.
    pub transcended: [Vec<Item>; PARTS],
    pub full_sets: usize,
    pub decorations: Named<Decoration>,
    pub weapons: Named<WeaponRow>,
    pub stormsoul: Option<Id>,
    pub series: Vec<Series>,
    pub rolls: Vec<Roll>,
    /// The name of a rolled charm of each rarity.
    pub roll_names: Vec<(u8, Name)>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), names: Vec::new(), index: Dictionary::default() }
    }
}

impl<T> Named<T> {
    pub fn row(&self, id: Id) -> &T {
        &self.rows[usize::from(id)]
    }

    pub fn name(&self, id: Id, language: Language) -> &str {
        self.names[usize::from(id)].get(language)
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.rows.len() as Id
    }
}

impl Edition {
    pub(super) fn largest_slot(self) -> u8 {
        if self == Self::Wilds { LARGEST_IN_WILDS } else { LARGEST }
    }

    /// The kind of a weapon's slots.
    pub(super) fn weapon_kind(self) -> SlotKind {
        if self == Self::Wilds { SlotKind::Weapon } else { SlotKind::Armor }
    }
}

impl Skill {
    /// The levels at which it changes: all of a skill's, and a bonus's tiers.
    pub fn steps(&self) -> Vec<u8> {
        if self.tiers.is_empty() {
            return (1..=self.last).collect();
        }
        self.tiers.iter().map(|tier| tier.pieces).collect()
    }

    /// The level that its bare name asks for.
    pub fn first_step(&self) -> u8 {
        self.tiers.first().map_or(1, |tier| tier.pieces)
    }

    pub fn label(&self, level: u8, language: Language) -> &str {
        self.labels[usize::from(level) - 1].get(language)
    }
}

impl Series {
    /// What applies at this level of its skill, whatever it needs.
    pub fn at(&self, level: u8) -> Option<Effect> {
        self.rows.iter().rev().find(|row| row.0 <= level).map(|row| row.1)
    }
}

impl Tables {
    pub fn skill(&self, id: Id) -> &Skill {
        &self.skills[usize::from(id)]
    }

    pub fn skill_ids(&self) -> std::ops::Range<Id> {
        0..self.skills.len() as Id
    }

    pub fn can_transcend(&self) -> bool {
        self.transcended.iter().any(|pieces| !pieces.is_empty())
    }
}

impl GearTables for Tables {
    fn holders(&self) -> usize {
        CHOSEN
    }

    fn item_count(&self, holder: usize) -> usize {
        self.gear[holder].rows.len()
    }

    fn item_index(&self, holder: usize) -> &Dictionary {
        &self.gear[holder].index
    }

    fn item_name(&self, holder: usize, id: Id) -> &Name {
        &self.gear[holder].names[usize::from(id)]
    }

    fn decoration_index(&self) -> &Dictionary {
        &self.decorations.index
    }

    fn decoration_name(&self, id: Id) -> &Name {
        &self.decorations.names[usize::from(id)]
    }
}

/// The level of a skill among some points.
pub fn level_in(points: &[(Id, u8)], skill: Id) -> u8 {
    points.iter().find(|entry| entry.0 == skill).map_or(0, |entry| entry.1)
}
