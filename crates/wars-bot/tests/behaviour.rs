//! The bot's key behaviours, each on a staged position, and its weights files.

use minmaxer_wars_bot::{Account, Bot, BuiltIn, Commentary, Partner, Weights};
use minmaxer_wars_engine::Side::{First, Second};
use minmaxer_wars_engine::VehicleType::{Arrv, Fighter, Helicopter, Ifv, Tank};
use minmaxer_wars_engine::*;

/// A square squad: its centre, its side in vehicles, and their health. The bot is player 1.
type Square = (Side, VehicleType, (f64, f64), u32, f64);

fn stage(squads: &[Square]) -> Setup {
    let mut setup = Setup::default();
    for &(side, kind, (x, y), width, health) in squads {
        let offset = |rank: u32| 5.0 * (f64::from(rank) - f64::from(width - 1) / 2.0);
        let places = (0..width * width).map(|n| Point::new(x + offset(n % width), y + offset(n / width)));
        setup.vehicles.extend(places.map(|position| Placement { side, kind, position, health }));
    }
    setup
}

/// An enemy that cannot be hurt by fighters and is too far away to matter, so that the game goes on.
const BYSTANDER: Square = (Second, Arrv, (1010.0, 1010.0), 1, 100.0);

struct Script<F>(F);

impl<F: FnMut(&View) -> Option<Action>> Player for Script<F> {
    fn act(&mut self, view: &View) -> Option<Action> {
        self.0(view)
    }
}

fn play(setup: &Setup, weights: &str, enemy: impl FnMut(&View) -> Option<Action>, ticks: Tick) -> (World, Bot) {
    let mut bot = Bot::new(Weights::from_toml(weights).unwrap());
    let mut game = Match::from_world(World::from_setup(setup.clone()).unwrap());
    game.play([&mut bot, &mut Script(enemy)], ticks);
    assert_eq!(game.world().actions_ignored(First), 0);
    (game.world().clone(), bot)
}

fn health(world: &World, side: Side, kind: VehicleType) -> f64 {
    world.vehicles().filter(|unit| unit.side == side && unit.kind == kind).map(|unit| unit.health / 100.0).sum()
}

fn centre(view: &View, mine: bool, kind: VehicleType) -> Option<Point> {
    Point::mean(view.vehicles().filter(|v| v.mine == mine && v.kind == kind).map(|v| v.position))
}

#[test]
fn it_scatters_from_a_strike_and_gathers_again() {
    let mut setup = stage(&[(First, Fighter, (400.0, 400.0), 10, 100.0), (Second, Tank, (470.0, 400.0), 1, 100.0)]);
    setup.constants.vehicles[Tank as usize].vision = 900.0;
    let strike = |view: &View| {
        Some(Action::Strike { at: centre(view, false, Fighter)?, spotter: 101 }).filter(|_| view.tick() == 100)
    };
    let (world, bot) = play(&setup, "strike_at = 0", strike, 400);
    assert!(world.player(Second).strike_cooldown > 0);
    assert!(health(&world, First, Fighter) > 90.0, "standing still loses about 60");
    let (from, to) = bot.explanation().unwrap().squads[0].bounds;
    assert!(to.x - from.x < 75.0 && to.y - from.y < 75.0, "{from:?} {to:?}");
}

#[test]
fn it_strikes_a_squad_that_it_cannot_shoot() {
    let setup = stage(&[(First, Fighter, (200.0, 200.0), 5, 100.0), (Second, Ifv, (500.0, 450.0), 10, 100.0)]);
    let (world, _) = play(&setup, "", |_| None, 700);
    assert!(health(&world, Second, Ifv) < 50.0 && health(&world, First, Fighter) == 25.0);
}

#[test]
fn helicopters_take_cover_from_fighters() {
    let squads = [
        (First, Helicopter, (450.0, 300.0), 7, 100.0),
        (First, Ifv, (300.0, 300.0), 10, 100.0),
        (Second, Fighter, (680.0, 300.0), 6, 100.0),
    ];
    let pursue = |view: &View| match view.tick() % 10 {
        0 => Some(Action::Select(Filter::all(None))),
        1 => Some(Action::Move { by: centre(view, false, Helicopter)? - centre(view, true, Fighter)?, max_speed: 0.0 }),
        _ => None,
    };
    let mut setup = stage(&squads);
    setup.constants.strike_damage = 0.0;
    let (covered, _) = play(&setup, "", pursue, 150);
    let place = |kind| {
        Point::mean(covered.vehicles().filter(|u| u.side == First && u.kind == kind).map(|u| u.position)).unwrap()
    };
    assert!(place(Helicopter).distance(place(Ifv)) < 70.0, "{:?}", place(Helicopter));
}

