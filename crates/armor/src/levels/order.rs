//! What makes one set better than another.

use minmaxer_text::{InputError, message};

use super::goal::{Goal, SetIds};
use super::rules::Rules;
use super::tables::{CHARM, Item};
use crate::damage::Weapon;
use crate::names::Id;
use crate::terms::Sort;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Any valid set is as good as another.
    Any,
    /// The highest level of one skill, which must exceed the given one.
    Level(Id, u8),
    Defence,
    Forged,
    Slots,
    Damage(Weapon),
}

/// A set's place in an order. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The damage, the free slots or the level; 0 in an order that has none.
    pub score: i64,
    /// The tie-break, which is defence.
    pub worth: i32,
}

impl Rank {
    pub const LOWEST: Self = Self { score: i64::MIN, worth: i32::MIN };
    /// The worth of every set in an order that has no tie-break, so that none improves on the first.
    const PRICELESS: i32 = i32::MAX;
}

impl Order {
    pub fn new(goal: &Goal, sort: Sort) -> Result<Self, InputError> {
        match sort {
            Sort::Defence => Ok(Self::Defence),
            Sort::Forged => Ok(Self::Forged),
            Sort::Slots => Ok(Self::Slots),
            Sort::Damage => goal.strike.map(Self::Damage).ok_or_else(|| {
                InputError::new(message!(
                    "armor_needs_weapon",
                    "ranking by damage needs a weapon of the tables, or the weapon's attack"
                ))
            }),
        }
    }

    /// Whether defence decides between sets that are otherwise equal.
    pub fn breaks_ties(self) -> bool {
        !matches!(self, Self::Any | Self::Level(..))
    }

    /// What an item adds to a set's worth.
    pub fn worth(self, item: &Item) -> i16 {
        if self == Self::Forged { item.first_defence } else { item.defence }
    }

    /// The rank of a set, if it meets the goal.
    pub fn rank(self, rules: Rules<'_>, set: &SetIds) -> Option<Rank> {
        let levels = rules.meets(set)?;
        let score = match self {
            Self::Any | Self::Defence | Self::Forged => 0,
            Self::Level(skill, _) => levels.of(skill).into(),
            Self::Slots => rules.free(set)?.total().into(),
            Self::Damage(weapon) => rules.score(weapon, &levels),
        };
        let worth = if self.breaks_ties() { rules.sum(set, |item| self.worth(item)) } else { Rank::PRICELESS };
        Some(Rank { score, worth })
    }

    /// Takes out each decoration that the set can do without, largest first, and then the charm if it can.
    pub fn trim(self, rules: Rules<'_>, set: &mut SetIds) {
        let rank = self.rank(rules, set);
        let fitted = rules.goal.fitted.len();
        set.decorations[fitted..].sort_by_key(|&id| rules.tables.decorations.row(id).slot.size);
        for index in (fitted..set.decorations.len()).rev() {
            let spare = set.decorations.remove(index);
            if self.rank(rules, set) < rank {
                set.decorations.insert(index, spare);
            }
        }
        if rules.goal.pins[CHARM].is_none() {
            let charm = set.worn[CHARM].take();
            if self.rank(rules, set) < rank {
                set.worn[CHARM] = charm;
            }
        }
    }
}
