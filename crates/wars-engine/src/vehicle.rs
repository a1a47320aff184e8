use serde::{Deserialize, Serialize};

use crate::{MAX_GROUP, Point, Tick, WORLD_SIZE};

/// A vehicle's number: 1 to 500 and 501 to 1000 for the two starting armies, then upwards as factories make more.
#[cfg_attr(feature = "browser", tsify::declare)]
pub type VehicleId = u32;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[cfg_attr(feature = "browser", tsify(type = "0 | 1"))]
#[serde(into = "u8")]
pub enum Side {
    /// Player 1, whose frame is the world's.
    First,
    /// Player 2, who sees the world turned by half a circle, and so also starts at the top left.
    Second,
}

impl Side {
    /// Both, in the order of every pair in this crate.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    #[must_use]
    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// 1 or 2.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// Takes a point from the world's frame to this side's, or back.
    #[inline]
    pub fn frame(self, point: Point) -> Point {
        match self {
            Self::First => point,
            Self::Second => Point::new(WORLD_SIZE - point.x, WORLD_SIZE - point.y),
        }
    }
}

impl From<Side> for u8 {
    /// Its index in a pair, which is also how JSON shows it.
    fn from(side: Side) -> Self {
        side as Self
    }
}

/// The five kinds of vehicle, numbered as in the contest protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum VehicleType {
    /// The unarmed repair vehicle.
    Arrv,
    /// Fast, and deadly to aircraft only.
    Fighter,
    /// Strong against tanks.
    Helicopter,
    /// The infantry fighting vehicle, strong against aircraft.
    Ifv,
    /// Slow, and strong against other ground vehicles.
    Tank,
}

impl VehicleType {
    /// All five, by number.
    pub const ALL: [Self; 5] = [Self::Arrv, Self::Fighter, Self::Helicopter, Self::Ifv, Self::Tank];

    /// Whether it flies.
    #[inline]
    pub fn is_aerial(self) -> bool {
        matches!(self, Self::Fighter | Self::Helicopter)
    }

    /// Its index in a `[ground, aerial]` pair.
    #[inline]
    pub fn class(self) -> usize {
        usize::from(self.is_aerial())
    }

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["arrv", "fighter", "helicopter", "ifv", "tank"][self as usize]
    }
}

/// A set of group numbers. Numbers outside 1 to 100 are never in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Groups([u64; 2]);

impl Groups {
    /// Whether the group is in the set.
    #[inline]
    pub fn contains(self, group: u32) -> bool {
        group <= MAX_GROUP && self.0[group as usize / 64] >> (group % 64) & 1 == 1
    }

    /// Puts a group in or takes it out.
    pub fn set(&mut self, group: u32, member: bool) {
        if (1..=MAX_GROUP).contains(&group) {
            let word = &mut self.0[group as usize / 64];
            *word = *word & !(1 << (group % 64)) | u64::from(member) << (group % 64);
        }
    }

    /// The groups, ascending.
    pub fn iter(self) -> impl Iterator<Item = u32> + Clone {
        ones(u128::from(self.0[1]) << 64 | u128::from(self.0[0])).map(|group| group as u32)
    }
}

/// The positions of the set bits, ascending.
#[inline]
pub(crate) fn ones(mut bits: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A vehicle as a player sees it, in that player's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// Its number, which it keeps when it comes back out of the fog.
    pub id: VehicleId,
    /// Whether it is the viewer's own.
    pub mine: bool,
    /// Its type.
    pub kind: VehicleType,
    /// Its centre.
    pub position: Point,
    /// Its health, rounded down.
    pub durability: u32,
    /// Ticks until it can fire.
    pub cooldown: Tick,
    /// Whether it is in the selection; never so for an enemy.
    pub selected: bool,
    /// Its groups; none for an enemy.
    pub groups: Groups,
}

impl Vehicle {
    /// A vehicle that is ready to fire, unselected and in no group.
    pub fn new(id: VehicleId, mine: bool, kind: VehicleType, position: Point, durability: u32) -> Self {
        Self { id, mine, kind, position, durability, cooldown: 0, selected: false, groups: Groups::default() }
    }
}
