//! What both families of games share in an answer.

use minmaxer_text::Message;
use serde::{Serialize, Serializer};

use crate::progress::Watch;

/// What every kind of answer says about its query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
    /// How the query was understood, where that is not plain: what an abbreviation was read as, what was assumed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Message>,
    /// What each word among the exclusions took out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<Excluded>,
}

/// What an exclusion took out that named a whole monster or family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Excluded {
    /// The word, as the query has it.
    pub word: String,
    /// The pieces and decorations.
    pub names: Vec<String>,
}

/// A skill that a set has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ActiveSkill<'g> {
    /// Its name.
    pub skill: &'g str,
    /// Its tree.
    pub tree: &'g str,
    /// Its threshold, which is negative for a bad skill.
    pub points: i32,
}

/// How a query was understood.
pub(crate) struct Reading {
    pub id: Option<String>,
    pub notes: Vec<Message>,
    pub excluded: Vec<Excluded>,
}

impl Reading {
    /// The verdict at the end of the work.
    pub fn verdict(self, feasible: Option<bool>, watch: &Watch<'_>) -> Verdict {
        let Self { id, notes, excluded } = self;
        Verdict { id, feasible, proved: !watch.is_stopped(), steps: watch.steps(), notes, excluded }
    }
}

/// What a search that has just ended says about feasibility.
pub(crate) fn feasibility(found: bool, watch: &Watch<'_>) -> Option<bool> {
    (found || !watch.is_stopped()).then_some(found)
}

/// For `serialize_with`: messages as plain sentences.
pub(crate) fn sentences<S: Serializer>(messages: &[Message], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(messages.iter().map(|message| &message.text))
}
