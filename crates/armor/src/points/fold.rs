//! Folds sets that differ in one interchangeable piece into one entry.

use std::collections::BTreeMap;

use crate::points::rules::Outfit;
use crate::points::search::{Aim, Task};
use crate::points::tables::{Id, PARTS};
use crate::progress::Watch;
use crate::{Options, Part, Set, Swap};

/// To fill a page of entries, look at up to this many sets for each, and at no more than the next number in all.
const SETS_PER_ENTRY: [usize; 3] = [8, 40, 200];
const MOST_SETS: usize = 10_000;

/// An outfit, and the same with one part changed in each way that works.
pub(crate) struct Entry {
    pub outfit: Outfit,
    pub swaps: Vec<(usize, Outfit)>,
}

/// The best `limit` entries.
pub(crate) fn top(task: Task<'_>, aim: Aim, limit: usize, watch: &mut Watch<'_>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for depth in SETS_PER_ENTRY.map(|sets| (limit * sets).min(MOST_SETS).max(limit)) {
        let outfits = task.top(aim, depth, watch);
        // A deeper search that was cut short may lack what the last one had.
        if watch.is_stopped() && !entries.is_empty() {
            break;
        }
        let is_all = outfits.len() < depth;
        entries = fold(task, outfits, limit);
        if is_all || entries.len() == limit || depth >= MOST_SETS {
            break;
        }
    }
    entries
}

fn fold(task: Task<'_>, outfits: Vec<Outfit>, limit: usize) -> Vec<Entry> {
    let without =
        |outfit: &Outfit, part: usize| (part, std::array::from_fn(|at| outfit.pieces[at].filter(|_| at != part)));
    let mut by_four_pieces: BTreeMap<(usize, [Option<Id>; PARTS]), Vec<usize>> = BTreeMap::new();
    let mut entries: Vec<Entry> = Vec::new();
    for outfit in outfits {
        let near = (0..PARTS).flat_map(|part| {
            by_four_pieces.get(&without(&outfit, part)).into_iter().flatten().map(move |&at| (at, part))
        });
        let swaps = near.filter_map(|(at, part)| {
            let swapped = Outfit { pieces: outfit.pieces, ..entries[at].outfit.clone() };
            swapped.meets(task.game, task.goal).then_some((at, part, swapped))
        });
        if let Some((at, part, swapped)) = swaps.min_by_key(|swap| swap.0) {
            entries[at].swaps.push((part, swapped));
        } else if entries.len() < limit {
            (0..PARTS).for_each(|part| by_four_pieces.entry(without(&outfit, part)).or_default().push(entries.len()));
            entries.push(Entry { outfit, swaps: Vec::new() });
        }
    }
    entries
}

impl crate::Game {
    pub(crate) fn present_entry(&self, goal: &crate::points::goal::Goal, entry: &Entry, options: &Options) -> Set<'_> {
        let swap = |(part, outfit): &(usize, Outfit)| Swap {
            part: Part::ALL[*part],
            piece: self.piece_name(outfit, *part, options),
            defence: outfit.defence(self),
            free_slots: outfit.free_slots(self, goal).iter().sum::<i16>() as u8,
        };
        Set { swaps: entry.swaps.iter().map(swap).collect(), ..self.present(goal, &entry.outfit, options) }
    }
}
