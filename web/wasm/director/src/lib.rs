//! The director workbench's engine, for the browser.

use std::collections::BTreeSet;

use js_sys::Function;
use minmaxer_director::{Config, ConfigChoice, InputError, Policy, Preset};
use minmaxer_director_sim::{
    Aim, Attempt, Evaluation, Experiment, Game, GameKind, Moment, Overview, PatrolMap, Persona, Playthrough, Steering,
    Survival, SurvivalFrame,
};
use minmaxer_text::browser::Thrown;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A preset as TOML, with every key explained.
#[wasm_bindgen(js_name = presetConfig)]
pub fn preset_config(preset: Ts<Preset>) -> Result<String, Thrown> {
    Ok(preset.to_rust()?.config().to_toml())
}

/// A config that the simulator can play.
#[derive(Serialize, Tsify)]
pub struct CheckedConfig {
    toml: String,
    game: GameKind,
    unplayed: Vec<String>,
}

/// Checks a config file.
#[wasm_bindgen(js_name = readConfig)]
pub fn read_config(file: &str, bytes: &[u8]) -> Result<Ts<CheckedConfig>, Thrown> {
    let game = Config::from_toml(bytes).and_then(Game::new).map_err(|error| error.in_file(file))?;
    Ok(CheckedConfig { toml: minmaxer_text::decode(bytes)?, game: game.kind(), unplayed: game.unplayed() }.into_ts()?)
}

/// An evaluation, with what the page needs beyond its JSON.
#[derive(Serialize, Tsify)]
pub struct Comparison {
    evaluation: Evaluation,
    patrols: Vec<PatrolMap>,
    /// The names of the measures that are shares.
    shares: BTreeSet<&'static str>,
}

/// Plays every persona under every policy, and tells `progress` the share done.
#[wasm_bindgen]
pub fn evaluate(config: &str, campaigns: usize, seed: u32, progress: &Function) -> Result<Ts<Comparison>, Thrown> {
    let experiment = Experiment::new(Game::new(Config::from_toml(config)?)?, campaigns, seed.into());
    let report = |done, total| progress.call1(&JsValue::NULL, &(done as f64 / total as f64).into()).is_ok();
    let mut evaluation = experiment.run(report).ok_or_else(|| InputError::new("no campaign was finished"))?;
    let shares = evaluation.results.iter().filter(|row| row.is_share()).map(|row| row.metric).collect();
    Ok(Comparison { patrols: std::mem::take(&mut evaluation.patrols), shares, evaluation }.into_ts()?)
}

/// Who plays a new campaign, and under what.
#[derive(Deserialize, Tsify)]
pub struct Setup {
    policy: Policy,
    seed: u32,
    #[tsify(optional)]
    persona: Option<Persona>,
}

impl Setup {
    fn config(&self, toml: &str) -> Result<Config, InputError> {
        Ok(ConfigChoice { config: None, policy: Some(self.policy) }.over(Some(Config::from_toml(toml)?)))
    }
}

/// A [`Playthrough`], whose methods these are.
#[wasm_bindgen]
pub struct Heist(Playthrough);

#[wasm_bindgen]
#[allow(missing_docs)]
impl Heist {
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str, setup: Ts<Setup>) -> Result<Heist, Thrown> {
        let setup = setup.to_rust()?;
        Ok(Self(Playthrough::new(setup.config(config)?, setup.seed.into(), setup.persona)?))
    }

    pub fn load(save: &str) -> Result<Heist, Thrown> {
        Ok(Self(Playthrough::load(save)?))
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn buy(&mut self, kind: &str) -> Result<(), Thrown> {
        Ok(self.0.buy(kind)?)
    }

    pub fn raid(&mut self, location: &str) -> Result<(), Thrown> {
        Ok(self.0.start_raid(location)?)
    }

    pub fn aim(&mut self, aim: Ts<Aim>) -> Result<(), Thrown> {
        self.0.aim(aim.to_rust()?);
        Ok(())
    }

    pub fn step(&mut self, steps: u32, steering: Ts<Steering>) -> Result<(), Thrown> {
        self.0.step(steps, steering.to_rust()?);
        Ok(())
    }

    pub fn skip(&mut self, raids: usize) {
        self.0.skip(raids);
    }

    pub fn moment(&self) -> Result<Ts<Moment>, Thrown> {
        Ok(self.0.moment().into_ts()?)
    }

    pub fn overview(&self) -> Result<Ts<Overview>, Thrown> {
        Ok(self.0.overview().into_ts()?)
    }
}

/// A survival campaign so far.
#[derive(Serialize, Tsify)]
pub struct SurvivalView {
    frame: SurvivalFrame,
    attempts: Vec<Attempt>,
}

/// A [`Survival`] campaign that is watched.
#[wasm_bindgen]
pub struct Survivor(Survival);

#[wasm_bindgen]
impl Survivor {
    /// Starts the campaign.
    #[wasm_bindgen(constructor)]
    pub fn new(config: &str, setup: Ts<Setup>) -> Result<Survivor, Thrown> {
        let setup = setup.to_rust()?;
        let persona = setup.persona.unwrap_or(Persona::Average);
        Ok(Self(Survival::watched(&Game::new(setup.config(config)?)?, persona, setup.seed.into())))
    }

    /// Plays until so many attempts are finished, and then some steps more.
    pub fn advance(&mut self, attempts: usize, steps: u32) -> Result<Ts<SurvivalView>, Thrown> {
        self.0.play_until(attempts);
        for _ in 0..steps {
            self.0.step();
        }
        Ok(SurvivalView { frame: self.0.frame(), attempts: self.0.attempts().to_vec() }.into_ts()?)
    }
}
