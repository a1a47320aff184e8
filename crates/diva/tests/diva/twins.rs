//! The solver and the scorer against their slow twins.

use std::ops::ControlFlow;

use minmaxer_diva::{Action, Chart, Objective, Options, Rules, Solution, Style, Timing, replay, solve, tradeoff};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::invent::{self, seeds};
use crate::model::{Hands, Model, Rank, Run, START};
use crate::plain_sweep::plain_sweep;

/// The best rank of all routes, and of those that clear.
#[derive(Default)]
struct Best {
    surviving: Rank,
    clearing: Rank,
}

fn brute_force(model: &Model, row: usize, hands: Hands, run: Run, best: &mut Best) {
    let rows = &model.chart.rows()[row..];
    let slides = rows.iter().take_while(|row| row.press.is_empty()).count();
    let run = rows[..slides].iter().fold(run, |run, row| model.judge(row, 0, None, run).unwrap());
    let Some(note) = rows.get(slides) else {
        let run = model.finish(hands, run);
        best.surviving = best.surviving.max(model.rank(&run));
        best.clearing = best.clearing.max(if model.clears(&run) { model.rank(&run) } else { (0, 0) });
        return;
    };
    for effect in model.effects(0, note, &model.frames(note), hands) {
        if let Some(run) = model.take(note, &effect, run) {
            brute_force(model, row + slides + 1, effect.hands, run, best);
        }
    }
}

/// Plays a solution's route through the model, which fails if it breaks a rule or a limit.
fn rank_in_model(model: &Model, solution: &Solution) -> Rank {
    let run = model.run_of(&solution.route);
    assert!(solution.optimal && model.clears(&run));
    assert_eq!(solution.replay.tally.score, run.base + run.hold + model.chain);
    model.rank(&run)
}

fn case(seed: u64, sizes: &[(Timing, usize)], reach: u32) -> (Chart, Rules, Options) {
    let random = &mut Pcg64::seed_from_u64(seed);
    let &(timing, most) = sizes.choose(random).unwrap();
    let notes = random.random_range(most.div_ceil(2)..=most);
    (invent::chart(random, notes, reach), invent::rules(random), invent::options(random, timing))
}

#[test]
fn the_solver_equals_brute_force() {
    let sizes = [(Timing::Beat, 6), (Timing::Beat, 7), (Timing::Cool, 4), (Timing::Fine, 3), (Timing::Any, 3)];
    let mut clear_line_decided = 0;
    let mut margin_decided = 0;
    for seed in seeds(4000) {
        let (chart, rules, options) = case(seed, &sizes, 90);
        let model = Model::new(&chart, rules, options);
        let mut best = Best::default();
        brute_force(&model, 0, START.0, START.1, &mut best);
        let solution = solve(&chart, &rules, &options).unwrap();
        assert_eq!(rank_in_model(&model, &solution), best.clearing, "seed {seed}: {rules:?} {options:?}");
        clear_line_decided += u32::from(best.surviving > best.clearing);
        margin_decided += u32::from(solution.replay.tally.safe_score < solution.replay.tally.score);
    }
    assert!(clear_line_decided >= 50 && margin_decided >= 50, "{clear_line_decided} {margin_decided}");
}

#[test]
fn the_solver_equals_the_plain_sweep_where_life_binds() {
    let sizes = [(Timing::Beat, 150), (Timing::Beat, 70), (Timing::Cool, 40), (Timing::Fine, 16), (Timing::Any, 10)];
    let mut near_the_floor = 0;
    for seed in seeds(400) {
        let (chart, rules, options) = case(seed, &sizes, 50);
        let model = Model::new(&chart, rules, options);
        let solution = solve(&chart, &rules, &options).unwrap();
        assert_eq!(rank_in_model(&model, &solution), plain_sweep(&model), "seed {seed}: {rules:?} {options:?}");
        let tally = solution.replay.tally;
        near_the_floor += u32::from(tally.mistakes > 0 && tally.min_life < options.min_life + 10);
    }
    assert!(near_the_floor >= 15, "{near_the_floor}");
}

