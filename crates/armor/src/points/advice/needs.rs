//! The weakest legal charms that would make a query work.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use minmaxer_text::InputError;
use serde::Serialize;

use crate::answer::feasibility;
use crate::points::goal::{Goal, Wardrobe};
use crate::points::rules::Outfit;
use crate::points::search::{Aim, Task};
use crate::points::tables::{CharmKind, Id, MAX_SLOTS, Talisman};
use crate::progress::Watch;
use crate::{Charm, Game, Options, Progress, Query, Set, Verdict};

/// The charms to hunt for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CharmNeeds<'g> {
    /// About the query with the player's own charms. In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// By slots, then by total points. One blank charm if none is needed, and empty if no legal charm would do.
    pub charms: Vec<CharmNeed<'g>>,
}

/// A charm with which the query succeeds, and fails with one slot or one point less.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CharmNeed<'g> {
    /// In JSON, fields of the need itself.
    #[serde(flatten)]
    pub charm: Charm,
    /// The kinds open at the query's progress that can give at least as much.
    pub kinds: Vec<&'g str>,
    /// The best set with it, as charm 0.
    pub set: Set<'g>,
}

/// Slots, then points in each of two trees in the direction that is wanted.
type Need = [i16; 3];

/// One or two wanted trees, each with the sign of its skill.
type Pair = [Option<(Id, i16)>; 2];

struct Hunt<'a, 'p> {
    game: &'a Game,
    goal: Goal,
    wardrobe: Wardrobe,
    watch: &'a mut Watch<'p>,
}

impl Game {
    /// Finds the weakest charms that the game can give and that would make the query succeed, in place of the player's.
    ///
    /// # Errors
    /// As [`Game::search`], and if the game has no charm tables.
    pub fn charm_needs(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<CharmNeeds<'_>, InputError> {
        self.needs(query, options, &mut Watch::new(&mut observer))
    }

    fn needs(&self, query: &Query, options: &Options, watch: &mut Watch<'_>) -> Result<CharmNeeds<'_>, InputError> {
        if !self.has_charm_tables() {
            return Err(InputError::new(
                "this game's folder has no charm tables (\"Charm Generation\"); those of MH4U and MHGU do",
            ));
        }
        let goal = Goal::new(self, query)?;
        let kinds: Vec<&CharmKind> = self.charm_kinds.iter().filter(|kind| kind.unlock.is_open(goal.rank)).collect();
        let mut hunt = Hunt { game: self, wardrobe: goal.wardrobe(self), goal, watch };
        let found = hunt.search(Aim::Any).is_some();
        let feasible = feasibility(found, hunt.watch);

        let mut weakest = hunt.weakest(&kinds);
        weakest.sort_by_key(|(charm, _)| {
            (charm.slots, charm.points.list().iter().map(|entry| entry.1.abs()).sum::<i16>())
        });
        let mut charms = Vec::new();
        for (talisman, proof) in weakest {
            hunt.goal.charms = vec![talisman];
            let outfit = Outfit { charm: Some(0), ..hunt.search(Aim::Defence).unwrap_or(proof) };
            let giving =
                kinds.iter().filter(|kind| kind.most_slots_with(talisman.points.list()) >= Some(talisman.slots));
            charms.push(CharmNeed {
                charm: self.charm(&talisman, options.language),
                kinds: giving.map(|kind| kind.name.as_str()).collect(),
                set: self.present(&hunt.goal, &outfit, options),
            });
        }
        Ok(CharmNeeds { verdict: Verdict::new(query.id.as_ref(), feasible, hunt.watch), charms })
    }
}

impl Hunt<'_, '_> {
    fn search(&mut self, aim: Aim) -> Option<Outfit> {
        Task { game: self.game, goal: &self.goal, wardrobe: &self.wardrobe }.first(aim, self.watch)
    }

    fn weakest(&mut self, kinds: &[&CharmKind]) -> Vec<(Talisman, Outfit)> {
        self.goal.charms.clear();
        if let Some(outfit) = self.search(Aim::Any) {
            return vec![(Talisman::default(), outfit)];
        }
        let skills = self.goal.skills.iter().map(|&skill| self.game.skill(skill));
        let trees: BTreeSet<(Id, i16)> = skills.map(|skill| (skill.tree, skill.threshold.signum())).collect();
        // Smaller needs come first, so that what they settle is not searched again for each pair.
        let mut pairs: Vec<Pair> = vec![[None, None]];
        pairs.extend(trees.iter().map(|&tree| [Some(tree), None]));
        pairs.extend(
            trees.iter().flat_map(|&a| trees.iter().filter(move |b| b.0 > a.0).map(move |&b| [Some(a), Some(b)])),
        );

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
    fn settle(&mut self, pair: Pair, kinds: &[&CharmKind], weakest: &mut Vec<(Talisman, Outfit)>) {
        let mut open = legal(pair, kinds);
        open.retain(|&need| !weakest.iter().any(|(known, _)| has_as_much(&talisman(pair, need), known)));
        while let Some((mut need, mut outfit)) = self.any_of(pair, &open) {
            let below = |top: Need| move |need: &Need| (0..3).all(|at| need[at] <= top[at]);
            while let Some(lower) = self.any_of(
                pair,
                &open.iter().copied().filter(below(need)).filter(|&other| other != need).collect::<Vec<_>>(),
            ) {
                (need, outfit) = lower;
            }
            if self.watch.is_stopped() {
                return;
            }
            open.retain(|other| !below(need)(other) && !below(*other)(&need));
            weakest.push((talisman(pair, need), outfit));
        }
    }

    /// One of the needs that works, with an outfit to prove it. The needs come by rising size.
    fn any_of(&mut self, pair: Pair, needs: &[Need]) -> Option<(Need, Outfit)> {
        if needs.is_empty() {
            return None;
        }
        self.goal.charms = needs.iter().map(|&need| talisman(pair, need)).collect();
        let mut outfit = self.search(Aim::Any)?;
        let smallest = (0..needs.len()).find(|&index| {
            outfit.charm = Some(index as Id);
            outfit.meets(self.game, &self.goal)
        });
        smallest.map(|index| (needs[index], outfit))
    }
}

fn talisman(pair: Pair, need: Need) -> Talisman {
    let points =
        pair.iter().zip(&need[1..]).filter_map(|(tree, points)| tree.map(|(tree, sign)| (tree, sign * points)));
    Talisman { slots: need[0] as u8, points: points.collect() }
}

fn has_as_much(charm: &Talisman, other: &Talisman) -> bool {
    let as_far = |&(tree, points): &(Id, i16)| charm.points.get(tree) * points.signum() >= points.abs();
    charm.slots >= other.slots && other.points.list().iter().all(as_far)
}

/// Every need in the pair's trees that some legal charm covers, by rising size.
fn legal(pair: Pair, kinds: &[&CharmKind]) -> Vec<Need> {
    let range = |tree: Option<(Id, i16)>| if tree.is_some() { 1..=crate::limits::ROLLED_POINTS } else { 0..=0 };
    let mut needs = Vec::new();
    for first in range(pair[0]) {
        for second in range(pair[1]) {
            let points = talisman(pair, [0, first, second]).points;
            let Some(most) = kinds.iter().filter_map(|kind| kind.most_slots_with(points.list())).max() else { break };
            needs.extend((0..=most.min(MAX_SLOTS)).map(|slots| [slots.into(), first, second]));
        }
    }
    needs.sort_by_key(|need| need.iter().sum::<i16>());
    needs
}
