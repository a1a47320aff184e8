use minmaxer_director::{Action, Directive, Phase, Tick};

use super::*;

fn in_a_raid(policy: &str) -> Director {
    let mut director = director(&format!("policy = '{policy}'"));
    let mut start = chain("A", &[("exit", 0.0), ("hall", 9.0), ("vault", 18.0)]);
    start.rooms[0].patrol = false;
    director.start_raid(&start).unwrap();
    director
}

fn in_hall(second: u32) -> Tick<'static> {
    Tick::at(f64::from(second)).room("hall")
}

#[test]
fn intensity_rises_with_sight_and_nearness_and_otherwise_decays() {
    let mut director = in_a_raid("adaptive");
    assert_near(director.tick(in_hall(1).guard_distance(3.0)).unwrap().intensity, 0.06);
    assert_near(director.tick(in_hall(2).seen(true).guard_distance(6.0)).unwrap().intensity, 0.35);
    assert_near(director.tick(in_hall(4).guard_distance(12.0)).unwrap().intensity, 0.29);
}

#[test]
fn a_scare_is_followed_by_sustain_fade_and_relax() {
    let mut director = in_a_raid("adaptive");
    let mut tick =
        |second| director.tick(in_hall(second).seen(second <= 4)).map(|pace| (pace.phase, pace.directive)).unwrap();
    let paces: Vec<_> = (1..=80).map(&mut tick).collect();
    let runs: Vec<_> = paces.chunk_by(|a, b| a == b).collect();
    let hold = Directive::Hold;
    let withdraw = Directive::Withdraw;
    let cycle = [(Phase::Build, hold), (Phase::Sustain, hold), (Phase::Fade, withdraw), (Phase::Relax, withdraw)];
    assert!(runs.iter().map(|run| run[0]).eq(cycle.into_iter().chain([(Phase::Build, hold)])));
    assert!(runs[0].len() == 3 && (3..=5).contains(&runs[1].len()) && (30..=45).contains(&runs[3].len()));
}

#[test]
fn guards_do_not_withdraw_during_an_alarm() {
    let mut director = in_a_raid("adaptive");
    director.tick(in_hall(4).seen(true)).unwrap();
    assert_eq!(director.tick(in_hall(10).alarm(true)).unwrap().directive, Directive::Hold);
    assert_eq!(director.tick(in_hall(11)).unwrap().directive, Directive::Withdraw);
}

#[test]
fn a_dull_minute_sends_a_guard_next_door_but_only_under_adaptive() {
    for (policy, wanted) in [("adaptive", (Directive::Press, Some("vault"))), ("paper", (Directive::Hold, None))] {
        let mut director = in_a_raid(policy);
        assert_eq!(director.tick(in_hall(59)).unwrap().directive, Directive::Hold);
        let pace = director.tick(in_hall(60)).unwrap();
        assert_eq!((pace.directive, pace.room), wanted);
    }
}

#[test]
fn activity_and_tick_allocate_nothing_through_every_phase() {
    let mut director = in_a_raid("adaptive");
    let mut directives = [false; 2];
    let counted = allocation_counter::measure(|| {
        for second in 0..1000 {
            director.activity("vault", Action::Enter, f64::from(second)).unwrap();
            let directive = director.tick(in_hall(second).seen(second % 200 < 5)).unwrap().directive;
            directives =
                [directives[0] || directive == Directive::Press, directives[1] || directive == Directive::Withdraw];
        }
    });
    assert_eq!((counted.count_total, directives), (0, [true; 2]));
}
