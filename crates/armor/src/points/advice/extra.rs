//! Which further skills fit.

use std::ops::ControlFlow;

use minmaxer_text::InputError;
use serde::Serialize;

use crate::answer::feasibility;
use crate::points::goal::{Goal, Wardrobe};
use crate::points::rules::Outfit;
use crate::points::search::{Aim, Task};
use crate::points::tables::{Id, Tree};
use crate::progress::Watch;
use crate::{Game, Options, Progress, Query, Set, Verdict};

/// The skills that could each be added to a query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extras<'g> {
    /// In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// At most one for each tree, in table order.
    pub extra: Vec<Extra<'g>>,
}

/// The strongest skill of a tree that still fits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extra<'g> {
    /// The skill.
    pub skill: &'g str,
    /// Its tree.
    pub tree: &'g str,
    /// Its threshold.
    pub points: i32,
    /// A set that has it as well: a proof, and not necessarily the best such set.
    pub set: Set<'g>,
}

impl Game {
    /// Finds, for each tree, the strongest positive skill of the hunter's class that could be added to the query.
    ///
    /// # Errors
    /// As [`Game::search`].
    pub fn extra(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Extras<'_>, InputError> {
        self.extras(query, options, &mut Watch::new(&mut observer))
    }

    fn extras(&self, query: &Query, options: &Options, watch: &mut Watch<'_>) -> Result<Extras<'_>, InputError> {
        let mut goal = Goal::new(self, query)?;
        let wardrobe = goal.wardrobe(self);
        let found = Task { game: self, goal: &goal, wardrobe: &wardrobe }.first(Aim::Any, watch);
        let feasible = feasibility(found.is_some(), watch);
        let mut extra = Vec::new();
        // A further positive skill only tightens a query, so one that fails has none.
        for (done, tree) in self.trees.iter().enumerate().take_while(|_| found.is_some()) {
            watch.set_searches(done, self.trees.len());
            if let Some((id, outfit)) = self.strongest(tree, &mut goal, &wardrobe, watch) {
                let (skill, set) = (self.skill(id), self.present(&goal, &outfit, options));
                let (name, tree) = (skill.name.get(options.language), tree.name.get(options.language));
                extra.push(Extra { skill: name, tree, points: skill.threshold.into(), set });
            }
        }
        Ok(Extras { verdict: Verdict::new(query.id.as_ref(), feasible, watch), extra })
    }

    fn strongest(
        &self,
        tree: &Tree,
        goal: &mut Goal,
        wardrobe: &Wardrobe,
        watch: &mut Watch<'_>,
    ) -> Option<(Id, Outfit)> {
        let wanted = tree.skills.iter().filter(|skill| goal.skills.contains(skill));
        let implied = wanted.map(|&skill| self.skill(skill).threshold).fold(0, i16::max);
        let mut best: Option<(Id, Outfit)> = None;
        for (id, skill) in tree.skills.iter().map(|&id| (id, self.skill(id))) {
            if skill.threshold <= implied || skill.class.is_some_and(|class| class != goal.class) {
                continue;
            }
            goal.skills.push(id);
            let known = best.as_ref().map(|(_, outfit)| outfit).filter(|outfit| outfit.meets(self, goal)).cloned();
            let found = known.or_else(|| Task { game: self, goal, wardrobe }.first(Aim::Any, watch));
            goal.skills.pop();
            let Some(outfit) = found else { break };
            best = Some((id, outfit));
        }
        best
    }
}
