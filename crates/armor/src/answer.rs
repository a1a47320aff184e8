//! The search for sets, from a query to its answer.

use std::ops::ControlFlow;

use minmaxer_text::InputError;
use serde::Serialize;

use crate::advice::explain;
use crate::fold::{self, Entry};
use crate::goal::Goal;
use crate::progress::Pulse;
use crate::search::{Aim, Task};
use crate::{Fix, Game, Options, Progress, Query, Set, Sort, limits};

/// What every kind of answer says about its query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The query's.
    pub id: Option<String>,
    /// Whether any set meets the query as given. `None` only if the work was stopped before that was known.
    pub feasible: Option<bool>,
    /// False if the work was stopped: what is listed is then valid, but may be neither the best nor all.
    pub proved: bool,
    /// Branches tried: a measure of work that is the same on every machine.
    pub steps: u64,
}

/// The best sets for a query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer<'g> {
    /// In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The highest defence of any valid set, whatever the order of `sets`.
    pub max_defence: Option<i32>,
    /// The first of `sets`.
    pub set: Option<Set<'g>>,
    /// Best first. No valid set that is left out is better than one that is listed.
    pub sets: Vec<Set<'g>>,
    /// Sentences on what in the query cannot be, such as a pinned piece that another filter rules out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<String>,
    /// With [`Options::explain`]: the single changes that would make the query succeed; none if it does already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<Fix<'g>>>,
}

impl Verdict {
    pub(crate) fn new(query: &Query, feasible: Option<bool>, pulse: &Pulse<'_>) -> Self {
        Self { id: query.id.clone(), feasible, proved: !pulse.is_stopped(), steps: pulse.steps() }
    }
}

/// What a search that has just ended says about feasibility.
pub(crate) fn feasibility(found: bool, pulse: &Pulse<'_>) -> Option<bool> {
    (found || !pulse.is_stopped()).then_some(found)
}

impl Game {
    /// Finds the best sets. Ties fall the same way on every run and every machine.
    ///
    /// `observer` is called every so often, and can stop the work; [`unwatched`](crate::unwatched) never does.
    ///
    /// # Errors
    /// If the query has a name that the game lacks, or a number or a list is out of range.
    pub fn search(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Answer<'_>, InputError> {
        self.answer(query, options, &mut Pulse::new(&mut observer))
    }

    fn answer(&self, query: &Query, options: &Options, pulse: &mut Pulse<'_>) -> Result<Answer<'_>, InputError> {
        if !(1..=limits::SETS).contains(&options.limit) {
            return Err(InputError::new(format!("the limit must be from 1 to {}", limits::SETS)));
        }
        let goal = Goal::new(self, query)?;
        let task = Task { game: self, goal: &goal, wardrobe: &goal.wardrobe(self) };
        let list = |aim, pulse: &mut Pulse<'_>| match options.fold {
            true => fold::top(task, aim, options.limit, pulse),
            false => task
                .top(aim, options.limit, pulse)
                .into_iter()
                .map(|outfit| Entry { outfit, swaps: Vec::new() })
                .collect(),
        };
        let (mut entries, mut sturdiest) = (Vec::new(), None);
        match options.sort {
            Sort::Defence => entries = list(Aim::Defence, pulse),
            Sort::Slots => {
                if let Some(outfit) = task.first(Aim::Defence, pulse) {
                    sturdiest = Some(outfit.defence(self));
                    entries = list(Aim::FreeSlots, pulse);
                    entries.extend(entries.is_empty().then(|| Entry { outfit, swaps: Vec::new() }));
                }
            }
        }
        let sets: Vec<Set<'_>> = entries.into_iter().map(|entry| self.present_entry(&goal, &entry, options)).collect();
        let feasible = feasibility(!sets.is_empty(), pulse);
        let fails = feasible == Some(false);
        let explanation = options
            .explain
            .then(|| if fails { explain::fixes(self, query, &goal, options, pulse) } else { Vec::new() });
        Ok(Answer {
            verdict: Verdict::new(query, feasible, pulse),
            max_defence: sturdiest.max(sets.iter().map(|set| set.defence).max()),
            set: sets.first().cloned(),
            sets,
            conflicts: if fails { explain::conflicts(self, &goal, options.language) } else { Vec::new() },
            explanation,
        })
    }
}
