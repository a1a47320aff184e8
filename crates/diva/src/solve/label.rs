//! A partial route, reduced to what its future depends on.

use super::course::{Course, Note, Slides, combo_loss};
use super::graph::{Earned, Play};
use crate::Points;
use crate::rules::{COOL_LIFE, FULL_LIFE, LIFE_BONUS, START_LIFE, TOP_COMBO};

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Base points, counted from the course's baseline.
    pub base: i32,
    pub hold: i32,
    /// Base points plus the hold points that are not risky.
    pub safe: i32,
    pub effort: u32,
    pub mistakes: u16,
    pub life: u8,
    /// Capped where the bonus stops growing.
    pub combo: u8,
}

impl Label {
    pub fn start(course: &Course) -> Self {
        Self { base: 0, hold: 0, safe: 0, effort: 0, mistakes: 0, life: START_LIFE as u8, combo: 0 }
            .slide(&course.opening)
    }

    pub fn earn(self, earned: Earned) -> Self {
        let hold = i32::from(earned.hold);
        Self { hold: self.hold + hold, safe: self.safe + hold - i32::from(earned.risky), ..self }
    }

    /// After a note and its slides, unless life falls too low.
    pub fn play(self, course: &Course, note: &Note, play: Play) -> Option<Self> {
        let judgement = play.judgement;
        let life = i32::from(self.life);
        let combo = i32::from(self.combo);
        let life_bonus = if life == FULL_LIFE { course.rules.life_bonus(judgement) } else { 0 };
        let life = (life + course.rules.life_change(judgement)).max(play.safety(note));
        if life < course.least_life {
            return None;
        }
        let (combo, loss) = if judgement.is_mistake() { (0, 0) } else { (combo + 1, combo_loss(combo, 1)) };
        let effort = self.effort + play.effort();
        let mistakes = self.mistakes + u16::from(judgement.is_mistake());
        let points = course.points(note, judgement) + life_bonus - loss;
        Some(Self { effort, mistakes, ..self }.advance(points, life, combo).slide(&note.slides))
    }

    fn slide(self, slides: &Slides) -> Self {
        if slides.rows.is_empty() {
            return self;
        }
        let life = i32::from(self.life).max(slides.life_floor);
        let combo = i32::from(self.combo);
        let points = LIFE_BONUS * slides.rows_at_full_life(life) - combo_loss(combo, slides.notes());
        self.advance(points, life + COOL_LIFE * slides.notes(), combo + slides.notes())
    }

    fn advance(self, points: i32, life: i32, combo: i32) -> Self {
        let life = life.min(FULL_LIFE) as u8;
        let combo = combo.min(TOP_COMBO) as u8;
        Self { base: self.base + points, safe: self.safe + points, life, combo, ..self }
    }

    pub fn meter(&self, course: &Course) -> i64 {
        course.rules.meter(course.baseline + Points::from(self.base), self.hold.into(), course.reference)
    }
}
