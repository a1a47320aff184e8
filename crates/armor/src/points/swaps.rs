//! Folds sets that differ in one interchangeable piece into one entry.

use super::order::Order;
use super::rules::{Rules, SetIds};
use super::search::{Task, Top};
use super::tables::PARTS;
use crate::progress::Watch;
use crate::request::Options;

/// How deep to look to fill a page, at each try: for each entry, how many sets, and how many tenths of a set among
/// those whose pieces no other beats. Such sets seldom fold into one another.
const DEPTHS: [(usize, usize); 4] = [(5, 12), (12, 20), (40, 60), (200, 2_000)];
const MOST_SETS: usize = 10_000;

/// A set, and the same with one part changed in each way that works.
pub struct Entry {
    pub set: SetIds,
    pub swaps: Vec<(usize, SetIds)>,
}

#[derive(Default)]
pub struct List {
    pub entries: Vec<Entry>,
    /// How many sets were looked at, if they made too few entries and there are more.
    pub cut_short_after: Option<usize>,
}

/// The best entries. Unless the options ask for folding, each set is one.
pub fn list(task: Task<'_>, order: Order, options: &Options, watch: &mut Watch<'_>) -> List {
    let limit = options.limit;
    if !options.fold {
        let entries = order.top(task, limit, watch).into_iter().map(|set| entry(task.rules(), order, set));
        return List { entries: entries.collect(), cut_short_after: None };
    }
    let mut list = List::default();
    for (sets, tenths) in DEPTHS {
        let depth = (limit * sets).min(MOST_SETS).max(limit);
        let unlike = if depth >= MOST_SETS { depth } else { (limit * tenths / 10).min(depth) };
        let Top { sets, is_all } = order.head(task, depth, unlike, watch);
        // A deeper search that was stopped may lack what the last one had.
        if watch.is_stopped() && !list.entries.is_empty() {
            break;
        }
        list.entries = fold(task.rules(), order, sets, limit);
        list.cut_short_after = (!is_all && list.entries.len() < limit).then_some(depth);
        if list.cut_short_after.is_none() || depth >= MOST_SETS {
            break;
        }
    }
    list
}

fn entry(rules: Rules<'_>, order: Order, mut set: SetIds) -> Entry {
    order.trim(rules, &mut set);
    Entry { set, swaps: Vec::new() }
}

fn fold(rules: Rules<'_>, order: Order, sets: Vec<SetIds>, limit: usize) -> Vec<Entry> {
    let without = |set: &SetIds, part: usize| {
        let mut others = set.pieces;
        others[part] = None;
        (part, others)
    };
    let mut by_four_pieces: std::collections::BTreeMap<_, Vec<usize>> = std::collections::BTreeMap::new();
    let mut entries: Vec<Entry> = Vec::new();
    for set in sets {
        let near = (0..PARTS)
            .flat_map(|part| by_four_pieces.get(&without(&set, part)).into_iter().flatten().map(move |&at| (at, part)));
        let swaps = near.filter_map(|(at, part)| {
            let swapped = SetIds { pieces: set.pieces, ..entries[at].set.clone() };
            let works = rules.meets(&swapped)
                && order.score(rules, &swapped) == order.score(rules, &entries[at].set)
                && order.score(rules, &swapped) == order.score(rules, &set);
            works.then_some((at, part, swapped))
        });
        if let Some((at, part, swapped)) = swaps.min_by_key(|swap| swap.0) {
            entries[at].swaps.push((part, swapped));
        } else if entries.len() < limit {
            for part in 0..PARTS {
                by_four_pieces.entry(without(&set, part)).or_default().push(entries.len());
            }
            entries.push(entry(rules, order, set));
        }
    }
    entries
}
