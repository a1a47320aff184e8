//! Turns the player's own charms and pieces into items.

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message};

use super::query::{LevelCharm, LevelPiece};
use super::read::draft::{DEFENCES, Draft, RESISTANCES, SKILLS_PER_ITEM, within};
use super::slots::{SlotKind, Slots};
use super::tables::{Item, MOST_LEVELS, Points, Tables};
use crate::gear::OwnIdentity;
use crate::names::{Id, Kind, Lookup, NameLog};
use crate::terms::Language;

/// How the names of skills are read.
pub enum Spelling<'l> {
    /// In full, as a file has them.
    Full,
    /// As a player types them. What an abbreviation was taken for is noted.
    Typed(&'l mut NameLog),
}

impl Spelling<'_> {
    fn skill(&mut self, tables: &Tables, name: &str) -> Result<Id, InputError> {
        let names = &tables.skill_index;
        match (self, names.find(name)) {
            (_, &[skill]) => Ok(skill),
            (Self::Typed(log), _) => match names.lookup(name) {
                Lookup::Short(full, &[skill]) => {
                    log.read_as(name, full);
                    Ok(skill)
                }
                Lookup::Several(fitting) => Err(Kind::Skill.several(name, &fitting)),
                _ => names.one(name, Kind::Skill),
            },
            (Self::Full, _) => names.one(name, Kind::Skill),
        }
    }

    /// Skills with levels of `least` or more.
    fn levels(&mut self, tables: &Tables, skills: &[(String, i32)], least: i64) -> Result<Vec<(Id, i32)>, InputError> {
        check_count("skills on one thing", skills.len(), SKILLS_PER_ITEM)?;
        let known = |(name, level): &(String, i32)| {
            Ok((self.skill(tables, name)?, within(*level, "level", least..=MOST_LEVELS.into())?))
        };
        skills.iter().map(known).collect()
    }

    /// The skills of a charm or a weapon.
    pub fn points(&mut self, tables: &Tables, skills: &[(String, i32)]) -> Result<Points, InputError> {
        Draft::points(self.levels(tables, skills, 0)?.into_iter().map(|(skill, level)| (skill, level as u8)))
    }
}

pub fn charm(tables: &Tables, charm: &LevelCharm, mut spelling: Spelling<'_>) -> Result<Item, InputError> {
    let largest = tables.edition.largest_slot();
    let for_weapon = Slots::sized(SlotKind::Weapon, &charm.weapon_slots, largest)?;
    if for_weapon != Slots::default() && tables.edition.weapon_kind() != SlotKind::Weapon {
        return Err(InputError::new(message!("armor_no_weapon_slots", "only Wilds' charms have weapon slots")));
    }
    let slots = (Slots::sized(SlotKind::Armor, &charm.slots, largest)? + for_weapon).of_holder()?;
    Ok(Item { slots, points: spelling.points(tables, &charm.skills)?, ..Item::default() })
}

/// A charm in names.
pub fn named_charm(tables: &Tables, slots: Slots, points: &[(Id, u8)], language: Language) -> LevelCharm {
    let named = |&(skill, level): &(Id, u8)| (tables.skill(skill).name.get(language).to_owned(), level.into());
    LevelCharm {
        slots: slots.sizes(SlotKind::Armor),
        weapon_slots: slots.sizes(SlotKind::Weapon),
        skills: points.iter().map(named).collect(),
    }
}

/// An own piece and its figures. `index` is its place in the player's list.
pub fn piece(
    tables: &Tables,
    own: &LevelPiece,
    index: usize,
    mut spelling: Spelling<'_>,
) -> Result<(OwnIdentity, Item), InputError> {
    let identity = OwnIdentity::new(tables, own.name.as_deref(), own.base.as_deref(), own.part, index)?;
    let original = identity.base.map(|id| tables.gear[identity.part].row(id).clone()).unwrap_or_default();
    let mut piece = Item { rarity: 0, full_set: None, ..original };
    let defence = within(own.defence.saturating_add(piece.defence.into()), "defence", DEFENCES)? as i16;
    piece.first_defence = (piece.first_defence + (defence - piece.defence)).max(0);
    piece.defence = defence;
    for (&element, &more) in &own.resistances {
        let resistance = &mut piece.resistances[element as usize];
        *resistance = within(more.saturating_add((*resistance).into()), "resistance", RESISTANCES)? as i8;
    }
    if let Some(sizes) = &own.slots {
        piece.slots = Slots::sized(SlotKind::Armor, sizes, tables.edition.largest_slot())?.of_holder()?;
    }
    let mut levels: Vec<(Id, i32)> = piece.points.iter().map(|&(skill, level)| (skill, level.into())).collect();
    for (skill, more) in spelling.levels(tables, &own.skills, -i64::from(MOST_LEVELS))? {
        match levels.iter_mut().find(|known| known.0 == skill) {
            Some(known) => known.1 += more,
            None => levels.push((skill, more)),
        }
    }
    piece.points =
        Draft::points(levels.into_iter().map(|(skill, level)| (skill, level.clamp(0, u8::MAX.into()) as u8)))?;
    let left = piece.points.iter().map(|entry| entry.0);
    piece.innate = left.filter(|skill| identity.base.is_none() || piece.innate.contains(skill)).collect();
    Ok((identity, piece))
}
