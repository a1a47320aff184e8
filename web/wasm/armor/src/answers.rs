//! Answers as the page shows them.

use minmaxer_armor::{self as armor, Change, CharmNeeds, Element, Extras, Game, Holder, Part};
use serde::Serialize;
use tsify::Tsify;

use crate::charms::Charm;
use crate::request::Query;

/// A piece, the charm or the weapon, with what is set in it.
#[derive(Serialize, Tsify)]
pub struct Gear {
    holder: Holder,
    piece: Option<String>,
    slots: u8,
    free: u8,
    decorations: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Swap {
    part: Part,
    piece: Option<String>,
    defence: i32,
}

#[derive(Serialize, Tsify)]
pub struct Outfit {
    gear: Vec<Gear>,
    charm: Option<Charm>,
    defence: i32,
    first_defence: i32,
    free_slots: u8,
    /// Each active skill with its threshold, which is negative for a bad one.
    skills: Vec<(String, i32)>,
    points: Vec<(String, i32)>,
    resistances: Vec<(Element, i32)>,
    materials: Vec<(String, u32)>,
    swaps: Vec<Swap>,
}

fn owned<T>(pairs: Vec<(&str, T)>) -> Vec<(String, T)> {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

impl Outfit {
    fn new(set: armor::Set<'_>, charms: &[armor::Charm]) -> Self {
        let gear = Holder::ALL.iter().map(|&holder| Gear {
            holder,
            piece: set.pieces.iter().find(|(part, _)| holder == (*part).into()).and_then(|piece| Some(piece.1?.into())),
            slots: set.slots.get(&holder).copied().unwrap_or(0),
            free: set.free.get(&holder).copied().unwrap_or(0),
            decorations: set.decorations.get(&holder).into_iter().flatten().map(|&name| name.into()).collect(),
        });
        let swap =
            |swap: &armor::Swap<'_>| Swap { part: swap.part, piece: swap.piece.map(Into::into), defence: swap.defence };
        Self {
            gear: gear.collect(),
            charm: set.charm.and_then(|index| charms.get(index)).cloned().map(Into::into),
            defence: set.defence,
            first_defence: set.first_defence,
            free_slots: set.free_slots,
            skills: set.skills.iter().map(|skill| (skill.skill.into(), skill.points)).collect(),
            swaps: set.swaps.iter().map(swap).collect(),
            points: owned(set.points),
            resistances: set.resistances.into_iter().collect(),
            materials: owned(set.materials),
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Fix {
    #[tsify(type = r#"
        | { change: "weapon_slots"; weapon_slots: number }
        | { change: "lower_skill"; skill: string; to: string }
        | { change: "drop_skill"; skill: string }
        | { change: "lift_pin"; part: Part }
        | { change: "lift_exclusion"; name: string }
        | { change: "lift_resistance"; element: Element }
        | { change: "progress"; hub: number; village: number }
        | { change: "allow_bad" | "allow_event" | "allow_arena" }"#)]
    change: Change,
    /// The query after the change, and the defence of its best set.
    query: Query,
    defence: i32,
}

#[derive(Serialize, Tsify)]
pub struct Answer {
    sets: Vec<Outfit>,
    conflicts: Vec<String>,
    fixes: Vec<Fix>,
    /// How many charms took part.
    charms: usize,
}

impl Answer {
    pub fn new(game: &Game, query: &armor::Query, answer: armor::Answer<'_>) -> Self {
        let fix = |fix: armor::Fix<'_>| Fix {
            query: game.apply(query, &fix.change).into(),
            change: fix.change,
            defence: fix.set.defence,
        };
        Self {
            sets: answer.sets.into_iter().map(|set| Outfit::new(set, &query.charms)).collect(),
            conflicts: answer.conflicts,
            fixes: answer.explanation.into_iter().flatten().map(fix).collect(),
            charms: query.charms.len(),
        }
    }
}

/// Each tree that has room, with the highest threshold that fits.
#[derive(Serialize, Tsify)]
pub struct Fitting(Vec<(String, i32)>);

impl From<Extras<'_>> for Fitting {
    fn from(extras: Extras<'_>) -> Self {
        Self(extras.extra.iter().map(|extra| (extra.tree.into(), extra.points)).collect())
    }
}

#[derive(Serialize, Tsify)]
pub struct Need {
    charm: Charm,
    kinds: Vec<String>,
    defence: i32,
}

#[derive(Serialize, Tsify)]
pub struct Needs(Vec<Need>);

impl From<CharmNeeds<'_>> for Needs {
    fn from(needs: CharmNeeds<'_>) -> Self {
        let need = |need: armor::CharmNeed<'_>| Need {
            charm: need.charm.into(),
            kinds: need.kinds.into_iter().map(Into::into).collect(),
            defence: need.set.defence,
        };
        Self(needs.charms.into_iter().map(need).collect())
    }
}
