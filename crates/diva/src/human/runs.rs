//! Many runs of a route side by side, one in each vector lane.
//!
//! The loops over lanes have no branch that depends on the lane, so the compiler turns them into vector instructions.
//! Their arithmetic cannot overflow, and wraps only because a check for overflow would be such a branch.
//! A run's luck on a note depends only on the numbers of the run and the note, so two routes can meet the same luck.

use std::array::from_fn;

use multiversion::multiversion;

use super::track::{Cue, Note, Slide, Track};
use crate::rules::{
    self, COOL_LIFE, FULL_LIFE, HOLD_POINTS_PER_FRAME, LAST_SAFE_FRAME, LIFE_BONUS, MAX_HOLD_BONUS, SAFETY_LIFE,
    START_LIFE, TOP_COMBO, WINDOW_FRAMES, WINDOWS,
};
use crate::time::THIRDS_PER_FRAME;
use crate::{Action, Buttons, Frame, Judgement, Points};

pub(super) const LANES: usize = 32;
const NEVER: i32 = -1;
const ALL_BUTTONS: i32 = 0b1111;

type Lanes = [i32; LANES];

/// How a run ended.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Cleared(Points),
    UnderTheLine,
    OutOfLife,
}

impl Ending {
    pub fn score(self) -> Points {
        if let Self::Cleared(score) = self { score } else { 0 }
    }
}

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Runs {
    seeds: [u32; LANES],
    base: Lanes,
    hold: Lanes,
    life: Lanes,
    combo: Lanes,
    /// A hold stays here past its max, until a press that would change it pays it.
    held: Lanes,
    since: Lanes,
    last: Lanes,
    /// The latest button note on which life ran out. Such a run is played on, but counts for nothing.
    failed_at: Lanes,
}

impl Runs {
    /// The runs numbered from `first` on, before the first button note.
    pub fn new(track: &Track, first: u32) -> Self {
        let mut runs = Self {
            seeds: from_fn(|lane| mix(first.wrapping_add(lane as u32))),
            base: [0; LANES],
            hold: [0; LANES],
            life: [START_LIFE; LANES],
            combo: [0; LANES],
            held: [0; LANES],
            since: [0; LANES],
            last: [-1; LANES],
            failed_at: [NEVER; LANES],
        };
        runs.slide(&track.opening);
        runs
    }

    /// Plays the button notes from `first` on, one for each cue.
    pub fn play(&mut self, track: &Track, first: usize, cues: &[Cue]) {
        play(self, track, first, cues);
    }

