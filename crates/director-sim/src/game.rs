//! What to play: a checked config, the game that it is meant for, and the map.

use std::sync::Arc;

use minmaxer_director::{Config, Director, InputError, Policy};
use minmaxer_text::message;
use serde::Serialize;

use crate::grid::Plan;
use crate::import::Level;
use crate::persona::Persona;
use crate::terms;
use crate::wire::Wire;

/// The most attempts to add a guard that a simulated config may have.
const MOST_EXTRA_GUARDS: u32 = 100;

/// One of the two simulated games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GameKind {
    /// Raids on guarded locations, played as a [`Campaign`](crate::Campaign).
    Heist,
    /// Checkpoints, enemies and supplies, played as a [`Survival`](crate::Survival).
    Survival,
}

impl GameKind {
    /// The simulated players of this game.
    pub fn personas(self) -> &'static [Persona] {
        match self {
            Self::Heist => Persona::ALL,
            Self::Survival => Persona::SURVIVORS,
        }
    }

    /// The policies that an evaluation of this game compares. `paper` has no rule for a game of checkpoints.
    pub fn policies(self) -> &'static [Policy] {
        match self {
            Self::Heist => Policy::ALL,
            Self::Survival => &[Policy::Fixed, Policy::Staircase, Policy::Adaptive],
        }
    }

    /// Its name in results.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What to play: a checked config, and for the heist either generated maps or an imported level.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) config: Config,
    pub(crate) plan: Option<Arc<Plan>>,
    kind: GameKind,
}

impl Game {
    /// The survival game if the config has resources, or has that game's parameters in place of the heist's.
    /// Otherwise the heist, on generated maps.
    ///
    /// # Errors
    /// If the config is out of its limits, or has no parameter that either game obeys.
    pub fn new(config: Config) -> Result<Self, InputError> {
        Director::new(config.clone())?;
        let has_its_parameters = terms::PARAMETERS.iter().any(|&name| config.own_params.contains_key(name));
        let kind = match (config.heist_params, has_its_parameters, config.resources.is_empty()) {
            (true, _, true) => GameKind::Heist,
            (_, _, false) | (false, true, _) => GameKind::Survival,
            (false, false, true) => {
                return Err(InputError::new(message!(
                    "director_unplayable",
                    "the level would change nothing in the simulated games, which need `heist_params = true` or one of the parameters {names}",
                    names = terms::PARAMETERS.join(", "),
                )));
            }
        };
        if config.params.extra_attempts.iter().any(|&attempts| attempts > MOST_EXTRA_GUARDS) {
            return Err(InputError::new(message!(
                "director_too_many_guards",
                "the simulator takes `params.extra_attempts` up to {most}",
                most = MOST_EXTRA_GUARDS,
            )));
        }
        Ok(Self { config, plan: None, kind })
    }

    /// Plays every location of the heist on this level instead, with guards in proportion to its rooms.
    ///
    /// # Errors
    /// If the level is too big to simulate, or the game is not the heist.
    pub fn on_level(self, level: &Level) -> Result<Self, InputError> {
        if self.kind != GameKind::Heist {
            return Err(InputError::new("this config plays the survival game, which has no map"));
        }
        Ok(Self { plan: Some(Arc::new(level.playable()?)), ..self })
    }

    /// Which game the config is meant for.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The config.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The config's parameters and resources that have no effect in this game.
    pub fn unplayed(&self) -> Vec<String> {
        match self.kind {
            GameKind::Heist => self.config.own_params.keys().cloned().collect(),
            GameKind::Survival => terms::unplayed(&self.config),
        }
    }

    /// The same game with a change to its config, which must keep within the config's limits.
    pub(crate) fn with(&self, change: impl FnOnce(&mut Config)) -> Self {
        let mut game = self.clone();
        change(&mut game.config);
        game
    }

    /// A director for a new campaign.
    pub(crate) fn connect(&self, seed: u64, is_logged: bool) -> Wire {
        let mut config = self.config.clone();
        config.seed = config.seed.wrapping_add(seed);
        config.rooms.required &= self.kind == GameKind::Heist;
        Wire::new(Director::new(config).expect("a game's config has been checked"), is_logged)
    }
}
