//! Tables while they are read. Whatever the files' format, all that the search relies on is checked here.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message, quote};

use crate::levels::slots::{Slot, SlotKind, Slots};
use crate::levels::tables::{
    CHARM, Decoration, Edition, Item, MOST_LEVELS, Named, Points, Secret, Skill, Tables, Tier, WeaponRow,
};
use crate::limits;
use crate::names::{Dictionary, Id, Name};

/// Skills and bonuses in a game.
const SKILLS: usize = 500;
/// Skills on one item or decoration.
pub const SKILLS_PER_ITEM: usize = 16;
const FULL_SETS: usize = 32;

pub const LEVELS: RangeInclusive<i64> = 1..=MOST_LEVELS as i64;
pub const RARITIES: RangeInclusive<i64> = 1..=99;
pub const DEFENCES: RangeInclusive<i64> = 0..=limits::DEFENCE as i64;
pub const RESISTANCES: RangeInclusive<i64> = -limits::POINTS as i64..=limits::POINTS as i64;

#[derive(Default)]
pub struct Draft {
    pub tables: Tables,
    /// The skills by each of their names, spelt as in the files.
    skill_ids: HashMap<String, Id>,
}

/// A figure, if it is within its range.
pub fn within<T: Copy + Into<i64>>(value: T, what: &str, range: RangeInclusive<i64>) -> Result<T, InputError> {
    let error = || limits::out_of_range(what, *range.start() as i32, *range.end() as i32);
    range.contains(&value.into()).then_some(value).ok_or_else(error)
}

