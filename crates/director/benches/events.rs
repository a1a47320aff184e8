//! What events cost a game, in thread CPU time. `raid_start` runs beside the plain twin of the tests.

#[path = "../tests/director/plain.rs"]
mod plain;

use std::hint::black_box;

use cpu_time::ThreadTime;
use minmaxer_director::{Action, Config, Director, Outcome, Policy, RaidEnd, RaidStart, Room, Supply, Tick};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The median of several rounds, in nanoseconds for each of `calls` calls. `prepare` is not timed.
fn nanoseconds<T>(calls: usize, mut prepare: impl FnMut() -> T, mut call: impl FnMut(&mut T, usize)) -> f64 {
    let mut rounds = [(); 9].map(|()| {
        let mut subject = prepare();
        let start = ThreadTime::now();
        for index in 0..calls {
            call(&mut subject, index);
        }
        start.elapsed().as_secs_f64() * 1e9 / calls as f64
    });
    rounds.sort_by(f64::total_cmp);
    rounds[4]
}

/// Rooms 9 m apart, each linked to one earlier neighbour and a third of them to two. Those that are `new` stand
/// where no room stood in the raid before.
fn map(rooms: usize, new: f64) -> RaidStart {
    let mut rng = Pcg32::seed_from_u64(1);
    let side = rooms.isqrt();
    let mut start = RaidStart::new("site").guards(4);
    for room in 0..rooms {
        let height = if rng.random::<f64>() < new { 5.0 } else { 0.0 };
        start = start
            .room(Room::new(format!("room {room}"), [9.0 * (room % side) as f64, 9.0 * (room / side) as f64, height]));
        let mut earlier = Vec::from_iter((room % side > 0).then(|| room - 1).into_iter().chain(room.checked_sub(side)));
        if earlier.len() == 2 && rng.random_bool(2.0 / 3.0) {
            earlier.remove(rng.random_range(0..2));
        }
        start.links.extend(earlier.iter().map(|other| (format!("room {room}"), format!("room {other}"))));
    }
    start
}

/// A director for which every room of the map has a weight of 1.
fn after_a_raid(start: &RaidStart) -> Director {
    let mut director = Director::new(Config::heist(Policy::Adaptive)).unwrap();
    director.start_raid(start).unwrap();
    for room in &start.rooms {
        director.activity(room.id.as_str(), Action::Hack, 0.0).unwrap();
    }
    director.end_raid(RaidEnd::new(Outcome::Escaped)).unwrap();
    director
}

fn small_events() {
    let start = map(30, 0.0);
    let in_a_raid = || {
        let mut director = after_a_raid(&start);
        director.start_raid(&start).unwrap();
        director
    };
    let room = |index: usize| start.rooms[index / 40 % 30].id.as_str();
    let tick =
        |index: usize| Tick::at(index as f64 / 4.0).room(room(index)).seen(index % 1000 < 20).guard_distance(20.0);
    let lines: Vec<_> =
        (0..20_000).map(|index| serde_json::to_vec(&minmaxer_director::Event::from(tick(index))).unwrap()).collect();
    let activity = nanoseconds(1_000_000, in_a_raid, |director, index| {
        black_box(director.activity(black_box(room(index)), Action::Enter, index as f64).unwrap());
    });
    let typed = nanoseconds(1_000_000, in_a_raid, |director, index| {
        black_box(director.tick(black_box(tick(index))).unwrap());
    });
    let json = nanoseconds(lines.len(), in_a_raid, |director, index| assert!(director.answer(&lines[index], 1).ok));
    println!("activity {activity:.0} ns, tick {typed:.0} ns, tick as JSON with its reasons {json:.0} ns\n");
}

fn survival_events() {
    let in_an_attempt = || {
        let mut director = Director::new(Config::survival()).unwrap();
        director.start_attempt("cellar").unwrap();
        director
    };
    let have =
        |index: usize| [("health", (100 - index % 90) as f64), ("ammo", (60 - index % 60) as f64), ("healing", 1.0)];
    let tick = nanoseconds(1_000_000, in_an_attempt, |director, index| {
        black_box(
            director
                .tick(Tick::at(index as f64 / 4.0).have(&black_box(have(index))).threats(index as u32 / 40 % 3))
                .unwrap(),
        );
    });
    let supply = nanoseconds(1_000_000, in_an_attempt, |director, index| {
        let offers = black_box([("ammo", 15.0), ("healing", 1.0)]);
        black_box(director.supply(Supply::at(index as f64, &offers).have(&black_box(have(index)))).unwrap());
    });
    println!("with three resources: tick {tick:.0} ns, supply {supply:.0} ns\n");
}

fn raid_starts() {
    println!("new rooms  rooms  raid_start  a room  plain twin, weights only");
    for new in [0.3, 0.9] {
        for rooms in [30, 300, 3000] {
            let before = map(rooms, 0.0);
            let now = map(rooms, new);
            let director = after_a_raid(&before);
            let calls = 9000 / rooms;
            let records: Vec<_> = before.rooms.iter().map(|room| (room.pos, 1.0)).collect();
            let twin = || plain::weights(&now, &records, &director.config().rooms).0;
            let weights = director.clone().start_raid(&now).unwrap().rooms;
            assert!(weights.iter().map(|room| room.weight).eq(twin().iter().map(|&(weight, _)| weight)));

            let fast = nanoseconds(
                calls,
                || vec![director.clone(); calls],
                |copies, index| drop(black_box(copies[index].start_raid(&now))),
            );
            let plain = nanoseconds(calls, || (), |(), _| drop(black_box(twin())));
            let share = 100.0 * new;
            let each = fast / rooms as f64;
            println!("{share:8.0}%  {rooms:5}  {:7.0} µs  {each:4.0} ns  {:7.0} µs", fast / 1e3, plain / 1e3);
        }
    }
}

fn main() {
    small_events();
    survival_events();
    raid_starts();
}
