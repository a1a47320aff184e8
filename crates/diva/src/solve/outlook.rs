//! An upper bound on what a partial route can still gain, which knows about life and combo.
//!
//! One backward pass over the graph gives each node a few **outlooks**. An outlook covers the futures whose first
//! mistake comes after `run` more notes, which fixes what a low combo costs. It bounds their gain, as a function of
//! life, by the lowest of some straight lines of fixed slopes. Each slope is a price of life: a line stays valid when a
//! step's life change is paid for at that price. Life is capped above and must last below, so each line need hold only
//! between those ends, where its neighbours can pull it down. That is what keeps life from being borrowed across the
//! song, and it needs no search for prices.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;

use super::course::{Course, Note, combo_loss, debt};
use super::graph::{Edge, Graph, Layer, Origin};
use super::label::Label;
use super::prices::Prices;
use crate::Judgement;
use crate::rules::{COOL_LIFE, FULL_LIFE, LIFE_BONUS, SAFETY_LIFE, TOP_COMBO};
use crate::watch::{Halt, Watch};

const LINES: usize = 16;
/// What a unit of life may be worth in hold points, on top of the life bonus. The flat line comes before these.
const LIFE_PRICES: [i32; LINES - 1] = [0, 8, 18, 30, 44, 60, 80, 104, 132, 166, 210, 270, 360, 520, 900];

/// For each slope, the height of its line at full life.
type Lines = [i32; LINES];

#[derive(Clone, Copy)]
struct Outlook {
    lines: Lines,
    run: i32,
}

/// The memory that a bound may take.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub bytes: usize,
    /// Nodes of a lighter origin are forgotten, and must not be asked about.
    pub least_origin: Origin,
}

pub(super) struct Bound {
    pub prices: Prices,
    /// For each life, how far each line is below its height at full life.
    drops: Vec<Lines>,
    /// The outlooks of node `n` are `ends[n + 1]..ends[n]`.
    ends: Vec<u32>,
    outlooks: Vec<Outlook>,
}

impl Bound {
    pub fn build(
        course: &Course,
        graph: &Graph,
        prices: Prices,
        budget: Budget,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Halt> {
        watch.begin_pass(course.notes.len());
        let bonus_slope = prices.per_base_point() * LIFE_BONUS / COOL_LIFE;
        let hold_weight = prices.per_hold_point(&course.rules).max(1);
        let slopes: Lines = from_fn(|k| k.checked_sub(1).map_or(0, |k| bonus_slope + hold_weight * LIFE_PRICES[k]));
        let drops: Vec<Lines> = (0..=FULL_LIFE).map(|life| slopes.map(|slope| slope * (FULL_LIFE - life))).collect();
        let mut ends = vec![0; graph.nodes() + 1];
        ends[graph.nodes() - 1] = 1;
        let nothing_to_gain = Outlook { lines: drops[course.least_life as usize], run: 0 };
        let mut bound = Self { prices, drops, ends, outlooks: vec![nothing_to_gain] };
        let mut merged = Merged::new(prices.per_base_point());
        let mut later_end = graph.nodes();
        for (index, (note, layer)) in course.notes.iter().zip(&graph.layers).enumerate().rev() {
            let combo_after_mistake = course.notes[..index].last().map_or(0, |previous| previous.slides.notes());
            let back = Backwards::new(course, note, &bound, slopes);
            add_layer(&mut bound, graph, layer, &back, combo_after_mistake, &mut merged);
            let keep = |node: usize| node < layer.hubs.end || graph.origin(node) >= budget.least_origin;
            bound.thin_out(layer.states.start..later_end, keep);
            later_end = layer.hubs.end;
            if bound.bytes() > budget.bytes {
                return Err(Halt::TooBig);
            }
            watch.finish_note((bound.ends[layer.states.start] - bound.ends[layer.hubs.end]) as usize)?;
        }
        bound.outlooks.shrink_to_fit();
        Ok(bound)
    }

    /// Forgets the outlooks of some of the newest nodes.
    fn thin_out(&mut self, nodes: Range<usize>, keep: impl Fn(usize) -> bool) {
        let mut from = self.ends[nodes.end];
        let mut to = self.ends[nodes.end];
        for node in nodes.rev() {
            let end = self.ends[node];
            if keep(node) {
                self.outlooks.copy_within(from as usize..end as usize, to as usize);
                to += end - from;
            }
            from = end;
            self.ends[node] = to;
        }
        self.outlooks.truncate(to as usize);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.outlooks.as_slice()) + size_of_val(self.ends.as_slice())
    }

