//! Pacing within a raid: tension builds, holds, fades, and the player gets a rest.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize};

use crate::config::{Config, Pacing, Policy};
use crate::dice::Dice;
use crate::why::Short;
use crate::{Tick, Why};

/// Where a raid is in its cycle of tension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// How tense the raid is, from 0 to 1.
    pub intensity: f64,
    /// Where the raid is in its cycle.
    pub phase: Phase,
    /// What to do with idle guards.
    pub directive: Directive,
    /// With [`Directive::Press`], a room next to the player's.
    pub room: Option<&'a str>,
    config: &'a Config,
    grounds: Grounds,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Grounds {
    t: f64,
    alarm: bool,
    intensity_before: f64,
    rate: f64,
    seconds: f64,
    phase_ends: f64,
    dull_since: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pacer {
    /// Its own stream, so that how often a game ticks changes no other decision.
    dice: Dice,
    pub last_tick: f64,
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

    /// Advances to `tick`. `room` is the player's, with the rooms next to it that a guard may be sent to.
    pub fn tick<'a>(
        &mut self,
        tick: &Tick<'_>,
        room: Option<(usize, impl Iterator<Item = usize> + Clone)>,
        id_of: impl Fn(usize) -> &'a str,
        config: &'a Config,
    ) -> Pace<'a> {
        let (intensity_before, rate, seconds) = (self.intensity, rate(tick, &config.pacing), tick.t - self.last_tick);
        self.last_tick = tick.t;
        self.intensity = (intensity_before + rate * seconds).clamp(0.0, 1.0);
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
        let Self { intensity, phase, phase_ends, dull_since, .. } = *self;
        let grounds = Grounds { t: tick.t, alarm: tick.alarm, intensity_before, rate, seconds, phase_ends, dull_since };
        Pace { intensity, phase, directive, room: self.pressing.map(|[_, to]| id_of(to)), config, grounds }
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
        match before {
            Phase::Build if self.intensity >= rule.peak => {
                self.hold(Phase::Sustain, t, rule.sustain_min, rule.sustain_max)
            }
            Phase::Sustain if t >= self.phase_ends => self.phase = Phase::Fade,
            Phase::Fade if self.intensity <= rule.faded => self.hold(Phase::Relax, t, rule.relax_min, rule.relax_max),
            Phase::Relax if t >= self.phase_ends => self.phase = Phase::Build,
            _ => {}
        }
        if before != Phase::Build || self.intensity >= rule.dull_below {
            self.dull_since = t;
        }
    }

    fn hold(&mut self, phase: Phase, t: f64, shortest: f64, longest: f64) {
        self.phase = phase;
        self.phase_ends = crate::finite(t + self.dice.between(shortest, longest));
    }
}

/// The change of intensity in a second.
fn rate(tick: &Tick<'_>, rule: &Pacing) -> f64 {
    let nearness = tick.guard_distance.filter(|&d| d < rule.near_distance).map(|d| 1.0 - d / rule.near_distance);
    if !tick.seen && nearness.is_none() {
        return -rule.decay;
    }
    (if tick.seen { rule.seen_gain } else { 0.0 }) + rule.near_gain * nearness.unwrap_or(0.0)
}

impl Pace<'_> {
    /// How the intensity and the directive were reached.
    pub fn why(&self) -> Vec<Why> {
        let Grounds { t, alarm, intensity_before, rate, seconds, phase_ends, dull_since } = self.grounds;
        let rule = &self.config.pacing;
        let intensity = Why::new(
            "pacing.intensity",
            format!("Intensity is {}, changing by {} a second.", Short(self.intensity), Short(rate)),
            &[("before", intensity_before), ("rate", rate), ("seconds", seconds)],
        );
        let (phase, until) = match self.phase {
            Phase::Build => ("Tension is building", ("peak", rule.peak)),
            Phase::Sustain => ("Tension has peaked", ("phase_ends", phase_ends)),
            Phase::Fade => ("Tension is fading", ("faded", rule.faded)),
            Phase::Relax => ("The player is having a rest", ("phase_ends", phase_ends)),
        };
        let action = match (self.directive, self.phase) {
            _ if !is_on(self.config) => "pacing is off, so guards carry on",
            (Directive::Press, _) => "it has been dull for too long, so a guard comes near",
            (Directive::Withdraw, _) => "idle guards head away",
            (Directive::Hold, Phase::Fade | Phase::Relax) => "the alarm is on, so guards stay",
            (Directive::Hold, _) => "guards carry on",
        };
        let values = [
            ("t", t),
            until,
            ("alarm", f64::from(u8::from(alarm))),
            ("dull_seconds", t - dull_since),
            ("press_after", rule.press_after),
        ];
        vec![intensity, Why::new("pacing.directive", format!("{phase}: {action}."), &values)]
    }
}

impl Serialize for Pace<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Pace", 4 + usize::from(self.room.is_some()))?;
        fields.serialize_field("intensity", &self.intensity)?;
        fields.serialize_field("phase", &self.phase)?;
        fields.serialize_field("directive", &self.directive)?;
        if let Some(room) = self.room {
            fields.serialize_field("room", room)?;
        }
        fields.serialize_field("why", &self.why())?;
        fields.end()
    }
}
