//! Finds decorations that make up what the chosen pieces and charm lack, or proves that none do.

use std::cmp::Reverse;

use super::candidates::{Candidates, PLACES};
use super::items::{Item, Items, combine};
use super::mode::Mode;
use super::rows::{Block, FREE_SLOTS};
use crate::names::Id;
use crate::points::tables::{BODY, CHARM, HOLDERS, MAX_SLOTS, WEAPON};
use crate::progress::Watch;

/// Costs are tabled for lacks up to this; a greater lack costs at least as much.
const MOST_LACK: usize = 31;
const TOO_DEAR: u8 = 100;
/// The holders whose points may count more than once, and which are then filled apart from the rest.
const APART: [usize; 2] = [BODY, CHARM];

/// For each size of the largest decoration that fits, the least half-slots that make up each lack in one row.
type Costs = [[u8; MOST_LACK + 1]; MAX_SLOTS as usize + 1];

/// The slots left.
#[derive(Clone, Copy)]
struct FreeSlots {
    /// In the ordinary holders: how many more decorations of size 3 fit, how many of size 2 or 3, and how many slots
    /// there are. A choice of decorations can be packed exactly when it leaves none of these negative.
    threes: i16,
    twos: i16,
    slots: i16,
    /// In the holders of [`APART`].
    apart: [i16; 2],
}

pub struct Fitter<'a> {
    mode: &'a Mode<'a>,
    /// Each decoration once for each kind of holder, with its points multiplied.
    moves: Items,
    /// For each move, an index into [`APART`], or `None` for the ordinary holders.
    targets: Vec<Option<usize>>,
    /// For each row, the moves that help it, the most promising first.
    helpers: Vec<Vec<usize>>,
    costs: Vec<Costs>,
    /// For each move, the depth at which it was ruled out, or 0.
    barred: Vec<usize>,
    lacks: Vec<Block>,
    made: Vec<usize>,
}

impl<'a> Fitter<'a> {
    pub fn new(mode: &'a Mode<'a>) -> Self {
        let Candidates { rows, decorations, .. } = mode.candidates;
        let mut moves = Items::new(rows.blocks, decorations.items.len());
        let mut targets = Vec::new();
        let apart = (0..APART.len()).filter(|&target| mode.times[APART[target]] > 1);
        for target in apart.map(Some).chain([None]) {
            for (item, plain) in decorations.iter() {
                let amounts = moves.push_blank(item);
                amounts.copy_from_slice(plain);
                rows.multiply(amounts, target.map_or(1, |target| mode.times[APART[target]]));
                targets.push(target);
            }
        }
        let helpers = |row: usize| {
            let gain = |index: usize| moves.of(index).as_flattened()[row];
            let mut helpers: Vec<usize> = (0..targets.len()).filter(|&index| gain(index) > 0).collect();
            helpers.sort_by_key(|&index| Reverse(gain(index) * 6 / -moves.slots(index)));
            helpers
        };
        Self {
            helpers: (0..rows.count).map(helpers).collect(),
            costs: (0..rows.count).map(|row| costs(decorations, row)).collect(),
            barred: vec![0; targets.len()],
            lacks: mode.needs.clone(),
            made: Vec::new(),
            mode,
            moves,
            targets,
        }
    }

    /// Each decoration after its holder.
    pub fn fit(&mut self, chosen: &[usize; PLACES], watch: &mut Watch<'_>) -> Option<Vec<(usize, Id)>> {
        let mut slots = [0; HOLDERS];
        slots[WEAPON] = self.mode.candidates.weapon_slots;
        self.lacks.copy_from_slice(&self.mode.needs);
        for (place, (list, &choice)) in self.mode.places.iter().zip(chosen).enumerate() {
            combine(&mut self.lacks, list.of(choice), |lack, amount| lack - amount);
            slots[place] = list.slots(choice);
        }
        let apart =
            APART.map(|holder| if self.mode.times[holder] > 1 { std::mem::take(&mut slots[holder]) } else { 0 });
        let with = |size: i16| slots.iter().filter(|&&slots| slots >= size).count() as i16;
        self.made.clear();
        let found = self.extend(FreeSlots { threes: with(3), twos: with(2), slots: slots.iter().sum(), apart }, watch);
        found.then(|| self.pack(slots))
    }