#[test]
fn the_solver_equals_the_plain_sweep_where_the_safety_ends() {
    let mut at_the_edge = 0;
    for seed in seeds(600) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let chart = invent::around_the_end_of_the_safety(random);
        let rules = invent::rules(random);
        let mut options = Options::default();
        options.timing = *[Timing::Beat, Timing::Cool, Timing::Cool, Timing::Fine].choose(random).unwrap();
        options.min_life = *[0, 50, 62, 70, 74, 76].choose(random).unwrap();
        let model = Model::new(&chart, rules, options);
        let solution = solve(&chart, &rules, &options).unwrap();
        assert_eq!(rank_in_model(&model, &solution), plain_sweep(&model), "seed {seed}: {rules:?} {options:?}");
        let is_early = |note: &&minmaxer_diva::Judged| note.frame == 1799 && note.row.time.beat_frame() > 1799;
        at_the_edge += solution.replay.notes.iter().filter(is_early).filter(|note| note.judgement.is_mistake()).count();
    }
    assert!(at_the_edge >= 10, "{at_the_edge}");
}

#[test]
fn each_point_of_the_tradeoff_is_the_optimum_for_its_limit() {
    let mut points = 0;
    for seed in seeds(300) {
        let (chart, rules, mut options) = case(seed, &[(Timing::Beat, 50), (Timing::Beat, 14), (Timing::Cool, 14)], 50);
        options.style = Style::Greedy;
        let curve = tradeoff(&chart, &rules, &options, |_| ControlFlow::Continue(())).unwrap();
        let unlimited = plain_sweep(&Model::new(&chart, rules, options));
        for (limit, solution) in (0..).zip(&curve) {
            options.max_mistakes = Some(limit);
            let model = Model::new(&chart, rules, options);
            assert_eq!((solution.options, rank_in_model(&model, solution)), (options, plain_sweep(&model)), "{seed}");
        }
        assert_eq!(plain_sweep(&Model::new(&chart, rules, options)), unlimited, "seed {seed}");
        points += curve.len() - 1;
    }
    assert!(points >= 60, "{points}");
}

#[test]
fn the_scorer_equals_the_model_on_random_routes() {
    let mut failures = 0;
    for seed in seeds(3000) {
        let (chart, rules, _) = case(seed, &[(Timing::Any, 14)], 150);
        let mut options = Options::default();
        options.timing = Timing::Any;
        options.objective = Objective::Attainment;
        let model = Model::new(&chart, rules, options);
        let random = &mut Pcg64::seed_from_u64(seed);
        let mut hands = START.0;
        let mut run = Some(START.1);
        let mut route = Vec::new();
        let mut note = 0;
        for row in chart.rows() {
            note += u32::from(row.is_note());
            if row.press.is_empty() {
                run = run.and_then(|run| model.judge(row, 0, None, run));
                continue;
            }
            let effects = model.effects(note, row, &model.frames(row), hands);
            let effect = effects.choose_weighted(random, |effect| if effect.step.release { 1 } else { 8 }).unwrap();
            hands = effect.hands;
            run = run.and_then(|run| model.take(row, effect, run));
            route.push(effect.step);
        }
        let tally = replay(&chart, &rules, &route).unwrap().tally;
        assert_eq!(tally.failed_at.is_some(), run.is_none(), "seed {seed}");
        failures += u32::from(run.is_none());
        if let Some(run) = run.map(|run| model.finish(hands, run)) {
            assert_eq!(
                (tally.base_score, tally.hold_score, tally.chain_score, tally.mistakes, tally.cleared),
                (run.base, run.hold, model.chain, run.mistakes, model.clears(&run)),
                "seed {seed}"
            );
            assert_eq!((tally.attainment.0.into(), tally.safe_score), model.rank(&run), "seed {seed}");
        }
    }
    assert!(failures >= 10, "{failures}");
}

#[test]
fn no_press_is_off_the_beat_for_nothing() {
    let mut off_beat = 0;
    for seed in seeds(300) {
        let (chart, rules, options) = case(seed, &[(Timing::Cool, 25), (Timing::Any, 15)], 60);
        let solution = solve(&chart, &rules, &options).unwrap();
        let sought = options.objective == Objective::Attainment;
        let rank = |tally: minmaxer_diva::Tally| (sought.then_some(tally.attainment), tally.safe_score);
        for (index, step) in solution.route.iter().enumerate().filter(|(_, step)| step.action != Action::Miss) {
            let mut plainer = solution.route.clone();
            plainer[index].frame = Some(solution.replay.notes[step.note as usize - 1].row.time.beat_frame());
            if plainer != solution.route {
                off_beat += 1;
                let allowed = replay(&chart, &rules, &plainer).ok().filter(|played| played.tally.cleared);
                let as_good = allowed.is_some_and(|played| rank(played.tally) >= rank(solution.replay.tally));
                assert!(!as_good, "seed {seed}, note {}", step.note);
            }
        }
    }
    assert!(off_beat >= 300, "{off_beat}");
}
