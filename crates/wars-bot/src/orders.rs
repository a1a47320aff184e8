//! The action budget, and the few actions that are waiting for their tick.

use std::collections::VecDeque;

use minmaxer_wars_engine::{Action, Filter, Tick, View};

use crate::Weights;
use crate::fade::fade;

/// A dodge is a selection and an order, and loses little by starting this many ticks late.
const DODGE_ACTIONS: u32 = 2;
const DODGE_DELAY: Tick = 4;

/// With every action spent, the price has risen over this many times `scarcity` lengths of its curve.
const PRICE_RISE: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    queue: VecDeque<Action>,
    sent: VecDeque<Tick>,
    /// The group that the selection will be once the queue has run.
    selected: Option<u32>,
}

impl Orders {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// The actions that could be sent one after another from now on.
    pub fn available(&self, view: &View) -> u32 {
        view.action_limit().saturating_sub(self.counted_after(view, 1))
    }

    /// The actions that will still count against the limit after so many ticks.
    fn counted_after(&self, view: &View, ticks: Tick) -> u32 {
        let window = view.briefing().constants.action_window;
        self.sent.iter().filter(|&&tick| tick + window > view.tick() + ticks).count() as u32
    }

    /// The gain that is worth an action now. It rises as they run out, which keeps some for emergencies.
    pub fn price(&self, view: &View, weights: &Weights) -> f64 {
        let spent = 1.0 - f64::from(self.available(view)) / f64::from(view.action_limit().max(1));
        weights.action_price / fade(PRICE_RISE * weights.scarcity * spent)
    }

    /// Whether spending so many actions would leave too few to dodge a strike that could come at any moment.
    pub fn would_expose(&self, view: &View, cost: u32) -> bool {
        let opponent = view.news().opponent;
        // Actions that leave the window within a few ticks are as good as available.
        let held = self.counted_after(view, DODGE_DELAY);
        opponent.strike.is_none()
            && opponent.strike_cooldown < view.briefing().constants.action_window / 2
            && held + cost + DODGE_ACTIONS > view.action_limit()
    }

    /// The actions that ordering a group takes.
    pub fn cost(&self, group: u32) -> u32 {
        if self.selected == Some(group) { 1 } else { 2 }
    }

    pub fn order(&mut self, group: u32, action: Action) {
        if self.selected.replace(group) != Some(group) {
            self.queue.push_back(Action::Select(Filter::Group(group)));
        }
        self.queue.push_back(action);
    }

    /// Queues an action that needs no selection.
    pub fn push(&mut self, action: Action) {
        self.queue.push_back(action);
    }

    /// Queues actions that leave a group, or no known one, selected.
    pub fn regroup(&mut self, actions: Vec<Action>, selected: Option<u32>) {
        self.queue.extend(actions);
        self.selected = selected;
    }

    pub fn next(&mut self, view: &View) -> Option<Action> {
        let action = self.queue.pop_front_if(|_| view.news().me.action_cooldown == 0)?;
        self.sent.retain(|&tick| tick + view.briefing().constants.action_window > view.tick());
        self.sent.push_back(view.tick());
        Some(action)
    }
}
