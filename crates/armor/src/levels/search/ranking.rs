//! The best sets found so far. Sets with the same five pieces are one set.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::levels::goal::SetIds;
use crate::levels::order::Rank;
use crate::levels::tables::PARTS;
use crate::names::Id;

pub type Pieces = [Option<Id>; PARTS];

pub struct Ranking {
    limit: usize,
    sets: BTreeMap<(Reverse<Rank>, Pieces), SetIds>,
    ranks: BTreeMap<Pieces, Rank>,
}

impl Ranking {
    pub fn new(limit: usize) -> Self {
        Self { limit, sets: BTreeMap::new(), ranks: BTreeMap::new() }
    }

    /// The rank that a set must beat to be listed.
    pub fn bar(&self) -> Rank {
        let last = self.sets.last_key_value().filter(|_| self.is_full());
        last.map_or(Rank::LOWEST, |((rank, _), _)| rank.0)
    }

    /// The rank that a fitting of these pieces must beat.
    pub fn bar_for(&self, pieces: &Pieces) -> Rank {
        self.ranks.get(pieces).copied().unwrap_or_else(|| self.bar())
    }

    /// Whether more than the best set is wanted.
    pub fn is_list(&self) -> bool {
        self.limit > 1
    }

    pub fn is_full(&self) -> bool {
        self.sets.len() >= self.limit
    }

    pub fn offer(&mut self, rank: Rank, set: SetIds) {
        let pieces: Pieces = std::array::from_fn(|part| set.worn[part]);
        if rank <= self.bar_for(&pieces) {
            return;
        }
        if let Some(before) = self.ranks.insert(pieces, rank) {
            self.sets.remove(&(Reverse(before), pieces));
        } else if let Some(((_, last), _)) = self.is_full().then(|| self.sets.pop_last()).flatten() {
            self.ranks.remove(&last);
        }
        self.sets.insert((Reverse(rank), pieces), set);
    }

    /// The best first.
    pub fn into_sets(self) -> Vec<SetIds> {
        self.sets.into_values().collect()
    }
}
