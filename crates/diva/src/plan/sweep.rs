//! One forward pass over the graph for the best mean score, by the averages of [`aim`](super::aim).
//!
//! A partial route pays for each dip of its life with the whole score times the chance of failing there. In each state
//! a few are kept for every amount of life.

use super::combo::Combos;
use super::graph::{Edge, Graph, Layer};
use super::life::Life;
use crate::Options;
use crate::hands::Choice;
use crate::human::{Note, Slide, Track};
use crate::rules::{COOL_LIFE, FULL_LIFE, LIFE_BONUS, SAFETY_LIFE, START_LIFE, TOP_COMBO};
use crate::trail::Trail;
use crate::watch::{Halt, Watch};

/// Each decision is charged this share of the score, so that none is made for next to nothing.
const PRICE_OF_A_DECISION: f32 = 0.000_005;
/// A hit that keeps the combo less than this share as often as one on the beat counts as a planned mistake.
const LEAST_COMBO_SHARE: f32 = 0.4;
/// Routes whose mean life differs by less than this count as having the same. Crowded notes take a wider band.
const LIFE_BAND: f32 = 3.0;
const WIDEST_LIFE_BAND: f32 = 16.0;
const EDGES_FOR_EACH_POINT_OF_BAND: f32 = 24.0;
const BANDS: usize = (FULL_LIFE as f32 / LIFE_BAND) as usize + 1;
/// The trail is tidied whenever it is longer than this.
const MOST_TRAIL: usize = 1 << 19;

/// What a sweep weighs against points.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// The score that a failed run loses.
    pub stake: f32,
    /// The chance of running out of life is taken this many times.
    pub caution: f32,
    /// What a base point is worth beside a hold point. Above 1, it keeps the route away from the clear line.
    pub base: f32,
}

#[derive(Clone, Copy)]
struct Label {
    life: Life,
    value: f32,
    /// What recent presses off the beat have been charged for endangering bonuses that are still to come. A planned
    /// mistake gives those bonuses up anyway, and so gets this back.
    refund: f32,
    /// The mean number of buttons that are down.
    buttons: f32,
    /// Where its decisions end on the trail.
    trail: u32,
    /// The edge that it came by.
    edge: u32,
    mistakes: u16,
    /// The notes since the last planned mistake, up to the top combo.
    combo: u8,
    life_on_the_sheet: u8,
}

pub(super) struct Sweep<'a> {
    pub track: &'a Track,
    pub graph: &'a Graph,
    pub options: &'a Options,
    pub weights: Weights,
}

