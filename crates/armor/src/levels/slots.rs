//! Slots that have a kind and a size. A slot takes one decoration of its kind, and of its size or less.

use std::ops::Add;

use minmaxer_text::{InputError, message};
use serde::Serialize;

/// The size of the largest slot in any game.
pub const LARGEST: u8 = 4;
/// The most slots on one piece, charm or weapon.
pub const PER_HOLDER: usize = 3;
/// How many counts a [`Slots`] has: one for each kind and size.
pub const COUNTS: usize = 2 * LARGEST as usize;

/// Which decorations a slot takes. Only Wilds has weapon slots; in World and Rise a weapon's slots are armor slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each word says what it is")]
pub enum SlotKind {
    #[default]
    Armor,
    Weapon,
}

/// One slot, or the room that one decoration takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct Slot {
    /// Which decorations it takes.
    pub kind: SlotKind,
    /// From 1 to 4.
    pub size: u8,
}

/// Some slots, as the number of each kind that have each size or more.
///
/// Decorations can be counted in the same way, and they fit exactly when no count of theirs exceeds that of the slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slots(pub [u8; COUNTS]);

impl SlotKind {
    pub(super) const ALL: [Self; 2] = [Self::Armor, Self::Weapon];
}

impl Slot {
    /// Every kind and size, in the order of the counts of [`Slots`].
    pub(super) fn all() -> impl Iterator<Item = Self> {
        SlotKind::ALL.into_iter().flat_map(|kind| (1..=LARGEST).map(move |size| Self { kind, size }))
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.kind as u8 * LARGEST + self.size - 1)
    }

    pub(super) fn takes(self, decoration: Self) -> bool {
        self.kind == decoration.kind && self.size >= decoration.size
    }
}

impl From<Slot> for Slots {
    fn from(slot: Slot) -> Self {
        let mut counts = [0; COUNTS];
        counts[Slot { size: 1, ..slot }.index()..=slot.index()].fill(1);
        Self(counts)
    }
}

impl Add for Slots {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_add(other.0[index])))
    }
}

impl FromIterator<Slot> for Slots {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(Self::default(), |sum, slot| sum + slot.into())
    }
}

impl Slots {
    /// Slots of one kind. A size of 0 is no slot.
    pub fn sized(kind: SlotKind, sizes: &[u8], largest: u8) -> Result<Self, InputError> {
        if let Some(size) = sizes.iter().find(|&&size| size > largest) {
            return Err(InputError::new(message!(
                "armor_slot_size",
                "a slot's size must be from 1 to {largest}, not {size}",
                largest = largest,
                size = size
            )));
        }
        Ok(sizes.iter().filter(|&&size| size > 0).map(|&size| Slot { kind, size }).collect())
    }

    /// These slots, if one holder can have so many.
    pub fn of_holder(self) -> Result<Self, InputError> {
        if self.list().len() <= PER_HOLDER {
            return Ok(self);
        }
        Err(InputError::new(message!("armor_slot_count", "nothing has more than {most} slots", most = PER_HOLDER)))
    }

    /// The sizes of one kind, largest first.
    pub fn sizes(self, kind: SlotKind) -> Vec<u8> {
        let mut sizes = Vec::new();
        for size in (1..=LARGEST).rev() {
            sizes.resize(self.0[Slot { kind, size }.index()].into(), size);
        }
        sizes
    }

    /// Each slot, kind by kind and largest first.
    pub fn list(self) -> Vec<Slot> {
        let of_kind = |kind| self.sizes(kind).into_iter().map(move |size| Slot { kind, size });
        SlotKind::ALL.into_iter().flat_map(of_kind).collect()
    }

    /// The sum of the sizes.
    pub fn total(self) -> u8 {
        self.0.iter().sum()
    }

    /// Whether these have room for decorations of those sizes.
    pub fn holds(self, decorations: Self) -> bool {
        self.0.iter().zip(decorations.0).all(|(&slots, decorations)| slots >= decorations)
    }

    /// What is left when each decoration, largest first, takes the tightest slot; `None` if they do not fit.
    pub fn left_after(self, decorations: Self) -> Option<Self> {
        let mut left = [0; COUNTS];
        for slot in Slot::all() {
            let index = slot.index();
            let surplus = self.0[index].checked_sub(decorations.0[index])?;
            left[index] = if slot.size == 1 { surplus } else { surplus.min(left[index - 1]) };
        }
        Some(Self(left))
    }

    /// These slots with one of them a size smaller, in each way. A slot of size 1 then goes.
    pub fn smaller(self) -> Vec<Self> {
        let mut slots = self.list();
        slots.dedup();
        let shrunk = |slot: Slot| {
            let mut counts = self.0;
            counts[slot.index()] -= 1;
            Self(counts)
        };
        slots.into_iter().map(shrunk).collect()
    }
}