    fn outlooks_of(&self, node: usize) -> &[Outlook] {
        &self.outlooks[self.ends[node + 1] as usize..self.ends[node] as usize]
    }

    /// The most that a route through this label can be worth at these prices. None if it cannot reach the end.
    pub fn ceiling(&self, course: &Course, node: usize, label: &Label) -> Option<i64> {
        let drops = &self.drops[usize::from(label.life)];
        let gain = best_gain(self.outlooks_of(node), drops, self.prices.per_base_point(), label.combo.into())?;
        Some(self.prices.worth(&course.rules, label) + i64::from(gain))
    }
}

/// Works out the outlooks of one note's nodes from those of the next.
#[multiversion(targets("x86_64+avx2"))]
fn add_layer(
    bound: &mut Bound,
    graph: &Graph,
    layer: &Layer,
    back: &Backwards,
    combo_after_mistake: i32,
    merged: &mut Merged,
) {
    for node in (layer.states.start..layer.hubs.end).rev() {
        for edge in graph.edges(node) {
            back.cross(edge, bound.outlooks_of(layer.target(edge)), merged);
        }
        if graph.is_after_mistake(node) {
            merged.settle(combo_after_mistake);
        }
        merged.drain_into(&mut bound.outlooks);
        bound.ends[node] = bound.outlooks.len() as u32;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn best_gain(outlooks: &[Outlook], drops: &Lines, weight: i32, combo: i32) -> Option<i32> {
    let mut best = None;
    for outlook in outlooks {
        best = best.max(Some(lowest(&outlook.lines, drops) - weight * combo_loss(combo, outlook.run)));
    }
    best
}

#[inline(always)]
fn lowest(lines: &Lines, drops: &Lines) -> i32 {
    lines.iter().zip(drops).fold(i32::MAX, |least, (line, drop)| least.min(line - drop))
}

/// Takes lines back over rows that cost no life. Below full life a line rises by the price of the life gained; at full
/// life it must also cover the flat line plus the bonus.
#[derive(Clone, Copy, Default)]
struct Gain {
    below_full: Lines,
    at_full: Lines,
}

impl Gain {
    fn new(slopes: &Lines, life: i32, bonus: i32) -> Self {
        Self { below_full: from_fn(|k| if k == 0 { bonus } else { slopes[k] * life }), at_full: [bonus; LINES] }
    }

    #[inline(always)]
    fn apply(&self, lines: &Lines) -> Lines {
        from_fn(|k| (lines[k] + self.below_full[k]).max(lines[0] + self.at_full[k]))
    }

    /// This gain, for rows that come after `earlier`. No line need rise further than it drops over all of life.
    fn after(&self, earlier: &Self, full_drops: &Lines) -> Self {
        let at_full = earlier.apply(&self.at_full);
        let capped = |k: usize, rise: i32| rise.min(at_full[0] + full_drops[k]);
        Self {
            below_full: from_fn(|k| capped(k, self.below_full[k] + earlier.below_full[k])),
            at_full: from_fn(|k| capped(k, at_full[k])),
        }
    }
}

/// Takes outlooks back over one note and its slides.
struct Backwards<'a> {
    course: &'a Course,
    note: &'a Note,
    prices: Prices,
    slopes: Lines,
    slides: Gain,
    /// Over the slides and a COOL or a FINE before them.
    hits: [Gain; 2],
    /// How far each line drops at the least life that there can be: after the safety, and under it. Every judgement
    /// before one that is under the safety was under it too.
    low_drops: [Lines; 2],
    /// How far each line drops at the life floor of the slides, if life can be lower than that.
    floor_drops: Option<Lines>,
}

impl<'a> Backwards<'a> {
    fn new(course: &'a Course, note: &'a Note, bound: &Bound, slopes: Lines) -> Self {
        let rules = &course.rules;
        let weight = bound.prices.per_base_point();
        let slides = note.slides.rows.iter().rev().fold(Gain::default(), |later, &is_note| {
            later.after(&Gain::new(&slopes, if is_note { COOL_LIFE } else { 0 }, weight * LIFE_BONUS), &bound.drops[0])
        });
        let hits = [Judgement::Cool, Judgement::Fine].map(|hit| {
            slides.after(&Gain::new(&slopes, rules.life_change(hit), weight * rules.life_bonus(hit)), &bound.drops[0])
        });
        let low_drops = [0, SAFETY_LIFE].map(|safety| bound.drops[course.least_life.max(safety) as usize]);
        let floor = note.slides.life_floor;
        let floor_drops = (floor > course.least_life).then(|| bound.drops[floor as usize]);
        Self { course, note, prices: bound.prices, slopes, slides, hits, low_drops, floor_drops }
    }

    #[inline(always)]
    fn cross(&self, edge: &Edge, later: &[Outlook], merged: &mut Merged) {
        let weight = self.prices.per_base_point();
        let earned = self.prices.of_hold(&self.course.rules, edge.earned);
        let Some(play) = edge.play else {
            for outlook in later {
                merged.add(outlook.run, outlook.lines.map(|line| line + earned));
            }
            return;
        };
        let judgement = play.judgement;
        let safety = play.safety(self.note);
        let low_drops = &self.low_drops[usize::from(safety > 0)];
        let earned = earned + weight * self.course.points(self.note, judgement);
        let slide_notes = self.note.slides.notes();
        if !judgement.is_mistake() {
            for outlook in later {
                let lines = self.fit_low_life(self.hits[judgement as usize].apply(&outlook.lines), low_drops);
                merged.add((outlook.run + slide_notes + 1).min(TOP_COMBO), lines.map(|line| line + earned));
            }
        } else if !later.is_empty() {
            let mut best = [i32::MIN; LINES];
            for outlook in later {
                let lines = self.slides.apply(&outlook.lines);
                let loss = combo_loss(0, outlook.run + slide_notes);
                best = from_fn(|k| best[k].max(lines[k] - weight * loss));
            }
            let lines =
                self.lose_life(self.fit_low_life(best, low_drops), self.course.rules.life_change(judgement), safety);
            merged.add(0, lines.map(|line| line + earned - self.prices.mistake));
        }
    }

    /// Slides under the safety make up for low life, and a steep line need not pass above a flatter one at the least life.
    #[inline(always)]
    fn fit_low_life(&self, mut lines: Lines, low_drops: &Lines) -> Lines {
        if let Some(floor_drops) = &self.floor_drops {
            let caught = lowest(&lines, floor_drops);
            lines = from_fn(|k| lines[k].max(caught + low_drops[k]));
        }
        let mut least = i32::MAX;
        from_fn(|k| {
            least = least.min(lines[k] - low_drops[k]);
            least + low_drops[k]
        })
    }

    #[inline(always)]
    fn lose_life(&self, after: Lines, change: i32, safety: i32) -> Lines {
        let mut lines: Lines = from_fn(|k| after[k] + self.slopes[k] * change);
        if safety >= self.course.least_life {
            // However much is lost, the safety leaves the least life.
            let [_, safe_drops] = &self.low_drops;
            let caught = lowest(&after, safe_drops);
            lines = from_fn(|k| lines[k].max(caught + safe_drops[k]));
        }
        // A flat line need not pass above a steeper one at full life.
        for k in (1..LINES).rev() {
            lines[k - 1] = lines[k - 1].min(lines[k]);
        }
        lines
    }
}

/// The outlooks of the node in hand, by run.
struct Merged {
    by_run: [Lines; TOP_COMBO as usize + 1],
    runs: u64,
    weight: i32,
}

impl Merged {
    fn new(weight: i32) -> Self {
        Self { by_run: [[0; LINES]; TOP_COMBO as usize + 1], runs: 0, weight }
    }

    #[inline(always)]
    fn add(&mut self, run: i32, lines: Lines) {
        let known = &mut self.by_run[run as usize];
        *known = if self.runs & 1 << run == 0 { lines } else { from_fn(|k| known[k].max(lines[k])) };
        self.runs |= 1 << run;
    }

    /// Where the combo is known, one outlook can stand for all.
    #[inline(always)]
    fn settle(&mut self, combo: i32) {
        let mut runs = std::mem::take(&mut self.runs);
        while let Some(run) = take_lowest(&mut runs) {
            let loss = self.weight * combo_loss(combo, run);
            self.add(0, self.by_run[run as usize].map(|line| line - loss));
        }
    }

    /// Moves out those that no other covers at every life and combo.
    #[inline(always)]
    fn drain_into(&mut self, outlooks: &mut Vec<Outlook>) {
        let first = outlooks.len();
        let covers = |a: &Outlook, b: &Outlook| {
            let owed = self.weight * (debt(b.run) - debt(a.run)).max(0);
            (0..LINES).fold(true, |all, k| all & (a.lines[k] - owed >= b.lines[k]))
        };
        while let Some(run) = take_lowest(&mut self.runs) {
            let new = Outlook { lines: self.by_run[run as usize], run };
            if outlooks[first..].iter().any(|kept| covers(kept, &new)) {
                continue;
            }
            for index in (first..outlooks.len()).rev() {
                if covers(&new, &outlooks[index]) {
                    outlooks.swap_remove(index);
                }
            }
            outlooks.push(new);
        }
    }
}

fn take_lowest(bits: &mut u64) -> Option<i32> {
    let lowest = (*bits != 0).then_some(bits.trailing_zeros() as i32)?;
    *bits &= *bits - 1;
    Some(lowest)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    use super::super::prices::Dial;
    use super::*;
    use crate::{Chart, Difficulty, Options, Rules, SAMPLE_CHART, Timing};

    #[test]
    fn the_ceiling_never_rises_along_a_route_and_ends_at_its_worth() {
        let chart = Chart::read("sample", SAMPLE_CHART.as_bytes()).unwrap();
        let options = Options { timing: Timing::Any, ..Options::default() };
        let course = Course::new(&chart, &Rules::new(Difficulty::Hard), &options);
        let mut report = |_| ControlFlow::Continue(());
        let random = &mut rand_pcg::Pcg64::seed_from_u64(1);
        let watch = &mut Watch::new(&mut report);
        let graph = Graph::build(&course, usize::MAX, watch).unwrap();
        let mixed = [Prices::SCORE.turn(Dial::Mistake, 2), Prices::ATTAINMENT.turn(Dial::Meter, 1)];
        for prices in mixed.into_iter().flatten().chain([Prices::SCORE]) {
            let bound = Bound::build(
                &course,
                &graph,
                prices,
                Budget { bytes: usize::MAX, least_origin: Origin::Routine },
                watch,
            )
            .unwrap();
            for _ in 0..300 {
                let mut node = 0;
                let mut label = Label::start(&course);
                for (note, layer) in course.notes.iter().zip(&graph.layers) {
                    label.life = if random.random_bool(0.05) { random.random_range(76..=255) } else { label.life };
                    label.life = label.life.max(21);
                    while node < layer.hubs.end {
                        let before = bound.ceiling(&course, node, &label).unwrap();
                        let edge = graph.edges(node).choose(random).unwrap();
                        node = layer.target(edge);
                        label = label.earn(edge.earned);
                        label = edge.play.map_or(label, |play| label.play(&course, note, play).unwrap());
                        assert!(bound.ceiling(&course, node, &label).unwrap() <= before, "note {}", note.number);
                    }
                }
                assert_eq!(bound.ceiling(&course, node, &label), Some(prices.worth(&course.rules, &label)));
            }
        }
    }
}
