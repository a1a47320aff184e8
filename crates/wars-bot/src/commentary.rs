//! The bot's explanations over a whole game, kept small.

use minmaxer_wars_engine::{Side, Tick};
use serde::Serialize;

use crate::{BeliefNote, Bot, Decision, Explanation};

/// Squads and clusters are kept for each order, and this often between them.
const EXPLAIN_EVERY: Tick = 10;
/// Beliefs take the most memory and change slowly, so they are kept less often.
const BELIEFS_EVERY: Tick = 40;

/// Whether a side can explain itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Account {
    /// It is not the bot.
    None,
    /// It can, throughout.
    Whole,
    /// Today's bot would have acted otherwise, so it explains only what came before.
    Parted {
        /// When.
        tick: Tick,
    },
}

/// What the bot on one side thought, tick by tick, in the world's frame.
#[derive(Clone, Debug)]
pub struct Commentary {
    /// How far it is to be trusted.
    pub account: Account,
    side: Side,
    /// Without their beliefs and decisions. All three lists ascend by tick.
    explanations: Vec<Explanation>,
    beliefs: Vec<(Tick, Vec<BeliefNote>)>,
    decisions: Vec<Decision>,
}

impl Commentary {
    /// Before the first tick.
    pub fn new(side: Side, is_bot: bool) -> Self {
        let account = if is_bot { Account::Whole } else { Account::None };
        Self { account, side, explanations: Vec::new(), beliefs: Vec::new(), decisions: Vec::new() }
    }

    /// Called after each of the bot's ticks.
    pub fn note(&mut self, bot: &Bot) {
        let Some((tick, decided)) = bot.ticks() else { return };
        let is_known = self.explanations.last().is_some_and(|last| last.tick == tick);
        let is_due = !is_known && (decided == Some(tick) || tick.is_multiple_of(EXPLAIN_EVERY));
        let Some(explanation) = is_due.then(|| bot.explanation()).flatten() else { return };
        let mut explanation = explanation.in_frame(self.side);
        let beliefs = std::mem::take(&mut explanation.beliefs);
        self.beliefs.extend(tick.is_multiple_of(BELIEFS_EVERY).then_some((tick, beliefs)));
        self.decisions.extend(explanation.decision.take().filter(|decision| decision.tick == tick));
        self.explanations.push(explanation);
    }

    /// The latest explanation up to a tick, unless the commentary stops well short of it.
    pub fn at(&self, tick: Tick) -> Option<Explanation> {
        if matches!(self.account, Account::Parted { tick: parted } if parted <= tick) {
            return None;
        }
        let explanation =
            latest(&self.explanations, |it| it.tick <= tick).filter(|it| tick - it.tick <= EXPLAIN_EVERY)?;
        Some(Explanation {
            beliefs: latest(&self.beliefs, |it| it.0 <= tick).map(|it| it.1.clone()).unwrap_or_default(),
            decision: latest(&self.decisions, |it| it.tick <= tick).cloned(),
            ..explanation.clone()
        })
    }
}

fn latest<T>(items: &[T], is_past: impl Fn(&T) -> bool) -> Option<&T> {
    items[..items.partition_point(is_past)].last()
}
