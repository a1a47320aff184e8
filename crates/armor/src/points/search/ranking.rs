//! The best sets so far.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::names::Id;
use crate::points::rules::SetIds;
use crate::points::tables::PARTS;

type Pieces = [Option<Id>; PARTS];
/// Best first: the most free slots that were asked for, the most defence, the earliest found.
type Key = (Reverse<(i16, i32)>, u64);

#[derive(Clone, Default)]
struct List {
    /// Each set with the unguarded trees in which it has a forbidden bad skill.
    entries: BTreeMap<Key, (SetIds, Vec<Id>)>,
    pieces: BTreeSet<Pieces>,
}

pub struct Ranking {
    limit: usize,
    /// The best that meet this round's rows.
    round: List,
    /// The best that meet the whole goal. They start the next round, and are the answer if the search is stopped.
    valid: List,
    free: i16,
    /// This round finds every set that could enter and has at least this much defence.
    floor: i32,
    /// Whether it also takes the sets that tie with the last of its first pass.
    takes_ties: bool,
    offers: u64,
}

impl List {
    fn insert(&mut self, key: Key, set: SetIds, bad_trees: Vec<Id>, limit: usize) {
        if self.pieces.insert(set.pieces) {
            self.entries.insert(key, (set, bad_trees));
        }
        if self.entries.len() > limit
            && let Some((_, (worst, _))) = self.entries.pop_last()
        {
            self.pieces.remove(&worst.pieces);
        }
    }
}

impl Ranking {
    pub fn new(limit: usize) -> Self {
        Self { limit, round: List::default(), valid: List::default(), free: 0, floor: 0, takes_ties: false, offers: 0 }
    }

    /// Starts a round whose sets all leave `free` slots free, from the best that its first pass found. It will look for
    /// no set below those.
    pub fn begin_round(&mut self, free: i16, scouts: Self) {
        self.free = free;
        self.floor = scouts.defence_to_reach();
        self.takes_ties = scouts.limit < self.limit;
        self.round = self.valid.clone();
        // Those that were pushed out by sets with a bad skill are still worth having if the work is stopped.
        for (key, (set, bad_trees)) in scouts.round.entries.into_iter().chain(scouts.valid.entries) {
            self.offer(set, key.0.0.1, bad_trees);
        }
    }

    pub fn is_full(&self) -> bool {
        self.round.entries.len() == self.limit
    }

    /// Whether the list has every set that there is.
    pub fn is_all(&self) -> bool {
        self.floor == 0 && !self.is_full()
    }

    /// The least defence with which a set enters. A full list always ends in one of this round's free slots.
    pub fn defence_to_reach(&self) -> i32 {
        let worst = self.round.entries.last_key_value().filter(|_| self.is_full());
        worst.map_or(0, |((Reverse((_, defence)), _), _)| defence + 1).max(self.floor - i32::from(self.takes_ties))
    }

    pub fn holds(&self, pieces: &Pieces) -> bool {
        self.round.pieces.contains(pieces)
    }

    pub fn offer(&mut self, set: SetIds, defence: i32, bad_trees: Vec<Id>) {
        self.offers += 1;
        let key = (Reverse((self.free, defence)), self.offers);
        if bad_trees.is_empty() {
            self.valid.insert(key, set.clone(), Vec::new(), self.limit);
        }
        self.round.insert(key, set, bad_trees, self.limit);
    }

    /// The trees that spoil any of this round's best.
    pub fn bad_trees(&self) -> BTreeSet<Id> {
        self.round.entries.values().flat_map(|(_, bad_trees)| bad_trees).copied().collect()
    }

    /// Below the floor, the list may have gaps. That part is of use only if the work was stopped.
    pub fn into_valid(self, is_stopped: bool) -> Vec<SetIds> {
        let is_head =
            |(Reverse((free, defence)), _): &Key| is_stopped || *free > self.free || defence + 1 >= self.floor;
        self.valid.entries.iter().filter(|(key, _)| is_head(key)).map(|(_, (set, _))| set.clone()).collect()
    }
}
