//! The search for sets, from a query to its answer.

use std::ops::ControlFlow;

use minmaxer_text::InputError;
use serde::Serialize;

use crate::answer::{Verdict, feasibility};
use crate::points::advice::explain;
use crate::points::fold::{self, Entry};
use crate::points::goal::Goal;
use crate::points::search::{Aim, Task};
use crate::progress::Watch;
use crate::{Fix, Game, Options, Progress, Query, Set, Sort};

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
        self.answer(query, options, &mut Watch::new(&mut observer))
    }

    fn answer(&self, query: &Query, options: &Options, watch: &mut Watch<'_>) -> Result<Answer<'_>, InputError> {
        options.check()?;
        let goal = Goal::new(self, query)?;
        let task = Task { game: self, goal: &goal, wardrobe: &goal.wardrobe(self) };
        let list = |aim, watch: &mut Watch<'_>| match options.fold {
            true => fold::top(task, aim, options.limit, watch),
            false => task
                .top(aim, options.limit, watch)
                .into_iter()
                .map(|outfit| Entry { outfit, swaps: Vec::new() })
                .collect(),
        };
        let (mut entries, mut sturdiest) = (Vec::new(), None);
        match options.sort {
            Sort::Defence => entries = list(Aim::Defence, watch),
            Sort::Damage | Sort::Forged => return Err(InputError::new("this game ranks sets by defence or slots")),
            Sort::Slots => {
                if let Some(outfit) = task.first(Aim::Defence, watch) {
                    sturdiest = Some(outfit.defence(self));
                    entries = list(Aim::FreeSlots, watch);
                    entries.extend(entries.is_empty().then(|| Entry { outfit, swaps: Vec::new() }));
                }
            }
        }
        let sets: Vec<Set<'_>> = entries.into_iter().map(|entry| self.present_entry(&goal, &entry, options)).collect();
        let feasible = feasibility(!sets.is_empty(), watch);
        let fails = feasible == Some(false);
        let explanation = options
            .explain
            .then(|| if fails { explain::fixes(self, query, &goal, options, watch) } else { Vec::new() });
        Ok(Answer {
            verdict: Verdict::new(query.id.as_ref(), feasible, watch),
            max_defence: sturdiest.max(sets.iter().map(|set| set.defence).max()),
            set: sets.first().cloned(),
            sets,
            conflicts: if fails { explain::conflicts(self, &goal, options.language) } else { Vec::new() },
            explanation,
        })
    }
}
