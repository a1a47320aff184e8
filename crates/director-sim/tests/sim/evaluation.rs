use minmaxer_director_sim::{Estimate, Experiment, Survival};

use super::*;

#[test]
fn the_problems_exist_under_fixed_and_adaptive_meets_its_goals() {
    let evaluation = Experiment::new(game(Policy::Paper), 16, 77).run(|_, _| true).unwrap();
    // Throwing raids cannot pay where nothing adapts.
    for goal in evaluation.premises.iter().filter(|premise| premise.name != "sandbag").chain(&evaluation.goals) {
        assert!(goal.met, "{goal:?}");
    }
    for difference in &evaluation.differences {
        let mean = |policy| evaluation.result(difference.persona, policy, difference.metric).unwrap().mean;
        assert!((difference.mean - (mean(difference.policy) - mean(Policy::Fixed))).abs() < 1e-6);
        assert!(difference.low <= difference.mean && difference.mean <= difference.high);
    }
    let is_listed = |metric| {
        evaluation
            .worse
            .iter()
            .any(|row| (row.persona, row.policy, row.metric) == (Persona::Novice, Policy::Paper, metric))
    };
    assert!(is_listed("escape_rate") && is_listed("takings") && !is_listed("level"));
}

#[test]
fn a_stopped_run_keeps_the_seeds_that_everyone_finished() {
    let stopped = Experiment::new(game(Policy::Paper), 4, 1).run(|done, total| done <= total / 4);
    assert_eq!(stopped, Experiment::new(game(Policy::Paper), 1, 1).run(|_, _| true));
    assert_eq!(Experiment::new(game(Policy::Paper), 4, 1).run(|_, _| false), None);
}

#[test]
fn one_campaign_gives_no_interval_and_no_clear_difference() {
    let evaluation = Experiment::new(game(Policy::Paper), 1, 1).run(|_, _| true).unwrap();
    assert!(evaluation.differences.iter().any(|row| row.mean != 0.0));
    for row in evaluation.results.iter().chain(&evaluation.differences) {
        assert!(!row.is_clear() && !row.display().contains('('), "{row:?}");
    }
}

#[test]
fn the_wide_intervals_of_two_campaigns_hold_only_possible_values() {
    let evaluation = Experiment::new(game(Policy::Paper), 2, 1).run(|_, _| true).unwrap();
    let ends = |rows: &[Estimate], metric| {
        let rows = rows.iter().filter(|row| row.metric == metric && row.low < row.high);
        rows.fold([f64::MAX, f64::MIN], |[low, high], row| [low.min(row.low), high.max(row.high)])
    };
    assert_eq!(ends(&evaluation.results, "escape_rate"), [0.0, 1.0]);
    assert_eq!(ends(&evaluation.results, "takings")[0], 0.0);
    assert_eq!(ends(&evaluation.differences, "flow_share"), [-1.0, 1.0]);
}

#[test]
fn a_measure_has_one_unit_with_and_without_its_mechanism() {
    let evaluation = Experiment::new(game(Policy::Paper), 1, 1).with_study(true).run(|_, _| true).unwrap();
    let gain = evaluation.result(Persona::Learner, Policy::Adaptive, "memory_gain").unwrap().mean;
    assert!(evaluation.page("").contains(&format!("%, from {:.1}%", 100.0 * gain)));
}

#[test]
fn a_gain_over_a_twin_who_takes_nothing_is_no_figure_and_meets_no_goal() {
    let sealed = "[params]\nspawn_delay = [0, 0, 0, 0, 0, 0]\nreinforcement_delay = [0, 0, 0, 0, 0, 0]\n\
        sense_radius = [90, 90, 90, 90, 90, 90]";
    let game = Game::new(Config::from_toml(sealed).unwrap()).unwrap();
    let evaluation = Experiment::new(game, 1, 1).run(|_, _| true).unwrap();
    assert_eq!(evaluation.result(Persona::Expert, Policy::Adaptive, "takings").unwrap().mean, 0.0);
    assert_eq!(evaluation.result(Persona::Farmer, Policy::Adaptive, "farming_gain"), None);
    for name in ["farming", "sandbag"] {
        let goal = evaluation.goals.iter().find(|goal| goal.name == name).unwrap();
        assert_eq!((goal.measured.as_str(), goal.met), ("no data", false));
    }
}

#[test]
fn a_measure_with_nothing_to_count_has_no_figure_and_no_difference() {
    let game = Game::new(Config::survival()).unwrap();
    let evaluation = Experiment::new(game.clone(), 12, 0).run(|_, _| true).unwrap();
    let is_counted = |row: &Estimate, policy| evaluation.result(row.persona, policy, row.metric).is_some();
    assert!(evaluation.differences.iter().all(|row| is_counted(row, row.policy) && is_counted(row, Policy::Fixed)));

    // The expert loses with no ammunition only when the staircase has made the game too hard.
    let lines = &evaluation.tables()[0].rows;
    let dips: Vec<_> = lines.iter().filter(|line| line[..2] == ["expert", "dry_dip"]).map(|line| &line[2..]).collect();
    assert_eq!(dips, [["no data", "1.00", "no data"]]);

    let mut campaign = Survival::new(&game, Persona::Expert, 1);
    campaign.play_until(1);
    assert!(campaign.metrics().contains_key("win_rate") && !campaign.metrics().contains_key("second_level"));
}

#[test]
fn a_claim_about_several_players_needs_a_figure_from_one() {
    let gifts = |strength: &str| {
        let toml = Config::survival().to_toml().replace("[1.0, 1.15, 1.3, 1.5, 1.75, 2.0]", strength);
        let toml =
            toml.replace("[1.0, 1.1, 1.2, 1.35, 1.5, 1.7]", strength).replace("min_level = -3.0", "min_level = 0.0");
        let game = Game::new(Config::from_toml(toml).unwrap()).unwrap();
        let goals = Experiment::new(game, 1, 0).run(|_, _| true).unwrap().goals;
        goals.into_iter().find(|goal| goal.name == "stocked_gifts").map(|goal| (goal.measured, goal.met)).unwrap()
    };
    assert_eq!(gifts("[90, 90, 90, 90, 90, 90]"), (["no data"; 4].join(", "), false));
    assert_eq!(gifts("[1, 1, 1, 1, 1, 1]"), (["0.0%"; 4].join(", "), true));
}

#[test]
fn the_survival_preset_meets_its_goals() {
    let evaluation = Experiment::new(Game::new(Config::survival()).unwrap(), 60, 4242).run(|_, _| true).unwrap();
    for goal in evaluation.premises.iter().chain(&evaluation.goals) {
        assert!(goal.met, "{goal:?}");
    }
}

#[test]
fn parameters_that_a_game_does_not_obey_are_named() {
    let unplayed = |toml: String| Game::new(Config::from_toml(toml).unwrap()).unwrap().unplayed();
    let lives = "[own_params.lives]\nvalues = [3, 3, 2, 2, 1, 1]";
    assert_eq!([unplayed(lives.into()), unplayed(Config::survival().to_toml() + lives)], [["lives"], ["lives"]]);
    assert!(Game::new(Config::from_toml(format!("heist_params = false\n{lives}")).unwrap()).is_err());
}
