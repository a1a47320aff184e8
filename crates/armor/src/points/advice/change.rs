//! The single changes to a query that an explanation offers.

use std::fmt;

use minmaxer_text::counted;
use serde::{Deserialize, Serialize};

use crate::names::{Id, NameLog};
use crate::points::query::Query;
use crate::points::resolve;
use crate::points::tables::Tables;
use crate::terms::{Class, Element, Gender, Language, Part};

/// A change to a query. It displays as advice in English, and [`Game::apply`](crate::Game::apply) makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Change {
    /// A weapon with this many slots, which is one more.
    WeaponSlots { weapon_slots: u8 },
    /// The next weaker skill of the same tree.
    LowerSkill { skill: String, to: String },
    /// One skill fewer.
    DropSkill { skill: String },
    /// Any piece on a pinned part.
    LiftPin { part: Part },
    /// One exclusion fewer, named as in the query.
    LiftExclusion { name: String },
    /// No least resistance to one element.
    LiftResistance { element: Element },
    /// Bad skills may be active.
    AllowBad,
    /// Event pieces may be used.
    AllowEvent,
    /// Arena pieces may be used.
    AllowArena,
    /// Compound skills stand in for their parts.
    AllowCompound,
    /// Pieces that the player does not have may be used, as few as can be.
    PreferOwned,
    /// The armor of the other class.
    Class { class: Class },
    /// The armor of the other gender.
    Gender { gender: Gender },
    /// The first progress at which the query succeeds, going on by one road; or by both, if neither is enough alone.
    Progress { hub: u8, village: u8 },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WeaponSlots { weapon_slots } => write!(f, "use a weapon with {}", counted(*weapon_slots, "slot")),
            Self::LowerSkill { skill, to } => write!(f, "lower {skill} to {to}"),
            Self::DropSkill { skill } => write!(f, "drop {skill}"),
            Self::LiftPin { part } => write!(f, "unpin the {part}"),
            Self::LiftExclusion { name } => write!(f, "stop excluding {name}"),
            Self::LiftResistance { element } => write!(f, "ask for no least {element} resistance"),
            Self::AllowBad => write!(f, "allow a bad skill"),
            Self::AllowEvent => write!(f, "allow event pieces"),
            Self::AllowArena => write!(f, "allow arena pieces"),
            Self::AllowCompound => write!(f, "let compound skills stand in for their parts"),
            Self::PreferOwned => write!(f, "forge pieces that you do not have yet"),
            Self::Class { class } => write!(f, "wear {class} armor"),
            Self::Gender { gender } => write!(f, "play a {gender} hunter"),
            Self::Progress { hub, village } => write!(f, "reach hub {hub} and village {village}"),
        }
    }
}

pub fn apply(tables: &Tables, before: &Query, change: &Change) -> Query {
    let skill = |name: &str| resolve::skill(tables, name, &mut NameLog::default());
    let class = |query: &Query| {
        let skills: Vec<Id> = query.skills.iter().filter_map(|name| skill(name)).collect();
        resolve::class(tables, &skills, Language::English, &mut NameLog::default())
    };
    let mut query = before.clone();
    match change {
        &Change::WeaponSlots { weapon_slots } => query.weapon_slots = weapon_slots,
        Change::LowerSkill { skill: lowered, to } => {
            for name in query.skills.iter_mut().filter(|name| skill(name) == skill(lowered)) {
                name.clone_from(to);
            }
        }
        Change::DropSkill { skill: dropped } => query.skills.retain(|name| skill(name) != skill(dropped)),
        Change::LiftPin { part } => query.pin.retain(|pinned, _| pinned != part),
        Change::LiftExclusion { name } => query.exclude.retain(|excluded| excluded != name),
        Change::LiftResistance { element } => query.min_resist.retain(|asked, _| asked != element),
        Change::AllowBad => query.allow_bad = true,
        Change::AllowEvent => query.allow_event = true,
        Change::AllowArena => query.allow_arena = true,
        Change::AllowCompound => query.allow_compound = true,
        Change::PreferOwned => query.prefer_owned = true,
        &Change::Class { class } => query.class = Some(class),
        &Change::Gender { gender } => query.gender = gender,
        &Change::Progress { hub, village } => {
            query.hub = Some(hub.into());
            query.village = Some(village.into());
        }
    }
    // A gunner who drops the skill that told her class is still a gunner.
    if query.class.is_none() && class(&query) != class(before) {
        query.class = Some(class(before));
    }
    query
}
