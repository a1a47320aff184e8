//! Which config a game goes on under: the one that is given, or else the one that it was played under.

use minmaxer_text::InputError;

use crate::config::{Config, Policy};
use crate::director::Director;

/// What a user has said about the config. With neither field, a save or a log keeps its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConfigChoice {
    /// A config to use instead of the stored one.
    pub config: Option<Config>,
    /// A policy to use instead of the config's.
    pub policy: Option<Policy>,
}

impl From<Config> for ConfigChoice {
    fn from(config: Config) -> Self {
        Self { config: Some(config), policy: None }
    }
}

impl ConfigChoice {
    /// Whether nothing has been chosen.
    pub fn is_empty(&self) -> bool {
        self.config.is_none() && self.policy.is_none()
    }

    /// The config to use, given the one that is stored, if any.
    pub fn over(&self, stored: Option<Config>) -> Config {
        let mut config = self.config.clone().or(stored).unwrap_or_default();
        config.policy = self.policy.unwrap_or(config.policy);
        config
    }

    /// Goes on from a save, or with `None` starts a new game.
    ///
    /// # Errors
    /// As [`Director::new`], [`Director::load`] and [`Director::resume`].
    pub fn open(&self, save: Option<&str>) -> Result<Director, InputError> {
        match save {
            None => Director::new(self.over(None)),
            Some(save) if self.is_empty() => Director::resume(save),
            Some(save) => Director::load(self.over(Director::saved_config(save)?), save),
        }
    }
}
