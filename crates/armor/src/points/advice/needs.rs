//! The weakest legal charms that would make a query work, and how likely each is.

use std::collections::BTreeSet;

use minmaxer_text::{InputError, message};
use serde::Serialize;

use crate::answer::{Verdict, feasibility};
use crate::limits::ROLLED_POINTS;
use crate::names::Id;
use crate::points::allowed::Allowed;
use crate::points::charms::{legal, lookup};
use crate::points::goal::Goal;
use crate::points::query::{Charm, Query};
use crate::points::resolve;
use crate::points::rules::{Rules, SetIds};
use crate::points::search::{self, Aim, Task};
use crate::points::set::{Set, present};
use crate::points::tables::{CharmIds, CharmKind, MAX_SLOTS, Tables};
use crate::progress::Watch;
use crate::request::{AsObject, Options};

/// The charms to hunt for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CharmNeeds<'g> {
    /// About the query with the player's own charms. In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The likeliest first; without chances, those of the commonest kind first. One blank charm if none is needed, and
    /// empty if no legal charm would do.
    pub charms: Vec<CharmNeed<'g>>,
}

/// A charm with which the query succeeds, and fails with one slot or one point less.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CharmNeed<'g> {
    /// In JSON, fields of the need itself.
    #[serde(flatten)]
    pub charm: Charm,
    /// The weakest charm that the game can give and that has at least as much. It may be the need itself.
    pub legal: Charm,
    /// The kinds open at the query's progress that can give at least as much.
    pub kinds: Vec<&'g str>,
    /// The highest of `chances`.
    pub chance: Option<f64>,
    /// For each of `kinds` whose chances are known, the chance from 0 to 1 that one charm of it has at least as much.
    /// In JSON, an object.
    #[serde(with = "AsObject")]
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub chances: Vec<(&'g str, f64)>,
    /// The best set with it, as charm 0.
    pub set: Set<'g>,
}

/// Slots, then points in each of two trees in the direction that is wanted.
type Need = [i16; 3];

/// One or two wanted trees, each with the sign of its skill.
type Pair = [Option<(Id, i16)>; 2];

struct CharmSearch<'a, 'w> {
    tables: &'a Tables,
    goal: Goal,
    allowed: Allowed,
    watch: &'a mut Watch<'w>,
}

pub fn needs<'g>(
    tables: &'g Tables,
    query: &Query,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<CharmNeeds<'g>, InputError> {
    if tables.charm_kinds.is_empty() {
        return Err(InputError::new(message!(
            "armor_no_charm_tables",
            "this game's folder has no charm tables (\"Charm Generation\"); those of MH4U, MHGen and MHGU do"
        )));
    }
    let (goal, reading) = resolve::goal(tables, query, options.language)?;
    let kinds: Vec<&CharmKind> = tables.charm_kinds.iter().filter(|kind| kind.unlock.is_open(goal.rank)).collect();
    let mut search = CharmSearch { tables, allowed: Allowed::new(tables, &goal), goal, watch };
    let found = search.first(Aim::Any).is_some();
    let feasible = feasibility(found, search.watch);

    let mut charms = Vec::new();
    for (need, proof) in search.weakest(&kinds) {
        search.goal.charms = vec![need];
        let set = SetIds { charm: Some(0), ..search.first(Aim::Defence).unwrap_or(proof) };
        let gives = |kind: &&CharmKind| legal::most_slots_with(kind, need.points.list()) >= Some(need.slots);
        let giving: Vec<&CharmKind> = kinds.iter().copied().filter(gives).collect();
        let chance = |&kind: &&'g CharmKind| Some((kind.name.as_str(), legal::chance(kind, &need)?));
        let chances: Vec<(&str, f64)> = giving.iter().filter_map(chance).collect();
        charms.push(CharmNeed {
            charm: lookup::named(tables, &need, options.language),
            legal: lookup::named(tables, &search.weakest_legal(&giving, &need, &set), options.language),
            kinds: giving.iter().map(|kind| kind.name.as_str()).collect(),
            chance: chances.iter().map(|entry| entry.1).reduce(f64::max),
            chances,
            set: present(tables, &search.goal, &set, options),
        });
    }
    // The tables list the kinds from the commonest to the rarest.
    let rarity = |need: &CharmNeed<'_>| kinds.iter().position(|kind| need.kinds.contains(&kind.name.as_str()));
    let size = |charm: &Charm| (charm.slots, charm.skills.iter().map(|entry| entry.1.abs()).sum::<i32>());
    charms.sort_by_key(|need| (rarity(need), size(&need.charm)));
    charms.sort_by(|one, other| other.chance.unwrap_or(0.0).total_cmp(&one.chance.unwrap_or(0.0)));
    Ok(CharmNeeds { verdict: reading.verdict(feasible, search.watch), charms })
}

impl CharmSearch<'_, '_> {
    fn first(&mut self, aim: Aim) -> Option<SetIds> {
        search::first(Task { tables: self.tables, goal: &self.goal, allowed: &self.allowed }, aim, self.watch)
    }

