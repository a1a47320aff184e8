use minmaxer_director::config::Parameter;
use minmaxer_director::{AttemptEnd, Directive, Policy, Supply, Tick};
use proptest::prelude::*;
use serde_json::json;

use super::*;

const CRATE: &[(&str, f64)] = &[("ammo", 30.0), ("healing", 1.0)];

fn survival() -> Director {
    Director::new(Config::survival()).unwrap()
}

fn in_an_attempt() -> Director {
    let mut director = survival();
    director.start_attempt("cellar").unwrap();
    director
}

/// The level that it was played at.
fn attempt(director: &mut Director, location: &str, end: AttemptEnd) -> f64 {
    let level = director.start_attempt(location).unwrap().level;
    director.end_attempt(&end).unwrap();
    level
}

/// A player who has won three attempts in four for a while.
fn settled() -> Director {
    let mut director = survival();
    for number in 0..24 {
        attempt(
            &mut director,
            &format!("{}", number / 2),
            if number % 4 == 2 { AttemptEnd::lost() } else { AttemptEnd::won() },
        );
    }
    director
}

fn level_after(end: AttemptEnd) -> f64 {
    let mut director = survival();
    attempt(&mut director, "cellar", end);
    director.level()
}

#[test]
fn a_clean_win_says_more_than_a_narrow_one_and_an_early_death_more_than_a_late_one() {
    let [clean, narrow] = [100.0, 1.0].map(|health| level_after(AttemptEnd::won().have(&[("health", health)])));
    let [late, early] = [0.95, 0.05].map(|progress| level_after(AttemptEnd::lost().progress(progress)));
    assert!(clean > narrow && narrow >= 0.0 && 0.0 > late && late > early, "{clean} {narrow} {late} {early}");
}

#[test]
fn a_loss_with_no_ammunition_lowers_the_level_less() {
    let [dry, armed] = [0.0, 40.0].map(|ammo| level_after(AttemptEnd::lost().progress(0.9).have(&[("ammo", ammo)])));
    assert!(armed < dry && dry < 0.0, "{armed} {dry}");
}

#[test]
fn deaths_at_a_boss_ease_the_boss_and_the_level_comes_back_after_it() {
    let mut director = settled();
    let usual = director.level();
    let tries: Vec<_> = (0..6).map(|_| attempt(&mut director, "boss", AttemptEnd::lost())).collect();
    let eased = attempt(&mut director, "boss", AttemptEnd::won());
    assert!(tries.is_sorted_by(|a, b| a >= b) && eased < usual - 2.0, "{tries:?}");
    assert!(attempt(&mut director, "garden", AttemptEnd::won()) > usual - 0.6);
}

#[test]
fn the_level_moves_gently_within_an_attempt_and_only_where_the_config_allows_it() {
    let changes = |is_on: bool, health: f64| {
        let mut config = Config::survival();
        config.live.enabled = is_on;
        let mut director = Director::new(config).unwrap();
        director.start_attempt("cellar").unwrap();
        let have = [("health", health)];
        let mut tick = |second: u8| {
            let pace = director.tick(Tick::at(second.into()).have(&have).threats(1)).unwrap();
            assert_eq!(pace.params().is_some(), pace.why().iter().any(|why| why.rule == "level.live"));
            pace.level
        };
        (1..=40).filter_map(&mut tick).collect::<Vec<_>>()
    };
    assert_eq!([changes(true, 10.0), changes(true, 100.0)], [vec![-0.25, -0.5, -0.75, -1.0, -1.25, -1.5], vec![0.25]]);
    assert!(changes(false, 10.0).is_empty() && changes(true, 60.0).is_empty());
}

#[test]
fn ammunition_comes_before_it_runs_out_but_not_while_it_will_last() {
    let gift = |before: f64, now: f64| {
        let mut director = in_an_attempt();
        director.tick(Tick::at(1.0).have(&[("ammo", before)]).threats(2)).unwrap();
        director.tick(Tick::at(9.0).have(&[("ammo", now)]).threats(2)).unwrap();
        director.supply(Supply::at(9.0, CRATE)).unwrap().give("ammo")
    };
    assert_eq!([gift(60.0, 35.0), gift(37.0, 35.0), gift(90.0, 60.0)], [Some(19.0), None, None]);
}

#[test]
fn a_mode_moves_the_level_at_once_and_keeps_its_bounds() {
    let mut director = in_an_attempt();
    assert_eq!(director.status().mode.as_deref(), Some("normal"));
    assert!(director.set_mode("easy").unwrap().level < 0.0 && director.set_mode("hard").unwrap().level > 0.0);
    let levels: Vec<_> = (0..12).map(|_| attempt(&mut director, "cellar", AttemptEnd::lost())).collect();
    assert_eq!(levels[11], 0.0);
    assert_eq!(Director::resume(&director.save()).unwrap().status().mode.as_deref(), Some("hard"));
}

#[test]
fn in_co_op_supplies_and_intensity_are_each_players_and_the_pacing_follows_the_most_pressed() {
    let mut director = in_an_attempt();
    let mut last = None;
    for second in 1..=6 {
        director.tick(Tick::at(second.into()).player("kim").threats(3).have(&[("ammo", 2.0)])).unwrap();
        let calm = director.tick(Tick::at(second.into()).player("lee").threats(0).have(&[("ammo", 80.0)])).unwrap();
        last = Some((calm.intensity, calm.directive));
    }
    assert_eq!(last, Some((0.0, Directive::Withdraw)));
    let mut gets = |player| director.supply(Supply::at(6.0, CRATE).player(player)).unwrap().give("ammo").is_some();
    assert_eq!([gets("kim"), gets("lee")], [true, false]);
}

