//! Lists of pieces, charms or decorations, each with its amount in every row.

use std::cell::OnceCell;
use std::cmp::Reverse;

use multiversion::multiversion;

use super::rows::{Block, FREE_SLOTS, WIDTH};
use crate::names::Id;

#[derive(Clone, Copy)]
pub struct Item {
    /// A piece, a charm's index or a decoration; `None` leaves the place empty.
    pub id: Option<Id>,
    pub defence: i16,
    /// Its penalties in any tree. Of two equal items the gentler is less likely to set off a bad skill.
    pub harm: i16,
}

/// Items of one kind, each with `blocks` blocks of amounts.
pub struct Items {
    pub items: Vec<Item>,
    pub amounts: Vec<Block>,
    pub blocks: usize,
    maxima: OnceCell<Vec<Block>>,
}

impl Items {
    pub fn new(blocks: usize, capacity: usize) -> Self {
        Self {
            items: Vec::with_capacity(capacity),
            amounts: Vec::with_capacity(capacity * blocks),
            blocks,
            maxima: OnceCell::new(),
        }
    }

    #[inline(always)]
    pub fn of(&self, index: usize) -> &[Block] {
        &self.amounts[index * self.blocks..][..self.blocks]
    }

    /// A holder's slots, or a decoration's size with a minus.
    #[inline(always)]
    pub fn slots(&self, index: usize) -> i16 {
        self.amounts[index * self.blocks][FREE_SLOTS]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Item, &[Block])> {
        self.items.iter().copied().zip(self.amounts.chunks_exact(self.blocks))
    }

    #[inline(always)]
    pub fn push(&mut self, item: Item, amounts: &[Block]) {
        self.items.push(item);
        for &block in amounts {
            self.amounts.push(block);
        }
    }

    /// Adds an item, and returns its amounts, which are all 0.
    #[inline(always)]
    pub fn push_blank(&mut self, item: Item) -> &mut [Block] {
        self.items.push(item);
        let start = self.amounts.len();
        for _ in 0..self.blocks {
            self.amounts.push([0; WIDTH]);
        }
        &mut self.amounts[start..]
    }

    /// The most that any item has in each row; zeros for no items. The list must be complete.
    pub fn maxima(&self) -> &[Block] {
        self.maxima.get_or_init(|| {
            let mut most = if self.items.is_empty() { vec![[0; WIDTH]; self.blocks] } else { self.of(0).to_vec() };
            for (_, amounts) in self.iter() {
                combine(&mut most, amounts, i16::max);
            }
            most
        })
    }

    /// The items that fewer than `keep` others beat or equal, best first.
    ///
    /// Swapping a dropped piece for each of those others gives `keep` different sets that are valid if its own is, and
    /// as good. So the top `keep` never needs it.
    pub fn thin(self, keep: usize) -> Self {
        // The first pass drops most, so that few have to be sorted. The sort puts each before all that it beats.
        let is_by_defence = self.items.is_sorted_by_key(|item| Reverse(item.defence));
        let few = if is_by_defence { unbeaten(self, keep) } else { self };
        let key = |((item, amounts), index): ((Item, &[Block]), usize)| {
            let sum: i32 = amounts.as_flattened().iter().map(|&amount| i32::from(amount)).sum();
            (Reverse((item.defence, sum)), item.harm, index)
        };
        let mut order: Vec<_> = few.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        let mut sorted = Self::new(few.blocks, order.len());
        for (_, _, index) in order {
            sorted.push(few.items[index], few.of(index));
        }
        unbeaten(sorted, keep)
    }
}

/// Drops each item that `keep` earlier ones match in every row. Items come by falling defence.
#[multiversion(targets("x86_64+avx2"))]
fn unbeaten(list: Items, keep: usize) -> Items {
    if list.items.len() <= keep {
        return list;
    }
    let mut kept = Items::new(list.blocks, list.items.len());
    for (item, amounts) in list.iter() {
        let mut better = 0;
        for other in kept.amounts.chunks_exact(kept.blocks) {
            better += usize::from(covers(other, amounts));
            if better == keep {
                break;
            }
        }
        if better < keep {
            kept.push(item, amounts);
        }
    }
    kept
}

/// Whether `a` has at least as much as `b` in every row.
#[inline(always)]
pub fn covers(a: &[Block], b: &[Block]) -> bool {
    for (a, b) in a.iter().zip(b) {
        let mut short = false;
        for row in 0..WIDTH {
            short |= a[row] < b[row];
        }
        if short {
            return false;
        }
    }
    true
}

/// Combines two items' amounts row by row, into the first.
#[inline(always)]
pub fn combine(into: &mut [Block], other: &[Block], operation: impl Fn(i16, i16) -> i16) {
    for (into, other) in into.iter_mut().zip(other) {
        for row in 0..WIDTH {
            into[row] = operation(into[row], other[row]);
        }
    }
}
