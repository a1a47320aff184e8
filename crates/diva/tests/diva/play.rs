//! Scores worked out from the rules, the route sheet, and stopping early.

use std::ops::ControlFlow;

use minmaxer_diva::Action::{Hit, Miss, Wrong};
use minmaxer_diva::{
    Action, Chart, Difficulty, Move, Options, RuleSet, Rules, SAMPLE_CHART, Step, Style, Timing, compare, replay,
    solve, solve_with, tradeoff,
};

use crate::invent::{EXAMPLE, chart_of as chart};

fn extreme() -> Rules {
    Rules::new(Difficulty::Extreme)
}

fn options(style: Style, timing: Timing) -> Options {
    let mut options = Options::default();
    options.style = style;
    options.timing = timing;
    options
}

fn route(steps: &[(Action, i32)]) -> Vec<Step> {
    (1..)
        .zip(steps)
        .map(|(note, &(action, frame))| Step::new(note, action, (action != Miss).then_some(frame), false))
        .collect()
}

#[test]
fn the_worked_example_scores_as_in_the_manual() {
    let score = |style, timing| solve(&chart(EXAMPLE), &extreme(), &options(style, timing)).unwrap().replay.tally.score;
    let scores = [Style::Casual, Style::Perfect, Style::Greedy]
        .map(|style| [Timing::Beat, Timing::Cool].map(|t| score(style, t)));
    assert_eq!(scores, [[4980, 5020], [5580, 7100], [11100, 11360]]);
}

#[test]
fn the_article_rules_give_the_articles_reference_score() {
    let rows: String = (1..=277).map(|note| format!("{note},{}\n", if note <= 3 { "XO" } else { "O" })).collect();
    let mut rules = Rules::new(Difficulty::Hard);
    let tally = |rules: &Rules| solve(&chart(&rows), rules, &Options::default()).unwrap().replay.tally;
    assert_eq!((tally(&rules).reference_score, tally(&rules).score), (202_000, 204_130));
    rules.set = RuleSet::Article;
    assert_eq!((tally(&rules).reference_score, tally(&rules).attainment.0), (204_130, 10_000));
}

#[test]
fn a_max_hold_needs_its_last_frame_and_its_margin() {
    // The second note is 301 frames after the first.
    let chart = chart("40,O,O\n45.01667,O\n46,END");
    let holds = |change: fn(&mut Rules)| {
        let mut rules = extreme();
        change(&mut rules);
        let tally = solve(&chart, &rules, &options(Style::Casual, Timing::Beat)).unwrap().replay.tally;
        (tally.hold_score, tally.score - tally.safe_score)
    };
    assert_eq!(holds(|_| {}), (4500, 0));
    assert_eq!(holds(|rules| rules.margin = 1), (4500, 1500));
    assert_eq!(holds(|rules| rules.old_cabinet = true), (3000, 0));
    assert_eq!(holds(|rules| rules.release_frames = 3), (2980, 0));
}

#[test]
fn life_is_safe_until_30_seconds_and_a_replay_stops_where_it_runs_out() {
    let rows: String = (25..40).map(|second| format!("{second},O\n")).collect();
    let tally = replay(&chart(&rows), &extreme(), &route(&[(Miss, 0); 15])).unwrap().tally;
    assert_eq!((tally.failed_at, tally.cleared, tally.mistakes, tally.min_life), (Some(9), false, 9, 0));
}

#[test]
fn the_safety_goes_by_the_frame_of_the_judgement() {
    let least_life = |last_row: &str, step: (Action, i32)| {
        let chart = chart(&format!("20,O\n21,O\n22,O\n{last_row}"));
        replay(&chart, &extreme(), &route(&[(Miss, 0), (Miss, 0), (Miss, 0), step])).unwrap().tally.min_life
    };
    assert_eq!(least_life("29.95,O", (Miss, 0)), 51);
    assert_eq!(least_life("29.99,O", (Wrong, 1800)), 70);
    assert_eq!(least_life("30.02,O", (Wrong, 1799)), 76);
}

#[test]
fn an_easy_or_normal_chart_is_never_scored() {
    let mut chart = chart(EXAMPLE);
    chart.grade = Some(minmaxer_diva::Grade::Normal);
    assert!(solve(&chart, &extreme(), &Options::default()).unwrap_err().to_string().contains("is normal"));
}

