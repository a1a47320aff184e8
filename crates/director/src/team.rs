//! The players of a game: one without a name, or several in co-op.

use minmaxer_text::{did_you_mean, quote};
use serde::{Deserialize, Serialize};

use crate::config::{Config, Pacing};
use crate::error::{EventError, check_amount};
use crate::event::{Amounts, Tick};
use crate::limits;
use crate::number::finite;
use crate::stock::{Spending, Stock};

/// Seconds after the last damage for which low health still means that the player is in trouble.
const TROUBLE_LASTS: f64 = 60.0;
/// Losing this share of `full` within [`SUDDEN_SECONDS`], just as a crate is opened, is throwing it away.
const SUDDEN_SHARE: f64 = 0.125;
const SUDDEN_SECONDS: f64 = 1.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Player {
    /// Empty for the player of events that name none.
    pub name: String,
    /// Whether the game has mentioned them in this attempt.
    pub present: bool,
    pub intensity: f64,
    pub last_tick: f64,
    /// When the stocks were last brought up to date.
    pub last_event: f64,
    pub last_damage: Option<f64>,
    /// Whether they were fighting at the last tick, if the game said.
    pub fighting: Option<bool>,
    pub fight_seconds: f64,
    /// The part of `fight_seconds` with nothing to fight with.
    pub dry_seconds: f64,
    /// One for each of the config's resources, in its order.
    pub stocks: Vec<Stock>,
}

/// How a tick changed a player's intensity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tension {
    pub before: f64,
    pub rate: f64,
    pub seconds: f64,
    /// What damage added.
    pub shock: f64,
    pub intensity: f64,
}

/// Checks that each amount is of one of the config's resources.
pub(crate) fn check_amounts(field: &str, amounts: Amounts<'_>, config: &Config) -> Result<(), EventError> {
    for (index, &(name, amount)) in amounts.iter().enumerate() {
        if !config.resources.keys().any(|known| known == name) {
            let hint = did_you_mean(name, config.resources.keys().map(String::as_str));
            let message = format!("`{field}` names {}, which is not in the config's [resources]{hint}", quote(name));
            return Err(EventError::bad_field(message));
        }
        if amounts[..index].iter().any(|&(earlier, _)| earlier == name) {
            return Err(EventError::bad_field(format!("`{field}` names {} twice", quote(name))));
        }
        // Games often let a last blow take health below 0.
        let is_overkill = amount < 0.0 && field == "have" && config.resources[name].vital;
        check_amount(field, if is_overkill { -amount } else { amount })?;
    }
    Ok(())
}

impl Player {
    /// `==` would hand two empty names to `memcmp`, which on some processors takes longer over them than a whole tick.
    fn is_named(&self, name: &str) -> bool {
        if name.is_empty() { self.name.is_empty() } else { self.name == name }
    }

    /// Lines the stocks up with the config's resources, which may have changed since the game was saved.
    fn restock(&mut self, config: &Config) {
        let old = std::mem::take(&mut self.stocks);
        for (name, resource) in &config.resources {
            let kept = old.iter().find(|stock| stock.resource == *name).cloned();
            self.stocks.push(kept.unwrap_or_else(|| Stock::new(name, resource, &config.supplies)));
        }
    }

    pub fn tick(&mut self, tick: &Tick<'_>, config: &Config) -> Tension {
        let rule = &config.pacing;
        let is_near = tick.guard_distance.is_some_and(|metres| metres < rule.near_distance);
        let fighting = if tick.seen || is_near { Some(true) } else { tick.threats.map(|threats| threats > 0) };
        let is_idle = fighting == Some(false) && self.fighting != Some(true);
        let seconds = tick.t - self.last_tick;
        let damage = self.report(tick.have, tick.t, if is_idle { Spending::Idle } else { Spending::Needed }, config);
        if fighting == Some(true) {
            self.fight_seconds += seconds;
            self.dry_seconds += if self.is_dry(config) { seconds } else { 0.0 };
        }
        let before = self.intensity;
        let rate = intensity_rate(tick, rule);
        let shock = rule.damage_gain * damage;
        self.intensity = ((before + rate * seconds).max(0.0) + shock).min(1.0);
        self.fighting = fighting;
        self.last_tick = tick.t;
        Tension { before, rate, seconds, shock, intensity: self.intensity }
    }

    /// Takes in the amounts that come with a supply or with the end of an attempt.
    pub fn report_between_ticks(&mut self, have: Amounts<'_>, t: f64, config: &Config) {
        for (stock, resource) in self.stocks.iter_mut().zip(config.resources.values()) {
            let is_just_reported = stock.reported.is_some_and(|reported| t - reported <= SUDDEN_SECONDS);
            let Some(amount) = reported_amount(&stock.resource, have).filter(|_| is_just_reported) else { continue };
            if resource.is_ammunition() && stock.fall_to(amount, resource) > SUDDEN_SHARE * resource.full {
                stock.report(amount, t, Spending::Idle, resource, &config.supplies);
            }
        }
        let spending = if self.fighting == Some(false) { Spending::Idle } else { Spending::Needed };
        let damage = self.report(have, t, spending, config);
        self.intensity = (self.intensity + config.pacing.damage_gain * damage).min(1.0);
    }

    /// Returns the damage taken, in whole vital resources.
    fn report(&mut self, have: Amounts<'_>, t: f64, spending: Spending, config: &Config) -> f64 {
        let mut damage = 0.0;
        for (stock, resource) in self.stocks.iter_mut().zip(config.resources.values()) {
            stock.pass_time(t - self.last_event, resource, &config.supplies);
            let Some(amount) = reported_amount(&stock.resource, have) else { continue };
            if resource.vital {
                damage = finite(damage + stock.fall_to(amount, resource) / resource.full);
            }
            stock.report(amount, t, spending, resource, &config.supplies);
        }
        self.last_event = t;
        if damage > 0.0 {
            self.last_damage = Some(t);
        }
        damage
    }

