//! The flags and arguments that several commands share.

use minmaxer_wars_arena::{Conditions, Entrant};
use minmaxer_wars_engine::{RuleSet, Scenario, Side, Tick};

use crate::failure::Outcome;
use crate::long_work;

/// The flags of every command that plays games.
#[derive(clap::Args)]
pub struct ConditionFlags {
    /// The rule set: round1 (no facilities, no fog), round2 (facilities) or final (facilities and fog)
    #[arg(long, default_value = "final")]
    rules: RuleSet,
    /// Stop after this many ticks and score the game as it stands
    #[arg(long, value_name = "N")]
    ticks: Option<Tick>,
    /// The CPU time of an outside bot; its wall time scales with this, and 0 lifts both limits
    #[arg(long, value_name = "SECONDS", default_value = "220", value_parser = long_work::seconds)]
    cpu_limit: std::time::Duration,
}

impl ConditionFlags {
    pub fn conditions(&self, scenario: Scenario) -> Conditions {
        let mut conditions = Conditions::default();
        conditions.rules = self.rules;
        conditions.scenario = scenario;
        conditions.ticks = self.ticks;
        conditions.cpu_limit = self.cpu_limit.as_secs_f64();
        conditions
    }
}

#[derive(clap::Args)]
pub struct ScenarioFlag {
    /// Where games start: whole (the contest's start, 20,000 ticks), midgame (3,500) or skirmish (1,200)
    #[arg(long, default_value = "whole")]
    pub scenario: Scenario,
}

/// Parses a PLAYER, whose files are inputs from then on.
pub fn player(text: &str) -> Outcome<Entrant> {
    let entrant = Entrant::parse(text)?;
    if let Some(notice) = entrant.notice() {
        crate::output::warn(&notice);
    }
    for file in entrant.files() {
        minmaxer_files::note_input(&file);
    }
    Ok(entrant)
}

pub fn players(texts: &[String]) -> Outcome<Vec<Entrant>> {
    texts.iter().map(|text| player(text)).collect()
}

pub fn side(text: &str) -> Result<Side, &'static str> {
    Side::BOTH.into_iter().find(|side| text.parse() == Ok(side.number())).ok_or("the sides are 1 and 2")
}
