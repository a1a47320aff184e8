//! Passages, stages, reviews and practice.

use minmaxer_diva::{Buttons, Chart, Difficulty, Judgement, KeyEvent, Options, Rules, Scatter, SheetFile, Step, Time};
use minmaxer_diva::{appraise, forecast, plain_route, plan, replay, review, score_attempt, stages};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::invent::{self, EXAMPLE, chart_of, sample, seeds};

fn rules() -> Rules {
    Rules::for_a_human(Difficulty::Extreme)
}

fn route(chart: &Chart, sheet: &str) -> Vec<Step> {
    SheetFile::read(sheet.as_bytes(), chart, &rules()).unwrap().route
}

fn things_to_remember(chart: &Chart, route: &[Step]) -> Vec<String> {
    SheetFile::write_lines(chart, &rules(), route).unwrap().lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn every_stage_is_safe_and_contains_the_one_before() {
    let invented = seeds(6).map(|seed| invent::chart(&mut Pcg64::seed_from_u64(seed), 150, 60));
    let mut count = 0;
    for chart in invented.chain([sample()]) {
        let plan = plan(&chart, &rules(), &Options::for_a_human(), Scatter::default()).unwrap();
        let stages = stages(&chart, &rules(), &plan.solution.route, Scatter::default()).unwrap();
        let least_clear_rate = plan.appraisal.forecast.clear_rate.min(plan.appraisal.plain.clear_rate) - 0.002;
        let mut learnt = Vec::new();
        let mut mean = plan.appraisal.plain.mean_score;
        for stage in &stages {
            let known = things_to_remember(&chart, &stage.route);
            assert!(learnt.iter().all(|thing| known.contains(thing)) && known.len() == stage.effort);
            assert_eq!(forecast(&chart, &rules(), &stage.route, Scatter::default()).unwrap(), stage.forecast);
            assert!(
                stage.forecast.clear_rate >= least_clear_rate && stage.forecast.mean_score > mean,
                "{:?} after {mean}",
                stage.forecast
            );
            learnt = known;
            mean = stage.forecast.mean_score;
        }
        assert_eq!(stages.last().unwrap().route, plan.solution.route);
        count += stages.len();
    }
    assert!(count >= 25, "{count}");
}

#[test]
fn a_passages_gain_is_what_it_adds_to_plain_play_alone() {
    let chart = sample();
    let exact = Scatter::new(0.0).unwrap();
    let whole = plan(&chart, &rules(), &Options::for_a_human(), Scatter::default()).unwrap().solution.route;
    let plain = plain_route(&chart, &rules());
    let passages = appraise(&chart, &rules(), &whole, exact).unwrap().passages;
    assert!(passages.len() >= 3);
    for rated in passages {
        let is_inside = |step: &Step| (rated.passage.first_note..=rated.passage.last_note).contains(&step.note);
        let alone: Vec<Step> =
            whole.iter().zip(&plain).map(|(&ours, &plain)| if is_inside(&ours) { ours } else { plain }).collect();
        let score = |route: &[Step]| replay(&chart, &rules(), route).unwrap().tally.score;
        assert_eq!(rated.gain, score(&alone) - score(&plain));
        assert_eq!(rated.passage.effort, things_to_remember(&chart, &alone).len());
    }
}

#[test]
fn a_review_says_what_the_other_route_does_and_what_that_is_worth() {
    let chart = chart_of(EXAMPLE);
    let own = route(&chart, "0:41 switch");
    let other = route(&chart, "0:43 wrong\n0:46 wrong");
    let differences = review(&chart, &rules(), &own, &other, Scatter::new(0.0).unwrap()).unwrap();
    let [difference] = differences.as_slice() else { panic!("{differences:?}") };
    assert_eq!((difference.other.gain, difference.other.passage.effort), (11100 - 5560, 2));
    assert_eq!(difference.own.iter().map(|decision| decision.action.to_string()).collect::<Vec<_>>(), ["switch"]);
    assert!(review(&chart, &rules(), &own, &own, Scatter::default()).unwrap().is_empty());
}

#[test]
fn an_attempt_is_scored_by_what_was_pressed_and_how_long_it_was_held() {
    let chart = chart_of(EXAMPLE);
    let planned = route(&chart, "0:43 wrong\n0:46 wrong");
    let attempt = |events: &[(u32, &str, bool)]| {
        let event = |&(hundredths, letters, is_down): &(u32, &str, bool)| KeyEvent {
            time: Time(1000 * hundredths),
            buttons: Buttons::try_from(letters.to_owned()).unwrap(),
            is_down,
        };
        let events: Vec<KeyEvent> = events.iter().map(event).collect();
        score_attempt(&chart, &rules(), &planned, Time(0)..=Time::MAX, &events).unwrap()
    };
    let as_planned = [(4000, "O", true), (4100, "X", true), (4300, "T", true), (4310, "T", false), (4600, "S", true)];
    let perfect = attempt(&as_planned);
    assert_eq!((perfect.score, perfect.against_the_route, perfect.as_planned), (11100, 0, 4));

    let late = attempt(&[&as_planned[..4], &[(4605, "S", true)]].concat());
    assert_eq!((late.against_the_route, late.notes[3].judgement), (-100, Judgement::WrongFine));

    // Letting go at 42 s leaves 60 frames of one button and 60 of two.
    let dropped = attempt(&[&as_planned[..2], &[(4200, "O", false)], &as_planned[2..]].concat());
    assert_eq!(dropped.score, 1500 + 600 + 1200);
    assert_eq!((attempt(&[]).score, attempt(&[]).cleared), (0, false));
}
