//! Tournaments and tuning: the same results on any threads, after any interruption, and from a stored folder.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use minmaxer_wars_arena::stats::Verdict;
use minmaxer_wars_arena::*;
use minmaxer_wars_engine::{Replay, RuleSet, Scenario};

fn entrants(names: &[&str]) -> Vec<Entrant> {
    names.iter().map(|name| Entrant::parse(name).unwrap()).collect()
}

fn tournament(names: &[&str], games: u32) -> Tournament {
    let mut tournament = Tournament::new(entrants(names));
    (tournament.games, tournament.conditions.rules, tournament.conditions.ticks) = (games, RuleSet::Round1, Some(1100));
    tournament
}

fn tuning() -> Tuning {
    let mut tuning = Tuning::new(Entrant::parse("bot:effort=0.1").unwrap(), entrants(&["rush"]));
    (tuning.names, tuning.positions) = (vec!["caution".into(), "air_hunt".into()], vec![Scenario::Skirmish]);
    (tuning.population, tuning.games, tuning.generations, tuning.check_games, tuning.conditions.ticks) =
        (4, 1, 2, 2, Some(300));
    tuning
}

fn venue<'a>(threads: usize, folder: Option<&Path>) -> Venue<'a> {
    let mut venue = Venue::new(Runner::Local(threads));
    venue.folder = folder.map(Path::to_owned);
    venue
}

/// A venue that cannot play, so that a run succeeds only if its folder holds every game.
fn archive(name: &str, copy: &Path) -> Venue<'static> {
    for file in ["run.json", "games.jsonl"] {
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name).join(file), copy.join(file)).unwrap();
    }
    let mut venue = venue(1, Some(copy));
    venue.runner = Runner::Dask { address: String::new(), python: copy.join("none"), program: copy.join("none") };
    venue
}

#[test]
fn games_come_in_pairs_and_a_torn_journal_resumes_to_the_same_results() {
    let folder = tempfile::tempdir().unwrap();
    let asked = tournament(&["rush", "idle", "tornado"], 2);
    let whole = asked.run(&venue(2, Some(folder.path()))).unwrap();
    let schedule: Vec<_> = whole.results.iter().map(|game| (game.players, game.seed)).collect();
    assert_eq!(schedule, [[0, 1], [0, 2], [1, 2], [1, 0], [2, 0], [2, 1]].map(|players| (players, 1)));
    assert!(whole.players.iter().map(|player| player.elo).sum::<f64>().abs() < 0.2);
    for (index, player) in whole.players.iter().enumerate() {
        let total = |outcome: usize| (0..3).map(|opponent| whole.record(index, opponent)[outcome]).sum::<u32>();
        assert_eq!([0, 1, 2].map(total), [player.wins, player.draws, player.losses]);
    }
    let path = folder.path().join("games.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, &text[..text.len() * 7 / 12]).unwrap();
    assert_eq!(asked.run(&venue(1, Some(folder.path()))).unwrap().results, whole.results);
    let resumed = fs::read_to_string(&path).unwrap();
    assert!(resumed.lines().take(3).eq(text.lines().take(3)) && resumed.lines().count() == 6);
    let refusal = tournament(&["rush", "idle"], 2).run(&venue(1, Some(folder.path()))).unwrap_err().to_string();
    assert!(refusal.contains("run.json: this folder holds a run with other players"), "{refusal}");
    assert_eq!(fs::read_to_string(&path).unwrap(), resumed);
}

#[test]
fn a_sequential_test_stops_at_the_same_game_on_any_threads() {
    let mut asked = tournament(&["idle", "idle"], 200);
    (asked.conditions.ticks, asked.sprt) = (Some(1), Some("0,200".parse().unwrap()));
    let [one, three] = [1, 3].map(|threads| asked.run(&venue(threads, None)).unwrap());
    assert_eq!((one.sprt.unwrap().verdict, one.games), (Verdict::H0, 10));
    assert_eq!((one.results, one.sprt), (three.results, three.sprt));
}

#[test]
fn interrupted_tuning_resumes_to_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let stop = AtomicBool::new(false);
    let interrupt = |done, _| stop.store(done == 5, Ordering::Relaxed);
    let mut interrupted = venue(1, Some(folder.path()));
    interrupted.stop = Some(&stop);
    interrupted.on_progress = Some(&interrupt);
    assert!(matches!(tuning().run(&interrupted), Err(Error::Interrupted)));
    let tuned = tuning().run(&venue(1, Some(folder.path()))).unwrap();
    let whole = tuning().run(&venue(2, None)).unwrap();
    assert_eq!(serde_json::json!(tuned), serde_json::json!(whole));
    assert!(tuned.tally.reused >= 5 && tuned.tally.reused + tuned.tally.played == whole.tally.played);
    let start = minmaxer_wars_bot::Weights::default();
    assert!(tuned.weights.get("caution") != start.get("caution") && tuned.weights.get("jam") == start.get("jam"));
}

