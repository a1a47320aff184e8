use minmaxer_director::{AttemptEnd, ConfigChoice, Director, Event, RaidStart};
use minmaxer_director_sim::{Calibration, LocationWins, Playtest, Survival};
use rand::{Rng, SeedableRng};

use super::*;

const START: &str = r#"{"event":"raid_start","location":"金庫"}"#;
const LOSS: &str = r#"{"event":"raid_end","outcome":"lost"}"#;

fn replay(log: impl AsRef<[u8]>) -> Result<Playtest, InputError> {
    Playtest::replay("log", log.as_ref(), ConfigChoice::default())
}

fn heading() -> String {
    Director::new(Config::missions()).unwrap().log_heading()
}

#[test]
fn a_log_is_replayed_under_its_own_config_and_one_without_a_heading_needs_one() {
    let events = format!("{START}\n{LOSS}\n{START}\n");
    let log = format!("{}\n{events}", heading());
    assert_eq!(replay(&log).unwrap().raids[1].level, -1.0);
    assert!(replay(&events).unwrap_err().cause.contains("give --config or --policy"));
    assert_eq!(Playtest::replay("log", events.as_bytes(), Config::missions()), replay(&log));
    let what_if =
        Playtest::replay("log", log.as_bytes(), ConfigChoice { config: None, policy: Some(Policy::Paper) }).unwrap();
    assert!(what_if.is_what_if && what_if.raids[1].level == 5.0);
}

#[test]
fn a_log_with_too_few_attempts_has_no_share() {
    let shares = |losses| {
        let playtest =
            replay(format!("{}\n{}{START}\n", heading(), format!("{START}\n{LOSS}\n").repeat(losses))).unwrap();
        (playtest.escape_rate, playtest.flow_share)
    };
    assert_eq!([0, 1, 9, 10].map(shares), [(None, None), (Some(0.0), None), (Some(0.0), None), (Some(0.0), Some(0.0))]);
}

#[test]
fn a_log_that_is_cut_at_any_byte_still_reads() {
    let whole = format!("{}\n{START}\n{LOSS}\n", heading());
    for cut in 0..START.len() {
        assert_eq!(replay([whole.as_bytes(), &START.as_bytes()[..cut]].concat()).unwrap().raids.len(), 1);
    }
}

#[test]
fn a_line_that_is_cut_at_any_byte_before_a_restart_is_skipped() {
    let run = format!("{}\n{START}\n{LOSS}\n", heading());
    for cut in 1..START.len() {
        let playtest = replay([run.as_bytes(), &START.as_bytes()[..cut], b"\r\n", run.as_bytes()].concat()).unwrap();
        assert_eq!((playtest.raids.len(), playtest.raids[1].location.as_str(), playtest.skipped), (2, "金庫", 1));
    }
}

