//! Where guards walk over a whole campaign.

use minmaxer_director::Policy;
use serde::Serialize;

use crate::campaign::Campaign;
use crate::game::Game;
use crate::persona::Persona;
use crate::thief::Bot;

/// The tiles that guards patrolled in 40 raids on one location.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PatrolMap {
    /// The policy.
    pub policy: Policy,
    /// The location.
    pub location: String,
    /// For each row and tile, the raids in which a guard crossed it before any alarm. `None` where there never was floor.
    pub raids: Vec<Vec<Option<u8>>>,
}

pub(super) fn maps(game: &Game, seed: u64) -> Vec<PatrolMap> {
    Policy::ALL.iter().filter_map(|&policy| map(game, policy, seed)).collect()
}

fn map(game: &Game, policy: Policy, seed: u64) -> Option<PatrolMap> {
    let game = game.with(|config| config.policy = policy);
    let mut campaign = Campaign::new(&game, seed);
    let mut bot = Bot::new(Persona::Farmer, seed);
    let mut raids: Vec<Vec<Option<u8>>> = Vec::new();
    let mut crossed = std::collections::BTreeSet::new();
    while bot.advance(&mut campaign) {
        crossed.extend(campaign.raid.as_ref()?.patrolling());
        if campaign.in_raid() {
            continue;
        }
        let tiles = campaign.map()?.tiles;
        raids.resize(tiles.len(), vec![None; tiles[0].len()]);
        for (count, tile) in raids.iter_mut().flatten().zip(tiles.concat().bytes()) {
            *count = count.or((tile != b'#').then_some(0));
        }
        for [x, y] in std::mem::take(&mut crossed) {
            *raids[y as usize][x as usize].get_or_insert(0) += 1;
        }
    }
    Some(PatrolMap { policy, location: campaign.raids().first()?.location.clone(), raids })
}
