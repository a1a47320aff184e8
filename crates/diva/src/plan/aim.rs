//! What one press is worth on average: where it lands, and what that does to points, combo, life and a hold.

use std::array::from_fn;

use super::life::Life;
use crate::hands::Choice;
use crate::human::Track;
use crate::rules::{self, HOLD_POINTS_PER_FRAME, LAST_SAFE_FRAME, MAX_HOLD_BONUS, WINDOW_FRAMES};
use crate::{Action, Frame, Judgement};

/// The frames around a beat that its windows can have.
pub(super) const FRAMES: usize = 2 * WINDOW_FRAMES as usize + 1;

/// A value for each of those frames, from the earliest on.
pub(super) type ByFrame = [f32; FRAMES];

pub(super) fn offset_of(place: usize) -> Frame {
    place as Frame - WINDOW_FRAMES
}

pub(super) fn place_of(offset: Frame) -> usize {
    (offset + WINDOW_FRAMES) as usize
}

/// Where a press lands, if the one before it was aimed at its beat.
#[derive(Clone)]
pub(super) struct Landing {
    beat: Frame,
    /// The chance of each window, and then of none.
    windows: [f32; 5],
    // These are given that it lands in a window.
    chances: ByFrame,
    mean_offset: f32,
    /// For each frame, the chance of that one or a later.
    from_here: ByFrame,
    /// For each frame, the mean number of frames past it.
    past_here: ByFrame,
}

impl Landing {
    pub fn new(track: &Track, index: usize, offset: Frame) -> Self {
        let note = &track.notes[index];
        let previous = track.notes[..index].last();
        let chance_by =
            |frame: Frame| note.chance_by(offset, frame) * previous.map_or(1.0, |note| note.chance_by(0, frame - 1));
        let mut windows = [0.0; 5];
        let chances = from_fn(|place| {
            let frame = note.beat + offset_of(place);
            let Some(hit) = Judgement::of_hit(note.row.time, frame) else { return 0.0 };
            let chance = chance_by(frame) - chance_by(frame - 1);
            windows[hit as usize] += chance;
            chance
        });
        // Summed from the two tails, since 1 less the windows would be mostly rounding.
        let last = rules::miss_frame(note.row.time) - 1;
        let first = (note.beat - WINDOW_FRAMES..).find(|&frame| Judgement::of_hit(note.row.time, frame).is_some());
        windows[4] = chance_by(first.unwrap_or(note.beat) - 1) + (1.0 - chance_by(last));
        Self::of_chances(note.beat, windows, chances)
    }

    /// Something that always comes on one frame, as the song's end does.
    pub fn exactly(frame: Frame) -> Self {
        Self::of_chances(frame, [1.0, 0.0, 0.0, 0.0, 0.0], from_fn(|place| f32::from(offset_of(place) == 0)))
    }

    fn of_chances(beat: Frame, windows: [f32; 5], chances: ByFrame) -> Self {
        let inside = chances.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let chances = chances.map(|chance| chance / inside);
        let mut from_here = chances;
        let mut past_here = [0.0; FRAMES];
        for place in (0..FRAMES - 1).rev() {
            from_here[place] += from_here[place + 1];
            past_here[place] = past_here[place + 1] + from_here[place + 1];
        }
        Self { beat, windows, chances, mean_offset: past_here[0] - WINDOW_FRAMES as f32, from_here, past_here }
    }

    pub fn chance_inside(&self) -> f32 {
        1.0 - self.windows[4]
    }

    /// The chance that a hit keeps the combo.
    pub fn combo_chance(&self) -> f32 {
        self.windows[0] + self.windows[1]
    }

    /// The mean points of a hit.
    pub fn points(&self, track: &Track, index: usize) -> f32 {
        let points = Judgement::HITS.map(|hit| track.rules.points(hit, &track.notes[index].row) as f32);
        points.iter().zip(self.windows).map(|(points, chance)| points * chance).sum()
    }

    /// The chance that `end` comes at least `gap` frames after this, and the mean number of frames by which it does.
    fn gap_to(&self, end: &Self, gap: Frame) -> (f32, f32) {
        let shift = self.beat + gap - end.beat;
        if shift >= FRAMES as Frame {
            return (0.0, 0.0);
        }
        if shift <= -(FRAMES as Frame) {
            return (1.0, end.mean_offset - self.mean_offset - shift as f32);
        }
        let mut reached = 0.0;
        let mut excess = 0.0;
        for (place, chance) in (shift..FRAMES as Frame).zip(self.chances) {
            let within = place.max(0) as usize;
            reached += chance * end.from_here[within];
            excess += chance * (end.past_here[within] - place.min(0) as f32);
        }
        (reached, excess)
    }

    /// What each button earns in a hold from this press to `end`, and the chance that the hold reaches its max.
    pub fn hold_until(&self, end: &Self, terms: HoldTerms) -> (f32, f32) {
        let (_, frames) = self.gap_to(end, terms.unpaid);
        let (_, frames_past_the_max) = self.gap_to(end, terms.unpaid + terms.max_hold);
        let (max_chance, _) = self.gap_to(end, terms.max_hold + terms.lead);
        let points = HOLD_POINTS_PER_FRAME as f32 * (frames - frames_past_the_max) + MAX_HOLD_BONUS as f32 * max_chance;
        (points, max_chance)
    }
}

/// How a hold is paid by what ends it.
#[derive(Clone, Copy)]
pub(super) struct HoldTerms {
    pub max_hold: Frame,
    /// The frames before the end that earn nothing.
    pub unpaid: Frame,
    /// How long before the end the max must be complete.
    pub lead: Frame,
}

/// What a step does, apart from holds.
pub(super) struct Aim {
    pub points: f32,
    /// The mean bonus, if life is full.
    pub life_bonus: f32,
    pub combo_chance: f32,
    pub life_change: Life,
    /// The judgement on the sheet.
    pub judgement: Judgement,
    pub is_safe: bool,
}

impl Aim {
    pub fn new(track: &Track, index: usize, step: Choice, landing: &Landing) -> Self {
        let rules = &track.rules;
        let note = &track.notes[index];
        let hits = Judgement::HITS.map(|hit| if step.action == Action::Hit { hit } else { hit.wrong() });
        let chances = if step.action == Action::Miss { [0.0, 0.0, 0.0, 0.0, 1.0] } else { landing.windows };
        let outcomes: [(Judgement, f32); 5] = from_fn(|k| (*hits.get(k).unwrap_or(&Judgement::Worst), chances[k]));
        let mean = |value: &dyn Fn(Judgement) -> i32| -> f32 {
            outcomes.iter().map(|&(judgement, chance)| value(judgement) as f32 * chance).sum()
        };
        let frame =
            if step.action == Action::Miss { rules::miss_frame(note.row.time) } else { note.beat + step.offset };
        Self {
            points: mean(&|judgement| rules.points(judgement, &note.row)),
            life_bonus: mean(&|judgement| rules.life_bonus(judgement)),
            combo_chance: mean(&|judgement| i32::from(!judgement.is_mistake())),
            life_change: Life::of_outcomes(&outcomes.map(|(judgement, chance)| (rules.life_change(judgement), chance))),
            judgement: step.judgement(&note.row),
            is_safe: frame <= LAST_SAFE_FRAME,
        }
    }
}