#[test]
fn wounded_aircraft_go_to_be_repaired() {
    let setup = stage(&[(First, Fighter, (500.0, 200.0), 6, 40.0), (First, Arrv, (250.0, 300.0), 8, 100.0), BYSTANDER]);
    assert!(health(&play(&setup, "", |_| None, 1200).0, First, Fighter) > 0.9 * 36.0);
}

#[test]
fn it_captures_facilities_and_sets_a_factory_working() {
    let mut setup =
        stage(&[(First, Tank, (100.0, 300.0), 8, 100.0), (First, Ifv, (300.0, 100.0), 8, 100.0), BYSTANDER]);
    setup.facilities = vec![
        Facility::new(1, FacilityType::Factory, Point::new(128.0, 416.0)),
        Facility::new(2, FacilityType::ControlCentre, Point::new(448.0, 96.0)),
    ];
    let (world, _) = play(&setup, "", |_| None, 1200);
    assert!(world.facilities().iter().all(|facility| facility.owner == Some(First)));
    assert!(world.army_sizes()[0] > 128);
}

#[test]
fn factories_make_fighters_until_level_and_then_ground_vehicles() {
    let on_fighters = |enemy_rows: u32| {
        let mut setup = stage(&[
            (First, Tank, (100.0, 100.0), 14, 100.0),
            (First, Fighter, (200.0, 100.0), 7, 100.0),
            (Second, Fighter, (950.0, 950.0), enemy_rows, 100.0),
        ]);
        let mut factory = Facility::new(1, FacilityType::Factory, Point::new(96.0, 192.0));
        (factory.owner, factory.capture_points) = (Some(First), 100.0);
        setup.facilities.push(factory);
        play(&setup, "", |_| None, 100).0.facilities()[0].producing
    };
    assert_eq!([9, 5].map(on_fighters), [Some(Fighter), Some(Tank)]);
}

#[test]
fn without_facilities_the_arrvs_march_among_the_tanks_and_ifvs() {
    for (seed, side) in (0..6).zip(Side::BOTH.into_iter().cycle()) {
        let mut bot = Bot::new(Weights::from_toml("interleaving = 1").unwrap());
        let mut idle = Partner::Idle.player();
        let mut game = Match::new(RuleSet::Round1, seed);
        let mut players: [&mut dyn Player; 2] = [&mut bot, idle.as_mut()];
        players.swap(0, side as usize);
        game.play(players, 2600);
        let own = |kind| game.world().vehicles().filter(move |unit| unit.side == side && unit.kind == kind);
        for kind in [Tank, Ifv] {
            let is_served = |unit: &Unit| own(Arrv).any(|arrv| arrv.position.distance(unit.position) <= 10.0);
            let centre = side.frame(Point::mean(own(kind).map(|unit| unit.position)).unwrap());
            assert!(own(kind).filter(is_served).count() >= 70, "seed {seed}");
            assert!(centre.x + centre.y > 450.0, "seed {seed}: {centre:?}");
        }
    }
}

#[test]
fn squads_leave_the_start_without_jamming() {
    let mut blocked = 0;
    for seed in 0..4 {
        let mut bot = Bot::new(Weights::default());
        let mut idle = Partner::Idle.player();
        let mut game = Match::new(RuleSet::Round2, seed);
        for tick in (100..=900).step_by(50) {
            game.play([&mut bot, idle.as_mut()], tick);
            let before = game.world().clone();
            game.play([&mut bot, idle.as_mut()], tick + 1);
            let is_blocked = |u: &Unit| {
                u.target.is_some_and(|t| t.distance(u.position) > 30.0)
                    && before.vehicle(u.id).is_some_and(|b| b.position == u.position)
            };
            blocked += game.world().vehicles().filter(is_blocked).count();
        }
    }
    assert!(blocked < 4 * 17 * 500 / 20, "{blocked}: over one vehicle in twenty is blocked");
}

