//! Tournaments and tuning: the same results on any threads, after any interruption, and from a stored folder.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use minmaxer_wars_arena::stats::Verdict;
use minmaxer_wars_arena::*;
use minmaxer_wars_engine::RuleSet;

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
    (tuning.names, tuning.positions) = (vec!["caution".into(), "air_hunt".into()], vec![Position::Skirmish]);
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
    let (folder, asked) = (tempfile::tempdir().unwrap(), tournament(&["rush", "idle", "tornado"], 2));
    let whole = asked.run(&venue(2, Some(folder.path()))).unwrap();
    let schedule: Vec<_> = whole.results.iter().map(|game| (game.players, game.seed)).collect();
    assert_eq!(schedule, [[0, 1], [0, 2], [1, 2], [1, 0], [2, 0], [2, 1]].map(|players| (players, 1)));
    assert!(whole.players.iter().map(|player| player.elo).sum::<f64>().abs() < 0.2);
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
    let (folder, stop) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let interrupt = |done, _| stop.store(done == 5, Ordering::Relaxed);
    let mut interrupted = venue(1, Some(folder.path()));
    interrupted.stop = Some(&stop);
    interrupted.on_progress = Some(&interrupt);
    assert!(matches!(tuning().run(&interrupted), Err(Error::Interrupted)));
    let tuned = tuning().run(&venue(1, Some(folder.path()))).unwrap();
    assert_eq!(tuned, tuning().run(&venue(2, None)).unwrap());
    let start = minmaxer_wars_bot::Weights::default();
    assert!(tuned.weights.get("caution") != start.get("caution") && tuned.weights.get("jam") == start.get("jam"));
}

#[test]
fn the_frozen_folders_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(tournament(&["bot", "rush"], 2).run(&archive("tournament-version-1", folder.path())).unwrap().games, 2);
    assert_eq!(tuning().run(&archive("tuning-version-1", folder.path())).unwrap().generations.len(), 2);
}