impl Sweep<'_> {
    /// The best choices, unless no route that was kept stays within the limits.
    pub fn run(&self, watch: &mut Watch<'_>) -> Result<Option<Vec<Choice>>, Halt> {
        watch.begin_pass(self.track.notes.len());
        let mut labels = vec![self.start()];
        // The labels of state `s` are `starts[s]..starts[s + 1]`.
        let mut starts = vec![0, 1];
        // Each decision, with the index of its note.
        let mut trail = Trail::new((0, Choice::PLAIN));
        let mut next = Vec::new();
        let mut rivals = Vec::new();
        let mut sieve = Sieve {
            combos: &self.graph.combos,
            counts_mistakes: self.options.max_mistakes.is_some(),
            order: Vec::new(),
        };
        for (index, (note, layer)) in self.track.notes.iter().zip(&self.graph.layers).enumerate() {
            let band = (layer.edges.len() as f32 / EDGES_FOR_EACH_POINT_OF_BAND).clamp(LIFE_BAND, WIDEST_LIFE_BAND);
            let mut next_starts = vec![0];
            let mut number = 0;
            for edges in layer.edges.chunk_by(|a, b| a.to == b.to) {
                for edge in edges {
                    for label in &labels[starts[edge.from as usize]..starts[edge.from as usize + 1]] {
                        rivals.extend(self.follow(Label { edge: number, ..*label }, edge, note, layer));
                    }
                    number += 1;
                }
                if edges.len() > 1 {
                    sieve.keep_the_best(&rivals, band, &mut next);
                    rivals.clear();
                }
                next.append(&mut rivals);
                next_starts.push(next.len());
            }
            for label in &mut next {
                let choice = layer.edges[label.edge as usize].choice;
                if choice != Choice::PLAIN {
                    label.trail = trail.push(label.trail, (index as u32, choice));
                }
            }
            if trail.len() > MOST_TRAIL {
                trail.forget_dead_ends(&mut next, |label| &mut label.trail);
            }
            std::mem::swap(&mut labels, &mut next);
            next.clear();
            starts = next_starts;
            watch.finish_note(labels.len())?;
        }
        Ok(labels.iter().max_by(|a, b| a.value.total_cmp(&b.value)).map(|best| {
            let mut choices = self.track.plain();
            for (index, choice) in trail.back_from(best.trail) {
                choices[index as usize] = choice;
            }
            choices
        }))
    }

    fn start(&self) -> Label {
        let mut label = Label {
            life: Life::exactly(START_LIFE),
            value: 0.0,
            refund: 0.0,
            buttons: 0.0,
            trail: 0,
            edge: 0,
            mistakes: 0,
            combo: 0,
            life_on_the_sheet: START_LIFE as u8,
        };
        self.slide(&mut label, 0, &self.track.opening);
        label
    }

    #[inline]
    fn follow(&self, mut label: Label, edge: &Edge, note: &Note, layer: &Layer) -> Option<Label> {
        let aim = &layer.aims[edge.aim];
        let Weights { stake, caution, base } = self.weights;
        let floor = if aim.is_safe { SAFETY_LIFE } else { i32::MIN };
        let life = label.life.after(&aim.life_change, floor as f32);
        let life_on_the_sheet = i32::from(label.life_on_the_sheet) + self.track.rules.life_change(aim.judgement);
        let life_on_the_sheet = life_on_the_sheet.clamp(floor, FULL_LIFE);
        label.mistakes += u16::from(aim.judgement.is_mistake());
        let is_over_the_limit = self.options.max_mistakes.is_some_and(|limit| u32::from(label.mistakes) > limit);
        if is_over_the_limit || life_on_the_sheet < self.options.min_life.max(1).into() {
            return None;
        }

        // Points are counted from those of a COOL, so that the sums stay small enough for their precision.
        let mut points = aim.points - layer.aims[0].points + if label.life.is_full() { aim.life_bonus } else { 0.0 };
        let combo_share = aim.combo_chance / layer.plain_combo_chance;
        if combo_share < LEAST_COMBO_SHARE {
            points += std::mem::take(&mut label.refund) - self.graph.combos.bonus(note.number, TOP_COMBO as u8);
            label.combo = 0;
        } else {
            points += self.extend_combo(&mut label, note.number);
            if combo_share != 1.0 {
                let charge = (1.0 - combo_share) * self.graph.combos.cost_of_a_break(note.number, label.combo);
                label.refund += charge;
                points -= charge;
            }
        }
        if edge.choice != Choice::PLAIN || aim.judgement.is_mistake() {
            let risk = (life.chance_of_failing() - label.life.chance_of_failing()).max(0.0);
            let is_hopeless = life.mean() <= 0.0;
            label.value -= stake * (PRICE_OF_A_DECISION + caution * risk + f32::from(is_hopeless));
        }
        label.life = life;
        label.life_on_the_sheet = life_on_the_sheet as u8;

        label.value += base * points + label.buttons * edge.earned;
        label.buttons = label.buttons * edge.kept + edge.added;
        if let Some(settled) = edge.settled {
            label.value += std::mem::take(&mut label.buttons) * settled;
        }
        self.slide(&mut label, note.number, &note.slides);
        Some(label)
    }

    /// Counts a note towards the combo, and returns by how much its bonus falls short of the top.
    #[inline]
    fn extend_combo(&self, label: &mut Label, number: u32) -> f32 {
        let combos = &self.graph.combos;
        label.combo = (label.combo + 1).min(TOP_COMBO as u8);
        let bonus = combos.bonus(number, label.combo);
        // What has been earned by now can no longer be given up.
        label.refund *= 1.0 - bonus / combos.debt(0).max(1.0);
        bonus - combos.bonus(number, TOP_COMBO as u8)
    }

    /// The slides that follow the note with this number.
    #[inline]
    fn slide(&self, label: &mut Label, number: u32, slides: &[Slide]) {
        for (number, slide) in (number + 1..).zip(slides) {
            let floor = if slide.is_safe { SAFETY_LIFE } else { i32::MIN };
            let was_full = label.life.is_full();
            label.life = label.life.after(&Life::exactly(COOL_LIFE), floor as f32);
            label.life_on_the_sheet = (i32::from(label.life_on_the_sheet) + COOL_LIFE).clamp(floor, FULL_LIFE) as u8;
            let rows_at_full_life = i32::from(was_full) + slide.pieces * i32::from(label.life.is_full());
            label.value +=
                self.weights.base * (self.extend_combo(label, number) + (LIFE_BONUS * rows_at_full_life) as f32);
        }
    }
}

/// Keeps a route only if it beats all that have as much life and no more mistakes: either if a mistake is planned
/// next, which makes the combo worthless, or if none is.
struct Sieve<'a> {
    combos: &'a Combos,
    counts_mistakes: bool,
    /// Each rival's mistakes, life and place, packed so that they sort in that order.
    order: Vec<u64>,
}

impl Sieve<'_> {
    fn keep_the_best(&mut self, rivals: &[Label], band: f32, kept: &mut Vec<Label>) {
        self.order.clear();
        self.order.extend((0..).zip(rivals).map(|(place, label): (u64, _)| {
            let mistakes = if self.counts_mistakes { label.mistakes } else { 0 };
            let lost = ((FULL_LIFE as f32 - label.life.mean()) / band) as usize;
            (u64::from(mistakes) << 40) | ((lost.min(BANDS - 1) as u64) << 32) | place
        }));
        self.order.sort_unstable();
        // For each band of life, the two values to beat.
        let mut bars = [[f32::MIN; 2]; BANDS];
        let mut running = [f32::MIN; 2];
        let mut passed = 0;
        let mut mistakes = 0;
        for group in self.order.chunk_by(|a, b| a >> 32 == b >> 32) {
            if std::mem::replace(&mut mistakes, group[0] >> 40) != mistakes {
                running = [f32::MIN; 2];
                passed = 0;
            }
            let band = usize::from((group[0] >> 32) as u8);
            for bar in &bars[passed..=band] {
                running = [running[0].max(bar[0]), running[1].max(bar[1])];
            }
            passed = band;
            let mut winners = [None; 2];
            for &key in group {
                let place = key as u32 as usize;
                let label = &rivals[place];
                for (k, value) in
                    [label.value + label.refund, label.value - self.combos.debt(label.combo)].into_iter().enumerate()
                {
                    if value > running[k] {
                        running[k] = value;
                        winners[k] = Some(place);
                    }
                }
            }
            bars[band] = running;
            kept.extend(winners[0].map(|place| rivals[place]));
            kept.extend(winners[1].filter(|_| winners[1] != winners[0]).map(|place| rivals[place]));
        }
    }
}