#[test]
fn the_rest_after_a_fight_goes_on_past_the_checkpoint() {
    let mut director = in_an_attempt();
    for second in 1..=6 {
        director.tick(Tick::at(second.into()).threats(3)).unwrap();
    }
    director.end_attempt(&AttemptEnd::won()).unwrap();
    director.start_attempt("stairs").unwrap();
    let rest = (1..=20).take_while(|&second| {
        director.tick(Tick::at(second.into()).threats(0)).unwrap().directive == Directive::Withdraw
    });
    assert!((9..=14).contains(&rest.count()));
}

#[test]
fn stronger_tables_under_a_save_lower_the_level_and_reopen_the_estimate() {
    let before = settled();
    let mut patched = Config::survival();
    patched.own_params["enemy_damage"] = Parameter::numbers([1.4, 1.6, 1.8, 2.1, 2.45, 2.8]).assist(0.7);
    let mut after = Director::load(patched, &before.save()).unwrap();
    assert!(after.level() < before.level() && after.status().uncertainty > 1.5 * before.status().uncertainty);
    assert_eq!(after.start_attempt("cellar").unwrap().why[0].rule, "skill.patch");
    assert_eq!(Director::load(Config::survival(), &before.save()).unwrap().status(), before.status());
}

#[test]
fn the_staircase_is_a_level_easier_on_a_loss_and_a_third_harder_on_a_win() {
    let mut config = Config::survival();
    config.policy = Policy::Staircase;
    let mut director = Director::new(config).unwrap();
    attempt(&mut director, "cellar", AttemptEnd::lost());
    assert_eq!(attempt(&mut director, "cellar", AttemptEnd::won()), -1.0);
    assert_near(director.level(), -2.0 / 3.0);
}

#[test]
fn steps_that_add_up_to_a_whole_level_give_its_counts() {
    let mut config = Config::survival();
    config.policy = Policy::Staircase;
    let mut director = Director::new(config).unwrap();
    for _ in 0..6 {
        attempt(&mut director, "cellar", AttemptEnd::won());
    }
    let plan = director.start_attempt("cellar").unwrap();
    assert_near(plan.level, 2.0);
    assert_eq!(plan.params.number("extra_enemies"), Some(1.0));
}

#[test]
fn tick_and_supply_allocate_nothing() {
    let mut director = in_an_attempt();
    director.tick(Tick::at(0.0)).unwrap();
    let mut gifts = 0;
    let counted = allocation_counter::measure(|| {
        for second in 1..500_u16 {
            let have = [("health", f64::from(second % 100 + 1)), ("ammo", f64::from(40 - second % 40))];
            director.tick(Tick::at(second.into()).have(&have).threats(1)).unwrap();
            gifts += director.supply(Supply::at(second.into(), CRATE)).unwrap().iter().count();
        }
    });
    assert!(counted.count_total == 0 && gifts > 0);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn throwing_ammunition_away_never_leaves_more_than_keeping_it(
        start in 0..90_u8,
        moments in prop::collection::vec((0..40_u8, any::<bool>()), 1..80),
    ) {
        let end_with = |wastes: bool| {
            let mut director = in_an_attempt();
            let mut ammo = f64::from(start);
            for (&(thrown, is_fight), second) in moments.iter().zip(1_u8..) {
                let t = 5.0 * f64::from(second);
                director.tick(Tick::at(t - 1.0).have(&[("ammo", ammo)]).threats(is_fight.into())).unwrap();
                ammo = (ammo - if wastes { f64::from(thrown) } else { 0.0 }).max(0.0);
                director.tick(Tick::at(t).have(&[("ammo", ammo)]).threats(is_fight.into())).unwrap();
                ammo += director.supply(Supply::at(t, CRATE)).unwrap().give("ammo").unwrap_or(0.0);
            }
            ammo
        };
        // A gift is rounded to whole rounds.
        prop_assert!(end_with(true) <= end_with(false) + 1.0, "{:?} {:?}", end_with(true), end_with(false));
    }

    #[test]
    fn a_restart_after_every_survival_event_changes_no_reply(
        events in prop::collection::vec((0..12_u8, 0.0..100.0_f64, 0..3_u8), 1..25),
    ) {
        let mut steady = in_an_attempt();
        let mut restarted = steady.clone();
        for ((kind, amount, player), t) in events.into_iter().zip((0..).step_by(7)) {
            let have = json!({ "health": amount, "ammo": (amount / 3.0).floor() });
            let line = match kind {
                0 | 1 => json!({ "event": "raid_start", "location": player.to_string() }),
                2 => json!({ "event": "raid_end", "outcome": "won", "have": have }),
                3 => json!({ "event": "raid_end", "outcome": "lost", "progress": amount / 100.0 }),
                4 => json!({ "event": "mode", "name": (["easy", "normal", "hard"][usize::from(player)]) }),
                5 | 6 => json!({ "event": "supply", "t": t, "offers": { "ammo": 9 }, "have": have, "player": player }),
                _ => json!({ "event": "tick", "t": t, "have": have, "threats": kind % 3, "player": player }),
            }
            .to_string();
            prop_assert_eq!(restarted.answer(line.as_bytes(), 1), steady.answer(line.as_bytes(), 1));
            restarted = Director::resume(&restarted.save()).unwrap();
        }
    }
}
