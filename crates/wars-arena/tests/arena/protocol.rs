//! The bytes on the wire.

use std::io::Write;
use std::net::TcpStream;

use minmaxer_wars_arena::protocol::*;
use minmaxer_wars_arena::{Entrant, Game, Options, connect, repeat};
use minmaxer_wars_bot::{Bot, Partner, Weights};
use minmaxer_wars_engine::*;

fn first_messages(view: &View) -> (Vec<u8>, Vec<u8>) {
    let mut opening = Vec::new();
    let mut tick = Vec::new();
    encode_opening(view.briefing(), &mut opening);
    encode_tick(view, true, &mut tick);
    (opening, tick)
}

fn game_with_ten_facilities() -> Match {
    (0..).map(|seed| Match::new(RuleSet::Final, seed)).find(|game| game.world().facilities().len() == 10).unwrap()
}

#[test]
fn messages_have_the_sizes_and_bytes_of_the_contest() {
    let (opening, tick) = first_messages(game_with_ten_facilities().view(Side::Second));
    assert_eq!((opening.len(), tick.len(), encode_move(None).len()), (5 + 567, 70_978, 104));
    assert_eq!(opening[..7], [3, 1, 0, 0, 0, 5, 1]);
    assert_eq!(opening[opening.len() - 12..], [&50.0_f64.to_le_bytes()[..], &[30, 0, 0, 0]].concat());
    assert_eq!(client_hello("0123456789abcdef"), b"\x02\x10\0\0\x000123456789abcdef\x04\x03\0\0\0");
}

#[test]
fn a_client_sees_exactly_what_a_built_in_player_sees() {
    let mut game = Match::new(RuleSet::Final, 4);
    let mut bot = Bot::new(Weights::default());
    let mut rush = Partner::Rush.player();
    let mut bytes = Vec::new();
    let mut views = Vec::new();
    encode_opening(game.view(Side::Second).briefing(), &mut bytes);
    for tick in 0..1500 {
        let view = game.view(Side::Second);
        encode_tick(view, tick == 0, &mut bytes);
        views.push((view.briefing().clone(), view.news().clone()));
        game.play([rush.as_mut(), &mut bot], tick + 1);
    }
    assert!(views.iter().any(|(_, news)| news.me.strike.is_some() || news.opponent.strike.is_some()));
    bytes.extend(GAME_OVER);
    let mut client = Client::new(&bytes[..]).unwrap();
    for (briefing, news) in &views {
        let view = client.next_view().unwrap().unwrap();
        assert!(view.briefing() == briefing && view.news() == news, "tick {}", news.tick);
    }
    assert!(client.next_view().unwrap().is_none());
}

#[test]
fn a_client_accepts_the_short_forms() {
    let mut game = game_with_ten_facilities();
    let (opening, first) = first_messages(game.view(Side::First));
    let cached = |id: i64| [&[0x7F][..], &id.to_le_bytes()].concat();
    let tick = |players: Vec<u8>, facilities: Vec<u8>| {
        [vec![6, 1], cached(1), vec![1, 1, 0, 0, 0], vec![0; 20], players, vec![0; 8], facilities].concat()
    };
    let by_id = |count: u8| [vec![count, 0, 0, 0], (1..=count.into()).flat_map(cached).collect()].concat();
    let bytes =
        [opening, first, tick(by_id(2), by_id(10)), tick(vec![255; 4], vec![255; 4]), tick(by_id(2), by_id(11))]
            .concat();
    let mut client = Client::new(&bytes[..]).unwrap();
    for _ in 0..3 {
        assert_eq!(client.next_view().unwrap().unwrap().facilities(), game.world().facilities());
    }
    assert_eq!(client.next_view().unwrap_err().to_string(), "facility 11 is not known yet");
}

