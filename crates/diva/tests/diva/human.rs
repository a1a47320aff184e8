//! The simulated human and the planner, against exact sums.

use std::ops::ControlFlow;

use minmaxer_diva::Action::{Hit, Wrong};
use minmaxer_diva::{Chart, Difficulty, Options, Rules, Scatter, Step, Style, Timing};
use minmaxer_diva::{forecast, plain_route, plan, plan_with, replay, solve};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::exact_human::Human;
use crate::invent::{self, EXAMPLE, chart_of, sample, seeds};
use crate::model::Model;

fn human(chart: &Chart, rules: Rules, scatter: f64) -> Human<'_> {
    Human { model: Model::new(chart, rules, Options::for_a_human()), scatter }
}

fn ms(milliseconds: f64) -> Scatter {
    Scatter::new(milliseconds).unwrap()
}

#[test]
fn the_worked_example_has_its_exact_means() {
    let chart = chart_of(EXAMPLE);
    let rules = Rules::for_a_human(Difficulty::Extreme);
    let sheets = [
        ([(Hit, 2400), (Hit, 2460), (Hit, 2580), (Hit, 2760)], 4960, 4930.22, 4735.44, 0.99534),
        ([(Hit, 2399), (Hit, 2460), (Wrong, 2579), (Hit, 2761)], 8340, 8967.20, 8053.19, 0.87148),
        ([(Hit, 2400), (Hit, 2460), (Wrong, 2580), (Wrong, 2760)], 11100, 11006.32, 8409.62, 0.76397),
        ([(Hit, 2400), (Hit, 2459), (Wrong, 2580), (Hit, 2761)], 11340, 10217.94, 8875.74, 0.90029),
    ];
    for (steps, exact_play, at_12, at_22, clears_at_22) in sheets {
        let step = |(note, (action, frame))| Step::new(note, action, Some(frame), (action, frame) == (Hit, 2580));
        let sheet: Vec<Step> = (1..).zip(steps).map(step).collect();
        assert_eq!(replay(&chart, &rules, &sheet).unwrap().tally.score, exact_play);
        assert_eq!(forecast(&chart, &rules, &sheet, ms(0.0)).unwrap().mean_score, exact_play as f64);
        for (scatter, mean) in [(12.0, at_12), (22.0, at_22)] {
            assert!((human(&chart, rules, scatter).mean_and_clear_rate(&sheet).0 - mean).abs() < 0.01);
            assert!((forecast(&chart, &rules, &sheet, ms(scatter)).unwrap().mean_score / mean - 1.0).abs() < 0.002);
        }
        assert!((human(&chart, rules, 22.0).mean_and_clear_rate(&sheet).1 - clears_at_22).abs() < 1e-5);
        assert!((forecast(&chart, &rules, &sheet, ms(22.0)).unwrap().clear_rate - clears_at_22).abs() < 0.002);
    }
    for (scatter, best_listed) in [(12.0, 11006.31), (22.0, 8875.73)] {
        let route = plan(&chart, &rules, &Options::for_a_human(), ms(scatter)).unwrap().solution.route;
        assert!(human(&chart, rules, scatter).mean_and_clear_rate(&route).0 >= best_listed, "{scatter} ms");
    }
}

#[test]
fn the_simulator_equals_the_exact_sum() {
    let mut uncertain = 0;
    for seed in seeds(100) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let notes = random.random_range(2..=6);
        let chart = invent::chart(random, notes, 120);
        let rules = invent::rules(random);
        let scatter = *[4.0, 12.0, 22.0, 35.0, 70.0].choose(random).unwrap();
        let sheet = invent::sheet(random, &Model::new(&chart, rules, Options::for_a_human()));
        let (mean, clear_rate) = human(&chart, rules, scatter).mean_and_clear_rate(&sheet);
        let simulated = forecast(&chart, &rules, &sheet, ms(scatter)).unwrap();
        let score = mean / clear_rate.max(1e-9);
        assert!((simulated.mean_score - mean).abs() <= 0.002 * score, "seed {seed}: {simulated:?}, not {mean}");
        assert!((simulated.clear_rate - clear_rate).abs() <= 0.002, "seed {seed}: {simulated:?}, not {clear_rate}");
        uncertain += u32::from((0.05..0.95).contains(&clear_rate));
    }
    assert!(uncertain >= 15, "{uncertain}");
}

#[test]
fn the_simulator_runs_out_of_life_as_often_as_the_exact_sum() {
    let rows: String = (0..22).map(|note| format!("{},O\n", 29.5 + 0.1 * f64::from(note))).collect();
    // The chain keeps the clear line out of the way.
    let chain: String = (1..40).map(|piece| format!("1.{piece:02},LLRR,,piece\n")).collect();
    let chart = chart_of(&format!("1,LLRR,,start\n{chain}{rows}"));
    let rules = Rules::for_a_human(Difficulty::Extreme);
    let sheet: Vec<Step> =
        plain_route(&chart, &rules).iter().map(|step| Step::new(step.note, Wrong, step.frame, false)).collect();
    let sheet = [&sheet[..19], &plain_route(&chart, &rules)[19..]].concat();
    let (_, clear_rate) = human(&chart, rules, 25.0).mean_and_clear_rate(&sheet);
    assert!((0.05..0.95).contains(&clear_rate), "{clear_rate}");
    assert!((forecast(&chart, &rules, &sheet, ms(25.0)).unwrap().clear_rate - clear_rate).abs() < 0.003);
}

