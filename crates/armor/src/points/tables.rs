//! A game's tables, once read.

pub(crate) use crate::names::Id;
use crate::names::{Dictionary, Name};
use crate::{Class, Gender, Region};

/// The rank of something that a road (hub or village) never gives.
pub(crate) const NEVER: u8 = 99;
pub(crate) const MAX_SLOTS: u8 = 3;
pub(crate) const PARTS: usize = 5;

/// The tables of one game, from [`Game::load`] or [`Game::sample`]. It can be shared between threads.
#[derive(Debug)]
pub struct Game {
    pub(crate) trees: Vec<Tree>,
    pub(crate) skills: Vec<Skill>,
    pub(crate) pieces: [Vec<Piece>; PARTS],
    /// What the search never reads about each piece, kept apart so that the rest stays in the processor's cache.
    pub(crate) labels: [Vec<Label>; PARTS],
    /// Each part's pieces by falling defence, then falling slots.
    pub(crate) by_defence: [Vec<Id>; PARTS],
    pub(crate) decorations: Vec<Decoration>,
    pub(crate) materials: Vec<Name>,
    pub(crate) categories: Vec<Name>,
    pub(crate) charm_kinds: Vec<CharmKind>,
    /// Charms that the game hands out as they are.
    pub(crate) fixed_charms: Vec<Points>,
    pub(crate) torso_up: Option<Id>,
    pub(crate) secret_arts: Option<Id>,
    pub(crate) talisman_boost: Option<Id>,
    pub(crate) last: Rank,
    pub(crate) tree_names: Dictionary,
    pub(crate) skill_names: Dictionary,
    pub(crate) piece_names: [Dictionary; PARTS],
    pub(crate) decoration_names: Dictionary,
}

#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub name: Name,
    /// By rising threshold.
    pub skills: Vec<Id>,
    /// The mildest negative threshold.
    pub bad_at: Option<i16>,
    pub categories: Vec<Id>,
}

#[derive(Debug)]
pub(crate) struct Skill {
    pub name: Name,
    pub tree: Id,
    pub threshold: i16,
    pub class: Option<Class>,
    pub description: String,
    /// The skills whose effect a compound skill has.
    pub contains: Vec<Id>,
}

/// Points in up to five different trees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Points {
    entries: [(Id, i16); 5],
    len: u8,
}

impl Points {
    /// Adds points. Every reader stops at five trees.
    pub fn add(&mut self, tree: Id, points: i16) {
        if let Some(entry) = self.entries[..usize::from(self.len)].iter_mut().find(|entry| entry.0 == tree) {
            entry.1 += points;
        } else if points != 0 {
            self.entries[usize::from(self.len)] = (tree, points);
            self.len += 1;
        }
    }

    pub fn list(&self) -> &[(Id, i16)] {
        &self.entries[..usize::from(self.len)]
    }

    pub fn get(&self, tree: Id) -> i16 {
        self.list().iter().find(|entry| entry.0 == tree).map_or(0, |entry| entry.1)
    }

    /// The sum of the penalties.
    pub fn harm(&self) -> i16 {
        self.list().iter().map(|entry| (-entry.1).max(0)).sum()
    }
}

impl FromIterator<(Id, i16)> for Points {
    fn from_iter<I: IntoIterator<Item = (Id, i16)>>(entries: I) -> Self {
        let mut all = Self::default();
        entries.into_iter().for_each(|(tree, points)| all.add(tree, points));
        all
    }
}

/// Progress on the two roads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rank {
    pub hub: u8,
    pub village: u8,
}

/// When something becomes available: one road of `either` must be reached, and both of `both`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Unlock {
    pub either: Rank,
    pub both: Rank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub points: Points,
    /// Fully upgraded.
    pub defence: i16,
    pub resistances: [i8; 5],
    pub slots: u8,
    pub torso_up: bool,
    pub unlock: Unlock,
    pub class: Option<Class>,
    pub gender: Option<Gender>,
    pub region: Option<Region>,
    pub unisex_in_west: bool,
    pub event: bool,
    pub arena: bool,
}

/// Materials and their counts.
pub(crate) type Recipe = Vec<(Id, u16)>;

#[derive(Debug)]
pub(crate) struct Label {
    pub name: Name,
    pub first_defence: i16,
    pub recipe: Recipe,
}

#[derive(Debug)]
pub(crate) struct Decoration {
    pub name: Name,
    pub size: u8,
    pub points: Points,
    pub unlock: Unlock,
    pub recipe: Recipe,
}

/// A charm whose trees are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Talisman {
    pub slots: u8,
    pub points: Points,
}

/// One kind of unappraised charm, and what it can turn out to be.
#[derive(Debug)]
pub(crate) struct CharmKind {
    pub name: String,
    pub unlock: Unlock,
    pub first: Vec<CharmRoll>,
    pub second: Vec<CharmRoll>,
    /// For each fullness from 1, the rolls that give a first, a second and a third slot.
    pub slot_rolls: Vec<[u8; 3]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CharmRoll {
    pub tree: Id,
    pub least: i16,
    pub most: i16,
}

impl Game {
    pub(crate) fn tree(&self, id: Id) -> &Tree {
        &self.trees[usize::from(id)]
    }

    pub(crate) fn skill(&self, id: Id) -> &Skill {
        &self.skills[usize::from(id)]
    }

    pub(crate) fn piece(&self, part: usize, id: Id) -> &Piece {
        &self.pieces[part][usize::from(id)]
    }

    pub(crate) fn label(&self, part: usize, id: Id) -> &Label {
        &self.labels[part][usize::from(id)]
    }

    pub(crate) fn decoration(&self, id: Id) -> &Decoration {
        &self.decorations[usize::from(id)]
    }
}
