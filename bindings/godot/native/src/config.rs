//! The director's config, as a resource for the inspector.

use godot::prelude::*;
use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};
use minmaxer_director::{Config, InputError, Preset};

use crate::json;

/// A preset with its most used values changed, or else a whole config as TOML.
#[derive(GodotClass)]
#[class(init, base = Resource)]
pub struct MinmaxerConfig {
    /// The config to start from.
    #[export(enum = (survival, missions, heist))]
    #[init(val = "survival".into())]
    preset: GString,
    /// The share of attempts that the player should win.
    #[export(range = (0.01, 0.99, 0.01))]
    #[init(val = Config::default().adaptive.target)]
    target: f64,
    /// The level of a new game.
    #[export(range = (LOWEST_LEVEL, HIGHEST_LEVEL, 0.1))]
    start_level: f64,
    /// The lowest level.
    #[export(range = (LOWEST_LEVEL, HIGHEST_LEVEL, 0.1))]
    #[init(val = LOWEST_LEVEL)]
    min_level: f64,
    /// The highest level.
    #[export(range = (LOWEST_LEVEL, HIGHEST_LEVEL, 0.1))]
    #[init(val = HIGHEST_LEVEL)]
    max_level: f64,
    /// How much a fully stocked player has of each resource, where that is not as in the preset.
    #[export]
    full: VarDictionary,
    /// A whole config, as `minmaxer director config` or `calibrate` writes it. It takes the place of all of the above.
    #[export(multiline)]
    toml: GString,
    base: Base<Resource>,
}

impl MinmaxerConfig {
    pub fn to_config(&self) -> Result<Config, InputError> {
        let toml = self.toml.to_string();
        if !toml.trim().is_empty() {
            return Config::from_toml(toml);
        }
        let mut config = Preset::named(&self.preset.to_string())?.config();
        config.adaptive.target = self.target;
        config.adaptive.start_level = self.start_level;
        config.adaptive.min_level = self.min_level;
        config.adaptive.max_level = self.max_level;
        for (name, full) in json::from_variant(&self.full.to_variant()).as_object().into_iter().flatten() {
            let resource = config.resources.get_mut(name).zip(full.as_f64());
            let (resource, full) = resource.ok_or_else(|| {
                InputError::new(format!("`full`: \"{name}\" must be a resource of the preset, with a number"))
            })?;
            resource.full = full;
        }
        Ok(config)
    }
}