#[test]
fn a_released_log_of_a_killed_game_still_reads() {
    let tick = |t| format!(r#"{{"event":"tick","t":{t}}}"#);
    let log = [START, &tick(50), &tick(2), &format!(r#"{{"event":"ti{LOSS}"#), &tick(1), START].join("\n");
    let playtest = Playtest::replay("log", log.as_bytes(), Config::missions()).unwrap();
    assert_eq!((playtest.raids.len(), playtest.raids[1].level, playtest.skipped), (2, -1.0, 2));
}

#[test]
fn the_frozen_log_opens_with_its_supplies() {
    let playtest = replay(include_str!("../../../director/samples/log-v1.jsonl")).unwrap();
    assert_eq!((playtest.raids.len(), playtest.raids[0].have["ammo"]), (3, 12.0));
    assert_eq!(LocationWins::of(&[playtest])[0].all.attempts, 2);
}

/// Players whose chances are exactly logistic: `cost` is the log-odds that a level takes, and the sixth place is hard.
fn coin_flip_playtests(seed: u64, players: usize, skill: f64, cost: impl Fn(f64) -> f64) -> Vec<Playtest> {
    let mut luck = rand_pcg::Pcg32::seed_from_u64(seed);
    let mut play = |_| {
        let mut director = Director::new(Config::missions()).unwrap();
        let mut log = heading();
        let skill = skill + luck.random_range(-1.5..1.5);
        for place in (0..60).map(|attempt| attempt % 6) {
            let start = RaidStart::new(place.to_string());
            let odds = skill - cost(director.start_raid(&start).unwrap().level) - if place == 5 { 1.8 } else { 0.0 };
            let end =
                if luck.random_bool(1.0 / (1.0 + (-odds).exp())) { AttemptEnd::won() } else { AttemptEnd::lost() };
            director.end_attempt(&end).unwrap();
            for event in [Event::RaidStart(start), Event::RaidEnd(end)] {
                log = log + "\n" + &serde_json::to_string(&event).unwrap();
            }
        }
        replay(log).unwrap()
    };
    (0..players).map(&mut play).collect()
}

fn findings(playtests: &[Playtest]) -> Vec<&'static str> {
    Calibration::fit(playtests, &Config::missions()).unwrap().findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn calibration_finds_the_true_slope_and_the_spike_and_its_intervals_hold() {
    let mut covered = 0;
    for seed in 0..20 {
        let fit =
            Calibration::fit(&coin_flip_playtests(seed, 15, 1.5, |level| 1.1 * level), &Config::missions()).unwrap();
        covered += u32::from((fit.slope.low..fit.slope.high).contains(&1.1));
        let offsets = &fit.config.adaptive.offsets;
        assert!((fit.config.adaptive.slope - 1.1).abs() < 0.5 && offsets["5"] - offsets["0"] > 0.7, "{fit:?}");
    }
    assert!(covered >= 16, "{covered}");
    assert_eq!(findings(&coin_flip_playtests(0, 60, 1.5, |level| 1.1 * level)), ["spike"]);
}

#[test]
fn each_attempt_counts_in_one_range_of_levels() {
    let fit = Calibration::fit(&coin_flip_playtests(0, 5, 1.5, |level| level), &Config::missions()).unwrap();
    assert_eq!(fit.bands.iter().map(|band| band.wins.attempts).sum::<u32>(), fit.wins.attempts);
}

#[test]
fn logs_of_another_game_are_not_fitted() {
    let playtests = coin_flip_playtests(0, 2, 1.5, |level| level);
    assert!(Calibration::fit(&playtests, &Config::default()).unwrap_err().cause.contains("another game"));
    let mut patched = Config::survival();
    patched.own_params.shift_remove("hints");
    assert!(Calibration::fit(&playtests, &patched).is_ok());
}

#[test]
fn only_attempts_under_the_fitted_parameter_values_count() {
    let mut edited = Config::missions();
    edited.params.speed[5] *= 2.0;
    for parameter in edited.own_params.values_mut() {
        parameter.values.reverse();
    }
    let stretch = |config: &Config, attempts| {
        let heading = Director::new(config.clone()).unwrap().log_heading();
        heading + &format!("\n{START}\n{LOSS}\n").repeat(attempts)
    };
    let logs = [stretch(&Config::missions(), 7) + &stretch(&edited, 25), stretch(&Config::missions(), 5)];
    let playtests = logs.map(|log| replay(log).unwrap());
    let fit = Calibration::fit(&playtests, &edited).unwrap();
    assert_eq!((fit.wins.attempts, fit.players, fit.findings[0].kind), (25, 1, "other_tables"));
    let refusal = Calibration::fit(&playtests, &Config::missions()).unwrap_err().cause;
    assert!(refusal.contains("hold 12; 25 more were played under other parameter values"), "{refusal}");
}

#[test]
fn calibration_says_where_the_tables_are_too_weak_or_too_strong() {
    assert!(findings(&coin_flip_playtests(1, 40, 5.0, |level| 1.0 * level.min(2.5))).contains(&"too_weak"));
    assert!(findings(&coin_flip_playtests(1, 40, -2.5, |level| 0.8 * level)).contains(&"too_strong"));
    assert!(findings(&coin_flip_playtests(1, 10, 1.5, |_| 0.0)).contains(&"unsure"));
}

#[test]
fn a_fitted_config_controls_the_survival_game_at_least_as_well() {
    let campaigns = |config: &Config, seeds: std::ops::Range<u64>, is_logged: bool| {
        let game = Game::new(config.clone()).unwrap();
        let start = if is_logged { Survival::logged } else { Survival::new };
        let play = |seed| {
            let mut campaign = start(&game, Persona::SURVIVORS[seed as usize % 3], seed);
            campaign.play();
            campaign
        };
        seeds.map(play).collect::<Vec<_>>()
    };
    // The mean miss of the target, over the checkpoints.
    let miss = |config: &Config| {
        let played = campaigns(config, 1000..1150, false);
        let miss_at = |checkpoint| {
            let tries: Vec<_> =
                played.iter().flat_map(Survival::attempts).filter(|it| it.checkpoint == checkpoint).collect();
            (tries.iter().filter(|it| it.won).count() as f64 / tries.len() as f64 - 0.75).abs()
        };
        let won = played.iter().flat_map(Survival::attempts).map(|it| f64::from(it.won) - 0.75).sum::<f64>();
        (
            (1..=40).map(miss_at).sum::<f64>() / 40.0,
            won.abs() / played.iter().flat_map(Survival::attempts).count() as f64,
        )
    };
    let playtests: Vec<_> =
        campaigns(&Config::survival(), 0..18, true).iter().map(|it| replay(it.log()).unwrap()).collect();
    let fitted = Calibration::fit(&playtests, &Config::survival()).unwrap().config;
    let [before, after] = [miss(&Config::survival()), miss(&fitted)];
    println!("miss by checkpoint and overall: unfitted {before:?}, fitted {after:?}");
    assert!(after.0 <= before.0 && after.1 <= 0.03, "{before:?} {after:?}");
}
