//! The best outfits so far.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::points::rules::Outfit;
use crate::points::tables::{Id, PARTS};

type Pieces = [Option<Id>; PARTS];
/// Best first: the most free slots that were asked for, the most defence, the earliest found.
type Key = (Reverse<(i16, i32)>, u64);

#[derive(Clone, Default)]
struct List {
    /// Each outfit with the unguarded trees in which it has a forbidden bad skill.
    entries: BTreeMap<Key, (Outfit, Vec<Id>)>,
    pieces: BTreeSet<Pieces>,
}

pub struct Ranking {
    limit: usize,
    /// The best that meet this round's rows.
    round: List,
    /// The best that meet the whole goal. They start the next round, and are the answer if the search is stopped.
    valid: List,
    free: i16,
    offers: u64,
}

impl List {
    fn insert(&mut self, key: Key, outfit: Outfit, spoilers: Vec<Id>, limit: usize) {
        if self.pieces.insert(outfit.pieces) {
            self.entries.insert(key, (outfit, spoilers));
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
        Self { limit, round: List::default(), valid: List::default(), free: 0, offers: 0 }
    }

    /// Starts a round whose outfits all leave `free` slots free.
    pub fn begin_round(&mut self, free: i16) {
        self.free = free;
        self.round = self.valid.clone();
    }

    pub fn is_full(&self) -> bool {
        self.round.entries.len() == self.limit
    }

    /// The least defence with which an outfit enters. A full list always ends in one of this round's free slots.
    pub fn defence_to_reach(&self) -> i32 {
        let worst = self.round.entries.last_key_value().filter(|_| self.is_full());
        worst.map_or(0, |((Reverse((_, defence)), _), _)| defence + 1)
    }

    pub fn holds(&self, pieces: &Pieces) -> bool {
        self.round.pieces.contains(pieces)
    }

    pub fn offer(&mut self, outfit: Outfit, defence: i32, spoilers: Vec<Id>) {
        self.offers += 1;
        let key = (Reverse((self.free, defence)), self.offers);
        if spoilers.is_empty() {
            self.valid.insert(key, outfit.clone(), Vec::new(), self.limit);
        }
        self.round.insert(key, outfit, spoilers, self.limit);
    }

    /// The trees that spoil any of this round's best.
    pub fn spoilers(&self) -> BTreeSet<Id> {
        self.round.entries.values().flat_map(|(_, spoilers)| spoilers).copied().collect()
    }

    pub fn into_valid(self) -> Vec<Outfit> {
        self.valid.entries.into_values().map(|(outfit, _)| outfit).collect()
    }
}
