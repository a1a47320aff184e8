//! The replay of a heist campaign: JSON Lines with every step, for a viewer.

use minmaxer_director::{Policy, RaidPlan};
use serde::Serialize;

use crate::campaign::Campaign;
use crate::persona::Persona;
use crate::thief::Bot;
use crate::world::RaidMap;

const FORMAT: &str = "minmaxer-director-replay";
const VERSION: u64 = 1;

/// A line that is not a frame.
#[derive(Serialize)]
#[serde(untagged)]
enum Heading<'a> {
    Campaign { format: &'a str, version: u64, persona: Persona, policy: Policy, seed: u64 },
    Raid { raid: usize, map: Option<RaidMap>, plan: Option<&'a RaidPlan> },
}

impl Campaign {
    /// Has a persona play the rest of the campaign, and returns the replay.
    pub fn play_recorded(&mut self, persona: Persona) -> String {
        let seed = self.seed;
        let policy = self.wire.director.config().policy;
        let mut replay = line(&Heading::Campaign { format: FORMAT, version: VERSION, persona, policy, seed });
        let mut bot = Bot::new(persona, seed);
        let mut was_in_raid = false;
        while bot.advance(self) {
            if !was_in_raid {
                replay += &line(&Heading::Raid { raid: self.raids().len() + 1, map: self.map(), plan: self.plan() });
            }
            replay.extend(self.frame().as_ref().map(line));
            was_in_raid = self.in_raid();
        }
        replay
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a replay has only string keys") + "\n"
}