#[test]
fn births_under_fog_are_deduced_with_their_ids_and_places() {
    let mut setup = stage(&[(First, Arrv, (14.0, 14.0), 1, 100.0), BYSTANDER]);
    let mut factory = Facility::new(1, FacilityType::Factory, Point::new(800.0, 800.0));
    (factory.owner, factory.capture_points) = (Some(Second), -100.0);
    (setup.facilities, setup.constants.fog) = (vec![factory], true);
    let produce = |view: &View| (view.tick() == 0).then_some(Action::Produce { facility: 1, kind: Some(Helicopter) });
    let (world, bot) = play(&setup, "", produce, 400);
    let born: Vec<_> = world.vehicles().skip(2).map(|unit| (Some(unit.id), unit.kind, unit.position)).collect();
    let believed: Vec<_> =
        bot.explanation().unwrap().beliefs.iter().skip(1).map(|b| (b.id, b.kind, b.position)).collect();
    assert_eq!((born.len(), &believed), (5, &born));
}

#[test]
fn its_count_of_the_enemy_is_exact_under_fog() {
    // The last game runs into the upkeep.
    for (seed, opponent, ticks) in [(3, "grabber", 5000), (4, "bot", 5000), (5, "tornado", 11_100)] {
        let mut bot = Bot::new(Weights::default());
        let mut opponent = BuiltIn::named(opponent).unwrap();
        let mut game = Match::new(RuleSet::Final, seed);
        for tick in (100..=ticks).step_by(100) {
            game.play([&mut bot, &mut opponent], tick - 1);
            let before = game.world().clone();
            game.play([&mut bot, &mut opponent], tick);
            if before.end().is_none() {
                let believed = bot.explanation().unwrap().beliefs.len() + before.visible_enemies(First).len();
                assert_eq!(believed, before.army_sizes()[1] as usize, "seed {seed}, tick {tick}");
            }
        }
        assert!(game.world().scores()[0] > 0 && game.world().army_sizes()[1] != 500);
    }
}

#[test]
fn a_decision_is_the_least_dangerous_candidate_and_its_terms_add_up() {
    let setup = stage(&[(First, Helicopter, (300.0, 300.0), 7, 100.0), (Second, Tank, (370.0, 300.0), 5, 100.0)]);
    let decision = play(&setup, "", |_| None, 40).1.explanation().unwrap().decision.unwrap();
    assert!(decision.candidates.len() > 12 && decision.candidates[0].manoeuvre != "carry on");
    assert!(
        decision.candidates.iter().all(|c| (c.terms.iter().map(|term| term.1).sum::<f64>() - c.danger).abs() < 1e-9)
    );
    assert!(
        decision
            .candidates
            .iter()
            .any(|candidate| candidate.terms.iter().any(|(name, it)| name == "enemy loss" && it < -1.0))
    );
}

#[test]
fn no_setting_of_the_weights_breaks_it() {
    for extreme in [0.0, 1.0] {
        let mut weights = Weights::default();
        for weight in Weights::ALL.iter().filter(|weight| weight.is_tunable) {
            weights.set(weight.name, extreme * weight.most).unwrap();
        }
        let mut game = Match::new(RuleSet::Final, 2);
        game.play([&mut Bot::new(weights), Partner::Rush.player().as_mut()], 1500);
        assert_eq!((game.world().tick(), game.world().actions_ignored(First)), (1500, 0));
    }
}

#[test]
fn weights_files_come_back_whole_and_faults_are_named() {
    let frozen = Weights::from_toml(include_str!("../samples/weights-version-1.toml")).unwrap();
    assert_eq!((frozen.get("caution"), frozen.get("jam")), (Some(0.9), Weights::default().get("jam")));
    assert_eq!(Weights::from_toml(&frozen.to_toml()).unwrap(), frozen);
    assert!(
        Weights::ALL.iter().all(|weight| include_str!("../weights.toml").contains(&format!("\n{} = ", weight.name)))
    );
    assert_eq!(Weights::from_toml("Ｃaution ＝ ２").unwrap().get("caution"), Some(2.0));
    let refusal = |text| Weights::from_toml(text).unwrap_err().to_string();
    assert!(refusal("\ncautoin = 1").starts_with("line 2: there is no weight \"cautoin\"; did you mean \"caution\""));
    assert_eq!(refusal("caution = nan"), "line 1: caution is NaN, and must be from 0 to 5");
    assert!(refusal("novel = 1\nversion = 2").starts_with("line 2: these weights are of version 2"));
}

