//! The simulator, the importer and the reports, through their public interface.

mod campaigns;
mod evaluation;
mod levels;
mod playtests;
mod playthroughs;

use minmaxer_director::{Config, InputError, Policy};
use minmaxer_director_sim::{Bot, Campaign, Game, Level, Persona};

fn game(policy: Policy) -> Game {
    Game::new(Config::heist(policy)).unwrap()
}

fn played(game: &Game, persona: Persona, seed: u64) -> Campaign {
    let mut campaign = Campaign::logged(game, seed);
    Bot::new(persona, seed).play(&mut campaign);
    campaign
}

fn read(text: &str) -> Result<Level, InputError> {
    Level::read(text.as_bytes(), None, |_| Err(InputError::new("no such file")))
}