/// A description on one line.
pub fn description(english: &str, japanese: &str) -> Name {
    let words = |text: &str| {
        text.split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    Name::new(&words(english).join(" "), &words(japanese).concat())
}

fn push<T>(table: &mut Named<T>, name: Name, row: T) -> Result<Id, InputError> {
    check_count("rows in a table", table.rows.len() + 1, limits::ROWS)?;
    table.rows.push(row);
    table.names.push(name);
    Ok(table.rows.len() as Id - 1)
}

/// Indexes names that several rows may share.
fn plain<T>(table: &mut Named<T>) {
    table.index =
        Dictionary::plain((0..).zip(&table.names).flat_map(|(id, name)| name.all().map(move |name| (name, id))));
}

impl Draft {
    pub fn new(edition: Edition) -> Self {
        Self { tables: Tables { edition, ..Tables::default() }, ..Self::default() }
    }

    /// Adds a skill that has one level, until [`Draft::add_level`] gives it more.
    pub fn add_skill(&mut self, name: Name, description: Name) -> Result<Id, InputError> {
        check_count("skills and bonuses", self.tables.skills.len() + 1, SKILLS)?;
        let id = self.tables.skills.len() as Id;
        for known in name.all() {
            if self.skill_ids.insert(known.to_owned(), id).is_some_and(|other| other != id) {
                return Err(InputError::new(message!(
                    "armor_skill_twice",
                    "two skills are called {name}",
                    name = quote(known)
                )));
            }
        }
        self.tables.skills.push(Skill { name, description, last: 1, ..Skill::default() });
        Ok(id)
    }

    pub fn find_skill(&self, name: &str) -> Option<Id> {
        let tidy = || self.skill_ids.get(&name.split_whitespace().collect::<Vec<_>>().join(" "));
        self.skill_ids.get(name).or_else(tidy).copied()
    }

    pub fn skill(&self, name: &str) -> Result<Id, InputError> {
        self.find_skill(name).ok_or_else(|| {
            InputError::new(message!("armor_missing_skill", "the table of skills lacks {name}", name = quote(name)))
        })
    }

    pub fn add_level(&mut self, skill: Id, level: u8) -> Result<(), InputError> {
        let last = &mut self.tables.skills[usize::from(skill)].last;
        *last = within(level, "level", LEVELS)?.max(*last);
        Ok(())
    }

    pub fn add_tier(&mut self, bonus: Id, pieces: u8, name: Name) -> Result<(), InputError> {
        self.add_level(bonus, pieces)?;
        let tiers = &mut self.tables.skills[usize::from(bonus)].tiers;
        if tiers.last().is_some_and(|before| before.pieces > pieces) {
            return Err(InputError::new(message!("armor_tier_order", "a bonus's tiers must be in rising order")));
        }
        tiers.push(Tier { pieces, name });
        Ok(())
    }

    /// Lets a query ask for a tier by its own name.
    pub fn name_tier(&mut self, bonus: Id, pieces: u8, name: Name) -> Result<(), InputError> {
        push(&mut self.tables.named_tiers, name, (bonus, pieces)).map(drop)
    }

    pub fn add_grant(&mut self, bonus: Id, pieces: u8, skill: Id) -> Result<(), InputError> {
        let skill = &mut self.tables.skills[usize::from(skill)];
        if !skill.tiers.is_empty() {
            return Err(InputError::new(message!(
                "armor_nested_bonus",
                "a bonus can grant a skill, but not another bonus"
            )));
        }
        skill.granted_by.push((bonus, pieces));
        Ok(())
    }

    pub fn add_secret(&mut self, skill: Id, locked: u8, keys: Vec<Id>) -> Result<(), InputError> {
        let skill = &mut self.tables.skills[usize::from(skill)];
        if locked >= skill.last || !skill.tiers.is_empty() {
            return Err(InputError::new(message!(
                "armor_secret_level",
                "a secret must leave a skill's first level open"
            )));
        }
        skill.secret = Some(Secret { cap: skill.last - locked, keys });
        Ok(())
    }

    /// Checks some levels of skills, and adds up those of one skill.
    pub fn points(given: impl IntoIterator<Item = (Id, u8)>) -> Result<Points, InputError> {
        let mut points = Points::new();
        for (skill, level) in given.into_iter().filter(|entry| entry.1 > 0) {
            let known = points.iter().position(|entry| entry.0 == skill).map_or(0, |at| points.remove(at).1);
            points.push((skill, within(level.saturating_add(known), "level", LEVELS)?));
            check_count("skills on one thing", points.len(), SKILLS_PER_ITEM)?;
        }
        Ok(points)
    }

    /// The slots of a holder.
    pub fn slots(&self, kind: SlotKind, sizes: &[u8]) -> Result<Slots, InputError> {
        Slots::sized(kind, sizes, self.tables.edition.largest_slot())?.of_holder()
    }

    pub fn add_piece(&mut self, part: usize, name: Name, piece: Item) -> Result<Id, InputError> {
        within(piece.defence, "defence", DEFENCES)?;
        within(piece.first_defence, "defence", DEFENCES)?;
        within(piece.rarity, "rarity", RARITIES)?;
        for resistance in piece.resistances {
            within(resistance, "resistance", RESISTANCES)?;
        }
        push(&mut self.tables.gear[part], name, piece)
    }

    pub fn add_charm(&mut self, name: Name, rarity: u8, points: Points) -> Result<Id, InputError> {
        self.add_piece(CHARM, name, Item { points, rarity, ..Item::default() })
    }

    pub fn add_full_set(&mut self) -> Result<Id, InputError> {
        self.tables.full_sets += 1;
        check_count("full sets", self.tables.full_sets, FULL_SETS)?;
        Ok(self.tables.full_sets as Id - 1)
    }

    pub fn add_decoration(&mut self, name: Name, slot: Slot, points: Points) -> Result<(), InputError> {
        within(slot.size, "size", 1..=self.tables.edition.largest_slot().into())?;
        check_count("decorations", self.tables.decorations.rows.len() + 1, limits::DECORATIONS)?;
        push(&mut self.tables.decorations, name, Decoration { slot, points }).map(drop)
    }

    pub fn add_weapon(&mut self, name: Name, weapon: WeaponRow) -> Result<(), InputError> {
        push(&mut self.tables.weapons, name, weapon).map(drop)
    }

    /// Indexes every name.
    pub fn finish(self) -> Tables {
        let mut tables = self.tables;
        for skill in &mut tables.skills {
            // Japanese players write a level as `Lv7`. The number after a bonus is no level.
            let before_level = if skill.tiers.is_empty() { "Lv" } else { " " };
            let with = |name: &str, glue: &str, level: u8| match name {
                "" => String::new(),
                name => format!("{name}{glue}{level}"),
            };
            let label = |level| {
                Name::new(&with(&skill.name.english, " ", level), &with(&skill.name.japanese, before_level, level))
            };
            skill.labels = (1..=skill.last).map(label).collect();
        }
        let skills = (0..).zip(&tables.skills).flat_map(|(id, skill)| skill.name.all().map(move |name| (name, id)));
        tables.skill_index = Dictionary::plain(skills);
        for table in &mut tables.gear {
            table.index = Dictionary::number(table.names.iter_mut().collect());
        }
        tables.decorations.index = Dictionary::number(tables.decorations.names.iter_mut().collect());
        plain(&mut tables.named_tiers);
        plain(&mut tables.weapons);
        tables
    }
}
