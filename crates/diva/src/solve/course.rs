//! The chart as the search sees it: button notes, each with its useful frames and the slides that follow it.
//!
//! Base points are counted from a baseline of a COOL with the top combo bonus on every row, so that a run of slides
//! matters only through the combo and life that it meets.

use crate::rules::{
    self, COOL_LIFE, COOL_POINTS, FULL_LIFE, LAST_SAFE_FRAME, SAFETY_END, SAFETY_LIFE, TOP_COMBO, TOP_COMBO_BONUS,
};
use crate::{Buttons, Chart, Frame, Judgement, Options, Points, Row, Rules, Style, Timing};

/// For each combo, the combo bonus that is still to be lost on the way up to the top.
const DEBTS: [i32; TOP_COMBO as usize + 1] = {
    let mut debts = [0; TOP_COMBO as usize + 1];
    let mut combo = TOP_COMBO as usize;
    while combo > 0 {
        debts[combo - 1] = debts[combo] + TOP_COMBO_BONUS - rules::combo_bonus(combo as i32);
        combo -= 1;
    }
    debts
};

pub(super) fn debt(combo: i32) -> i32 {
    DEBTS[combo.min(TOP_COMBO) as usize]
}

/// How far the combo bonuses of the next `run` notes fall short of the top, if none is a mistake.
pub(super) fn combo_loss(combo: i32, run: i32) -> i32 {
    debt(combo) - debt(combo + run)
}

/// Slide notes and chain pieces between two button notes.
#[derive(Default)]
pub(super) struct Slides {
    /// For each row, whether it is a note.
    pub rows: Vec<bool>,
    /// For each note, how many rows there are up to and including it.
    note_ends: Vec<usize>,
    /// Any less life ends up as this much would, because the first note falls under the safety. Otherwise 0.
    pub life_floor: i32,
}

impl Slides {
    pub fn notes(&self) -> i32 {
        self.note_ends.len() as i32
    }

    /// How many of the rows meet full life.
    pub fn rows_at_full_life(&self, life: i32) -> i32 {
        let filled_after = match ((FULL_LIFE - life + COOL_LIFE - 1) / COOL_LIFE) as usize {
            0 => 0,
            notes => self.note_ends.get(notes - 1).copied().unwrap_or(self.rows.len()),
        };
        (self.rows.len() - filled_after) as i32
    }
}

pub(super) struct Note {
    pub number: u32,
    pub row: Row,
    pub beat: Frame,
    /// The first frame on which a press is allowed and can be of use.
    pub first: Frame,
    /// The last frame on which a press is allowed.
    pub last: Frame,
    /// For each held set, the `first` of the nearest note from here on whose hit would end or restart the hold.
    pub threat: [Frame; 16],
    pub slides: Slides,
    /// How many rows come after the note and its slides.
    pub rows_left: i32,
}

impl Note {
    /// The beat, or the last frame of the safety if the beat is past it and the note can be pressed there.
    pub fn beat_or_last_safe_frame(&self) -> Frame {
        if self.first <= LAST_SAFE_FRAME { self.beat.min(LAST_SAFE_FRAME) } else { self.beat }
    }

    pub fn touches(&self, held: Buttons) -> bool {
        held.meets(self.row.press) || !self.row.hold.is_empty()
    }
}

pub(super) struct Course {
    pub rules: Rules,
    pub opening: Slides,
    pub notes: Vec<Note>,
    pub end: Frame,
    pub reference: Points,
    pub baseline: Points,
    pub least_life: i32,
    pub allows_mistakes: bool,
    pub allows_switches: bool,
}

impl Course {
    pub fn new(chart: &Chart, rules: &Rules, options: &Options) -> Self {
        let mut course = Self {
            rules: *rules,
            opening: Slides::default(),
            notes: Vec::new(),
            end: rules::end_frame(chart),
            reference: rules.reference_score(chart),
            baseline: 0,
            least_life: options.min_life.max(1).into(),
            allows_mistakes: options.allows_mistakes(),
            allows_switches: options.style != Style::Casual,
        };
        let mut number = 0;
        for (index, row) in chart.rows().iter().enumerate() {
            number += u32::from(row.is_note());
            course.baseline += Points::from(COOL_POINTS * row.targets() + TOP_COMBO_BONUS * i32::from(row.is_note()));
            if row.press.is_empty() {
                let slides = course.notes.last_mut().map_or(&mut course.opening, |note| &mut note.slides);
                slides.rows.push(row.is_note());
                slides.note_ends.extend(row.is_note().then_some(slides.rows.len()));
                if row.is_note() && row.time < SAFETY_END {
                    slides.life_floor = SAFETY_LIFE - COOL_LIFE;
                }
            } else {
                course.notes.push(new_note(number, row, options));
            }
            if let Some(note) = course.notes.last_mut() {
                note.rows_left = (chart.rows().len() - index - 1) as i32;
            }
        }
        course.look_ahead();
        course
    }

    /// Pressing a note without a hold early can only make room for the next press, or bring a mistake under the safety.
    /// Its frames that do neither are dropped.
    fn look_ahead(&mut self) {
        let mut next_first = Frame::MAX;
        let mut threat = [self.end + self.rules.release_lead(); 16];
        for note in self.notes.iter_mut().rev() {
            if note.row.hold.is_empty() {
                note.first = note.first.max(note.beat_or_last_safe_frame().min(next_first - 1));
            }
            for held in Buttons::every_set().filter(|&held| note.touches(held)) {
                threat[held.index()] = note.first;
            }
            next_first = note.first;
            note.threat = threat;
        }
    }

    /// A judgement's points, counted from the baseline, before the life bonus and any shortfall of a live combo.
    pub fn points(&self, note: &Note, judgement: Judgement) -> i32 {
        let lost_combo = if judgement.is_mistake() { TOP_COMBO_BONUS } else { 0 };
        self.rules.points(judgement, &note.row) - COOL_POINTS * note.row.targets() - lost_combo
    }
}

fn new_note(number: u32, row: &Row, options: &Options) -> Note {
    let beat = row.time.beat_frame();
    let windows = match options.timing {
        Timing::Beat => 0,
        Timing::Cool => 1,
        Timing::Any if options.allows_mistakes() => 4,
        Timing::Fine | Timing::Any => 2,
    };
    let allowed = |&frame: &Frame| Judgement::of_hit(row.time, frame).is_some_and(|hit| (hit as usize) < windows);
    Note {
        number,
        row: *row,
        beat,
        first: (0..beat).rev().take_while(allowed).last().unwrap_or(beat),
        last: (beat + 1..).take_while(allowed).last().unwrap_or(beat),
        threat: [0; 16],
        slides: Slides::default(),
        rows_left: 0,
    }
}
