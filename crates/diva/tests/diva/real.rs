//! Real charts.

use minmaxer_diva::{Chart, Grade, Options, Rules, Scatter, Style, plan, solve, tradeoff};

use crate::data::{Expected, arcade, expected, hands};

#[test]
fn every_expected_figure_is_matched() {
    for Expected { chart, cells } in expected() {
        let name = &cells["chart"];
        let rules = Rules::new(cells["difficulty"].parse().unwrap());
        assert_eq!(chart.grade.and_then(Grade::difficulty), Some(rules.difficulty), "{name}");
        let mut checked = 0;
        for (column, score) in cells.iter().filter(|&(_, score)| score != "-") {
            let words: Vec<&str> = column.split('_').collect();
            let Ok(style) = words[0].parse() else { continue };
            let mut options = Options::default();
            options.style = style;
            options.timing = words[1].parse().unwrap();
            options.max_mistakes = words.get(2).map(|limit| limit.trim_start_matches("max").parse().unwrap());
            let solution = solve(&chart, &rules, &options).unwrap();
            let tally = solution.replay.tally;
            assert!(solution.optimal && tally.cleared, "{name} {column}");
            assert_eq!(
                [tally.score, tally.notes.into(), tally.reference_score].map(|figure| figure.to_string()),
                [score, &cells["notes"], &cells["reference_score"]].map(String::clone),
                "{name} {column}"
            );
            checked += 1;
        }
        assert!(checked >= 9, "{name}");
    }
}

#[test]
fn the_tradeoff_equals_separate_solves_where_the_clear_line_decides() {
    for Expected { chart, cells } in expected().iter().filter(|row| row.cells["chart"].contains("clear-line")) {
        let rules = Rules::new(cells["difficulty"].parse().unwrap());
        let curve = tradeoff(chart, &rules, &Options::default(), |_| std::ops::ControlFlow::Continue(())).unwrap();
        for point in curve.iter().rev().take(12) {
            assert_eq!(point.replay.tally.score, solve(chart, &rules, &point.options).unwrap().replay.tally.score);
        }
        assert_eq!(curve[5].replay.tally.score.to_string(), cells["greedy_cool_max5"]);
    }
}

#[test]
fn a_real_chart_survives_conversion() {
    for Expected { chart, .. } in expected() {
        let copy = Chart::read("copy.csv", chart.to_csv().as_bytes()).unwrap();
        assert_eq!((copy.rows(), copy.end(), &copy.title), (chart.rows(), chart.end(), &chart.title));
    }
}

#[test]
fn every_plan_beats_the_best_dialled_solve_and_in_sum_by_a_fifth() {
    let mut gain = 0.0;
    let mut dialled_gain = 0.0;
    for Expected { chart, cells } in hands() {
        let figure = |column: &str| cells[column].parse::<f64>().unwrap();
        let rules = Rules::for_a_human(cells["difficulty"].parse().unwrap());
        let scatter = Scatter::new(figure("scatter")).unwrap();
        let planned = plan(&chart, &rules, &Options::for_a_human(), scatter).unwrap().appraisal;
        let row = format!("{} at {scatter}: {:?}", cells["chart"], planned.forecast);
        assert!((planned.plain.mean_score / figure("plain_mean") - 1.0).abs() < 0.002, "{row}");
        assert!(planned.forecast.mean_score >= figure("dialled_mean") - 3.0 * figure("dialled_error"), "{row}");
        gain += planned.forecast.mean_score - figure("plain_mean");
        dialled_gain += figure("dialled_mean") - figure("plain_mean");
    }
    assert!(gain >= 1.2 * dialled_gain, "{}", gain / dialled_gain);
}

/// The totals are those of the full-combo routes in the logs of DivaAnalyzer, an arcade player's own route finder.
#[test]
fn the_games_own_charts_hold_what_a_player_worked_out() {
    let totals = [
        (Some(169_900), [170_490, 169_740]),
        (Some(94_520), [95_100, 94_390]),
        (None, [163_000, 162_550]),
        (None, [153_680, 152_510]),
    ];
    let mut options = Options::default();
    options.style = Style::Perfect;
    for ((name, chart), (players_total, expected)) in arcade().into_iter().zip(totals) {
        let difficulty = chart.difficulty(None).unwrap();
        let holds = |rules: Rules| solve(&chart, &rules, &options).unwrap().replay.tally.hold_score;
        let [one_frame, two_frames] = [Rules::new(difficulty), Rules::for_a_human(difficulty)].map(holds);
        assert_eq!([one_frame, two_frames], expected, "{name}");
        // That program charges one frame for a switch and two for pressing a held button again.
        assert!(players_total.is_none_or(|total| (two_frames..=one_frame).contains(&total)), "{name}");
    }
}