#[test]
fn the_frozen_folders_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(tournament(&["bot", "rush"], 2).run(&archive("tournament-version-1", folder.path())).unwrap().games, 2);
    assert_eq!(tuning().run(&archive("tuning-version-1", folder.path())).unwrap().generations.len(), 2);
}

#[test]
fn the_frozen_folders_of_version_2_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut asked = tournament(&["bot", "rush"], 2);
    asked.conditions.scenario = Scenario::Skirmish;
    let standings = asked.run(&archive("tournament-version-2", folder.path())).unwrap();
    assert_eq!((standings.tally.reused, standings.players[0].wins), (2, 2));
    assert_eq!(tuning().run(&archive("tuning-version-2", folder.path())).unwrap().tally.reused, 12);
}

#[test]
fn a_stored_tuning_run_of_a_retired_weight_opens_with_a_notice_and_the_same_other_weights() {
    let folder = tempfile::tempdir().unwrap();
    let notices = std::cell::RefCell::new(String::new());
    let on_notice = |notice: &str| notices.borrow_mut().push_str(notice);
    let mut venue = archive("tuning-version-1", folder.path());
    venue.on_notice = Some(&on_notice);
    let whole = tuning().run(&venue).unwrap();
    assert!(notices.borrow().contains("dropped: ") && notices.borrow().contains("guard_gap"));

    set_in_plan(folder.path(), "/plan/names/1", "guard_gap".into());
    let mut asked = tuning();
    asked.names[1] = "guard_gap".into();
    let retired = asked.run(&venue).unwrap();
    assert_eq!((retired.weights.get("caution"), retired.tally.reused), (whole.weights.get("caution"), 12));
    assert_ne!(retired.weights.get("air_hunt"), whole.weights.get("air_hunt"));
}

fn set_in_plan(folder: &Path, pointer: &str, value: serde_json::Value) {
    let mut plan: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("run.json")).unwrap()).unwrap();
    *plan.pointer_mut(pointer).unwrap() = value;
    fs::write(folder.join("run.json"), plan.to_string()).unwrap();
}

fn brief(names: &[&str], games: u32) -> Tournament {
    let mut asked = tournament(names, games);
    asked.conditions.ticks = Some(2);
    asked
}

