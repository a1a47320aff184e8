//! The slow twin for charts too long for brute force, and the baseline of the benchmark: every legal step from every
//! state of the hands, with no bound, dropping a partial route only if another in its state beats it.

use std::collections::BTreeMap;

use minmaxer_diva::Objective;

use crate::model::{Hands, Model, Rank, Run, START, combo_bonus};

pub fn plain_sweep(model: &Model) -> Rank {
    if model.options.objective == Objective::Score {
        let best = sweep(model, false).into_iter().max_by_key(Run::safe).unwrap();
        if model.clears(&best) {
            return model.rank(&best);
        }
    }
    sweep(model, true).iter().filter(|run| model.clears(run)).map(|run| model.rank(run)).max().unwrap()
}

fn sweep(model: &Model, with_meter: bool) -> Vec<Run> {
    let debts: Vec<i64> = (0..=50).map(|combo| (combo + 1..=50).map(|k| 250 - combo_bonus(k)).sum()).collect();
    let beats = |a: &Run, b: &Run| {
        let owed = || (debts[a.combo as usize] - debts[b.combo as usize]).max(0);
        a.life >= b.life
            && (model.options.max_mistakes.is_none() || a.mistakes <= b.mistakes)
            && a.safe() - owed() >= b.safe()
            && (!with_meter || (a.base - owed() >= b.base && model.meter(a) - 100 * owed() >= model.meter(b)))
    };
    let rows = model.chart.rows();
    let mut states = BTreeMap::from([(START.0, vec![START.1])]);
    for (index, row) in rows.iter().enumerate() {
        if row.press.is_empty() {
            states.values_mut().flatten().for_each(|run| *run = model.judge(row, 0, *run).unwrap());
            continue;
        }
        let frames = model.frames(row);
        let following = rows[index + 1..].iter().find(|row| !row.press.is_empty());
        let next_first = following.map(|row| model.frames(row)[0].0);
        let mut next: BTreeMap<Hands, Vec<Run>> = BTreeMap::new();
        for (&hands, runs) in &states {
            for mut effect in model.effects(0, row, &frames, hands) {
                let after = &mut effect.hands;
                after.last = after.last.max(next_first.unwrap_or(0) - 1);
                let deadline = after.last + 1 - i32::from(model.rules.release_frames.max(1));
                if after.held != 0 && deadline - after.since >= model.max_hold() + i32::from(model.rules.margin) {
                    effect.hold += model.payout(*after, deadline, deadline).0;
                    (after.held, after.since) = (0, 0);
                }
                let kept = next.entry(effect.hands).or_default();
                for run in runs.iter().filter_map(|&run| model.take(row, &effect, run)) {
                    if !kept.iter().any(|rival| beats(rival, &run)) {
                        kept.retain(|rival| !beats(&run, rival));
                        kept.push(run);
                    }
                }
            }
        }
        next.retain(|_, runs| !runs.is_empty());
        states = next;
    }
    states.iter().flat_map(|(&hands, runs)| runs.iter().map(move |&run| model.finish(hands, run))).collect()
}