#[test]
fn the_plan_is_within_half_a_percent_of_the_best_of_all_sheets() {
    let mut shares = Vec::new();
    let mut beats_plain_play = 0;
    for seed in seeds(16) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let chart = invent::three_notes(random);
        let rules = Rules::for_a_human(*[Difficulty::Hard, Difficulty::Extreme].choose(random).unwrap());
        let human = human(&chart, rules, *[8.0, 12.0, 22.0, 30.0].choose(random).unwrap());
        let route = plan(&chart, &rules, &Options::for_a_human(), ms(human.scatter)).unwrap().solution.route;
        let best = human.best_mean();
        shares.push(human.mean_and_clear_rate(&route).0 / best);
        beats_plain_play += u32::from(best > 1.02 * human.mean_and_clear_rate(&plain_route(&chart, &rules)).0);
    }
    let average = shares.iter().sum::<f64>() / shares.len() as f64;
    println!("the plan reaches {average} of the best mean on average: {shares:.4?}");
    assert!(average >= 0.995 && shares.iter().all(|&share| share < 1.000_001), "{shares:?}");
    assert!(beats_plain_play >= 8, "{beats_plain_play}");
}

/// At 30 ms the sample's richest routes end under the clear line, and its safe ones far above it.
#[test]
fn a_plan_spends_the_room_above_the_clear_line() {
    let chart = sample();
    let rules = Rules::for_a_human(Difficulty::Extreme);
    let scatter = Scatter::new(30.0).unwrap();
    let planned = plan(&chart, &rules, &Options::for_a_human(), scatter).unwrap().appraisal.forecast;
    for limit in [0, 7, 27] {
        let mut options = Options::default();
        options.timing = Timing::Beat;
        options.max_mistakes = Some(limit);
        let dialled = forecast(&chart, &rules, &solve(&chart, &rules, &options).unwrap().route, scatter).unwrap();
        assert!(planned.mean_score > dialled.mean_score + 3000.0, "{planned:?} {dialled:?}");
    }
    assert!(planned.mean_score > 396_000.0 && planned.clear_rate > 0.99, "{planned:?}");
}

#[test]
fn a_plan_keeps_its_limits_and_is_no_worse_than_plain_play() {
    for seed in seeds(30) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let notes = random.random_range(45..120);
        let chart = invent::chart(random, notes, 50);
        let rules = invent::rules(random);
        let timing = *[Timing::Beat, Timing::Cool, Timing::Fine, Timing::Any].choose(random).unwrap();
        let mut options = invent::options(random, timing);
        options.objective = Default::default();
        let plan = plan(&chart, &rules, &options, ms(*[5.0, 15.0, 25.0].choose(random).unwrap())).unwrap();
        let tally = plan.solution.replay.tally;
        assert_eq!(
            Model::new(&chart, rules, options).run_of(&plan.solution.route).mistakes,
            tally.mistakes,
            "seed {seed}"
        );
        assert!(tally.cleared && !plan.solution.optimal && Some(tally.score) <= plan.ceiling, "seed {seed}");
        assert!(plan.appraisal.forecast.mean_score >= 0.998 * plan.appraisal.plain.mean_score, "seed {seed}");
    }
}

#[test]
fn with_no_scatter_the_plan_is_the_proved_optimum() {
    let rules = Rules::for_a_human(Difficulty::Extreme);
    let mut options = Options::for_a_human();
    options.style = Style::Perfect;
    let plan = plan(&sample(), &rules, &options, ms(0.0)).unwrap();
    let best = solve(&sample(), &rules, &options).unwrap().replay.tally.score;
    assert_eq!((plan.appraisal.forecast.mean_score, plan.solution.optimal), (best as f64, true));
    assert!(plan.ceiling > Some(best));
}

#[test]
fn a_stopped_plan_is_a_clearing_route_that_says_so() {
    let rules = Rules::for_a_human(Difficulty::Extreme);
    let plan = plan_with(&sample(), &rules, &Options::for_a_human(), ms(20.0), |_| ControlFlow::Break(())).unwrap();
    assert!(plan.stopped && plan.ceiling.is_none() && plan.solution.replay.tally.cleared);
}

#[test]
fn a_result_screen_gives_back_the_scatter_that_made_it() {
    // On notes that fall exactly on frames, 22 ms makes 74.42% of the presses COOL and 25.51% FINE.
    let slides: String = (1..=200).map(|slide| format!("{}.5,L\n", 1000 + slide)).collect();
    let chart = chart_of(&((1..=1000).map(|second| format!("{second},O\n")).collect::<String>() + &slides));
    assert_eq!(Scatter::from_result(200 + 744, 255, Some(&chart)).unwrap(), ms(22.0));
    // Elsewhere the window is 60 ms wide on average, and frames blur it by 16.7 ms over the root of 12.
    let elsewhere = Scatter::from_result(818, 180, None).unwrap();
    assert!((elsewhere.milliseconds() - 22.0).abs() < 0.3, "{elsewhere}");
    assert_eq!(Scatter::from_result(818, 180, Some(&chart_of(EXAMPLE))).unwrap(), elsewhere);
    assert!(Scatter::from_result(500, 0, None).unwrap() < ms(10.0));
    assert!(Scatter::from_result(3, 1, None).unwrap_err().cause.contains("at least 20"));
    assert!(Scatter::from_result(50, 450, None).unwrap_err().cause.contains("swapped"));
}

#[test]
fn taps_give_their_spread_without_their_lag_or_strays() {
    let mut delays: Vec<f64> = (0..40).map(|tap| if tap % 2 == 0 { 65.0 } else { 95.0 }).collect();
    delays.push(-200.0);
    assert_eq!(Scatter::from_taps(&delays).unwrap(), ms(15.2));
    assert!(Scatter::from_taps(&delays[..19]).is_err());
    assert_eq!(["12,5", "１２.５ ms"].map(|text| text.parse::<Scatter>().unwrap()), [ms(12.5); 2]);
    assert!(["-1", "100.1", "NaN", ""].iter().all(|text| text.parse::<Scatter>().is_err()));
}
