//! What a search is asked to do.

use crate::names::Id;
use crate::points::allowed::Allowed;
use crate::points::goal::Goal;
use crate::points::rules::Rules;
use crate::points::tables::{Piece, Tables};

/// Which sets are best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Defence,
    FirstDefence,
    FreeSlots,
    /// All are equally good.
    Any,
}

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub tables: &'a Tables,
    pub goal: &'a Goal,
    pub allowed: &'a Allowed,
}

impl Aim {
    /// The defence that counts. Where any set will do, it still decides which of two equal pieces is kept.
    #[inline(always)]
    pub fn defence(self, piece: &Piece) -> i16 {
        if self == Self::FirstDefence { piece.first_defence } else { piece.defence }
    }
}

impl<'a> Task<'a> {
    pub fn rules(self) -> Rules<'a> {
        Rules { tables: self.tables, goal: self.goal }
    }

    /// The allowed pieces of a part that may have points in a tree.
    pub fn in_tree(self, part: usize, tree: Id) -> impl Iterator<Item = (Id, &'a Piece)> {
        self.allowed.in_tree(self.tables, self.goal, part, tree)
    }
}
