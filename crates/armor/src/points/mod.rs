//! The games up to Generations Ultimate, in which points in a tree add up to a skill.
//!
//! [`read`] fills the [`tables`]. [`resolve`] turns a [`query`] into a [`goal`], [`search`] proposes sets for it, the
//! [`rules`] judge them, and [`set`] presents them. [`game`] offers all of that as the methods of one type.

mod advice;
mod allowed;
mod answer;
mod catalogue;
mod charms;
mod effects;
mod game;
mod goal;
mod order;
mod own;
mod query;
mod read;
mod resolve;
mod rules;
mod sample;
mod search;
mod set;
mod swaps;
mod tables;

pub use advice::change::Change;
pub use advice::check::Checked;
pub use advice::explain::Fix;
pub use advice::extra::{Extra, Extras};
pub use advice::needs::{CharmNeed, CharmNeeds};
pub use answer::Answer;
pub use catalogue::{SkillInfo, Summary};
pub use charms::appraise::Appraisal;
pub use charms::list::{CharmFormat, CharmList};
pub use game::Game;
pub use query::{Charm, OwnPiece, Query};
pub use sample::SAMPLE_FILES;
pub use set::{Set, Swap};
