//! What a game has, for lists, menus and completion.

use std::collections::{BTreeMap, HashSet};

use minmaxer_text::canonical;
use serde::Serialize;

use super::slots::Slot;
use super::tables::{CHARM, Edition, Named, PARTS, Points, Series, Tables};
use super::wish::split_level;
use crate::damage::{ALWAYS, EffectInfo};
use crate::names::{Dictionary, Id, Name};
use crate::request::AsObject;
use crate::terms::Language;

/// The size and the reach of a game's tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelSummary {
    /// Whose rules and files the game has.
    pub edition: Edition,
    /// Pieces of armor.
    pub pieces: usize,
    /// Skills, bonuses aside.
    pub skills: usize,
    /// Set and group bonuses.
    pub bonuses: usize,
    /// Decorations.
    pub decorations: usize,
    /// Forged charms.
    pub forged_charms: usize,
    /// Weapons.
    pub weapons: usize,
    /// The highest rarity of a piece or a forged charm.
    pub last_rarity: u8,
    /// The size of the largest slot.
    pub largest_slot: u8,
    /// Whether any piece is for one gender only.
    pub has_genders: bool,
    /// Whether pieces can be transcended.
    pub can_transcend: bool,
    /// Whether there are charms to hunt for.
    pub has_rolled_charms: bool,
    /// For how much of a hunt each condition is taken to hold unless the player says, in per cent.
    pub uptime: BTreeMap<String, u8>,
}

/// A level of a skill, or a tier of a bonus, that can be asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelSkill<'g> {
    /// The name and the level, as a query writes them.
    pub skill: &'g str,
    /// The name.
    pub tree: &'g str,
    /// The level, or the pieces.
    pub points: i32,
    /// For a tier of a bonus: its own name in Wilds, and in World the skill that it grants.
    pub tier: Option<&'g str>,
    /// The skills of which one must unlock this level, if it is a secret one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlocked_by: Vec<&'g str>,
    /// What the skill does, where the tables say.
    pub description: Option<&'g str>,
    /// What this level does to damage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<EffectInfo<'g>>,
}

/// A weapon of the tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct WeaponInfo<'g> {
    /// Its name.
    pub name: &'g str,
    /// True attack.
    pub attack: i32,
    /// Per cent.
    pub affinity: i32,
    /// The sizes of its slots.
    pub slots: Vec<u8>,
    /// Its levels of skills and pieces of bonuses. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub skills: Vec<(&'g str, u8)>,
}

/// A decoration of the tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DecorationInfo<'g> {
    /// Its name.
    pub name: &'g str,
    /// The least slot that takes it.
    pub slot: Slot,
    /// Its levels of skills. In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub skills: Vec<(&'g str, u8)>,
}

pub fn summary(tables: &Tables) -> LevelSummary {
    let items = || tables.gear.iter().flat_map(|table| &table.rows);
    let bonuses = tables.skills.iter().filter(|skill| !skill.tiers.is_empty()).count();
    let lapsing = tables.series.iter().filter(|series| series.condition != ALWAYS);
    LevelSummary {
        edition: tables.edition,
        pieces: tables.gear[..PARTS].iter().map(|table| table.rows.len()).sum(),
        skills: tables.skills.len() - bonuses,
        bonuses,
        decorations: tables.decorations.rows.len(),
        forged_charms: tables.gear[CHARM].rows.len(),
        weapons: tables.weapons.rows.len(),
        last_rarity: items().map(|item| item.rarity).max().unwrap_or(0),
        largest_slot: tables.edition.largest_slot(),
        has_genders: items().any(|item| item.gender.is_some()),
        can_transcend: tables.can_transcend(),
        has_rolled_charms: tables.edition == Edition::Rise || !tables.rolls.is_empty(),
        uptime: lapsing.map(|series| (series.condition.clone(), series.uptime)).collect(),
    }
}