    /// Some row lacks points, so one of its helpers must be added. Once a helper has been tried, every fitting with
    /// one more of it has been, so its later siblings do without it.
    fn extend(&mut self, free: FreeSlots, watch: &mut Watch<'_>) -> bool {
        let lacks = self.lacks.as_flattened();
        let largest = free.largest();
        let mut cost = 0;
        let mut next: Option<(usize, i16)> = None;
        for (row, (&lack, costs)) in lacks.iter().zip(&self.costs).enumerate().filter(|(_, (lack, _))| **lack > 0) {
            let own = i16::from(costs[largest][(lack as usize).min(MOST_LACK)]);
            cost = own.saturating_add(cost);
            if next.is_none_or(|(_, dearest)| own > dearest) {
                next = Some((row, own));
            }
        }
        let Some((row, _)) = next else { return true };
        if cost > 2 * self.capacity(free, -lacks[FREE_SLOTS]) || watch.step() {
            return false;
        }

        let depth = self.made.len() + 1;
        let mut found = false;
        for at in 0..self.helpers[row].len() {
            let index = self.helpers[row][at];
            if self.barred[index] != 0 {
                continue;
            }
            if let Some(free) = free.after(-self.moves.slots(index), self.targets[index]) {
                combine(&mut self.lacks, self.moves.of(index), |lack, amount| lack - amount);
                self.made.push(index);
                found = self.extend(free, watch);
                if found {
                    break;
                }
                self.made.pop();
                combine(&mut self.lacks, self.moves.of(index), |lack, amount| lack + amount);
            }
            self.barred[index] = depth;
        }
        for &index in &self.helpers[row] {
            if self.barred[index] == depth {
                self.barred[index] = 0;
            }
        }
        found
    }

    /// The most ordinary slots that `usable` of the slots left are worth. A decoration that counts k times gives what
    /// k ordinary ones do.
    fn capacity(&self, free: FreeSlots, mut usable: i16) -> i16 {
        let mut capacity = 0;
        // The body counts no fewer times than the charm whenever both are apart.
        for (slots, times) in
            [(free.apart[0], self.mode.times[BODY]), (free.apart[1], self.mode.times[CHARM]), (free.slots, 1)]
        {
            let used = slots.min(usable).max(0);
            capacity += used * times;
            usable -= used;
        }
        capacity
    }

    /// Puts the largest first, each in the tightest ordinary holder that takes it.
    fn pack(&mut self, mut slots: [i16; HOLDERS]) -> Vec<(usize, Id)> {
        self.made.sort_by_key(|&index| (self.moves.slots(index), self.moves.items[index].id));
        let place = |&index: &usize| {
            let Item { id, .. } = self.moves.items[index];
            let size = -self.moves.slots(index);
            if let Some(target) = self.targets[index] {
                return Some((APART[target], id?));
            }
            let holder = (0..HOLDERS).filter(|&holder| slots[holder] >= size).min_by_key(|&holder| slots[holder])?;
            slots[holder] -= size;
            Some((holder, id?))
        };
        self.made
            .iter()
            .map(place)
            .collect::<Option<_>>()
            .expect("decorations within the counts of free slots can be packed")
    }
}

impl FreeSlots {
    fn largest(self) -> usize {
        let ordinary = self.slots.min(if self.twos == 0 {
            1
        } else if self.threes == 0 {
            2
        } else {
            3
        });
        ordinary.max(self.apart[0]).max(self.apart[1]) as usize
    }

    fn after(mut self, size: i16, target: Option<usize>) -> Option<Self> {
        if let Some(target) = target {
            self.apart[target] -= size;
            return (self.apart[target] >= 0).then_some(self);
        }
        self.threes -= i16::from(size == 3);
        self.twos -= i16::from(size >= 2);
        self.slots -= size;
        (self.threes >= 0 && self.twos >= 0 && self.slots >= 0).then_some(self)
    }
}

/// Penalties are ignored. A decoration has two trees, so it helps at most two rows that can both lack points; if it
/// does, each is charged half its size. So the rows' costs can be added.
fn costs(decorations: &Items, row: usize) -> Costs {
    let mut costs = [[TOO_DEAR; MOST_LACK + 1]; MAX_SLOTS as usize + 1];
    costs[0][0] = 0;
    for size in 1..costs.len() {
        let mut table = costs[size - 1];
        for amounts in decorations.iter().map(|(_, amounts)| amounts.as_flattened()) {
            if -amounts[FREE_SLOTS] == size as i16 && amounts[row] > 0 {
                let shared = amounts.iter().filter(|&&amount| amount > 0).count() > 1;
                let cost = if shared { size } else { 2 * size } as u8;
                for lack in 1..=MOST_LACK {
                    table[lack] = table[lack].min(table[lack.saturating_sub(amounts[row] as usize)] + cost);
                }
            }
        }
        costs[size] = table;
    }
    costs
}
