//! The slow twin for charts too long for brute force, and the baseline of the benchmark: every legal step from every
//! state of the hands, with no bound, dropping a partial route only if another in its state beats it.

use std::collections::BTreeMap;

use minmaxer_diva::Objective;

use crate::model::{Hands, Model, Rank, Run, START, combo_bonus};

pub fn plain_sweep(model: &Model) -> Rank {
    let best_clearing = |runs: Vec<Run>| runs.iter().filter(|run| model.clears(run)).map(|run| model.rank(run)).max();
    if model.options.objective == Objective::Attainment {
        return best_clearing(sweep(model, Some(i64::MAX))).unwrap();
    }
    let surviving = sweep(model, None);
    let top = surviving.iter().map(|run| model.rank(run)).max().unwrap().1;
    let mut best = best_clearing(surviving);
    let mut slack = 0;
    // A sweep with some slack keeps every clearing route that comes that near to the top score.
    while best.is_none_or(|(_, score)| top - score > slack) {
        slack = (3 * slack).max(1000).min(best.map_or(i64::MAX, |(_, score)| top - score));
        best = best.max(best_clearing(sweep(model, Some(slack))));
    }
    best.unwrap()
}

/// With a `slack`, attainment is compared too, unless the lead in score is greater than that.
fn sweep(model: &Model, slack: Option<i64>) -> Vec<Run> {
    let debts: [i64; 51] = std::array::from_fn(|combo| (combo as i32 + 1..=50).map(|k| 250 - combo_bonus(k)).sum());
    let beats = |a: &Run, b: &Run| {
        if a.life < b.life || (model.options.max_mistakes.is_some() && a.mistakes > b.mistakes) {
            return false;
        }
        let owed = (debts[a.combo as usize] - debts[b.combo as usize]).max(0);
        let lead = a.safe() - owed - b.safe();
        let attains = || a.base - owed >= b.base && model.meter(a) - 100 * owed >= model.meter(b);
        lead >= 0 && slack.is_none_or(|slack| lead > slack || attains())
    };
    let rows = model.chart.rows();
    let mut states = BTreeMap::from([(START.0, vec![START.1])]);
    for (index, row) in rows.iter().enumerate() {
        if row.press.is_empty() {
            for run in states.values_mut().flatten() {
                *run = model.judge(row, 0, None, *run).unwrap();
            }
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
                    after.held = 0;
                    after.since = 0;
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
