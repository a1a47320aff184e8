//! The slow twin of the simulated human: an exact sum over every frame on which each press can land.

use std::collections::HashMap;

use minmaxer_diva::{Action, Row, Step};

use crate::model::{Hands, Model, Run, START, bits, miss_frame};

/// Runs that are less likely than this are left out of the sum.
const NEGLIGIBLE: f64 = 1e-9;
/// A press that lands further than this from its beat is outside the windows.
const REACH: i32 = 9;

/// A run that is still alive, with its chance.
type Branch = (f64, Hands, Run);

/// All that the rest of a run depends on.
type Key = (Hands, i64, i64, i32, i32);

fn key(&(_, hands, run): &Branch) -> Key {
    (hands, run.base, run.hold, run.life, run.combo)
}

/// What has been worked out about the last note, which very many sheets reach in the same few ways.
#[derive(Default)]
struct LastNote {
    chances: HashMap<Option<i32>, Vec<f64>>,
    scores: HashMap<(Key, Cue), Vec<f64>>,
}

/// A step of the sheet, without its frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cue {
    action: Action,
    release: bool,
    starts_from_empty_hands: bool,
}

pub struct Human<'a> {
    pub model: Model<'a>,
    pub scatter: f64,
}

impl Human<'_> {
    /// The mean score of a sheet, and its chance of clearing.
    pub fn mean_and_clear_rate(&self, sheet: &[Step]) -> (f64, f64) {
        let mut branches = vec![(1.0, START.0, START.1)];
        let mut on_the_sheet = START.0;
        let mut steps = sheet.iter();
        for row in self.model.chart.rows() {
            if row.press.is_empty() {
                branches = self.after_slide(&branches, row);
                continue;
            }
            let step = *steps.next().unwrap();
            branches = self.after_step(&branches, row, self.cue(row, step, on_the_sheet), step.frame);
            let effects = self.model.effects(step.note, row, &self.model.frames(row), on_the_sheet);
            on_the_sheet = effects.iter().find(|effect| effect.step == step).unwrap().hands;
        }
        let scores = branches.iter().filter_map(|&(chance, hands, run)| Some((chance, self.score(hands, run)?)));
        scores.fold((0.0, 0.0), |(mean, rate), (chance, score)| (mean + chance * score, rate + chance))
    }

    /// The highest mean of all legal sheets. The chart must end on a button note.
    pub fn best_mean(&self) -> f64 {
        self.best_from(self.model.chart.rows(), START.0, &[(1.0, START.0, START.1)], &mut LastNote::default())
    }

    fn best_from(&self, rows: &[Row], on_the_sheet: Hands, branches: &[Branch], last: &mut LastNote) -> f64 {
        let (row, later) = rows.split_first().unwrap();
        if row.press.is_empty() {
            return self.best_from(later, on_the_sheet, &self.after_slide(branches, row), last);
        }
        let mut best = 0.0_f64;
        let mut worths = HashMap::new();
        for effect in self.model.effects(0, row, &self.model.frames(row), on_the_sheet) {
            let cue = self.cue(row, effect.step, on_the_sheet);
            let aim = effect.step.frame;
            best = best.max(if later.is_empty() {
                let worths = worths.entry(cue).or_insert_with(|| self.final_worths(branches, row, cue, last));
                let chances = last.chances.entry(aim).or_insert_with(|| self.chances(row, aim));
                chances.iter().zip(worths).map(|(chance, worth)| chance * *worth).sum()
            } else {
                self.best_from(later, effect.hands, &self.after_step(branches, row, cue, aim), last)
            });
        }
        best
    }

    /// For each of the last note's [`landings`], the mean score if the press lands there.
    fn final_worths(&self, branches: &[Branch], row: &Row, cue: Cue, last: &mut LastNote) -> Vec<f64> {
        let mut worths = vec![0.0; landings(row).count()];
        for branch @ &(chance, hands, run) in branches {
            let score = |frame| self.play(row, cue, frame, hands, run).and_then(|(hands, run)| self.score(hands, run));
            let scores = last.scores.entry((key(branch), cue));
            let scores = scores.or_insert_with(|| landings(row).map(|frame| score(frame).unwrap_or(0.0)).collect());
            for (worth, score) in worths.iter_mut().zip(scores) {
                *worth += chance * *score;
            }
        }
        worths
    }

    pub fn is_live(&self, hands: Hands, frame: i32) -> bool {
        hands.held != 0 && frame - hands.since <= self.model.max_hold()
    }

    fn cue(&self, row: &Row, step: Step, on_the_sheet: Hands) -> Cue {
        let is_empty = !step.frame.is_some_and(|frame| self.is_live(on_the_sheet, frame));
        Cue { action: step.action, release: step.release, starts_from_empty_hands: is_empty && !row.hold.is_empty() }
    }

    /// For each of the [`landings`], its chance. The first and the last stand for everything beyond them too.
    pub fn chances(&self, row: &Row, aimed_at: Option<i32>) -> Vec<f64> {
        let beat = row.time.beat_frame();
        let aim = 3.0 * f64::from(row.time.0) / 5000.0 + f64::from(aimed_at.unwrap_or(beat) - beat);
        let by = |frame: i32| match frame - beat {
            offset if offset < -REACH => 0.0,
            REACH => 1.0,
            _ => libm::erfc((aim - f64::from(frame) - 0.5) / (0.06 * self.scatter * 2.0_f64.sqrt())) / 2.0,
        };
        landings(row).map(|frame| by(frame) - by(frame - 1)).collect()
    }

    fn after_slide(&self, branches: &[Branch], row: &Row) -> Vec<Branch> {
        branches
            .iter()
            .map(|&(chance, hands, run)| (chance, hands, self.model.judge(row, 0, None, run).unwrap()))
            .collect()
    }

    fn after_step(&self, branches: &[Branch], row: &Row, cue: Cue, aimed_at: Option<i32>) -> Vec<Branch> {
        let mut next = Vec::new();
        for (frame, share) in landings(row).zip(self.chances(row, aimed_at)) {
            for &(chance, hands, run) in branches.iter().filter(|branch| branch.0 * share > NEGLIGIBLE) {
                next.extend(self.play(row, cue, frame, hands, run).map(|(hands, run)| (chance * share, hands, run)));
            }
        }
        next.sort_by_key(key);
        next.chunk_by(|a, b| key(a) == key(b))
            .map(|same| (same.iter().map(|branch| branch.0).sum(), same[0].1, same[0].2))
            .collect()
    }

    /// None if life runs out.
    fn play(&self, row: &Row, cue: Cue, landed: i32, hands: Hands, run: Run) -> Option<(Hands, Run)> {
        let frame = landed.max(hands.last + 1);
        let must_let_go = hands.held & bits(row.press) != 0 || cue.starts_from_empty_hands;
        let release = cue.release || (cue.action == Action::Hit && self.is_live(hands, frame) && must_let_go);
        let window = self.model.window(row, frame).filter(|_| cue.action != Action::Miss);
        match window
            .and_then(|window| self.model.press(row, Step::new(0, cue.action, Some(frame), release), window, hands))
        {
            Some(effect) => Some((effect.hands, self.model.take(row, &effect, run)?)),
            None => {
                Some((Hands { last: miss_frame(row), ..hands }, self.model.judge(row, 8, Some(miss_frame(row)), run)?))
            }
        }
    }

    /// None under the clear line.
    fn score(&self, hands: Hands, run: Run) -> Option<f64> {
        let run = self.model.finish(hands, run);
        self.model.clears(&run).then_some((run.base + run.hold + self.model.chain) as f64)
    }
}

pub fn landings(row: &Row) -> std::ops::RangeInclusive<i32> {
    row.time.beat_frame() - REACH..=row.time.beat_frame() + REACH
}