#[test]
fn every_action_survives_the_wire_and_odd_moves_are_no_action() {
    let at = Point::new(1.5, -2.5);
    let area = Filter::all(Some(VehicleType::Ifv));
    for action in [
        Action::Select(area),
        Action::AddToSelection(Filter::Group(7)),
        Action::Deselect(Filter::all(None)),
        Action::Assign(1),
        Action::Dismiss(100),
        Action::Disband(101),
        Action::Move { by: at, max_speed: 0.3 },
        Action::Rotate { centre: at, angle: -1.0, max_speed: 0.2, max_angular_speed: 0.1 },
        Action::Scale { centre: at, factor: 2.0, max_speed: 0.4 },
        Action::Produce { facility: 3, kind: None },
        Action::Strike { at, spotter: 1001 },
    ] {
        assert_eq!(read_move(&encode_move(Some(action))[..]).unwrap(), Some(action));
    }
    for code in [0, 12, 255] {
        let mut bytes = encode_move(None);
        bytes[2] = code;
        assert_eq!(read_move(&bytes[..]).unwrap(), None);
    }
    assert_eq!(read_move(&[7, 0][..]).unwrap(), None);
}

#[test]
fn a_bot_started_by_hand_plays_after_a_stranger_is_refused_and_can_be_repeated() {
    let game = |first: &str| {
        let mut game = Game::new([Entrant::parse(first).unwrap(), Entrant::parse("rush").unwrap()]);
        game.conditions.ticks = Some(300);
        game
    };
    let on_listen = |port: u16| {
        TcpStream::connect(("127.0.0.1", port)).unwrap().write_all(&client_hello("1111111111111111")).unwrap();
        std::thread::spawn(move || {
            connect("127.0.0.1", port, "0000000000000000", &Entrant::parse("bot").unwrap(), |_| {})
        });
    };
    let mut options = Options::default();
    options.on_listen = Some(&on_listen);
    let replay = game("listen:0").play(&options).unwrap().replay;
    assert_eq!(
        replay.play().unwrap().checksum(),
        game("bot").play(&options).unwrap().replay.play().unwrap().checksum()
    );
    assert!(repeat(&replay, Side::First, &Entrant::parse("listen:0").unwrap(), &options).unwrap().same);
    let other = repeat(&replay, Side::Second, &Entrant::parse("idle").unwrap(), &options).unwrap();
    assert_eq!(
        other.first_difference.map(|first| (first.tick, first.recorded.is_some(), first.played)),
        Some((0, true, None))
    );
}

#[test]
fn connections_that_say_nothing_or_half_a_token_do_not_keep_a_bot_out() {
    let mut game = Game::new([Entrant::parse("listen:0").unwrap(), Entrant::parse("idle").unwrap()]);
    game.conditions.ticks = Some(20);
    let strangers = std::sync::Mutex::new(Vec::new());
    let on_listen = |port: u16| {
        for bytes in (0..21).chain([0; 20]) {
            let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
            stream.write_all(&client_hello("0000000000000000")[..bytes]).unwrap();
            strangers.lock().unwrap().push(stream);
        }
        std::thread::spawn(move || {
            connect("127.0.0.1", port, "0000000000000000", &Entrant::parse("rush").unwrap(), |_| {})
        });
    };
    let mut options = Options::default();
    options.on_listen = Some(&on_listen);
    let [bot, _] = game.play(&options).unwrap().result.players;
    assert_eq!((bot.crash_detail, bot.actions > 0), (None, true));
}

#[test]
fn a_bot_started_by_hand_may_pause_anywhere_for_longer_than_the_limits() {
    let mut game = Game::new([Entrant::parse("listen:0").unwrap(), Entrant::parse("idle").unwrap()]);
    // A bot that the arena had started would get 2 ms in all. Each pause also outlasts the socket's own timeout.
    (game.conditions.ticks, game.conditions.cpu_limit) = (Some(2), 0.001);
    let pause = || std::thread::sleep(std::time::Duration::from_millis(150));
    let on_listen = |port: u16| {
        std::thread::spawn(move || {
            pause();
            let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let select = encode_move(Some(Action::Select(Filter::all(None))));
            for message in [&client_hello("0000000000000000"), &select, &select] {
                for half in message.chunks(message.len().div_ceil(2)) {
                    pause();
                    stream.write_all(half).unwrap();
                }
            }
            std::io::copy(&mut stream, &mut std::io::sink())
        });
    };
    let mut options = Options::default();
    options.on_listen = Some(&on_listen);
    let [bot, _] = game.play(&options).unwrap().result.players;
    assert_eq!((bot.crash_detail, bot.actions, bot.ignored_actions), (None, 2, 0));
}
