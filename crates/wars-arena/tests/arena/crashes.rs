//! Every way for an outside bot to fail: the game goes on, and no process is left. The bots are shell scripts.

use minmaxer_wars_arena::CrashReason::{self, *};
use minmaxer_wars_arena::{Entrant, Error, Game, Options, Played};
use minmaxer_wars_engine::{End, Side};

const CONNECT: &str = r"exec 3<>/dev/tcp/$1/$2;";
const GREET: &str = r"exec 3<>/dev/tcp/$1/$2; printf '\2\20\0\0\0%s\4\3\0\0\0' $3 >&3; cat <&3 >/dev/null &";
const PASS: &str = r"printf '\7\0' >&3;";

/// Each script first starts two helpers, one of them outside its process group, and notes all three ids.
fn play(script: &str, opponent: Option<&str>, cpu_limit: f64) -> Played {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("sleep 99 & a=$!; setsid sleep 99 & echo $$ $a $!; {script}");
    let bot = format!("exec:{}", shell_words::join(["bash", "-c", &script, "bot"]));
    let mut game = Game::new([Entrant::parse(&bot).unwrap(), Entrant::parse(opponent.unwrap_or(&bot)).unwrap()]);
    (game.conditions.ticks, game.conditions.cpu_limit) = (Some(50), cpu_limit);
    let mut options = Options::default();
    (options.bot_output, options.drawings) = (Some(folder.path()), true);
    let played = game.play(&options).unwrap();
    let output = std::fs::read(folder.path().join("player1.txt")).unwrap();
    for id in String::from_utf8_lossy(&output[..output.len().min(100)]).lines().next().unwrap().split(' ') {
        let is_gone = || std::fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |stat| stat.contains(") Z"));
        let ends = (0..500).any(|_| is_gone() || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1);
        assert!(ends, "process {id} was left behind");
    }
    played
}

fn assert_crash(script: &str, cpu_limit: f64, tick: u32, reason: CrashReason, detail: &str) {
    let Played { result, replay, .. } = play(script, Some("rush"), cpu_limit);
    let [bot, opponent] = &result.players;
    assert_eq!((bot.crash_tick, bot.crash_reason), (Some(tick), Some(reason)), "{:?}", bot.crash_detail);
    assert!(bot.crash_detail.as_ref().unwrap().contains(detail), "{:?}", bot.crash_detail);
    assert_eq!((result.ticks, opponent.crashed, opponent.actions > 0), (50, false, true));
    assert!(replay.play().unwrap().player(Side::First).crashed);
}

#[test]
fn a_bot_that_exits() {
    assert_crash(&format!("{GREET} {PASS} {PASS} sleep 0.3; kill $!; exit 3"), 220.0, 2, Exited, "exit status: 3");
    assert_crash("kill $a $!; exit 1", 220.0, 0, Exited, "without connecting");
}

#[test]
fn a_bot_that_disconnects_in_mid_message() {
    assert_crash(
        &format!(r"{GREET} {PASS} printf '\7\1\7\0' >&3; sleep 0.3; kill $!; exec 3>&-; wait"),
        220.0,
        1,
        Protocol,
        "4 bytes into",
    );
}

#[test]
fn a_bot_that_sends_garbage() {
    assert_crash(&format!("{GREET} {PASS} echo hello >&3; wait"), 220.0, 1, Protocol, "0x68");
}

#[test]
fn a_bot_of_an_old_protocol_or_with_the_wrong_token() {
    assert_crash(&format!(r"{CONNECT} printf '\2\20\0\0\0%s\4\1\0\0\0' $3 >&3; wait"), 220.0, 0, Protocol, "version 1");
    assert_crash(
        &format!(r"{CONNECT} printf '\2\1\0\0\0x' >&3; cat <&3; kill $a $!"),
        220.0,
        0,
        Protocol,
        "wrong token",
    );
}

#[test]
fn a_bot_that_leaves_in_the_middle_of_its_token() {
    assert_crash(&format!(r"kill $a $!; {CONNECT} printf '\2\20\0\0\0ab' >&3"), 220.0, 0, Protocol, "7 bytes into");
    assert_crash(&format!(r"kill $a $!; {CONNECT} printf '\2' >&3"), 220.0, 0, Protocol, "1 byte into");
}

#[test]
fn a_bot_that_floods_its_socket() {
    let played = play(&format!(r"{GREET} yes | tr 'y\n' '\7\0' >&3; wait"), Some("idle"), 220.0);
    assert_eq!((played.result.ticks, played.result.players[0].crash_reason), (50, Some(Protocol)));
}

#[test]
fn a_bot_that_hangs() {
    assert_crash(&format!("{GREET} {PASS} wait"), 220.0, 1, TickTimeout, "20 s");
    assert_crash(&format!("{GREET} wait"), 0.5, 0, WallLimit, "1.0 s");
}

#[test]
fn a_bot_that_never_connects() {
    assert_crash("wait", 220.0, 0, NoConnection, "20 s");
}

#[test]
fn a_bot_whose_child_uses_up_its_cpu_time() {
    // Before it connects, so that the wall limit cannot come first on a busy machine.
    assert_crash("yes >/dev/null & wait", 0.2, 0, CpuLimit, "0.2 s");
}

#[test]
fn the_game_ends_when_both_have_crashed() {
    let result = play(&format!("{GREET} {PASS} echo hello >&3; wait"), None, 220.0).result;
    assert_eq!((result.ticks, result.end, result.winner), (2, End::BothCrashed, None));
}

#[test]
fn a_bot_may_print_megabytes_and_draw_and_linger() {
    let prints =
        "head -c 5000000 /dev/zero; echo; echo draw 3 plan circle 10 20 5; echo draw 4 plan circle 1 2; echo draw x;";
    let played = play(&format!("{GREET} {prints} for tick in {{1..50}}; do {PASS} done; wait"), Some("idle"), 220.0);
    assert!(!played.result.players[0].crashed);
    assert!(played.drawings.to_text().lines().skip(1).eq(["1 3 plan circle 10 20 5"]));
    assert_eq!(played.drawings.are_of(&played.replay), Some(true));
    let bad = played.result.players[0].bad_drawings.clone().unwrap();
    assert_eq!((bad.count, &*bad.first, &*bad.cause), (2, "draw 4 plan circle 1 2", "a number is missing"));
}

#[test]
fn a_command_that_cannot_start_is_bad_input() {
    let game = Game::new([Entrant::parse("idle").unwrap(), Entrant::parse("exec:./no-such-bot").unwrap()]);
    assert!(
        matches!(game.play(&Options::default()), Err(Error::Input(error)) if error.cause.contains("./no-such-bot"))
    );
}

#[test]
fn a_crash_shows_the_last_lines_that_the_bot_printed_though_nobody_asked_to_keep_them() {
    let bot = "exec:bash -c 'seq 100; echo draw 1 a clear; echo IndexError >&2; exit 1'";
    let mut game = Game::new([Entrant::parse(bot).unwrap(), Entrant::parse("idle").unwrap()]);
    game.conditions.ticks = Some(1);
    let [bot, _] = game.play(&Options::default()).unwrap().result.players;
    assert_eq!((bot.last_output.len(), &bot.last_output[18..]), (20, &["100", "IndexError"].map(String::from)[..]));
}