    /// Whether the two will earn the same from here on.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.life == other.life && self.combo == other.combo && self.held == other.held && self.since == other.since
    }

    /// Lets these runs, which are before note `index`, go on to the end as `other` did from there to `other_end`.
    pub fn continue_as(&mut self, index: usize, other: &Self, other_end: &Self) {
        let mut end = other_end.clone();
        for lane in 0..LANES {
            end.base[lane] += self.base[lane] - other.base[lane];
            end.hold[lane] += self.hold[lane] - other.hold[lane];
            if end.failed_at[lane] < index as i32 {
                end.failed_at[lane] = self.failed_at[lane];
            }
        }
        *self = end;
    }

    /// How each run ends, once all notes are played.
    pub fn endings(&self, track: &Track) -> [Ending; LANES] {
        let rules = &track.rules;
        from_fn(|lane| {
            let frames = track.end - self.since[lane];
            let each = hold_points(frames, frames >= rules.max_hold(), rules.max_hold());
            let hold = Points::from(self.hold[lane] + count(self.held[lane]) * each);
            let base = Points::from(self.base[lane]) + track.slide_points;
            if self.failed_at[lane] != NEVER {
                Ending::OutOfLife
            } else if rules.meter(base, hold, track.reference) < rules.clear_line(track.reference) {
                Ending::UnderTheLine
            } else {
                Ending::Cleared(base + hold + track.chain_points)
            }
        })
    }

    /// The frame of each run's press, or a frame outside the windows.
    #[inline(always)]
    fn land(&self, note: &Note, offset: Frame) -> Lanes {
        // A run whose seed equalled the salt would have the worst luck. Only the very last run numbers, never used, can.
        let salt = mix(!note.number);
        let mut luck = [0; LANES];
        for (luck, seed) in luck.iter_mut().zip(&self.seeds) {
            *luck = (mix(seed ^ salt) >> 2) as i32;
        }
        let least = luck.iter().fold(i32::MAX, |least, &luck| least.min(luck));
        let most = luck.iter().fold(0, |most, &luck| most.max(luck));
        // Only the limits between the least and the most luck tell the runs apart.
        let limits = note.landing_limits(offset);
        let passed_by_all = limits.iter().fold(0_i32, |count, &limit| count.wrapping_add(i32::from(least >= limit)));
        let mut frames = [note.beat - WINDOW_FRAMES - 1 + passed_by_all; LANES];
        for &limit in limits[passed_by_all as usize..].iter().take_while(|&&limit| most >= limit) {
            for lane in 0..LANES {
                frames[lane] = frames[lane].wrapping_add(i32::from(luck[lane] >= limit));
            }
        }
        for (frame, last) in frames.iter_mut().zip(&self.last) {
            *frame = (*frame).max(last.wrapping_add(1));
        }
        frames
    }

    /// Whether a step is a hit that leaves the hold of every run alone, as most are.
    #[inline(always)]
    fn is_routine(&self, note: &Note, cue: Cue) -> bool {
        let held_in_any_run = self.held.iter().fold(0, |any, held| any | held);
        let is_plain_hit = cue.step.action == Action::Hit && !cue.step.release;
        is_plain_hit && note.row.hold.is_empty() && held_in_any_run & bits(note.row.press) == 0
    }

    /// As [`Runs::press`], for a routine hit.
    #[inline(always)]
    fn tap(&mut self, note: &Note, offset: Frame) -> Lanes {
        let frames = self.land(note, offset);
        let thirds = note.row.time.thirds() as i32;
        let miss_frame = rules::miss_frame(note.row.time);
        let mut distances = [0; LANES];
        for lane in 0..LANES {
            distances[lane] = distance(frames[lane], thirds);
            self.last[lane] = if distances[lane] > WINDOWS[3] as i32 { miss_frame } else { frames[lane] };
        }
        distances
    }

    /// Plays the hands' part of a press, and returns how far from the note it counts as being.
    #[inline(always)]
    fn press(&mut self, track: &Track, note: &Note, cue: Cue) -> Lanes {
        let rules = &track.rules;
        let frames = self.land(note, cue.step.offset);
        let thirds = note.row.time.thirds() as i32;
        let max_hold = rules.max_hold();
        let miss_frame = rules::miss_frame(note.row.time);
        let press = bits(note.row.press);
        let is_hit = cue.step.action == Action::Hit;
        let marked = if is_hit { bits(note.row.hold) } else { 0 };
        let most_held = 4 - rules.buttons_for_a_wrong(note.row.press);
        let lost_frames = i32::from(rules.release_frames);
        let age_for_letting_go = max_hold + rules.release_lead();
        let mut distances = [0; LANES];
        for lane in 0..LANES {
            let frame = frames[lane];
            let held = self.held[lane];
            let since = self.since[lane];
            let age = frame.wrapping_sub(since);
            let is_live = age <= max_hold;
            let distance = distance(frame, thirds);
            let no_button_is_free = ((held | press) == ALL_BUTTONS) | (count(held) > most_held);
            let is_in_the_way = (is_hit & (held & press != 0)) | (!is_hit & no_button_is_free);
            let is_blocked = !is_hit & is_in_the_way & is_live & !cue.step.release;
            let is_missed = (distance > WINDOWS[3] as i32) | is_blocked;
            let lets_go = !is_missed & (cue.step.release | is_in_the_way | (cue.starts_afresh & is_live));
            let joins = !is_missed & (marked != 0);
            let paid_frames = if lets_go { age.wrapping_sub(lost_frames) } else { age };
            let is_max = if lets_go { age >= age_for_letting_go } else { !is_live };
            let points = count(held).wrapping_mul(hold_points(paid_frames, is_max, max_hold));
            let kept = if lets_go | (joins & !is_live) { 0 } else { held };
            self.hold[lane] = self.hold[lane].wrapping_add(if lets_go | joins { points } else { 0 });
            self.held[lane] = kept | if joins { marked } else { 0 };
            let since = if lets_go { 0 } else { since };
            self.since[lane] = if joins { frame } else { since };
            self.last[lane] = if is_missed { miss_frame } else { frame };
            distances[lane] = if is_missed { i32::MAX } else { distance };
        }
        distances
    }

    #[inline(always)]
    fn judge(&mut self, track: &Track, index: usize, action: Action, distances: &Lanes) {
        let rules = &track.rules;
        let row = &track.notes[index].row;
        let judgements = Judgement::HITS.map(|hit| if action == Action::Hit { hit } else { hit.wrong() });
        let points = judgements.map(|judgement| rules.points(judgement, row));
        let bonuses = judgements.map(|judgement| rules.life_bonus(judgement));
        let changes = judgements.map(|judgement| rules.life_change(judgement));
        let miss_change = rules.life_change(Judgement::Worst);
        let combo_reach = if action == Action::Hit { WINDOWS[1] as i32 } else { -1 };
        for (lane, &distance) in distances.iter().enumerate() {
            let life = self.life[lane];
            let combo = if distance <= combo_reach { self.combo[lane].wrapping_add(1).min(TOP_COMBO) } else { 0 };
            let bonus = if life == FULL_LIFE { by_window(distance, bonuses, 0) } else { 0 };
            let floor = if self.last[lane] <= LAST_SAFE_FRAME { SAFETY_LIFE } else { 0 };
            let life = life.wrapping_add(by_window(distance, changes, miss_change)).min(FULL_LIFE).max(floor);
            let earned = by_window(distance, points, 0).wrapping_add(bonus).wrapping_add(combo_bonus(combo));
            self.base[lane] = self.base[lane].wrapping_add(earned);
            self.combo[lane] = combo;
            self.life[lane] = life;
            self.failed_at[lane] = self.failed_at[lane].max(if life == 0 { index as i32 } else { NEVER });
        }
    }

    #[inline(always)]
    fn slide(&mut self, slides: &[Slide]) {
        for slide in slides {
            let pieces_bonus = LIFE_BONUS * slide.pieces;
            let floor = if slide.is_safe { SAFETY_LIFE } else { 0 };
            for lane in 0..LANES {
                let combo = self.combo[lane].wrapping_add(1).min(TOP_COMBO);
                let life = self.life[lane].wrapping_add(COOL_LIFE).min(FULL_LIFE).max(floor);
                let note_bonus = if self.life[lane] == FULL_LIFE { LIFE_BONUS } else { 0 };
                let piece_bonus = if life == FULL_LIFE { pieces_bonus } else { 0 };
                let earned = combo_bonus(combo).wrapping_add(note_bonus).wrapping_add(piece_bonus);
                self.base[lane] = self.base[lane].wrapping_add(earned);
                self.combo[lane] = combo;
                self.life[lane] = life;
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn play(runs: &mut Runs, track: &Track, first: usize, cues: &[Cue]) {
    for (index, &cue) in (first..).zip(cues) {
        let note = &track.notes[index];
        let mut distances = [i32::MAX; LANES];
        if cue.step.action == Action::Miss {
            runs.last = [rules::miss_frame(note.row.time); LANES];
        } else if runs.is_routine(note, cue) {
            distances = runs.tap(note, cue.step.offset);
        } else {
            distances = runs.press(track, note, cue);
        }
        runs.judge(track, index, cue.step.action, &distances);
        runs.slide(&note.slides);
    }
}

/// Scrambles a number by the finishing step of MurmurHash3.
#[inline(always)]
fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}

#[inline(always)]
fn bits(buttons: Buttons) -> i32 {
    buttons.index() as i32
}

/// How far a frame is from a note, in thirds of a time unit.
#[inline(always)]
fn distance(frame: Frame, thirds: i32) -> i32 {
    frame.wrapping_mul(THIRDS_PER_FRAME as i32).wrapping_sub(thirds).wrapping_abs()
}

/// How many buttons are in a set. Few processors count bits in vectors.
#[inline(always)]
fn count(buttons: i32) -> i32 {
    buttons.wrapping_sub(buttons >> 1).wrapping_sub(buttons >> 2).wrapping_sub(buttons >> 3)
}

/// What one button earns.
#[inline(always)]
fn hold_points(frames: Frame, is_max: bool, max_hold: Frame) -> i32 {
    frames.min(max_hold).max(0).wrapping_mul(HOLD_POINTS_PER_FRAME).wrapping_add(if is_max {
        MAX_HOLD_BONUS
    } else {
        0
    })
}

/// [`rules::combo_bonus`] of a combo up to the top, without the division that vectors lack: 13/128 is just over 1/10.
#[inline(always)]
fn combo_bonus(combo: i32) -> i32 {
    (combo.wrapping_mul(13) >> 7).wrapping_mul(const { rules::combo_bonus(10) })
}

#[inline(always)]
fn by_window(distance: i32, values: [i32; 4], outside: i32) -> i32 {
    let mut value = outside;
    for window in (0..4).rev() {
        value = if distance <= WINDOWS[window] as i32 { values[window] } else { value };
    }
    value
}
