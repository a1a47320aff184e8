//! Drawers, safes, what is in them, and the player's bag.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::rules::{JAMMED_LOCK, Site};
use crate::grid::{Cell, Plan};

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub value: f64,
    pub litres: f64,
}

/// How common it is, its least and greatest value, and its litres.
type Kind = (u32, [f64; 2], f64);

const COMMON_BOOK: Kind = (50, [100.0, 250.0], 1.5);
const COIN: Kind = (35, [2000.0, 2000.0], 0.1);
const RARE_BOOK: Kind = (15, [7500.0, 12_500.0], 1.5);
const GEM: Kind = (50, [17_500.0, 25_000.0], 0.5);
const SMALL_BAR: Kind = (50, [20_000.0, 20_000.0], 0.5);
const DOCUMENTS: Kind = (170, [100_000.0, 100_000.0], 1.0);
const LARGE_BAR: Kind = (24, [200_000.0, 200_000.0], 5.0);
const COLLECTORS_BOOK: Kind = (5, [100_000.0, 1_000_000.0], 1.5);
const ANTIMATTER: Kind = (1, [1_000_000.0, 1_000_000.0], 10.0);

const IN_DRAWERS: &[Kind] = &[COMMON_BOOK, COIN, RARE_BOOK];
const IN_SAFES: &[Kind] = &[GEM, SMALL_BAR];
const TREASURES: &[Kind] = &[DOCUMENTS, LARGE_BAR, COLLECTORS_BOOK, ANTIMATTER];

const STASHES_PER_ROOM: usize = 2;
const SAFE_SHARE: f64 = 0.25;
const ITEMS_PER_SAFE: usize = 2;
/// The share of locks that are wired to the alarm, and the failed hacks that set one off.
const WIRED_SHARE: f64 = 0.35;
const WIRED_FAILURES: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lock {
    pub level: u8,
    /// The level at which it raises the alarm.
    pub alarm_level: Option<u8>,
}

/// A drawer, or with a lock a safe.
#[derive(Clone, Debug)]
pub(super) struct Stash {
    pub cell: Cell,
    pub lock: Option<Lock>,
    pub opened: bool,
    pub items: [Option<Item>; ITEMS_PER_SAFE],
}

impl Stash {
    pub fn can_be_opened(&self) -> bool {
        !self.opened && self.lock.is_none_or(|lock| lock.level < JAMMED_LOCK)
    }
}

/// Spreads the site's usual number of stashes over the rooms, leaving out the entrance if there are others.
pub(super) fn furnish(plan: &Plan, site: &Site, reward: f64, rng: &mut Pcg32) -> Vec<Stash> {
    let rooms = if plan.rooms.len() > 1 { &plan.rooms[1..] } else { &plan.rooms };
    let mut spots: Vec<Cell> = rooms.iter().flat_map(|room| room.nooks.iter().copied()).collect();
    let count = (STASHES_PER_ROOM * plan.rooms.len().max(site.rooms[0])).min(spots.len());
    let item = |kinds: &[Kind], rng: &mut Pcg32| {
        let &(_, [least, most], litres) = kinds.choose_weighted(rng, |kind| kind.0).ok()?;
        Some(Item { value: (rng.random_range(least..=most) * reward).round(), litres })
    };
    (0..count)
        .map(|_| {
            let cell = spots.swap_remove(rng.random_range(0..spots.len()));
            if !rng.random_bool(SAFE_SHARE) {
                return Stash { cell, lock: None, opened: false, items: [item(IN_DRAWERS, rng), None] };
            }
            let level = rng.random_range(site.difficulty.div_ceil(3)..=site.difficulty.saturating_sub(2).max(2));
            let lock = Lock { level, alarm_level: rng.random_bool(WIRED_SHARE).then_some(level + WIRED_FAILURES) };
            let items = [(); ITEMS_PER_SAFE]
                .map(|()| item(if rng.random_bool(site.richness) { TREASURES } else { IN_SAFES }, rng));
            Stash { cell, lock: Some(lock), opened: false, items }
        })
        .collect()
}

pub(super) struct Bag {
    capacity: f64,
    /// The most valuable by the litre first.
    items: Vec<Item>,
}

impl Bag {
    pub fn new(litres: f64) -> Self {
        Self { capacity: litres, items: Vec::new() }
    }

    pub fn value(&self) -> f64 {
        self.items.iter().fold(0.0, |sum, item| sum + item.value)
    }

    pub fn free_litres(&self) -> f64 {
        self.capacity - self.items.iter().map(|item| item.litres).sum::<f64>()
    }

    /// Takes the item if it fits, or if it is worth more than what must go. Returns how many things were dropped.
    pub fn take(&mut self, item: Item) -> Option<usize> {
        let mut kept = self.items.len();
        let mut room = self.free_litres() + 1e-9;
        let mut lost = 0.0;
        while room < item.litres {
            kept = kept.checked_sub(1)?;
            room += self.items[kept].litres;
            lost += self.items[kept].value;
        }
        let dropped = self.items.len() - kept;
        if dropped > 0 && lost >= item.value {
            return None;
        }
        self.items.truncate(kept);
        let place = self.items.partition_point(|held| held.value / held.litres >= item.value / item.litres);
        self.items.insert(place, item);
        Some(dropped)
    }
}
