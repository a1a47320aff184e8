//! `minmaxer director simulate`.

use std::path::PathBuf;

use minmaxer_director::{Outcome as RaidOutcome, Policy};
use minmaxer_director_sim::{Bot, Campaign, Ending, Persona, RaidRecord};
use minmaxer_text::escape;
use serde::Serialize;
use serde_json::json;

use super::GameFiles;
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::saving::{self, save};

/// Adapted routes shown for a raid.
const ROUTES_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Simulate {
    /// Who plays
    #[arg(long, ignore_case = true, default_value = "average", value_parser = super::one_of(Persona::ALL, Persona::name))]
    persona: Persona,
    /// How the director adapts [default: the config's, which is paper unless it says otherwise]
    #[arg(long, ignore_case = true, value_parser = super::policy_parser())]
    policy: Option<Policy>,
    /// Decides the maps, the loot and all luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    files: GameFiles,
    /// Write every step to this file as JSON Lines, for a viewer
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write the events sent to the director to this file, as a game would log them
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Print the campaign as JSON
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self) -> Outcome {
        let Self { persona, seed, .. } = self;
        let config = super::with_policy(super::read_config(self.files.config.as_deref())?, self.policy);
        let policy = config.policy;
        let game = self.files.game(config)?;
        saving::check_all(&[&self.replay, &self.log], &self.files.paths())?;
        let mut campaign = if self.log.is_some() { Campaign::logged(&game, seed) } else { Campaign::new(&game, seed) };
        let mut bot = Bot::new(persona, seed);
        match &self.replay {
            Some(path) => {
                let heading = json!({
                    "format": "minmaxer-director-replay", "version": 1, "persona": persona, "policy": policy, "seed": seed,
                });
                save(path, record(&heading, &mut bot, &mut campaign)?, &self.files.paths())?;
            }
            None => bot.play(&mut campaign),
        }
        if let Some(path) = &self.log {
            save(path, json_lines(campaign.events())?, &self.files.paths())?;
        }
        if self.json {
            return output::json(&json!({
                "persona": persona, "policy": policy, "seed": seed,
                "raids": campaign.raids(), "orders": campaign.orders(), "metrics": campaign.metrics(),
            }));
        }
        say!("The {} player under the {} policy, seed {seed}\n", persona.name(), policy.name())?;
        show(&campaign)
    }
}

pub fn json_lines(values: impl IntoIterator<Item = impl Serialize>) -> Outcome<Vec<u8>> {
    let mut lines = Vec::new();
    for value in values {
        serde_json::to_writer(&mut lines, &value).map_err(Failure::other)?;
        lines.push(b'\n');
    }
    Ok(lines)
}

/// Plays the campaign, and returns its replay.
fn record(heading: &serde_json::Value, bot: &mut Bot, campaign: &mut Campaign) -> Outcome<Vec<u8>> {
    let mut lines = json_lines([heading])?;
    let mut was_in_raid = false;
    while bot.advance(campaign) {
        if !was_in_raid {
            let raid = json!({ "raid": campaign.raids().len() + 1, "map": campaign.map(), "plan": campaign.plan() });
            lines.extend(json_lines([raid])?);
        }
        lines.extend(json_lines(campaign.frame())?);
        was_in_raid = campaign.in_raid();
    }
    Ok(lines)
}

pub fn money(value: f64) -> String {
    format!("{:.0}k", value / 1000.0)
}

fn show(campaign: &Campaign) -> Outcome {
    let raid = |(number, raid): (u32, &RaidRecord)| {
        let ending = match (raid.outcome, raid.ending) {
            (RaidOutcome::Escaped, _) if raid.alarm => "escaped, alarm",
            (RaidOutcome::Escaped, _) => "escaped",
            (RaidOutcome::Caught, Ending::Guard) => "caught by a guard",
            (RaidOutcome::Caught, _) => "caught by the alarm",
            _ => "broken off",
        };
        vec![
            number.to_string(),
            raid.location.to_owned(),
            raid.vigilance.to_string(),
            format!("{:.1}", raid.level),
            format!("{:.0} s", raid.seconds),
            ending.to_owned(),
            money(raid.takings),
            patrols(raid),
        ]
    };
    let header = [">raid", "location", ">vigilance", ">level", ">time", "outcome", ">takings", "guards' routes"];
    say!("{}\n", output::table(&header, (1..).zip(campaign.raids()).map(raid)))?;

    let orders = (1..).zip(campaign.orders()).map(|(number, order): (u32, _)| {
        let met = if order.met { "met" } else { "missed" };
        vec![
            number.to_string(),
            format!("{:.2}", order.rank),
            money(order.sum as f64),
            money(order.stock),
            met.to_owned(),
        ]
    });
    say!("{}\n", output::table(&[">order", ">rank", ">sum", ">stock when due", ""], orders))?;

    let metrics = campaign.metrics();
    say!(
        "In raids 11 to 40: {:.0}% escaped, at a mean level of {:.1} that reversed {:.1} times in ten raids; {} a raid.",
        100.0 * metrics.escape_rate,
        metrics.level,
        metrics.reversals,
        money(metrics.takings),
    )
}

fn patrols(raid: &RaidRecord) -> String {
    let adapted: Vec<_> = raid.patrols.iter().filter(|rooms| !rooms.is_empty()).map(|rooms| rooms.join("-")).collect();
    let counted = [(adapted.len().saturating_sub(ROUTES_SHOWN), "more"), (raid.patrols.len() - adapted.len(), "fixed")];
    let counted = counted.into_iter().filter(|&(count, _)| count > 0).map(|(count, kind)| format!("{count} {kind}"));
    escape::terminal(&adapted.iter().take(ROUTES_SHOWN).cloned().chain(counted).collect::<Vec<_>>().join(", "))
}