/// The rows that the text could be short for, the best first, and then those that have it in a name. All if it is empty.
fn matching<'n>(index: &Dictionary, names: impl Iterator<Item = &'n Name>, text: &str) -> Vec<Id> {
    let typed = canonical(text);
    let mut found = if typed.is_empty() { Vec::new() } else { index.suggest(text) };
    let has_it = |name: &Name| typed.is_empty() || name.all().any(|name| canonical(name).contains(&typed));
    found.extend((0..).zip(names).filter(|(_, name)| has_it(name)).map(|(id, _)| id));
    let mut seen = HashSet::new();
    found.retain(|&id| seen.insert(id));
    found
}

fn rows<T>(table: &Named<T>, text: &str) -> Vec<Id> {
    matching(&table.index, table.names.iter(), text)
}

pub fn skills<'g>(tables: &'g Tables, text: &str, language: Language) -> Vec<LevelSkill<'g>> {
    let (name, _) = split_level(text);
    let mut found = matching(&tables.skill_index, tables.skills.iter().map(|skill| &skill.name), &name);
    let of_tiers = rows(&tables.named_tiers, &name).into_iter().map(|tier| tables.named_tiers.row(tier).0);
    let granting = found.iter().flat_map(|&id| &tables.skill(id).granted_by).map(|&(bonus, _)| bonus);
    found.extend(of_tiers.chain(granting).collect::<Vec<Id>>());
    let mut seen = HashSet::new();
    found.retain(|&id| seen.insert(id));
    let levels = |id: Id| tables.skill(id).steps().into_iter().map(move |level| info(tables, id, level, language));
    found.into_iter().flat_map(levels).collect()
}

fn info<'g>(tables: &'g Tables, id: Id, level: u8, language: Language) -> LevelSkill<'g> {
    let skill = tables.skill(id);
    let effect = |series: &'g Series| {
        let effect = series.at(level).filter(|_| series.skill == id)?;
        Some(EffectInfo::new(&series.condition, effect, &series.source))
    };
    let keys = skill.secret.iter().filter(|secret| level > secret.cap).flat_map(|secret| &secret.keys);
    LevelSkill {
        skill: skill.label(level, language),
        tree: skill.name.get(language),
        points: level.into(),
        tier: skill.tiers.iter().find(|tier| tier.pieces == level).map(|tier| tier.name.get(language)),
        unlocked_by: keys.map(|&key| tables.skill(key).name.get(language)).collect(),
        description: Some(skill.description.get(language)).filter(|text| !text.is_empty()),
        effects: tables.series.iter().filter_map(effect).collect(),
    }
}

fn named_points<'g>(tables: &'g Tables, points: &Points, language: Language) -> Vec<(&'g str, u8)> {
    points.iter().map(|&(skill, level)| (tables.skill(skill).name.get(language), level)).collect()
}

pub fn weapons<'g>(tables: &'g Tables, text: &str, language: Language) -> Vec<WeaponInfo<'g>> {
    let weapons = &tables.weapons;
    let has_its_name = |&id: &Id| weapons.index.exactly(weapons.name(id, Language::English)).last() == Some(&id);
    let info = |id: Id| {
        let weapon = weapons.row(id);
        WeaponInfo {
            name: weapons.name(id, language),
            attack: weapon.attack,
            affinity: weapon.affinity,
            slots: weapon.slots.sizes(tables.edition.weapon_kind()),
            skills: named_points(tables, &weapon.points, language),
        }
    };
    rows(weapons, text).into_iter().filter(has_its_name).map(info).collect()
}

pub fn decorations<'g>(tables: &'g Tables, text: &str, language: Language) -> Vec<DecorationInfo<'g>> {
    let info = |id: Id| {
        let decoration = tables.decorations.row(id);
        let skills = named_points(tables, &decoration.points, language);
        DecorationInfo { name: tables.decorations.name(id, language), slot: decoration.slot, skills }
    };
    rows(&tables.decorations, text).into_iter().map(info).collect()
}
