use minmaxer_director_sim::{Ending, Frame, Gait, Input, Intent, Playtest, SAMPLE_LEVEL};

use super::*;

#[test]
fn the_seed_decides_the_campaign() {
    let game = game(Policy::Adaptive);
    let [first, again, other] = [1, 1, 2].map(|seed| played(&game, Persona::Learner, seed));
    assert_eq!((first.raids(), first.log()), (again.raids(), again.log()));
    assert_ne!(first.raids(), other.raids());
    assert_eq!((first.raids().len(), first.orders().len()), (40, 13));
}

#[test]
fn a_measure_is_no_number_until_it_has_something_to_count() {
    let mut campaign = Campaign::new(&game(Policy::Adaptive), 1);
    let mut bot = Bot::new(Persona::Average, 1);
    while bot.advance(&mut campaign) {
        let raids = campaign.raids().len();
        let found = campaign.metrics();
        let of_raids = [found.escape_rate, found.reversals, found.takings, found.level];
        assert_eq!(of_raids.map(f64::is_nan), [raids < 11; 4], "after {raids} raids");
        assert_eq!([found.orders_met.is_nan(), found.flow_share.is_nan()], [raids < 12, raids < 20], "after {raids}");
    }
    assert_eq!(campaign.raids().len(), 40);
}

#[test]
fn one_seed_gives_every_policy_the_same_maps_and_the_core_of_a_location_stays() {
    let maps = |policy| {
        let mut campaign = Campaign::new(&game(policy), 5);
        [(); 2].map(|()| {
            campaign.start_raid("mansion").unwrap();
            campaign.step(Input::new(Intent::Leave, Gait::Walk));
            campaign.map().map(|map| (map.tiles, map.containers, map.rooms)).unwrap()
        })
    };
    let [first, second] = maps(Policy::Fixed);
    assert_eq!([first.clone(), second.clone()], maps(Policy::Adaptive));
    assert!(first.2[..20] == second.2[..20] && first.0 != second.0);
}

fn apart(a: [i32; 2], b: [i32; 2]) -> f64 {
    f64::from(a[0] - b[0]).hypot(f64::from(a[1] - b[1]))
}

#[test]
fn everyone_keeps_to_the_floor_and_captures_come_only_from_guards_and_alarms() {
    let museum = game(Policy::Paper).on_level(&read(SAMPLE_LEVEL).unwrap()).unwrap();
    let mut endings = Vec::new();
    for (game, persona) in
        [(game(Policy::Paper), Persona::Novice), (game(Policy::Paper), Persona::Hoarder), (museum, Persona::Sandbagger)]
    {
        let mut campaign = Campaign::new(&game, 3);
        let mut bot = Bot::new(persona, 3);
        while bot.advance(&mut campaign) {
            let map = campaign.map().unwrap();
            let mut before = campaign.frame().unwrap();
            while campaign.in_raid() && bot.advance(&mut campaign) {
                let frame = campaign.frame().unwrap();
                let places = |frame: &Frame| {
                    [frame.player.at].into_iter().chain(frame.guards.iter().map(|it| it.at)).collect::<Vec<_>>()
                };
                assert!(places(&frame).iter().all(|&[x, y]| map.tiles[y as usize].as_bytes()[x as usize] != b'#'));
                assert!(places(&frame).into_iter().zip(places(&before)).all(|(now, then)| apart(now, then) < 3.7));
                let in_reach = frame.guards.iter().any(|guard| apart(guard.at, frame.player.at) <= 1.2);
                assert_eq!(frame.ending == Some(Ending::Guard), in_reach);
                assert!(frame.ending != Some(Ending::Reinforcements) || frame.countdown == Some(0.0));
                assert!(frame.ending != Some(Ending::Exit) || apart(frame.player.at, map.exit) < 1.5);
                endings.extend(frame.ending);
                before = frame;
            }
        }
    }
    assert!(endings.contains(&Ending::Exit) && endings.contains(&Ending::Guard) && !endings.contains(&Ending::Timeout));
}

#[test]
fn with_guards_that_never_move_or_see_only_a_wired_lock_can_lose_a_raid() {
    let zeros = ["speed", "sight_range", "sense_radius", "reinforcement_delay"]
        .map(|name| format!("{name} = [0, 0, 0, 0, 0, 0]\n"));
    let config = format!("policy = 'fixed'\n[params]\nspawn_delay = [99, 0, 0, 0, 0, 0]\n{}", zeros.concat());
    let campaign = played(&Game::new(Config::from_toml(config).unwrap()).unwrap(), Persona::Novice, 1);
    assert!(campaign.raids().iter().all(|raid| (raid.ending == Ending::Exit) != raid.alarm));
    assert!(campaign.raids().iter().any(|raid| raid.ending == Ending::Reinforcements));
}

#[test]
fn a_person_can_rob_a_drawer_and_leave() {
    let mut campaign = Campaign::new(&game(Policy::Paper), 1);
    assert!(campaign.start_raid("moon bse").unwrap_err().cause.contains("moon base"));
    campaign.start_raid("Moon Base").unwrap();
    assert!(campaign.start_raid("mansion").is_err() && campaign.buy("lockpick").is_err());
    let map = campaign.map().unwrap();
    let drawer = map.containers.iter().find(|container| !container.safe).unwrap().at;
    let mut repeat = |intent, steps| (0..steps).find_map(|_| campaign.step(Input::new(intent, Gait::Sprint)));
    assert_eq!(repeat(Intent::Toward([i32::MIN, i32::MAX]), 2), None);
    assert_eq!(repeat(Intent::Heading([5, 5]), 20), None);
    assert_eq!(repeat(Intent::Toward(drawer), 100), None);
    assert_eq!(repeat(Intent::Leave, 1), None);
    assert_eq!(repeat(Intent::Open, 20), None);
    assert_eq!(repeat(Intent::Toward(map.exit), 100), None);
    assert_eq!(repeat(Intent::Leave, 1), Some(Ending::Exit));
    assert!(campaign.stock() >= 100.0 && campaign.debrief().unwrap().rooms.iter().any(|room| room.weight > 0.5));
}

#[test]
fn a_campaigns_log_replays_to_the_same_decisions() {
    let campaign = played(&game(Policy::Adaptive), Persona::Average, 0);
    let log = campaign.log().replace('\n', "\r\n\r\n");
    let playtest = Playtest::replay("log", log.as_bytes(), minmaxer_director::ConfigChoice::default()).unwrap();
    let replayed = playtest.raids.iter().map(|raid| (raid.level, raid.outcome, raid.takings));
    assert!(replayed.eq(campaign.raids().iter().map(|raid| (raid.level, raid.outcome, raid.takings))));
    assert!(playtest.orders.iter().zip(campaign.orders()).all(|(replayed, order)| replayed.sum == order.sum));
}

#[test]
fn the_watched_tiles_are_those_on_which_the_player_is_seen() {
    let mut campaign = Campaign::new(&game(Policy::Paper), 3);
    let mut bot = Bot::new(Persona::Novice, 3);
    let mut sightings = 0;
    while campaign.raids().len() < 6 && bot.advance(&mut campaign) {
        let Frame { t, player, guards, countdown, .. } = campaign.frame().unwrap();
        // An alarm widens the view of guards who have just looked, so they may cover a player whom none has seen.
        if t.fract() == 0.0 && (player.seen || countdown.is_none()) {
            let watched = campaign.watched();
            assert_eq!(watched.len(), guards.len());
            assert_eq!(watched.concat().contains(&player.at), player.seen, "at {t} s");
            sightings += usize::from(player.seen);
        }
    }
    assert!(sightings > 0);
}
