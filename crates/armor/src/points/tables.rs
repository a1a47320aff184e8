//! A game's tables, once read.

use std::sync::OnceLock;

use crate::damage::Effect;
use crate::gear::GearTables;
use crate::names::{Dictionary, Id, Name};
pub(crate) use crate::terms::PARTS;
use crate::terms::{Class, Gender, Holder, Region};

/// The rank of something that a road (hub or village) never gives.
pub const NEVER: u8 = 99;
pub const MAX_SLOTS: u8 = 3;
pub const HOLDERS: usize = 7;
pub const BODY: usize = Holder::Body as usize;
pub const CHARM: usize = Holder::Charm as usize;
pub const WEAPON: usize = Holder::Weapon as usize;
/// The points at which Skill +2 and Double Talisman switch on.
pub const SWITCH_POINTS: i16 = 10;
/// What Skill +2 adds to every total that is not 0.
pub const SKILL_BONUS: i16 = 2;
/// The most trees that one item has points in.
pub const ITEM_TREES: usize = 5;

#[derive(Debug, Default)]
pub struct Tables {
    pub trees: Vec<Tree>,
    pub skills: Vec<Skill>,
    pub pieces: [Vec<Piece>; PARTS],
    /// What the search never reads about each piece, kept apart so that the rest stays in the processor's cache.
    pub labels: [Vec<Label>; PARTS],
    /// Each part's pieces by falling defence, then falling slots.
    pub by_defence: [Vec<Id>; PARTS],
    pub decorations: Vec<Decoration>,
    pub materials: Vec<Name>,
    pub categories: Vec<Name>,
    /// MHFU has no charms.
    pub lacks_charms: bool,
    pub charm_kinds: Vec<CharmKind>,
    /// Charms that the game hands out as they are.
    pub fixed_charms: Vec<Points>,
    /// What skills do to damage, in the order in which it is applied.
    pub effects: Vec<Series>,
    pub torso_up: Option<Id>,
    pub secret_arts: Option<Id>,
    pub talisman_boost: Option<Id>,
    pub last: Rank,
    /// The hub ranks that players call G1, G2 and so on.
    pub g_ranks: Vec<u8>,
    /// The release of a query that names none.
    pub region: Region,
    pub tree_names: Dictionary,
    /// Each translation's own names for the trees, after its name. Two of them may use one word for different trees.
    pub translations: Vec<(String, Dictionary)>,
    pub skill_names: Dictionary,
    pub piece_names: [Dictionary; PARTS],
    pub decoration_names: Dictionary,
    pub material_names: OnceLock<Dictionary>,
}

#[derive(Debug, Default)]
pub struct Tree {
    pub name: Name,
    /// By rising threshold.
    pub skills: Vec<Id>,
    /// The mildest negative threshold.
    pub bad_at: Option<i16>,
    pub categories: Vec<Id>,
    /// The pieces of each part that have points in it; for Torso Up, those that have that.
    pub pieces: [Vec<Id>; PARTS],
    pub has_decorations: bool,
    /// Whether its skills are for gunners, in a game whose skills have no class.
    pub is_for_gunners: bool,
}

#[derive(Debug, Default)]
pub struct Skill {
    pub name: Name,
    pub tree: Id,
    pub threshold: i16,
    pub class: Option<Class>,
    pub description: String,
    /// The skills whose effect a compound skill has.
    pub contains: Vec<Id>,
    /// The compound skills that have its effect or a stronger one, also by way of another compound.
    pub given_by: Vec<Id>,
}

/// What the skills of one tree do under one condition. Only the furthest one that a set has applies.
#[derive(Debug)]
pub struct Series {
    pub condition: String,
    /// In per cent, unless the player says otherwise.
    pub uptime: u8,
    /// All positive or all negative, the mildest first.
    pub rows: Vec<EffectRow>,
}

#[derive(Debug)]
pub struct EffectRow {
    pub skill: Id,
    pub effect: Effect,
    /// Where the figures come from, or that they are assumed.
    pub source: String,
}

/// Points in up to [`ITEM_TREES`] different trees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points {
    entries: [(Id, i16); ITEM_TREES],
    len: u8,
}

