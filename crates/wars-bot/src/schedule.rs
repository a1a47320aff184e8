//! When the bot thinks, and about what.

use std::time::Duration;

use minmaxer_wars_engine::{Tick, View};

use crate::Weights;

/// Ticks between turns, at full effort.
const TURN: f64 = 5.0;
const LEAST_EFFORT: f64 = 0.05;
/// Turns between fresh goals, and between looks at a squad with nothing near it.
const TURNS_PER_PLAN: Tick = 4;
/// Turns for which a squad that has been ordered is left to get on with it.
const TURNS_AFTER_ORDER: Tick = 2;
/// An order that gains less than this waits for factories and new squads.
const URGENT_GAIN: f64 = 0.7;
/// For every so many ticks that factories and new squads go unattended, they outrank one more vehicle's gain.
const ADMINISTRATION_PATIENCE: f64 = 25.0;
/// The work allowed for each tick of the game at full effort; a unit takes a few nanoseconds.
const WORK_PER_TICK: f64 = 400_000.0;
/// The work of so many ticks may be done in advance. Beyond that, turns are this many times as long.
const WORK_ADVANCE: Tick = 1000;
const OVERWORKED_SLOWDOWN: Tick = 3;
/// The CPU time allowed at the start, and what a whole game adds. Beyond that, turns are this many times as long.
const CPU_ADVANCE: Duration = Duration::from_secs(20);
const CPU_PER_GAME: Duration = Duration::from_secs(80);
const LATE_SLOWDOWN: Tick = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    /// The work done so far, which is counted rather than timed so that games repeat.
    pub work: u64,
    /// Only a bot that has a clock counts this.
    pub time_used: Duration,
    /// When the present turn began, and its length.
    now: Tick,
    turn: Tick,
    next_turn: Tick,
    next_plan: Tick,
    administered_at: Tick,
    strike_ready_since: Tick,
}

impl Schedule {
    /// Called for every tick. Returns whether the enemy has just called a strike, which brings on a turn at once.
    pub fn follow(&mut self, view: &View) -> bool {
        if view.news().me.strike_cooldown > 0 {
            self.strike_ready_since = view.tick();
        }
        let delay = view.briefing().constants.strike_delay;
        let is_alarm = view.news().opponent.strike.is_some_and(|strike| strike.lands + 1 == view.tick() + delay);
        if is_alarm {
            self.next_turn = 0;
        }
        is_alarm
    }

    /// Begins a turn, if one is due.
    pub fn begin_turn(&mut self, view: &View, weights: &Weights) -> bool {
        let is_due = view.tick() >= self.next_turn;
        if is_due {
            self.now = view.tick();
            self.turn = self.turn_length(view, weights);
            self.next_turn = self.now + self.turn;
        }
        is_due
    }

    /// Begins a plan, if one is due in this turn. Goals change slowly, so they are not chosen in every one.
    pub fn begin_plan(&mut self) -> bool {
        let is_due = self.now >= self.next_plan;
        if is_due {
            self.next_plan = self.now + TURNS_PER_PLAN * self.turn;
        }
        is_due
    }

    /// Begins to see to factories and new squads, unless an order of this gain is more urgent.
    pub fn begin_administration(&mut self, gain: Option<f64>) -> bool {
        let backlog = f64::from(self.now.saturating_sub(self.administered_at)) / ADMINISTRATION_PATIENCE;
        let is_due = gain.is_none_or(|gain| gain < URGENT_GAIN + backlog);
        if is_due {
            self.administered_at = self.now;
        }
        is_due
    }

    /// The ticks for which the own strike has been ready.
    pub fn strike_waited(&self) -> Tick {
        self.now.saturating_sub(self.strike_ready_since)
    }

    /// When to look again at a squad that has just been judged.
    pub fn next_look(&self, is_pressing: bool) -> Tick {
        if is_pressing { self.now } else { self.now + TURNS_PER_PLAN * self.turn }
    }

    /// Own squads may be in the blast, so the next turn follows at once.
    pub fn after_strike(&mut self) {
        self.next_turn = self.now + 1;
    }

    /// Returns when to look again at the squad that was ordered.
    pub fn after_order(&mut self, view: &View, weights: &Weights) -> Tick {
        self.next_turn = match view.news().opponent.strike {
            // Others may be in the blast, and every tick counts.
            Some(_) => self.now + 1,
            None => self.next_turn.max(self.now + weights.order_interval as Tick),
        };
        self.now + TURNS_AFTER_ORDER * self.turn
    }

    /// The new squads need goals and orders as soon as they are formed.
    pub fn after_regrouping(&mut self) {
        self.next_plan = 0;
        self.next_turn = 0;
    }

    fn turn_length(&self, view: &View, weights: &Weights) -> Tick {
        let played = f64::from(view.tick()) / f64::from(view.briefing().constants.ticks.max(1));
        let effort = weights.effort.max(LEAST_EFFORT);
        let slowdown = if self.time_used > CPU_ADVANCE + CPU_PER_GAME.mul_f64(played.min(1.0)) {
            LATE_SLOWDOWN
        } else if self.work as f64 > WORK_PER_TICK * effort * f64::from(view.tick() + WORK_ADVANCE) {
            OVERWORKED_SLOWDOWN
        } else {
            1
        };
        (TURN / effort.sqrt()).round() as Tick * slowdown
    }
}