#[test]
fn the_games_of_a_changed_built_in_bot_are_shown_but_never_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let notices = std::cell::RefCell::new(String::new());
    let on_notice = |notice: &str| notices.borrow_mut().push_str(notice);
    let mut venue = venue(1, Some(folder.path()));
    venue.on_notice = Some(&on_notice);
    brief(&["bot", "idle"], 2).run(&venue).unwrap();
    set_in_plan(folder.path(), "/plan/players/0/fingerprint/signature", "0123456789abcdef".into());
    assert_eq!(brief(&["bot", "idle"], 2).run(&venue).unwrap().tally.reused, 2);
    assert!(notices.borrow().contains("another release"));
    assert!(brief(&["bot", "idle"], 4).run(&venue).unwrap_err().to_string().contains("no games can be added"));
    assert_eq!(fs::read_to_string(folder.path().join("games.jsonl")).unwrap().lines().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_folder_is_refused_once_any_file_of_its_outside_bot_has_changed() {
    let home = tempfile::tempdir().unwrap();
    let at = |name: &str| home.path().join(name);
    fs::create_dir_all(at("classes/ai")).unwrap();
    let parts = ["my bot.sh", "strategy.sh", "model.bin", "weights.txt", "classes/ai/Plan.class"];
    for part in parts.iter().chain(&["unrelated.sh", "debug.log"]) {
        fs::write(at(part), "# empty\n").unwrap();
    }
    fs::write(at("my bot.sh"), "# import strategy; write debug.log\necho hello\n").unwrap();
    fs::write(at("strategy.sh"), "# load('model.bin')\n").unwrap();
    let bot = format!("exec:sh '{0}/my bot.sh' --weights={0}/weights.txt -cp {0}/classes", home.path().display());
    let run = |games| brief(&[&bot, "idle"], games).run(&venue(2, Some(&at("out"))));
    run(1).unwrap();
    for other in ["unrelated.sh", "debug.log"] {
        fs::write(at(other), "# edited\n").unwrap();
    }
    let tally = run(2).unwrap().tally;
    assert_eq!((tally.played, tally.reused), (1, 1));
    for part in parts {
        let before = fs::read(at(part)).unwrap();
        fs::write(at(part), [&before[..], b"#"].concat()).unwrap();
        let refusal = run(2).unwrap_err().to_string();
        assert!(refusal.contains("has changed") && refusal.contains(&format!("{part} differs")), "{refusal}");
        fs::write(at(part), before).unwrap();
    }

    // A folder of version 1 has no fingerprint. It opens, and is given one.
    set_in_plan(&at("out"), "/plan/players/0/fingerprint", serde_json::Value::Null);
    set_in_plan(&at("out"), "/version", 1.into());
    assert_eq!(run(2).unwrap().tally.reused, 2);
    fs::write(at("model.bin"), "retrained").unwrap();
    assert!(run(2).is_err());
}

#[test]
fn a_folder_has_one_run_at_a_time_and_its_games_stay_readable() {
    let folder = tempfile::tempdir().unwrap();
    let checks = std::cell::Cell::new(0);
    let meddle = |_, _| {
        let second = brief(&["idle", "idle"], 2).run(&venue(1, Some(folder.path())));
        assert!(second.unwrap_err().to_string().contains("another run is using this folder"));
        // On Windows, a lock on the file itself would keep readers out.
        fs::File::open(folder.path().join("games.jsonl")).unwrap().try_lock().unwrap();
        checks.set(checks.get() + 1);
    };
    let mut first = venue(1, Some(folder.path()));
    first.on_progress = Some(&meddle);
    brief(&["idle", "idle"], 2).run(&first).unwrap();
    assert_eq!(checks.get(), 3);
}

#[cfg(unix)]
#[test]
fn a_tournament_keeps_replays_and_output() {
    let folder = tempfile::tempdir().unwrap();
    let mut venue = venue(2, None);
    venue.replays = Some(folder.path().join("replays"));
    venue.bot_output = Some(folder.path().join("logs"));
    brief(&["rush", "exec:sh -c 'echo draw 0 a circle 1 2 3'"], 2).run(&venue).unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(Replay::from_bytes(&read("replays/2v1-seed1.mmwars")).unwrap().play().unwrap().tick(), 2);
    assert!(read("replays/2v1-seed1.mmwars.drawings").ends_with(b"1 0 a circle 1 2 3\n"));
    assert_eq!(read("logs/1v2-seed1-player2.txt"), b"draw 0 a circle 1 2 3\n");
}

#[test]
fn a_folder_without_a_finished_game_takes_any_plan_but_keeps_a_strangers_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |player| brief(&[player, "idle"], 1).run(&venue(1, Some(folder.path())));
    assert!(run("exec:./misspelt").unwrap_err().to_string().contains("cannot start"));
    assert_eq!(run("rush").unwrap().tally.played, 1);
    assert_eq!(run("rush").unwrap().tally.reused, 1);

    fs::remove_file(folder.path().join("games.jsonl")).unwrap();
    fs::write(folder.path().join("run.json"), "{\"mine\": 1}").unwrap();
    assert!(run("rush").is_err());
    assert_eq!(fs::read_to_string(folder.path().join("run.json")).unwrap(), "{\"mine\": 1}");
}

#[test]
fn a_stored_game_whose_winner_is_neither_side_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = || brief(&["idle", "idle"], 1).run(&venue(1, Some(folder.path())));
    run().unwrap();
    let path = folder.path().join("games.jsonl");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("\"winner\":null", "\"winner\":2")).unwrap();
    assert!(run().unwrap_err().to_string().contains("games.jsonl: line 1: the winner must be"));
}
