//! Real charts.

use minmaxer_diva::{Chart, Grade, Options, Rules, solve, tradeoff};

use crate::data::{Expected, expected};

#[test]
fn every_expected_figure_is_matched() {
    for Expected { chart, cells } in expected() {
        let (name, rules) = (&cells["chart"], Rules::new(cells["difficulty"].parse().unwrap()));
        assert_eq!(chart.grade.and_then(Grade::difficulty), Some(rules.difficulty), "{name}");
        let mut checked = 0;
        for (column, score) in cells.iter().filter(|&(_, score)| score != "-") {
            let words: Vec<&str> = column.split('_').collect();
            let Ok(style) = words[0].parse() else { continue };
            let mut options = Options::default();
            (options.style, options.timing) = (style, words[1].parse().unwrap());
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