#[test]
fn an_illegal_route_is_refused_by_note_and_rule() {
    let chart = chart("40,TSO,TSO\n40.1,X\n41,O");
    let cases: [(&[(Action, i32)], &str); 7] = [
        (&[(Hit, 2400), (Hit, 2406)], "note 3: its step is missing (the route has 2 steps for 3 button notes)"),
        (&[(Miss, 0); 4], "note 4: this step is one too many"),
        (&[(Hit, 2408), (Miss, 0), (Miss, 0)], "note 1: frame 2408 is outside its windows"),
        (&[(Miss, 0), (Hit, 2408), (Miss, 0)], "note 2: frame 2408 is not after the previous judgement"),
        (&[(Hit, 2400), (Wrong, 2406), (Miss, 0)], "note 2: too few buttons are free"),
        (&[(Hit, 2400), (Hit, 2406), (Hit, 2460)], "note 3: ○ is still held"),
        (&[(Hit, 2400), (Hit, 2406), (Hit, i32::MIN)], "note 3: frame -2147483648 is outside"),
    ];
    for (steps, cause) in cases {
        let message = replay(&chart, &extreme(), &route(steps)).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn the_sheet_counts_from_the_last_combo_that_showed() {
    let chart = chart("31,T\n32,T\n33,T\n34,T\n35,T\n36,O,O\n37,O\n38,X\n39,O\n42,O\n43,O\n44,O\n45,O\n46,O\n47,O");
    let mut steps: Vec<_> = chart.rows().iter().map(|row| (Hit, row.time.beat_frame())).collect();
    steps[1].1 = 1919;
    steps[6].0 = Wrong;
    steps[8].0 = Miss;
    steps[14].1 = 2823;
    let passages = replay(&chart, &extreme(), &route(&steps)).unwrap().passages();
    let lines = passages.iter().flat_map(|passage| &passage.decisions);
    let lines = lines.map(|line| (line.combo, line.count, line.action, line.timing() + &line.remark()));
    let expected = [
        (None, 2, Move::Hit, "early 1"),
        (Some(5), 1, Move::Hold, "max ○, 59 frames to spare"),
        (Some(6), 1, Move::Wrong, "keep ○, press any of △□×"),
        (Some(6), 3, Move::Miss, "keep ○"),
        (Some(5), 1, Move::Hit, "late 3 (FINE)"),
    ];
    assert_eq!(
        lines.collect::<Vec<_>>(),
        expected.map(|(combo, count, action, words)| (combo, count, action, words.into()))
    );
    assert_eq!(passages.iter().map(|passage| passage.effort).collect::<Vec<_>>(), [1, 2, 1]);
}

#[test]
fn a_chart_of_slides_alone_has_an_empty_route() {
    let best = solve(&chart("1,L,,start\n1.1,L,,piece\n1.2,L,,piece"), &extreme(), &Options::default()).unwrap();
    assert_eq!((best.route.len(), best.replay.tally.score, best.optimal), (0, 1500 + 10 + 20 + 1000, true));
}

#[test]
fn a_stopped_search_gives_a_clearing_route_that_is_not_called_optimal() {
    let chart = Chart::read("a", SAMPLE_CHART.as_bytes()).unwrap();
    let options = options(Style::Greedy, Timing::Any);
    let stop_at = |mut reports: u32| {
        move |_| {
            reports = reports.wrapping_sub(1);
            if reports == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    };
    let best = solve(&chart, &extreme(), &options).unwrap();
    let stopped = solve_with(&chart, &extreme(), &options, stop_at(1)).unwrap();
    assert!(!stopped.optimal && stopped.replay.tally.cleared && stopped.replay.tally.score < best.replay.tally.score);
    for reports in 1..30 {
        let solved = compare(&chart, &extreme(), &options, stop_at(reports)).unwrap();
        assert!(solved.best.replay.tally.score >= solved.perfect.replay.tally.score);
        assert!(!solved.best.optimal || solved.best == best);
        assert!(tradeoff(&chart, &extreme(), &options, stop_at(reports)).unwrap().iter().any(|point| !point.optimal));
    }
}

#[test]
fn dials_out_of_range_are_refused() {
    let mut rules = extreme();
    let mut options = Options::default();
    options.min_life = 128;
    assert!(solve(&chart(EXAMPLE), &rules, &options).unwrap_err().cause.contains("at most 127"));
    rules.release_frames = 61;
    assert!(solve(&chart(EXAMPLE), &rules, &Options::default()).unwrap_err().cause.contains("at most 60"));
}
