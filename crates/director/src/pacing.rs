//! Pacing within a raid: tension builds, holds, fades, and the player gets a rest.

use serde::{Deserialize, Serialize};

use crate::config::{Config, Pacing, Policy};
use crate::dice::Dice;
use crate::event::Tick;
use crate::live::Step;
use crate::number::{Short, finite};
use crate::params::Params;
use crate::team::Tension;
use crate::why::Why;

/// Where a raid is in its cycle of tension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Intensity has not yet peaked.
    Build,
    /// The few seconds after the peak.
    Sustain,
    /// Intensity is on its way down.
    Fade,
    /// A rest before the next build.
    Relax,
}

/// What the game should do with its idle guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Directive {
    /// Nothing special.
    Hold,
    /// Send one to [`Pace::room`], and tell it no more than that.
    Press,
    /// Have them head away from the player.
    Withdraw,
}

/// The answer to a tick. It borrows from the director, and allocates only if you ask [`why`](Self::why).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pace<'a> {
    /// How tense things are for the player, from 0 to 1.
    pub intensity: f64,
    /// Where the raid is in its cycle.
    pub phase: Phase,
    /// What to do with idle guards.
    pub directive: Directive,
    /// With [`Directive::Press`], a room next to the player's.
    pub room: Option<&'a str>,
    /// The new level, if this tick has changed it.
    pub level: Option<f64>,
    config: &'a Config,
    grounds: Grounds,
}

/// All that a tick's reasons are made from. A caller that cannot hold on to a [`Pace`] keeps this, and asks
/// [`Director::explain`](crate::Director::explain) only if someone wants to know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grounds {
    t: f64,
    alarm: bool,
    tension: Tension,
    team_intensity: f64,
    phase: Phase,
    directive: Directive,
    phase_ends: f64,
    dull_since: f64,
    step: Option<Step>,
}

/// What a tick has done to the players and to the level.
pub(crate) struct Effects {
    pub tension: Tension,
    pub team_intensity: f64,
    pub step: Option<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pacer {
    /// Its own stream, so that how often a game ticks changes no other decision.
    dice: Dice,
    pub last_tick: f64,
    /// That of the most pressed player.
    pub intensity: f64,
    phase: Phase,
    /// When `sustain` or `relax` is over.
    phase_ends: f64,
    dull_since: f64,
    /// While pressing: the player's room, and the one next to it that a guard was sent to.
    pub pressing: Option<[usize; 2]>,
}

fn is_on(config: &Config) -> bool {
    config.policy == Policy::Adaptive && config.pacing.enabled
}

impl Pacer {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            last_tick: 0.0,
            intensity: 0.0,
            phase: Phase::Build,
            phase_ends: 0.0,
            dull_since: 0.0,
            pressing: None,
        }
    }

    /// Goes on where the last attempt's pacing stopped, on a clock that starts again.
    pub fn carry_on(&mut self, last: &Self) {
        self.intensity = last.intensity;
        self.phase = last.phase;
        self.phase_ends = finite(last.phase_ends - last.last_tick).max(0.0);
    }

    /// Advances to `tick`. `room` is the player's, with the rooms next to it that a guard may be sent to.
    pub fn tick<'a>(
        &mut self,
        tick: &Tick<'_>,
        Effects { tension, team_intensity, step }: Effects,
        room: Option<(usize, impl Iterator<Item = usize> + Clone)>,
        id_of: impl Fn(usize) -> &'a str,
        config: &'a Config,
    ) -> Pace<'a> {
        self.last_tick = tick.t;
        self.intensity = team_intensity;
        self.advance_phase(tick.t, &config.pacing);

        let pressed = self.pressing.take();
        let directive = match self.phase {
            _ if !is_on(config) => Directive::Hold,
            Phase::Fade | Phase::Relax if !tick.alarm => Directive::Withdraw,
            Phase::Build if self.is_dull(tick.t, &config.pacing) => match room {
                None => Directive::Press,
                Some((room, neighbours)) => {
                    self.pressing = pressed.filter(|&[from, _]| from == room).or_else(|| self.pick(room, neighbours));
                    if self.pressing.is_some() { Directive::Press } else { Directive::Hold }
                }
            },
            _ => Directive::Hold,
        };
        let Self { phase, phase_ends, dull_since, .. } = *self;
        let Tick { t, alarm, .. } = *tick;
        Pace {
            intensity: tension.intensity,
            phase,
            directive,
            room: self.pressing.map(|[_, to]| id_of(to)),
            level: step.map(|step| step.level),
            config,
            grounds: Grounds { t, alarm, tension, team_intensity, phase, directive, phase_ends, dull_since, step },
        }
    }

    fn is_dull(&self, t: f64, rule: &Pacing) -> bool {
        self.intensity < rule.dull_below && t - self.dull_since >= rule.press_after
    }

    fn pick(&mut self, room: usize, mut neighbours: impl Iterator<Item = usize> + Clone) -> Option<[usize; 2]> {
        let choice = self.dice.index_below(neighbours.clone().count());
        neighbours.nth(choice).map(|next| [room, next])
    }

    fn advance_phase(&mut self, t: f64, rule: &Pacing) {
        let before = self.phase;
        let follows_fights = rule.threat_gain > 0.0 || rule.damage_gain > 0.0;
        match before {
            Phase::Build if self.intensity >= rule.peak => {
                self.hold(Phase::Sustain, t, rule.sustain_min, rule.sustain_max)
            }
            Phase::Sustain if t >= self.phase_ends => self.phase = Phase::Fade,
            Phase::Fade if self.intensity <= rule.faded => self.hold(Phase::Relax, t, rule.relax_min, rule.relax_max),
            // A fight that the game starts anyway puts the rest off until it is over.
            Phase::Relax if follows_fights && self.intensity >= rule.peak => self.phase = Phase::Fade,
            Phase::Relax if t >= self.phase_ends => self.phase = Phase::Build,
            _ => {}
        }
        if before != Phase::Build || self.intensity >= rule.dull_below {
            self.dull_since = t;
        }
    }

    fn hold(&mut self, phase: Phase, t: f64, shortest: f64, longest: f64) {
        self.phase = phase;
        self.phase_ends = finite(t + self.dice.between(shortest, longest));
    }
}

