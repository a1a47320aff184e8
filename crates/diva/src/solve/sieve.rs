//! Drops the partial routes that another in the same state makes useless.

use std::cmp::Reverse;

use super::course::{Course, debt};
use super::graph::Play;
use super::label::Label;
use crate::rules::TOP_COMBO;
use crate::watch::{Halt, Watch};

/// Up to this many routes in a state are quickest compared pair by pair.
const FEW: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub label: Label,
    pub node: u32,
    /// Where its steps end on the trail.
    pub trail: u32,
    /// The step that is not on the trail yet.
    pub play: Option<Play>,
    pub surplus: i64,
}

/// What must be compared besides score, life and combo.
#[derive(Clone, Copy, Default)]
pub(super) struct Concerns {
    pub mistakes: bool,
    pub base: bool,
    /// Needs `base` too: a lead in the meter that comes from holds is lost once both routes reach the cap on holds.
    pub meter: bool,
}

impl Concerns {
    /// Whether, in the same state, `a` ends at least as well as `b` however the two go on. A lower combo can cost `a`
    /// no more than the difference in debt, and more life costs nothing.
    fn beats(self, course: &Course, a: &Label, b: &Label) -> bool {
        if a.life < b.life || (self.mistakes && a.mistakes > b.mistakes) {
            return false;
        }
        let owed = (debt(a.combo.into()) - debt(b.combo.into())).max(0);
        (a.safe - owed, b.effort) >= (b.safe, a.effort)
            && (!self.base || a.base - owed >= b.base)
            && (!self.meter || a.meter(course) - 100 * i64::from(owed) >= b.meter(course))
    }

    /// Keeps the routes that no other beats. More mistakes mostly buy more points, so in the order of their mistakes
    /// only the last few before a route can have enough points to beat it.
    fn keep_by_mistakes(
        self,
        course: &Course,
        rivals: &mut [Candidate],
        kept: &mut Vec<Candidate>,
        best_so_far: &mut Vec<i32>,
        watch: &mut Watch<'_>,
    ) -> Result<(), Halt> {
        rivals
            .sort_by_key(|Candidate { label, .. }| (label.mistakes, Reverse((label.life, worth(label), label.combo))));
        best_so_far.clear();
        for route in rivals {
            let label = &route.label;
            let near = best_so_far.iter().rev().take_while(|&&best| best >= label.safe).count();
            if !kept[kept.len() - near..].iter().rev().any(|other| self.beats(course, &other.label, label)) {
                best_so_far.push(label.safe.max(best_so_far.last().copied().unwrap_or(i32::MIN)));
                kept.push(*route);
            }
            watch.spend(near / 16)?;
        }
        Ok(())
    }
}

pub(super) struct Sieve<'a> {
    course: &'a Course,
    concerns: Concerns,
    by_node: Vec<Candidate>,
    starts: Vec<usize>,
    best_so_far: Vec<i32>,
}

impl<'a> Sieve<'a> {
    pub fn new(course: &'a Course, concerns: Concerns) -> Self {
        Self { course, concerns, by_node: Vec::new(), starts: Vec::new(), best_so_far: Vec::new() }
    }

    pub fn sift(&mut self, routes: &mut Vec<Candidate>, watch: &mut Watch<'_>) -> Result<(), Halt> {
        self.group(routes);
        routes.clear();
        let Concerns { mistakes, base, .. } = self.concerns;
        for rivals in self.by_node.chunk_by_mut(|a, b| a.node == b.node) {
            if rivals.len() > FEW && mistakes && !base {
                self.concerns.keep_by_mistakes(self.course, rivals, routes, &mut self.best_so_far, watch)?;
                continue;
            }
            // In this order a route can be beaten only by one before it.
            rivals.sort_by_key(|Candidate { label, .. }| Reverse((label.life, worth(label), label.combo)));
            if rivals.len() > FEW && !mistakes && !base {
                keep_above_the_bars(rivals, routes);
                continue;
            }
            let first = routes.len();
            for route in rivals {
                if !routes[first..].iter().rev().any(|kept| self.concerns.beats(self.course, &kept.label, &route.label))
                {
                    routes.push(*route);
                }
                watch.spend((routes.len() - first) / 16)?;
            }
        }
        Ok(())
    }

    /// A counting sort: the nodes of one note are consecutive numbers.
    fn group(&mut self, routes: &[Candidate]) {
        let nodes = || routes.iter().map(|route| route.node as usize);
        let least = nodes().min().unwrap_or(0);
        let most = nodes().max().unwrap_or(0);
        self.starts.clear();
        self.starts.resize(most - least + 2, 0);
        for node in nodes() {
            self.starts[node - least + 1] += 1;
        }
        for index in 1..self.starts.len() {
            self.starts[index] += self.starts[index - 1];
        }
        self.by_node.clear();
        self.by_node.extend_from_slice(routes);
        for route in routes {
            let place = &mut self.starts[route.node as usize - least];
            self.by_node[*place] = *route;
            *place += 1;
        }
    }
}

/// The safe score, and within it the ease of play, as one number.
fn worth(label: &Label) -> i64 {
    (i64::from(label.safe) << 32) - i64::from(label.effort)
}

/// [`Concerns::beats`] with no concerns, for routes in order of falling life: each combo has a bar, the most that a
/// kept route is worth against it.
fn keep_above_the_bars(rivals: &[Candidate], kept: &mut Vec<Candidate>) {
    let mut bars = [i64::MIN; TOP_COMBO as usize + 1];
    for route in rivals {
        let combo = i32::from(route.label.combo);
        let worth = worth(&route.label);
        let mut raises = |other: i32| {
            let against = worth - (i64::from((debt(combo) - debt(other)).max(0)) << 32);
            let bar = &mut bars[other as usize];
            std::mem::replace(bar, against.max(*bar)) < against
        };
        if !raises(combo) {
            continue;
        }
        kept.push(*route);
        // A bar that this route does not raise was set by one that also sets those beyond it higher than this would.
        for lower in (0..combo).rev() {
            if !raises(lower) {
                break;
            }
        }
        for higher in combo + 1..=TOP_COMBO {
            if !raises(higher) {
                break;
            }
        }
    }
}
