//! A location's heat, which replies show as vigilance.

use serde::{Deserialize, Serialize};

use crate::config::{Config, HIGHEST_LEVEL, Policy};
use crate::event::Outcome;
use crate::number::is_default;
use crate::place::Trouble;
use crate::rooms::{self, Record};
use crate::why::Why;

const NEVER_WARY: &str = "Under this policy no location grows wary";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Location {
    pub heat: f64,
    pub visits: u64,
    /// While a raid is open here, only the records that matched none of its rooms.
    pub records: Vec<Record>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub trouble: Trouble,
}

impl Location {
    pub fn new(config: &Config) -> Self {
        Self { heat: f64::from(config.vigilance.floor), visits: 0, records: Vec::new(), trouble: Trouble::default() }
    }

    pub fn vigilance(&self, config: &Config) -> u8 {
        if matches!(config.policy, Policy::Fixed | Policy::Staircase) { 0 } else { self.heat.max(0.0) as u8 }
    }

    fn warm(&mut self, change: f64, config: &Config) {
        self.heat = (self.heat + change).clamp(f64::from(config.vigilance.floor), HIGHEST_LEVEL);
    }

    /// A raid starts somewhere else.
    pub fn rest(&mut self, config: &Config) {
        self.warm(if config.policy == Policy::Adaptive { -config.adaptive.heat_cooling } else { -1.0 }, config);
        rooms::age(&mut self.records, &config.rooms);
    }

    /// A raid starts here.
    pub fn visit(&mut self, config: &Config) -> Why {
        self.visits = self.visits.saturating_add(1);
        match config.policy {
            Policy::Fixed | Policy::Staircase => self.change(0.0, NEVER_WARY, config),
            Policy::Paper => self.change(1.0, "A raid starts here", config),
            Policy::Adaptive => self.change(0.0, "Only escapes make a location wary", config),
        }
    }

    /// A raid ends here.
    pub fn leave(&mut self, outcome: Outcome, alarm: bool, config: &Config) -> Why {
        let (change, cause) = match (config.policy, outcome) {
            (Policy::Fixed | Policy::Staircase, _) => (0.0, NEVER_WARY),
            (Policy::Paper, Outcome::Caught) => (HIGHEST_LEVEL - self.heat, "The player was caught"),
            (Policy::Paper, _) if alarm => (1.0, "The alarm went off"),
            (Policy::Paper, _) => (0.0, "There was no alarm"),
            (Policy::Adaptive, Outcome::Escaped) => (config.adaptive.heat_gain, "The player got away"),
            (Policy::Adaptive, _) => (0.0, "A failed raid never makes the retry harder"),
        };
        self.change(change, cause, config)
    }

    fn change(&mut self, change: f64, cause: &str, config: &Config) -> Why {
        let before = self.heat;
        let shown_before = self.vigilance(config);
        self.warm(change, config);
        let shown = self.vigilance(config);
        let text =
            format!("{cause}: vigilance {} {shown}.", if shown == shown_before { "stays at" } else { "becomes" });
        let floor = f64::from(config.vigilance.floor);
        let values = [
            ("before", before),
            ("change", change),
            ("floor", floor),
            ("heat", self.heat),
            ("vigilance", shown.into()),
        ];
        Why::new("vigilance", text, &values)
    }
}
