//! The games up to Generations Ultimate, in which points in a tree add up to a skill.

mod advice;
mod answer;
mod catalogue;
mod charms;
mod fold;
mod goal;
mod legal;
mod query;
mod read;
mod rules;
mod sample;
mod search;
mod set;
mod tables;

pub use advice::explain::{Change, Fix};
pub use advice::extra::{Extra, Extras};
pub use advice::needs::{CharmNeed, CharmNeeds};
pub use answer::Answer;
pub use catalogue::{SkillInfo, Summary};
pub use charms::{CharmFormat, CharmList};
pub use query::{Charm, Query};
pub use sample::SAMPLE_FILES;
pub use set::{Set, Swap};
pub use tables::Game;
