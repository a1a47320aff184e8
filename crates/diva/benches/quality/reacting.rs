//! An upper bound on the mean score of any sheet: the mean of a player who has the same scatter and every other
//! advantage. She chooses each step when she comes to it, knowing her holds and her combo. She never fails, and her
//! life counts as full from the first note on which it can be.

use std::collections::BTreeMap;

use minmaxer_diva::{Action, Step};

use crate::exact_human::{Human, landings};
use crate::model::{Hands, Run, START, bits, miss_frame};

/// Life cannot be full before this many notes have been played.
const NOTES_TO_FULL_LIFE: usize = 64;
const MISS: usize = 8;

/// A mean score for each combo.
type ByCombo = [f32; 51];

/// What a press that lands on some frame leads to: the verdict, the hold points and the hands.
type Outcome = (usize, i64, Hands);

pub fn reacting_mean(human: &Human) -> f64 {
    let model = &human.model;
    let rows = model.chart.rows();
    let mut reachable = vec![vec![START.0]];
    for index in 0..rows.len() {
        let before = &reachable[reachable.len() - 1];
        let mut after: Vec<Hands> =
            before.iter().flat_map(|&hands| choices(human, index, hands).concat()).map(|outcome| outcome.2).collect();
        after.sort();
        after.dedup();
        reachable.push(after);
    }
    let at_the_end = |&hands: &Hands| (hands, [model.finish(hands, START.1).hold as f32; 51]);
    let mut means: BTreeMap<Hands, ByCombo> = reachable[rows.len()].iter().map(at_the_end).collect();
    let mut notes_before = model.chart.notes().count();
    for (index, (row, states)) in rows.iter().zip(&reachable).enumerate().rev() {
        notes_before -= usize::from(row.is_note());
        let life = if notes_before >= NOTES_TO_FULL_LIFE { 255 } else { 127 };
        let judge =
            |verdict, combo| model.judge(row, verdict, None, Run { life, combo: combo as i32, ..START.1 }).unwrap();
        let judged: [[Run; 51]; 9] = std::array::from_fn(|verdict| std::array::from_fn(|combo| judge(verdict, combo)));
        let aims: Vec<Vec<f64>> = model.frames(row).iter().map(|&(frame, _)| human.chances(row, Some(frame))).collect();
        let worth = |&(verdict, hold, hands): &Outcome| {
            let later = &means[&hands];
            judged[verdict].map(|run| (run.base + hold) as f32 + later[run.combo as usize])
        };
        let best = |&hands: &Hands| {
            let worths =
                choices(human, index, hands).into_iter().map(|outcomes| outcomes.iter().map(worth).collect::<Vec<_>>());
            (hands, worths.fold([0.0; 51], |best, worths| best_aim(best, &worths, &aims)))
        };
        means = states.iter().map(best).collect();
    }
    f64::from(means[&START.0][0]) + model.chain as f64
}

/// Raises `best` to what some aim gives. A choice with a single outcome takes no aim.
fn best_aim(mut best: ByCombo, worths: &[ByCombo], aims: &[Vec<f64>]) -> ByCombo {
    let certain = [vec![1.0]];
    for chances in if worths.len() == 1 { &certain } else { aims } {
        let mut mean = [0.0; 51];
        for (worth, &chance) in worths.iter().zip(chances).filter(|&(_, &chance)| chance > 1e-7) {
            for combo in 0..51 {
                mean[combo] += chance as f32 * (worth[combo] - worths[0][combo]);
            }
        }
        best = std::array::from_fn(|combo| best[combo].max(worths[0][combo] + mean[combo]));
    }
    best
}

/// For each thing that she may do on a row, its outcome on each frame where a press can land.
fn choices(human: &Human, index: usize, hands: Hands) -> Vec<Vec<Outcome>> {
    let model = &human.model;
    let row = &model.chart.rows()[index];
    if row.press.is_empty() {
        return vec![vec![(0, 0, hands)]];
    }
    let next = model.chart.rows()[index + 1..].iter().find(|row| !row.press.is_empty());
    let harmless = next.map_or(i32::MAX, |next| *landings(next).start() - 1);
    let missed = (MISS, 0, Hands { last: miss_frame(row), ..hands });
    let settled = |(verdict, hold, hands): Outcome| {
        let last = hands.last.max(harmless);
        let is_over = *landings(row).start() - hands.since > model.max_hold() + 2;
        let paid = model.payout(hands, i32::MAX / 2, i32::MAX / 2).0;
        if is_over {
            (verdict, hold + paid, Hands { last, ..START.0 })
        } else {
            (verdict, hold, Hands { last, ..hands })
        }
    };
    let is_needed = hands.held & bits(row.press) != 0;
    let press = |action: Action, lets_go: bool| {
        let outcome = |landed: i32| {
            let frame = landed.max(hands.last + 1);
            let step = Step::new(0, action, Some(frame), lets_go && human.is_live(hands, frame));
            let effect = model.window(row, frame).and_then(|window| model.press(row, step, window, hands));
            settled(effect.map_or(missed, |effect| (effect.verdict, effect.hold, effect.hands)))
        };
        landings(row).map(outcome).collect()
    };
    let mut choices = vec![press(Action::Hit, is_needed)];
    if hands.held != 0 && (is_needed || !row.hold.is_empty()) {
        choices.extend([press(Action::Hit, true), press(Action::Wrong, false), vec![settled(missed)]]);
    }
    choices
}