    /// Whether they have run out of all that they fight with.
    fn is_dry(&self, config: &Config) -> bool {
        let stocks = self.stocks.iter().zip(config.resources.values());
        let mut amounts = stocks.filter(|(_, resource)| resource.is_ammunition()).filter_map(|(stock, _)| stock.amount);
        amounts.next() == Some(0.0) && amounts.all(|amount| amount == 0.0)
    }

    /// The vital resources that the game has reported in this attempt, each with its `full`.
    fn vitals<'a>(&'a self, config: &'a Config) -> impl Iterator<Item = (&'a Stock, f64)> {
        let stocks = self.stocks.iter().zip(config.resources.values());
        stocks
            .filter(|(stock, resource)| resource.vital && stock.reported.is_some())
            .map(|(stock, it)| (stock, it.full))
    }

    /// The lowest share of `full` among the vital resources.
    pub fn health(&self, config: &Config) -> Option<f64> {
        self.vitals(config).filter_map(|(stock, full)| Some(finite(stock.amount? / full))).reduce(f64::min)
    }

    pub fn was_hurt_lately(&self, t: f64) -> bool {
        self.last_damage.is_some_and(|hurt| t - hurt <= TROUBLE_LASTS)
    }

    /// From 0 to 1: what is left of all the health that they had in this attempt, healing included.
    fn margin(&self, config: &Config) -> Option<f64> {
        let margin = |(stock, full): (&Stock, f64)| Some(stock.amount? / finite(stock.amount? + stock.used).max(full));
        self.vitals(config).filter_map(margin).reduce(f64::min)
    }

    /// From 0 to 1: how far having run out explains a loss.
    fn shortage(&self, config: &Config) -> f64 {
        if self.is_dry(config) { 1.0 } else { self.dry_seconds / self.fight_seconds.max(1.0) }
    }
}

fn reported_amount(resource: &str, amounts: Amounts<'_>) -> Option<f64> {
    amounts.iter().find(|(name, _)| *name == resource).map(|&(_, amount)| amount.max(0.0))
}

/// The change of intensity in a second.
fn intensity_rate(tick: &Tick<'_>, rule: &Pacing) -> f64 {
    let nearness = tick.guard_distance.filter(|&d| d < rule.near_distance).map(|d| 1.0 - d / rule.near_distance);
    let threat = rule.threat_gain * f64::from(tick.threats.unwrap_or(0));
    if !tick.seen && nearness.is_none() && threat == 0.0 {
        return -rule.decay;
    }
    (if tick.seen { rule.seen_gain } else { 0.0 }) + rule.near_gain * nearness.unwrap_or(0.0) + threat
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Team(pub Vec<Player>);

impl Team {
    pub fn restock(&mut self, config: &Config) {
        for player in &mut self.0 {
            player.restock(config);
        }
    }

    pub fn check_name(&self, name: &str) -> Result<(), EventError> {
        if name.len() > limits::NAME_BYTES {
            return Err(EventError::bad_field(format!("`player` may have at most {} bytes", limits::NAME_BYTES)));
        }
        if self.0.len() >= limits::PLAYERS && self.0.iter().all(|player| player.present && !player.is_named(name)) {
            return Err(EventError::bad_field(format!("`player` is new, and the limit is {}", limits::PLAYERS)));
        }
        Ok(())
    }

    /// The player of this name. One who is new to the attempt joins as of `last_tick`, the team's.
    pub fn join(&mut self, name: &str, last_tick: f64, config: &Config) -> &mut Player {
        let index = self.0.iter().position(|player| player.is_named(name)).unwrap_or_else(|| {
            if self.0.len() >= limits::PLAYERS {
                self.0.retain(|player| player.present);
            }
            let mut player = Player { name: name.to_owned(), ..Player::default() };
            player.restock(config);
            self.0.push(player);
            self.0.len() - 1
        });
        let player = &mut self.0[index];
        if !std::mem::replace(&mut player.present, true) {
            player.last_tick = last_tick;
            player.last_event = last_tick;
        }
        player
    }

    pub fn start_attempt(&mut self, is_retry: bool, config: &Config) {
        // The player without a name is made here, so that a game of one player never allocates in a tick.
        if self.0.is_empty() {
            self.join("", 0.0, config);
        }
        for player in &mut self.0 {
            let intensity = if config.pacing.carry_over && player.present { player.intensity } else { 0.0 };
            let name = std::mem::take(&mut player.name);
            *player = Player { name, intensity, stocks: std::mem::take(&mut player.stocks), ..Player::default() };
            for (stock, resource) in player.stocks.iter_mut().zip(config.resources.values()) {
                stock.start_attempt(is_retry, resource, &config.supplies);
            }
        }
    }

    pub fn present(&self) -> impl Iterator<Item = &Player> {
        self.0.iter().filter(|player| player.present)
    }

    /// The intensity of the most pressed player. That of one who has fallen silent decays, so they hold nobody up.
    pub fn intensity(&self, t: f64, rule: &Pacing) -> f64 {
        let silence = |player: &Player| (t - player.last_tick - SUDDEN_SECONDS).max(0.0);
        self.present().map(|player| player.intensity - rule.decay * silence(player)).fold(0.0, f64::max)
    }

    pub fn margin(&self, config: &Config) -> Option<f64> {
        mean(self.present().filter_map(|player| player.margin(config)))
    }

    pub fn shortage(&self, config: &Config) -> f64 {
        mean(self.present().map(|player| player.shortage(config))).unwrap_or(0.0)
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
