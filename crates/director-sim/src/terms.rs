//! What the survival game takes from the config: the parameters that it obeys, and the names of its resources.

use minmaxer_director::config::Resource;
use minmaxer_director::{Config, Params};

/// What a fully stocked player has of health, ammunition and healing, in the game's own units.
pub(crate) const FULL: [f64; 3] = [100.0, 90.0, 3.0];
pub(crate) const PARAMETERS: [&str; 5] = ["enemy_health", "enemy_damage", "supplies", "extra_enemies", "hints"];
const MOST_EXTRA_ENEMIES: f64 = 100.0;

/// All that the level changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difficulty {
    pub enemy_health: f64,
    pub enemy_damage: f64,
    pub supplies: f64,
    pub extra_enemies: u32,
    pub hints: bool,
}

impl Difficulty {
    pub fn new(params: &Params) -> Self {
        let factor = |name| params.number(name).unwrap_or(1.0).max(0.0);
        Self {
            enemy_health: factor("enemy_health"),
            enemy_damage: factor("enemy_damage"),
            supplies: factor("supplies"),
            extra_enemies: params.number("extra_enemies").unwrap_or(0.0).min(MOST_EXTRA_ENEMIES) as u32,
            hints: params.switch("hints").unwrap_or(false),
        }
    }
}

/// The config's names for health, ammunition and healing, each with its units for one of the game's.
#[derive(Clone, Debug)]
pub(crate) struct Names([Option<(String, f64)>; 3]);

impl Names {
    pub fn new(config: &Config) -> Self {
        let roles: [fn(&Resource) -> bool; 3] =
            [|it| it.vital, Resource::is_ammunition, |it| !it.vital && it.restores.is_some()];
        Self(std::array::from_fn(|role| {
            let (name, resource) = config.resources.iter().find(|(_, resource)| roles[role](resource))?;
            Some((name.clone(), resource.full / FULL[role]))
        }))
    }

    /// Those of these amounts of health, ammunition and healing that the config has a resource for.
    pub fn amounts(&self, amounts: [f64; 3]) -> Vec<(&str, f64)> {
        let named = self.0.iter().zip(amounts);
        named.filter_map(|(name, amount)| name.as_ref().map(|(name, units)| (name.as_str(), amount * units))).collect()
    }

    /// What `lookup` gives for each of the three, in the game's units.
    pub fn read(&self, lookup: impl Fn(&str) -> Option<f64>) -> [Option<f64>; 3] {
        self.0.each_ref().map(|name| name.as_ref().and_then(|(name, units)| Some(lookup(name)? / units)))
    }
}

/// The config's parameters and resources that this game has no use for.
pub(crate) fn unplayed(config: &Config) -> Vec<String> {
    let names = Names::new(config);
    let parameters = config.parameters().map(|(name, _)| name).filter(|name| !PARAMETERS.contains(name));
    let resources = config.resources.keys().filter(|name| !names.0.iter().flatten().any(|(used, _)| used == *name));
    parameters.map(str::to_owned).chain(resources.cloned()).collect()
}
