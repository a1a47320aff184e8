//! A chart as one player meets it: button notes, each with where her presses land and the slides that follow it.

use std::array::from_fn;

use super::scatter::Scatter;
use crate::hands::{Choice, Hands};
use crate::rules::{self, COOL_POINTS, SAFETY_END, WINDOW_FRAMES};
use crate::{Action, Chart, Frame, Points, Row, Rules};

/// Chances are whole numbers out of this, so that a run is the same on every platform.
pub(super) const CERTAIN: i32 = 1 << 30;
/// A press at one end of the windows can slip this far and be just outside the other.
const FARTHEST_SLIP: Frame = 2 * WINDOW_FRAMES + 1;

/// A slide note, and the pieces of its chain.
pub(crate) struct Slide {
    pub is_safe: bool,
    pub pieces: i32,
}

pub(crate) struct Note {
    pub number: u32,
    pub row: Row,
    pub beat: Frame,
    pub slides: Vec<Slide>,
    /// For each slip from the earliest on, the chance that a press lands no later.
    slips: [i32; 2 * FARTHEST_SLIP as usize + 1],
}

impl Note {
    /// For a press aimed `offset` frames after the beat, the chances that it lands no later than each frame, from the
    /// one before the earliest that a window can have to the latest.
    pub(super) fn landing_limits(&self, offset: Frame) -> &[i32] {
        &self.slips[(WINDOW_FRAMES - offset) as usize..][..=FARTHEST_SLIP as usize]
    }

    /// The chance that a press aimed `offset` frames after the beat lands on `frame` or before.
    pub fn chance_by(&self, offset: Frame, frame: Frame) -> f32 {
        let slip = (frame - self.beat - offset).clamp(-FARTHEST_SLIP, FARTHEST_SLIP);
        self.slips[(slip + FARTHEST_SLIP) as usize] as f32 / CERTAIN as f32
    }
}

/// A legal step as the player has learnt it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cue {
    pub step: Choice,
    /// On the sheet it starts a hold from empty hands, so she lets go of whatever she still holds.
    pub starts_afresh: bool,
}

pub(crate) struct Track {
    pub rules: Rules,
    pub scatter: Scatter,
    pub opening: Vec<Slide>,
    pub notes: Vec<Note>,
    pub end: Frame,
    pub reference: Points,
    /// What the slides add to the base score of any run, without the bonuses for combo and life.
    pub slide_points: Points,
    pub chain_points: Points,
}

impl Track {
    pub fn new(chart: &Chart, rules: &Rules, scatter: Scatter) -> Self {
        let mut track = Self {
            rules: *rules,
            scatter,
            opening: Vec::new(),
            notes: Vec::new(),
            end: rules::end_frame(chart),
            reference: rules.reference_score(chart),
            slide_points: 0,
            chain_points: 0,
        };
        for (number, rows) in (1..).zip(chart.rows().chunk_by(|_, next| !next.is_note())) {
            if rows[0].press.is_empty() {
                track.add_slide(rows);
                continue;
            }
            let row = rows[0];
            let chance = |slip: usize| scatter.chance_within(row.time, slip as Frame - FARTHEST_SLIP);
            let slips = from_fn(|slip| (chance(slip) * f64::from(CERTAIN)).round() as i32);
            track.notes.push(Note { number, row, beat: row.time.beat_frame(), slides: Vec::new(), slips });
        }
        track
    }

    fn add_slide(&mut self, rows: &[Row]) {
        let pieces = rows.len() as i32 - 1;
        let end_bonus = if pieces > 0 { rules::CHAIN_END_BONUS } else { 0 };
        self.slide_points += Points::from(COOL_POINTS * rows.iter().map(Row::targets).sum::<i32>());
        self.chain_points += Points::from((1..=pieces).map(rules::piece_points).sum::<i32>() + end_bonus);
        let slides = self.notes.last_mut().map_or(&mut self.opening, |note| &mut note.slides);
        slides.push(Slide { is_safe: rows[0].time < SAFETY_END, pieces });
    }

    /// How many runs to play where this many are wanted. With no scatter, all runs are alike.
    pub(super) fn runs_to_play(&self, wanted: u32) -> u32 {
        if self.scatter.milliseconds() == 0.0 { 1 } else { wanted }
    }

    pub fn rows(&self) -> Vec<Row> {
        self.notes.iter().map(|note| note.row).collect()
    }

    pub fn plain(&self) -> Vec<Choice> {
        vec![Choice::PLAIN; self.notes.len()]
    }

    pub(super) fn cue(&self, index: usize, hands: &mut Hands, choice: Choice) -> Cue {
        let row = &self.notes[index].row;
        let before = *hands;
        let step = hands.play(row, &self.rules, choice);
        let was_empty = before.held_on(hands.last, &self.rules).is_empty();
        Cue { step, starts_afresh: step.action == Action::Hit && !row.hold.is_empty() && was_empty }
    }

    pub(super) fn cues(&self, choices: &[Choice]) -> Vec<Cue> {
        let mut hands = Hands::START;
        choices.iter().enumerate().map(|(index, &choice)| self.cue(index, &mut hands, choice)).collect()
    }
}