impl Points {
    /// Adds points. Every reader stops at [`ITEM_TREES`] trees.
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
        for (tree, points) in entries {
            all.add(tree, points);
        }
        all
    }
}

/// Progress on the two roads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rank {
    pub hub: u8,
    pub village: u8,
}

/// When something becomes available: one road of `either` must be reached, and both of `both`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unlock {
    pub either: Rank,
    pub both: Rank,
}

impl Unlock {
    pub fn is_open(&self, rank: Rank) -> bool {
        ((rank.hub >= self.either.hub) | (rank.village >= self.either.village))
            & (rank.hub >= self.both.hub)
            & (rank.village >= self.both.village)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Piece {
    pub points: Points,
    /// Fully upgraded.
    pub defence: i16,
    /// As forged.
    pub first_defence: i16,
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
pub type Recipe = Vec<(Id, u16)>;

#[derive(Debug)]
pub struct Label {
    pub name: Name,
    pub recipe: Recipe,
}

#[derive(Debug)]
pub struct Decoration {
    pub name: Name,
    pub size: u8,
    pub points: Points,
    pub unlock: Unlock,
    pub recipe: Recipe,
}

/// A charm whose trees have been looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CharmIds {
    pub slots: u8,
    pub points: Points,
}

/// One kind of unappraised charm, and what it can turn out to be.
#[derive(Debug)]
pub struct CharmKind {
    pub name: String,
    pub unlock: Unlock,
    pub first: Vec<CharmRoll>,
    pub second: Vec<CharmRoll>,
    /// How often it has a second skill, in per cent, where that is known.
    pub second_chance: Option<u8>,
    /// For each fullness from 1, the rolls that give a first, a second and a third slot.
    pub slot_rolls: Vec<[u8; 3]>,
}

#[derive(Clone, Copy, Debug)]
pub struct CharmRoll {
    pub tree: Id,
    pub least: i16,
    pub most: i16,
}

impl Skill {
    /// Whether a total in its tree gives this skill, or a stronger one.
    pub fn is_reached(&self, total: i16) -> bool {
        if self.threshold > 0 { total >= self.threshold } else { total <= self.threshold }
    }

    /// Whether it is this other skill, or a stronger one of the same tree.
    pub fn includes(&self, other: &Self) -> bool {
        self.tree == other.tree && other.is_reached(self.threshold)
    }
}

impl Tables {
    pub fn tree(&self, id: Id) -> &Tree {
        &self.trees[usize::from(id)]
    }

    pub fn skill(&self, id: Id) -> &Skill {
        &self.skills[usize::from(id)]
    }

    pub fn decoration(&self, id: Id) -> &Decoration {
        &self.decorations[usize::from(id)]
    }

    /// Whether a tree changes how the others add up. The search relies on only pieces having points in those.
    pub fn is_for_pieces_only(&self, tree: Id) -> bool {
        [self.torso_up, self.secret_arts, self.talisman_boost].contains(&Some(tree))
    }
}

impl GearTables for Tables {
    fn holders(&self) -> usize {
        PARTS
    }

    fn item_count(&self, part: usize) -> usize {
        self.pieces[part].len()
    }

    fn item_index(&self, part: usize) -> &Dictionary {
        &self.piece_names[part]
    }

    fn item_name(&self, part: usize, id: Id) -> &Name {
        &self.labels[part][usize::from(id)].name
    }

    fn decoration_index(&self) -> &Dictionary {
        &self.decoration_names
    }

    fn decoration_name(&self, id: Id) -> &Name {
        &self.decoration(id).name
    }

    fn made_of(&self, words: &str) -> Vec<(usize, Id)> {
        // The index is built when first needed, as few queries name a monster.
        let names = (0..).zip(&self.materials).flat_map(|(id, name)| name.all().map(move |name| (name, id)));
        let materials = self.material_names.get_or_init(|| Dictionary::plain(names)).having_words(words);
        let is_made_of_it = |label: &Label| label.recipe.first().is_some_and(|first| materials.contains(&first.0));
        let mut pieces = Vec::new();
        for (part, labels) in self.labels.iter().enumerate() {
            pieces.extend((0..).zip(labels).filter(|(_, label)| is_made_of_it(label)).map(|(id, _)| (part, id)));
        }
        pieces
    }
}
