//! The weakest charms that would make a query work.

use std::collections::BTreeSet;

use minmaxer_text::{InputError, message};
use serde::Serialize;

use super::weakest::{Need, weakest};
use crate::answer::{Verdict, feasibility};
use crate::levels::goal::{Goal, SetIds};
use crate::levels::order::Order;
use crate::levels::own::named_charm;
use crate::levels::query::{LevelCharm, LevelQuery};
use crate::levels::rules::Rules;
use crate::levels::set::{LevelSet, present};
use crate::levels::tables::{CHARM, Edition, Points, Roll, Tables};
use crate::levels::{resolve, rolls, search};
use crate::progress::Watch;
use crate::request::Options;
use crate::terms::Language;

/// The charms to hunt for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelNeeds<'g> {
    /// About the query with the player's own charms and the forged ones. In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// By summed sizes, and then by summed levels. One blank charm if none is needed, and empty if no legal one would do.
    pub charms: Vec<LevelNeed<'g>>,
}

/// A charm with which the query succeeds, and fails with one level less or one slot a size smaller.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelNeed<'g> {
    /// In JSON, fields of the need itself.
    #[serde(flatten)]
    pub charm: LevelCharm,
    /// The rarities of the charms that can give at least as much. It is empty where the tables do not say.
    pub kinds: Vec<u8>,
    /// The name of a charm of each of those rarities.
    pub kind_names: Vec<&'g str>,
    /// One charm of the lowest of those rarities that the game can roll, and that has at least as much.
    pub legal: Option<LevelCharm>,
    /// Its place from 0 when the needs are ranked by the lowest rarity that can give them.
    pub rank: usize,
    /// The best set with it, as charm 0.
    pub set: LevelSet<'g>,
}

pub fn needs<'g>(
    tables: &'g Tables,
    query: &LevelQuery,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<LevelNeeds<'g>, InputError> {
    if tables.edition == Edition::World {
        return Err(InputError::new(message!(
            "armor_all_forged",
            "in World every charm is forged, so there is none to hunt for: a search tries them all"
        )));
    }
    if tables.edition == Edition::Wilds && tables.rolls.is_empty() {
        return Err(InputError::new(message!(
            "armor_no_charm_tables",
            "the tables lack WildsSim/MHWilds_COMBO_SHININGCHARM.csv, which says what charms exist"
        )));
    }
    let (mut goal, mut reading) = resolve::goal(tables, query, options.language)?;
    if tables.rolls.is_empty() {
        reading.notes.push(message!(
            "armor_may_never_roll",
            "the tables do not say which charms Rise can roll, so it may never roll some of these"
        ));
    }
    let feasible = feasibility(search::succeeds(Rules { tables, goal: &goal }, watch), watch);
    goal.allow_forged = false;
    goal.pins[CHARM] = None;
    let mut found = weakest(tables, &mut goal, watch);
    found.sort_by_key(|(need, _)| (need.slots.total(), need.levels(), need.clone()));

    let mut charms: Vec<LevelNeed<'_>> =
        found.into_iter().map(|(need, set)| describe(tables, &mut goal, &need, set, options.language, watch)).collect();
    let mut by_rarity: Vec<&mut LevelNeed<'_>> = charms.iter_mut().collect();
    by_rarity.sort_by_key(|need| need.kinds.first().copied());
    for (rank, need) in by_rarity.into_iter().enumerate() {
        need.rank = rank;
    }
    Ok(LevelNeeds { verdict: reading.verdict(feasible, watch), charms })
}

fn describe<'g>(
    tables: &'g Tables,
    goal: &mut Goal,
    need: &Need,
    known: SetIds,
    language: Language,
    watch: &mut Watch<'_>,
) -> LevelNeed<'g> {
    goal.own[CHARM] = vec![need.item()];
    let set = search::best(Rules { tables, goal }, Order::Defence, watch).unwrap_or(known);
    let covering = |roll: &'g Roll| Some((roll, rolls::covering(roll, need.slots, &need.points)?));
    let legal: Vec<(&Roll, Points)> = tables.rolls.iter().filter_map(covering).collect();
    let kinds: BTreeSet<u8> = legal.iter().map(|(roll, _)| roll.rarity).collect();
    let kind_name =
        |&rarity: &u8| tables.roll_names.iter().find(|name| name.0 == rarity).map_or("", |name| name.1.get(language));
    let levels = |points: &Points| points.iter().map(|entry| entry.1).sum::<u8>();
    let weakest = legal.iter().min_by_key(|(roll, points)| (roll.rarity, roll.slots.total(), levels(points)));
    LevelNeed {
        charm: named_charm(tables, need.slots, &need.points, language),
        kind_names: kinds.iter().map(kind_name).collect(),
        kinds: kinds.into_iter().collect(),
        legal: weakest.map(|(roll, points)| named_charm(tables, roll.slots, points, language)),
        rank: 0,
        set: present(tables, goal, &set, language),
    }
}