impl Pace<'_> {
    /// The new parameters, if this tick has changed the level.
    pub fn params(&self) -> Option<Params> {
        self.level.map(|level| Params::at(self.config, level))
    }

    /// How the intensity, the directive and any new level were reached.
    pub fn why(&self) -> Vec<Why> {
        self.grounds.why(self.config)
    }

    /// What [`why`](Self::why) is made from, as a value that borrows nothing.
    pub fn grounds(&self) -> Grounds {
        self.grounds
    }
}

impl Grounds {
    pub(crate) fn why(&self, config: &Config) -> Vec<Why> {
        let Self { t, alarm, tension, team_intensity, phase_ends, dull_since, .. } = *self;
        let Tension { before, rate, seconds, shock, intensity } = tension;
        let rule = &config.pacing;
        let damage = if shock > 0.0 { format!(", and damage has added {}", Short(shock)) } else { String::new() };
        let intensity = Why::new(
            "pacing.intensity",
            format!("Intensity is {}, changing by {} a second{damage}.", Short(intensity), Short(rate)),
            &[("before", before), ("rate", rate), ("seconds", seconds), ("shock", shock)],
        );
        let (phase, until) = match self.phase {
            Phase::Build => ("Tension is building", ("peak", rule.peak)),
            Phase::Sustain => ("Tension has peaked", ("phase_ends", phase_ends)),
            Phase::Fade => ("Tension is fading", ("faded", rule.faded)),
            Phase::Relax => ("The player is having a rest", ("phase_ends", phase_ends)),
        };
        let action = match (self.directive, self.phase) {
            _ if !is_on(config) => "pacing is off, so enemies carry on",
            (Directive::Press, _) => "it has been dull for too long, so an enemy comes near",
            (Directive::Withdraw, _) => "idle enemies keep away",
            (Directive::Hold, Phase::Fade | Phase::Relax) => "the alarm is on, so enemies stay",
            (Directive::Hold, _) => "enemies carry on",
        };
        let values = [
            ("t", t),
            ("team_intensity", team_intensity),
            until,
            ("alarm", f64::from(u8::from(alarm))),
            ("dull_seconds", t - dull_since),
            ("press_after", rule.press_after),
        ];
        let directive = Why::new("pacing.directive", format!("{phase}: {action}."), &values);
        [intensity, directive].into_iter().chain(self.step.map(Step::why)).collect()
    }
}

impl Serialize for Pace<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            intensity: f64,
            phase: Phase,
            directive: Directive,
            #[serde(skip_serializing_if = "Option::is_none")]
            room: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            level: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            params: Option<Params>,
            why: Vec<Why>,
        }
        let Self { intensity, phase, directive, room, level, .. } = *self;
        Fields { intensity, phase, directive, room, level, params: self.params(), why: self.why() }
            .serialize(serializer)
    }
}
