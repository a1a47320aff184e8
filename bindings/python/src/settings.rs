//! What all the games of an environment share.

use minmaxer_wars_arena::Entrant;
use minmaxer_wars_bot::BuiltIn;
use minmaxer_wars_engine::{Constants, RuleSet, Scenario, Tick};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::observation::{self, Part};
use crate::places::FACILITIES;
use crate::request::CHOICES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Score,
    Win,
}

#[pyclass(frozen, module = "minmaxer._native")]
#[derive(Clone, Debug)]
pub struct Settings {
    pub scenario: Scenario,
    pub rules: RuleSet,
    pub frame_skip: Tick,
    pub ticks: Tick,
    pub reward: Reward,
    /// The name and the player of each side that no policy plays.
    pub built_in: [Option<(String, BuiltIn)>; 2],
}

#[pymethods]
impl Settings {
    #[new]
    fn new(
        scenario: &str,
        rules: &str,
        frame_skip: i64,
        ticks: Option<i64>,
        reward: &str,
        built_in: [Option<String>; 2],
    ) -> PyResult<Self> {
        let scenario: Scenario = scenario.parse().map_err(PyValueError::new_err)?;
        let [first, second] = built_in.map(|name| name.map(player).transpose());
        Ok(Self {
            scenario,
            rules: rules.parse().map_err(PyValueError::new_err)?,
            frame_skip: span("frame_skip", frame_skip)?,
            ticks: ticks.map_or(Ok(scenario.ticks()), |ticks| span("ticks", ticks))?,
            reward: match reward {
                "score" => Reward::Score,
                "win" => Reward::Win,
                _ => return Err(PyValueError::new_err("the rewards are score and win")),
            },
            built_in: [first?, second?],
        })
    }

    fn layout(&self) -> [Part; 8] {
        observation::layout(self.most_vehicles())
    }

    #[classattr]
    const CHOICES: [usize; 3] = CHOICES;

    /// For `pickle` and `copy`.
    fn __getnewargs__(&self) -> (String, String, Tick, Tick, &str, [Option<&str>; 2]) {
        let reward = if self.reward == Reward::Win { "win" } else { "score" };
        let names = self.built_in.each_ref().map(|seat| seat.as_ref().map(|(name, _)| name.as_str()));
        (self.scenario.to_string(), self.rules.to_string(), self.frame_skip, self.ticks, reward, names)
    }
}

impl Settings {
    /// Enough for every vehicle there can be, so that the table of vehicles is never cut short.
    pub fn most_vehicles(&self) -> usize {
        let has_factories = self.rules != RuleSet::Round1 && self.scenario != Scenario::Skirmish;
        let quickest = Constants::default().vehicles.iter().map(|stats| stats.cost).min().unwrap_or(1);
        let made = if has_factories { FACILITIES * (self.ticks / quickest) as usize } else { 0 };
        self.scenario.most_starting_vehicles() + made
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.__getnewargs__() == other.__getnewargs__()
    }

    pub fn observation_size(&self) -> usize {
        observation::size(self.most_vehicles())
    }
}

fn span(name: &str, ticks: i64) -> PyResult<Tick> {
    let most = Scenario::Whole.ticks();
    let span = Tick::try_from(ticks).ok().filter(|ticks| (1..=most).contains(ticks));
    span.ok_or_else(|| PyValueError::new_err(format!("{name} is {ticks}, and must be from 1 to {most}")))
}

fn player(name: String) -> PyResult<(String, BuiltIn)> {
    let entrant = Entrant::parse(&name).map_err(|error| PyValueError::new_err(error.to_string()))?;
    if let Some(notice) = entrant.notice() {
        Python::attach(|py| py.import("warnings")?.call_method1("warn", (notice,)).map(drop))?;
    }
    let refusal = || PyValueError::new_err(format!("{name:?} is not built in; meet it with `minmaxer.wars.play`"));
    let player = entrant.built_in().ok_or_else(refusal)?;
    Ok((name, player))
}
