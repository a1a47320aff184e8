//! Plays every persona under every policy on the same seeds, and compares the outcomes.

mod arms;
mod bootstrap;
mod experiment;
mod findings;
mod heist;
mod patrols;
mod survival;
mod survival_goals;
mod verdict;

pub use experiment::Experiment;
pub use findings::{Curves, Estimate, Evaluation, Goal, Study};
#[cfg(feature = "draw")]
pub(crate) use findings::{WHOLE_LEVELS, level_variant, study_row};
pub use patrols::PatrolMap;
#[cfg(feature = "draw")]
pub(crate) use survival::ABLATIONS as SURVIVAL_ABLATIONS;
