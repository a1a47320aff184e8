use minmaxer_director_sim::{Aim, Gait, Playthrough, Steering};
use serde_json::Value;

use super::*;

const IDLE: Steering = Steering { heading: [0, 0], gait: Gait::Walk };

fn reloaded(playthrough: &Playthrough) -> Playthrough {
    let again = Playthrough::load(&playthrough.save()).unwrap();
    assert_eq!((again.overview(), again.moment().frame), (playthrough.overview(), playthrough.moment().frame));
    again
}

/// One finished raid, and one that is under way.
fn in_the_second_raid() -> Playthrough {
    let mut playthrough = Playthrough::new(Config::default(), 3, None).unwrap();
    playthrough.start_raid("moon base").unwrap();
    for aim in [Aim::Loot, Aim::Exit] {
        playthrough = reloaded(&playthrough);
        playthrough.aim(aim);
        playthrough.step(150, IDLE);
    }
    playthrough = reloaded(&playthrough);
    playthrough.start_raid("mansion").unwrap();
    playthrough.step(9, Steering { heading: [0, -1], ..IDLE });
    reloaded(&playthrough)
}

#[test]
fn a_campaign_reopens_in_a_raid_and_between_raids() {
    let overview = in_the_second_raid().overview();
    assert!(overview.in_raid && overview.raids.len() == 1 && overview.stock > 0.0);
}

#[test]
fn moves_that_no_longer_fit_cost_only_the_raid_under_way() {
    let playthrough = in_the_second_raid();
    let mut save: Value = serde_json::from_str(&playthrough.save()).unwrap();
    save["raid"]["steps"][0][0]["intent"] = "leave".into();
    let reopened = Playthrough::load(&save.to_string()).unwrap();
    assert_eq!((reopened.overview(), reopened.moment().frame.unwrap().t), (playthrough.overview(), 0.0));
    save["progress"]["upgrades"][1] = 200.into();
    assert!(Playthrough::load(&save.to_string()).is_err());
}
