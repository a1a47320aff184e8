//! Raids a second on one core, in thread CPU time. The `fixed` policy is the baseline: the same world, with a
//! director that adapts nothing.

use cpu_time::ThreadTime;
use minmaxer_director::{Config, Policy};
use minmaxer_director_sim::{Bot, Campaign, Game, Persona};

fn main() {
    for &policy in Policy::ALL {
        let game = Game::new(Config::heist(policy)).unwrap();
        let start = ThreadTime::now();
        let mut raids = 0;
        let mut played = 0.0;
        for (seed, &persona) in (0..70).zip(Persona::ALL.iter().cycle()) {
            let mut campaign = Campaign::new(&game, seed);
            Bot::new(persona, seed).play(&mut campaign);
            raids += campaign.raids().len();
            played += campaign.raids().iter().map(|raid| raid.seconds).sum::<f64>();
        }
        let rate = raids as f64 / start.elapsed().as_secs_f64();
        let length = played / raids as f64;
        println!("{:8} {rate:5.0} raids a second, of {length:.0} s each", policy.name());
    }
}