    /// A first skill that the need does not ask for could undo a wanted negative skill, so one that keeps the set valid
    /// comes first. A blank need stays blank.
    fn weakest_legal(&self, kinds: &[&CharmKind], need: &CharmIds, set: &SetIds) -> CharmIds {
        let size = |charm: &CharmIds| (charm.slots, charm.points.list().iter().map(|entry| entry.1.abs()).sum::<i16>());
        let mut covering: Vec<CharmIds> = kinds.iter().flat_map(|kind| legal::weakest_covering(kind, need)).collect();
        covering.sort_by_key(size);
        let mut goal = self.goal.clone();
        let works = |&charm: &CharmIds| {
            goal.charms = vec![charm];
            Rules { tables: self.tables, goal: &goal }.meets(set)
        };
        let is_fine = *need == CharmIds::default() || legal::is_legal(self.tables, need);
        if is_fine {
            *need
        } else {
            covering.iter().copied().find(works).or(covering.first().copied()).unwrap_or(*need)
        }
    }

    fn weakest(&mut self, kinds: &[&CharmKind]) -> Vec<(CharmIds, SetIds)> {
        self.goal.charms.clear();
        if let Some(set) = self.first(Aim::Any) {
            return vec![(CharmIds::default(), set)];
        }
        let compounds = self.goal.skills.iter().flat_map(|&skill| self.goal.compounds(self.tables, skill));
        let skills = self.goal.skills.iter().chain(compounds).map(|&skill| self.tables.skill(skill));
        let trees: BTreeSet<(Id, i16)> = skills.map(|skill| (skill.tree, skill.threshold.signum())).collect();
        // Smaller needs come first, so that what they settle is not searched again for each pair.
        let mut pairs: Vec<Pair> = vec![[None, None]];
        pairs.extend(trees.iter().map(|&tree| [Some(tree), None]));
        for &first in &trees {
            pairs.extend(trees.iter().filter(|second| second.0 > first.0).map(|&second| [Some(first), Some(second)]));
        }

        let mut weakest = Vec::new();
        for (done, &pair) in pairs.iter().enumerate() {
            self.watch.set_searches(done, pairs.len());
            if self.watch.is_stopped() {
                break;
            }
            self.settle(pair, kinds, &mut weakest);
        }
        weakest
    }

    /// Adds the weakest needs that have points in exactly the pair's trees.
    ///
    /// More slots or points never hurt, and a search takes many charms at once. So offer all that are unsettled, go
    /// down from one that works until nothing below it does, and strike what that settles.
    fn settle(&mut self, pair: Pair, kinds: &[&CharmKind], weakest: &mut Vec<(CharmIds, SetIds)>) {
        let is_within = |need: &Need, top: &Need| need.iter().zip(top).all(|(amount, most)| amount <= most);
        let mut open = legal_needs(pair, kinds);
        open.retain(|&need| !weakest.iter().any(|(known, _)| has_as_much(&charm(pair, need), known)));
        while let Some(mut found) = self.any_of(pair, &open) {
            loop {
                let lower = open.iter().copied().filter(|other| is_within(other, &found.0) && *other != found.0);
                let Some(weaker) = self.any_of(pair, &lower.collect::<Vec<_>>()) else { break };
                found = weaker;
            }
            if self.watch.is_stopped() {
                return;
            }
            let (need, set) = found;
            open.retain(|other| !is_within(other, &need) && !is_within(&need, other));
            weakest.push((charm(pair, need), set));
        }
    }

    /// One of the needs that works, with a set to prove it. The needs come by rising size.
    fn any_of(&mut self, pair: Pair, needs: &[Need]) -> Option<(Need, SetIds)> {
        if needs.is_empty() {
            return None;
        }
        self.goal.charms = needs.iter().map(|&need| charm(pair, need)).collect();
        let mut set = self.first(Aim::Any)?;
        let smallest = (0..needs.len()).find(|&index| {
            set.charm = Some(index as Id);
            Rules { tables: self.tables, goal: &self.goal }.meets(&set)
        });
        smallest.map(|index| (needs[index], set))
    }
}

fn charm(pair: Pair, need: Need) -> CharmIds {
    let points =
        pair.iter().zip(&need[1..]).filter_map(|(tree, points)| tree.map(|(tree, sign)| (tree, sign * points)));
    CharmIds { slots: need[0] as u8, points: points.collect() }
}

fn has_as_much(charm: &CharmIds, other: &CharmIds) -> bool {
    let as_far = |&(tree, points): &(Id, i16)| charm.points.get(tree) * points.signum() >= points.abs();
    charm.slots >= other.slots && other.points.list().iter().all(as_far)
}

/// Every need in the pair's trees that some legal charm covers, by rising size.
fn legal_needs(pair: Pair, kinds: &[&CharmKind]) -> Vec<Need> {
    let range = |tree: Option<(Id, i16)>| if tree.is_some() { 1..=ROLLED_POINTS } else { 0..=0 };
    let mut needs = Vec::new();
    for first in range(pair[0]) {
        for second in range(pair[1]) {
            let points = charm(pair, [0, first, second]).points;
            let most = kinds.iter().filter_map(|kind| legal::most_slots_with(kind, points.list())).max();
            let Some(most) = most else { break };
            needs.extend((0..=most.min(MAX_SLOTS)).map(|slots| [slots.into(), first, second]));
        }
    }
    needs.sort_by_key(|need| need.iter().sum::<i16>());
    needs
}
