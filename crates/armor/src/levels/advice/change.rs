//! The single changes to a query that an explanation offers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::levels::query::LevelQuery;
use crate::levels::tables::Tables;
use crate::levels::wish;
use crate::names::{Kind, NameLog};
use crate::terms::{Element, Holder};

/// A change to a query. It displays as advice in English, and [`LevelGame::apply`](crate::LevelGame::apply) makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum LevelChange {
    /// A weapon with these slots: one is a size larger, or there is one more of size 1.
    WeaponSlots { weapon_slots: Vec<u8> },
    /// The highest level or tier of a skill that works.
    LowerSkill { skill: String, to: String },
    /// One skill fewer.
    DropSkill { skill: String },
    /// Anything in a pinned holder.
    LiftPin { part: Holder },
    /// One exclusion fewer, named as in the query.
    LiftExclusion { name: String },
    /// No least resistance to one element.
    LiftResistance { element: Element },
    /// No least defence.
    LiftDefence,
    /// One more of a decoration than the player has.
    AddDecoration { name: String },
    /// One slot fewer to keep free.
    DropKeptSlot { size: u8 },
    /// Forged charms may be used.
    AllowForged,
    /// Pieces are transcended.
    AllowTranscend,
    /// Pieces that the player does not have may be used, as few as can be.
    PreferOwned,
    /// The first rarity at which the query succeeds.
    Rarity { max_rarity: u8 },
}

impl fmt::Display for LevelChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WeaponSlots { weapon_slots } => {
                let sizes: Vec<String> = weapon_slots.iter().map(u8::to_string).collect();
                write!(f, "use a weapon with slots {}", sizes.join("-"))
            }
            Self::LowerSkill { skill, to } => write!(f, "lower {skill} to {to}"),
            Self::DropSkill { skill } => write!(f, "drop {skill}"),
            Self::LiftPin { part } => write!(f, "unpin the {part}"),
            Self::LiftExclusion { name } => write!(f, "stop excluding {name}"),
            Self::LiftResistance { element } => write!(f, "ask for no least {element} resistance"),
            Self::LiftDefence => write!(f, "ask for no least defence"),
            Self::AddDecoration { name } => write!(f, "get one more {name}"),
            Self::DropKeptSlot { size } => write!(f, "keep one slot of size {size} fewer"),
            Self::AllowForged => write!(f, "allow forged charms"),
            Self::AllowTranscend => write!(f, "transcend the armor"),
            Self::PreferOwned => write!(f, "forge pieces that you do not have yet"),
            Self::Rarity { max_rarity } => write!(f, "reach rarity {max_rarity}"),
        }
    }
}

pub fn apply(tables: &Tables, query: &LevelQuery, change: &LevelChange) -> LevelQuery {
    let wish = |text: &str| wish::typed(tables, text, &mut NameLog::default());
    let is_same_skill = |one: &str, other: &str| wish(one).map(|wish| wish.0) == wish(other).map(|wish| wish.0);
    let mut query = query.clone();
    match change {
        LevelChange::WeaponSlots { weapon_slots } => query.weapon_slots = Some(weapon_slots.clone()),
        LevelChange::LowerSkill { skill, to } => {
            for text in query.skills.iter_mut().filter(|text| is_same_skill(text, skill)) {
                text.clone_from(to);
            }
        }
        LevelChange::DropSkill { skill } => query.skills.retain(|text| !is_same_skill(text, skill)),
        LevelChange::LiftPin { part } => query.pin.retain(|pinned, _| pinned != part),
        LevelChange::LiftExclusion { name } => query.exclude.retain(|excluded| excluded != name),
        LevelChange::LiftResistance { element } => query.min_resist.retain(|asked, _| asked != element),
        LevelChange::LiftDefence => query.min_defence = 0,
        LevelChange::AddDecoration { name } => {
            let id = |name: &str| NameLog::default().one(&tables.decorations.index, name, Kind::Decoration);
            if let Some(counts) = &mut query.decorations {
                match counts.iter_mut().find(|(listed, _)| id(listed) == id(name)) {
                    Some((_, count)) => *count = count.saturating_add(1),
                    None => counts.extend((!query.allow_unlisted).then(|| (name.clone(), 1))),
                }
            }
        }
        LevelChange::DropKeptSlot { size } => {
            if let Some(index) = query.keep_slots.iter().position(|kept| kept == size) {
                query.keep_slots.remove(index);
            }
        }
        LevelChange::AllowForged => query.allow_forged = true,
        LevelChange::AllowTranscend => query.allow_transcend = true,
        LevelChange::PreferOwned => query.prefer_owned = true,
        &LevelChange::Rarity { max_rarity } => query.max_rarity = Some(max_rarity),
    }
    query
}
