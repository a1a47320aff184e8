//! `minmaxer director simulate`.

use std::path::PathBuf;

use minmaxer_director::{Outcome as RaidOutcome, Policy};
use minmaxer_director_sim::{Attempt, Bot, Campaign, Ending, Game, GameKind, Persona, RaidRecord, Survival};
use minmaxer_text::escape;
use serde_json::json;

use super::flags::{GameFlags, one_of, policy_parser};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::saving::{self, save};

/// Adapted routes shown for a raid.
const ROUTES_SHOWN: usize = 3;

fn every_persona() -> Vec<Persona> {
    let survivors = Persona::SURVIVORS.iter().filter(|persona| !Persona::ALL.contains(persona));
    Persona::ALL.iter().chain(survivors).copied().collect()
}

#[derive(clap::Args)]
pub struct Simulate {
    /// Who plays
    #[arg(long, ignore_case = true, default_value = "average", value_parser = one_of(every_persona(), Persona::name))]
    persona: Persona,
    /// How the director adapts [default: the config's, which is adaptive unless it says otherwise]
    #[arg(long, ignore_case = true, value_parser = policy_parser())]
    policy: Option<Policy>,
    /// Decides the maps, the loot and all luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    files: GameFlags,
    /// Write every step of a heist to this file as JSON Lines, for a viewer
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
        let game = self.files.game(self.policy)?;
        let personas = game.kind().personas();
        if !personas.contains(&self.persona) {
            let names: Vec<_> = personas.iter().map(|persona| persona.name()).collect();
            return Err(Failure::usage(format!(
                "this config plays the {} game, whose personas are {}",
                game.kind().name(),
                names.join(", ")
            )));
        }
        saving::check_all(&[&self.replay, &self.log])?;
        match game.kind() {
            GameKind::Heist => self.heist(&game),
            GameKind::Survival => self.survival(&game),
        }
    }

    fn heist(&self, game: &Game) -> Outcome {
        let Self { persona, seed, .. } = *self;
        let policy = game.config().policy;
        let mut campaign = if self.log.is_some() { Campaign::logged(game, seed) } else { Campaign::new(game, seed) };
        let written = match &self.replay {
            Some(path) => save(path, campaign.play_recorded(persona)),
            None => {
                Bot::new(persona, seed).play(&mut campaign);
                Ok(())
            }
        };
        let written = written.and(self.save_log(campaign.log()));
        if self.json {
            output::json(&json!({
                "persona": persona, "policy": policy, "seed": seed,
                "raids": campaign.raids(), "orders": campaign.orders(), "metrics": campaign.metrics(),
            }))?;
        } else {
            self.introduce(game)?;
            show(&campaign)?;
        }
        written
    }

    fn survival(&self, game: &Game) -> Outcome {
        let Self { persona, seed, .. } = *self;
        if self.replay.is_some() {
            return Err(Failure::usage("--replay is for the heist; --log writes all that the survival game reports"));
        }
        let mut campaign =
            if self.log.is_some() { Survival::logged(game, persona, seed) } else { Survival::new(game, persona, seed) };
        campaign.play();
        let written = self.save_log(campaign.log());
        if self.json {
            output::json(&json!({
                "persona": persona, "policy": game.config().policy, "seed": seed,
                "attempts": campaign.attempts(), "metrics": campaign.metrics(),
            }))?;
        } else {
            self.introduce(game)?;
            show_survival(&campaign)?;
        }
        written
    }

    fn save_log(&self, log: &str) -> Outcome {
        self.log.iter().try_for_each(|path| save(path, log))
    }

    fn introduce(&self, game: &Game) -> Outcome {
        say!(
            "The {} player under the {} policy, seed {}\n",
            self.persona.name(),
            game.config().policy.name(),
            self.seed
        )
    }
}

fn show_survival(campaign: &Survival) -> Outcome {
    let row = |attempt: &Attempt| {
        let outcome = if attempt.won { "won".to_owned() } else { format!("lost at {:.0}%", 100.0 * attempt.progress) };
        let amounts = [attempt.left.health, attempt.left.ammo, attempt.left.healing, attempt.ammo_given];
        let start = [
            attempt.checkpoint.to_string(),
            output::decimal(attempt.level, 1),
            format!("{:.0} s", attempt.seconds),
            outcome,
        ];
        start.into_iter().chain(amounts.map(|amount| format!("{amount:.0}"))).collect()
    };
    let header = [">checkpoint", ">level", ">time", "outcome", ">health", ">ammo", ">healing", ">ammo given"];
    say!("{}\n", output::table(&header, campaign.attempts().iter().map(row)))?;
    let metrics = campaign.metrics();
    let won = 100.0 * metrics["win_rate"];
    let level = output::decimal(metrics["level"], 1);
    let dry =
        metrics.get("dry_share").map(|share| format!("; {:.0}% of the fighting was with no ammunition", 100.0 * share));
    say!("{won:.0}% won, at a mean level of {level}{}.", dry.unwrap_or_default())
}

fn money(value: f64) -> String {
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
            raid.location.clone(),
            raid.vigilance.to_string(),
            output::decimal(raid.level, 1),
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
        "In raids 11 to 40: {:.0}% escaped, at a mean level of {} that reversed {:.1} times in ten raids; {} a raid.",
        100.0 * metrics.escape_rate,
        output::decimal(metrics.level, 1),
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