fn finished(names: [&str; 2], rules: RuleSet, seed: u64, ticks: Tick) -> Match {
    let [mut first, mut second] = names.map(|name| BuiltIn::named(name).unwrap());
    let mut game = Match::new(rules, seed);
    game.play([&mut first, &mut second], ticks);
    game
}

/// If a change of play was meant, put the new value in. Stored tournaments then know that the player has changed.
#[test]
fn the_bot_plays_to_its_signature() {
    let fog = finished(["bot", "bot"], RuleSet::Final, 1, 4500).world().checksum();
    let open = finished(["rush", "bot"], RuleSet::Round1, 2, 2500).world().checksum();
    assert_eq!(format!("{:x}", fog ^ open), format!("{:x}", Bot::SIGNATURE));
}

#[test]
fn the_partners_play_to_their_signature() {
    let games = [["tornado", "rush"], ["grabber", "phalanx"]].map(|names| finished(names, RuleSet::Final, 1, 4000));
    let signature = games[0].world().checksum() ^ games[1].world().checksum();
    assert_eq!(format!("{signature:x}"), format!("{:x}", Partner::SIGNATURE));
}

#[test]
fn a_recorded_game_is_relived_with_its_own_weights_and_its_crashes() {
    let mut bot = BuiltIn::from(Bot::new(Weights::from_list("effort=0.3, caution=3").unwrap()));
    let mut rush = BuiltIn::from(Partner::Rush);
    let mut game = Match::of_scenario(RuleSet::Final, Scenario::Skirmish, 5);
    game.play([&mut rush, &mut bot], 200);
    game.crash(Second);
    game.play([&mut rush, Partner::Idle.player().as_mut()], 300);
    let replay = game.replay(["rush", "bot:gone.toml"]).unwrap().with_settings([rush.settings(), bot.settings()]);
    assert!(Bot::of_recorded(&replay, First).is_none());
    let relive = |mut bot: Bot| {
        let mut playback = Playback::new(replay.clone());
        let mut commentary = Commentary::new(Second, true);
        while !playback.is_over() {
            bot.relive(&mut playback, Second).ok()?;
            commentary.note(&bot);
            playback.step();
        }
        Some(commentary)
    };
    assert!(relive(Bot::new(Weights::default())).is_none());
    let commentary = relive(Bot::of_recorded(&replay, Second).unwrap()).unwrap();
    let start = commentary.at(0).unwrap();
    let later = commentary.at(155).unwrap();
    assert!(start.squads.iter().all(|squad| squad.centre.x + squad.centre.y > WORLD_SIZE), "in the world's frame");
    assert!(later.decision.unwrap().tick <= 155 && commentary.at(250).is_none());
    assert_eq!(commentary.account, Account::Whole);
}

#[test]
fn a_retired_weight_is_dropped_with_a_notice() {
    let weights = Weights::from_toml("pickets = 2\ncaution = 2\nGuard_Gap = 29.4").unwrap();
    assert_eq!(weights, Weights::from_list("caution=2").unwrap());
    assert!(weights.notice().unwrap().ends_with("dropped: guard_gap, pickets"));
    assert!(Weights::from_toml(&weights.to_toml()).unwrap().notice().is_none());
    assert!(Weights::RETIRED.iter().all(|name| Weights::default().get(name).is_none()));
}

#[test]
fn weights_are_read_as_people_type_them_or_refused_with_the_cause() {
    let clean = Weights::from_toml("caution = 0.5\njam = 2").unwrap();
    for list in ["caution=.5,jam=2.", " Caution = 0.50 , jam=02,", "caution＝０．５，jam＝２", &clean.to_list()]
    {
        assert_eq!(Weights::from_list(list).unwrap(), clean, "{list}");
    }
    for (list, cause) in [
        ("caution=1,5", "\"5\" is not NAME=NUMBER"),
        ("dodging=false", "\"dodging=false\" is not NAME=NUMBER"),
        ("caution=1,Caution=2", "caution is given twice"),
    ] {
        assert!(Weights::from_list(list).unwrap_err().to_string().starts_with(cause), "{list}");
    }
    let refusal = |text| Weights::from_toml(text).unwrap_err().to_string();
    assert!(refusal("caution = 1\nCaution = 2").ends_with("caution is given twice"));
    assert!(refusal("caution = 1,5").ends_with("as in `caution = 0.5`"));
}
