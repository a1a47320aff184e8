//! The rules beside the plain twin, on recorded whole games: the frozen sample, and any replays named as arguments.
//!
//! All times are the CPU time of one thread.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/engine/twin.rs"]
mod twin;

use std::hint::black_box;

use cpu_time::ThreadTime;
use minmaxer_wars_engine::*;
use twin::Twin;

type Script = Vec<[Option<Action>; 2]>;

/// The span over which the slowest stretch of a game is measured.
const STRETCH: usize = 500;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

struct Race {
    /// Seconds for each stretch.
    engine: Vec<f64>,
    twin: Vec<f64>,
    most_vehicles: usize,
    end: World,
}

/// Takes turns stretch by stretch, so that both meet the same machine.
fn race(setup: &Setup, script: &Script) -> Race {
    let mut world = World::from_setup(setup.clone()).expect("a legal position");
    let mut plain = Twin::new(setup.clone());
    let mut engine = Vec::new();
    let mut twin = Vec::new();
    let mut most_vehicles = 0;
    for stretch in script.chunks(STRETCH) {
        engine.push(seconds(|| {
            for &actions in stretch {
                world.step(actions);
            }
        }));
        twin.push(seconds(|| {
            for &actions in stretch {
                plain.step(actions);
            }
        }));
        assert!(world.vehicles().map(|unit| unit.position).eq(plain.cars.iter().map(|car| car.at)), "they disagree");
        most_vehicles = most_vehicles.max(plain.cars.len());
    }
    Race { engine, twin, most_vehicles, end: world }
}

fn recorded(name: &str, replay: &Replay) {
    let script: Script = (0..replay.ticks()).map(|tick| Side::BOTH.map(|side| replay.action(side, tick))).collect();
    let Race { engine, twin, most_vehicles, end } =
        race(&replay.scenario().setup(replay.rules(), replay.seed()), &script);
    let (fast, slow): (f64, f64) = (engine.iter().sum(), twin.iter().sum());
    let worst = |stretches: &[f64]| 1e3 * stretches.iter().copied().fold(0.0, f64::max) / STRETCH as f64;
    println!("{name}: {} ticks, up to {most_vehicles} vehicles", script.len());
    println!("  rules {fast:.2} s, twin {slow:.2} s: {:.1} times", slow / fast);
    println!("  slowest {STRETCH} ticks: {:.3} ms a tick, twin {:.3} ms", worst(&engine), worst(&twin));
    for fog in [false, true] {
        let mut setup = replay.scenario().setup(replay.rules(), replay.seed());
        setup.constants.fog = fog;
        let mut game = Match::from_world(World::from_setup(setup).expect("a legal position"));
        let total = seconds(|| {
            for &actions in &script {
                black_box(Side::BOTH.map(|side| game.view(side).tick()));
                game.step(actions);
            }
        });
        println!("  both views, fog {fog}: {:.3} ms a tick", 1e3 * (total - fast) / script.len() as f64);
    }
    let cloning = seconds(|| {
        for _ in 0..2000 {
            drop(black_box(end.clone()));
        }
    });
    println!("  a clone of the last world: {:.0} µs", 1e6 * cloning / 2000.0);
}

/// So many pairs of mixed squads of 100 a side, each pair charging into one another.
fn melee(pairs: u32) -> f64 {
    let mut setup = Setup::generate(RuleSet::Round1, 1);
    setup.vehicles.clear();
    for (pair, side, place) in
        (0..pairs).flat_map(|pair| Side::BOTH.into_iter().flat_map(move |side| (0..100).map(move |n| (pair, side, n))))
    {
        let x = 20 + 160 * (pair % 6) + 80 * side as u32 + 5 * (place % 10);
        let position = Point::new(x.into(), (20 + 100 * (pair / 6) + 5 * (place / 10)).into());
        setup.vehicles.push(Placement {
            side,
            kind: VehicleType::ALL[(place % 7 % 5) as usize],
            position,
            health: 100.0,
        });
    }
    let mut script = vec![[None; 2]; STRETCH];
    script[0] = [Some(Action::Select(Filter::all(None))); 2];
    script[1] = [Some(Action::Move { by: Point::new(60.0, 0.0), max_speed: 0.3 }); 2];
    let race = race(&setup, &script);
    let [fast, slow] = [race.engine[0], race.twin[0]].map(|total| 1e3 * total / STRETCH as f64);
    println!("{} vehicles jamming and fighting: {fast:.3} ms a tick, twin {slow:.3} ms", setup.vehicles.len());
    fast
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim).to_owned()
}

fn main() {
    recorded(
        "the frozen sample",
        &Replay::from_bytes(include_bytes!("../samples/version-1.mmwars")).expect("it is frozen"),
    );
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        recorded(&path, &Replay::from_bytes(&std::fs::read(&path).expect("a readable file")).expect("a replay"));
    }
    println!("peak memory so far: {}", peak_memory());
    let small = melee(5);
    println!("ten times the vehicles: {:.1} times the time", melee(50) / small);
}
