//! The bot's explanations over a whole game, kept small and turned to the world's frame.

use std::rc::Rc;

use minmaxer_wars_bot::{self as bot, Bot, Explanation};
use minmaxer_wars_engine::{Point, Side, Tick};
use serde::Serialize;
use tsify::Tsify;

use crate::xy;

/// A thought is kept for each decision, and this often between them.
const THOUGHT_EVERY: Tick = 10;

/// Whether a side can explain itself.
#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Account {
    /// It is not the bot.
    None,
    Whole,
    /// Today's bot would have acted otherwise in this tick, so it explains only what came before.
    Parted {
        tick: Tick,
    },
}

#[derive(Clone, Serialize, Tsify)]
pub struct Thought {
    tick: Tick,
    squads: Vec<Squad>,
    clusters: Vec<Cluster>,
    /// Unseen enemies, as x, y and the confidence in per cent.
    beliefs: Vec<[i16; 3]>,
    #[serde(serialize_with = "shared")]
    #[tsify(type = "Decision | null")]
    decision: Option<Rc<Decision>>,
}

fn shared<S: serde::Serializer>(decision: &Option<Rc<Decision>>, serializer: S) -> Result<S::Ok, S::Error> {
    decision.as_deref().serialize(serializer)
}

#[derive(Clone, Serialize, Tsify)]
pub struct Squad {
    key: u32,
    kind: u8,
    size: usize,
    centre: [f32; 2],
    bounds: [[f32; 2]; 2],
    #[tsify(type = "string")]
    task: &'static str,
    goal: [f32; 2],
    worth: f32,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Cluster {
    kind: u8,
    size: f32,
    bounds: [[f32; 2]; 2],
    visible: bool,
}

#[derive(Serialize, Tsify)]
pub struct Decision {
    tick: Tick,
    squad: u32,
    /// Where the squad stood.
    from: Option<[f32; 2]>,
    #[tsify(type = "string[]")]
    terms: Vec<&'static str>,
    /// By rising danger.
    candidates: Vec<Candidate>,
}

#[derive(Serialize, Tsify)]
pub struct Candidate {
    #[tsify(type = "string")]
    manoeuvre: &'static str,
    leg: [f32; 2],
    danger: f32,
    terms: Vec<f32>,
}

impl Decision {
    fn of(decision: &bot::Decision, explanation: &Explanation, side: Side) -> Self {
        let squad = explanation.squads.iter().find(|squad| squad.key == decision.squad);
        let candidates = decision.candidates.iter().map(|candidate| Candidate {
            manoeuvre: candidate.manoeuvre,
            leg: xy(side.frame(candidate.leg) - side.frame(Point::default())),
            danger: candidate.danger as f32,
            terms: candidate.terms.values().map(|&value| value as f32).collect(),
        });
        Self {
            tick: decision.tick,
            squad: decision.squad,
            from: squad.map(|squad| xy(side.frame(squad.centre))),
            terms: decision.candidates.iter().take(1).flat_map(|first| first.terms.keys().copied()).collect(),
            candidates: candidates.collect(),
        }
    }
}

impl Thought {
    fn of(explanation: &Explanation, side: Side, decision: Option<Rc<Decision>>) -> Self {
        let place = |point| xy(side.frame(point));
        let squads = explanation.squads.iter().map(|squad| Squad {
            key: squad.key,
            kind: squad.kind as u8,
            size: squad.size,
            centre: place(squad.centre),
            bounds: [squad.bounds.0, squad.bounds.1].map(place),
            task: squad.task,
            goal: place(squad.goal),
            worth: squad.worth as f32,
        });
        let clusters = explanation.clusters.iter().map(|cluster| Cluster {
            kind: cluster.kind as u8,
            size: cluster.size as f32,
            bounds: [cluster.bounds.0, cluster.bounds.1].map(place),
            visible: cluster.visible,
        });
        let beliefs = explanation.beliefs.iter().map(|belief| {
            let at = side.frame(belief.position);
            [at.x, at.y, 100.0 * belief.confidence].map(|value| value.round() as i16)
        });
        let (squads, clusters, beliefs) = (squads.collect(), clusters.collect(), beliefs.collect());
        Self { tick: explanation.tick, squads, clusters, beliefs, decision }
    }
}

/// One side's thoughts, in order.
pub struct Diary {
    pub account: Account,
    thoughts: Vec<Thought>,
}

impl Diary {
    pub fn new(is_bot: bool) -> Self {
        Self { account: if is_bot { Account::Whole } else { Account::None }, thoughts: Vec::new() }
    }

    /// Called after each of the bot's ticks. Only one in which it acted can have brought a decision.
    pub fn note(&mut self, bot: &Bot, side: Side, tick: Tick, acted: bool) {
        let is_due = tick.is_multiple_of(THOUGHT_EVERY);
        let Some(explanation) = (acted || is_due).then(|| bot.explanation()).flatten() else { return };
        let last = self.thoughts.last().and_then(|thought| thought.decision.clone());
        let fresh = explanation.decision.as_ref().filter(|new| last.as_ref().is_none_or(|old| old.tick != new.tick));
        if is_due || fresh.is_some() {
            let decision = fresh.map(|decision| Rc::new(Decision::of(decision, &explanation, side))).or(last);
            self.thoughts.push(Thought::of(&explanation, side, decision));
        }
    }

    /// The latest thought up to a tick, unless the diary stops well short of it.
    pub fn at(&self, tick: Tick) -> Option<&Thought> {
        if matches!(self.account, Account::Parted { tick: parted } if parted <= tick) {
            return None;
        }
        let known = &self.thoughts[..self.thoughts.partition_point(|thought| thought.tick <= tick)];
        known.last().filter(|thought| tick - thought.tick <= THOUGHT_EVERY)
    }
}
