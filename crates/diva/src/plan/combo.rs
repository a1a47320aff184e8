//! The mean combo bonus of a player who sometimes breaks her combo by accident.
//!
//! A note pays one step of the bonus for each of the stretches of 10, 20 … 50 notes up to it that has no mistake.

use std::array::from_fn;

use crate::rules::{TOP_COMBO, combo_bonus};

const STEP_NOTES: usize = 10;
const STEPS: usize = TOP_COMBO as usize / STEP_NOTES;
const STEP_POINTS: f32 = combo_bonus(STEP_NOTES as i32) as f32;

/// Here a combo is the number of notes since the last planned mistake.
pub(super) struct Combos {
    /// For each note by its number, the mean bonus at each full ten of combo.
    bonuses: Vec<[f32; STEPS + 1]>,
    /// What each step pays on an average note.
    steps: [f32; STEPS],
    /// For each combo, the bonus that is still to be lost on the way up to the top.
    debts: [f32; TOP_COMBO as usize + 1],
}

impl Combos {
    /// From the chance of each note, slides included, that a press on its beat keeps the combo.
    pub fn new(chances: &[f32]) -> Self {
        let mut bonuses = vec![[0.0; STEPS + 1]];
        for number in 1..=chances.len() {
            let mut bonus = [0.0; STEPS + 1];
            let mut unbroken = 1.0;
            let mut tens = chances[..number].rchunks_exact(STEP_NOTES);
            for step in 1..=STEPS {
                unbroken *= tens.next().map_or(0.0, |ten| ten.iter().product());
                bonus[step] = bonus[step - 1] + STEP_POINTS * unbroken;
            }
            bonuses.push(bonus);
        }
        let average = chances.iter().sum::<f32>() / chances.len() as f32;
        let steps: [f32; STEPS] = from_fn(|step| STEP_POINTS * libm::powf(average, (STEP_NOTES * (step + 1)) as f32));
        let shortfall = |combo: usize| steps[combo / STEP_NOTES..].iter().sum::<f32>();
        Self { bonuses, steps, debts: from_fn(|combo| (combo + 1..=TOP_COMBO as usize).map(shortfall).sum()) }
    }

    pub fn bonus(&self, number: u32, combo: u8) -> f32 {
        self.bonuses[number as usize][usize::from(combo) / STEP_NOTES]
    }

    pub fn debt(&self, combo: u8) -> f32 {
        self.debts[usize::from(combo)]
    }

    /// What a break costs on a note that would bring the combo to `combo`, if no mistake is planned after it.
    pub fn cost_of_a_break(&self, number: u32, combo: u8) -> f32 {
        let combo = usize::from(combo);
        let notes_left = self.bonuses.len() - number as usize;
        let stretches =
            |length: usize| length.min(combo).min(notes_left).min((combo + notes_left).saturating_sub(length));
        (1..).zip(self.steps).map(|(step, points)| points * stretches(STEP_NOTES * step) as f32).sum()
    }
}
