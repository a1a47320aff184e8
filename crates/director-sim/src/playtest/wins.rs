//! Wins by location and level, over many players.

use std::collections::BTreeMap;

use serde::Serialize;

use super::record::Playtest;

/// A count of attempts that were won or lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wins {
    /// Those that were won.
    pub won: u32,
    /// All of them.
    pub attempts: u32,
}

impl Wins {
    pub(crate) fn add(&mut self, won: bool) {
        self.won += u32::from(won);
        self.attempts += 1;
    }

    /// The share that was won, or 0 if there were none.
    pub fn share(self) -> f64 {
        f64::from(self.won) / f64::from(self.attempts.max(1))
    }
}

/// How all players fared at one location.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LocationWins {
    /// Its name.
    pub location: String,
    /// At any level.
    #[serde(flatten)]
    pub all: Wins,
    /// By the nearest whole level.
    pub by_level: BTreeMap<i8, Wins>,
}

impl LocationWins {
    /// Every location at which an attempt was won or lost, in the order in which the logs first reach them.
    pub fn of(playtests: &[Playtest]) -> Vec<Self> {
        let mut index = BTreeMap::new();
        let mut locations = Vec::new();
        for (raid, won) in playtests.iter().flat_map(Playtest::decided) {
            let at = *index.entry(&raid.location).or_insert_with(|| {
                locations.push(Self { location: raid.location.clone(), ..Self::default() });
                locations.len() - 1
            });
            locations[at].all.add(won);
            locations[at].by_level.entry(raid.level.round() as i8).or_default().add(won);
        }
        locations
    }
}
