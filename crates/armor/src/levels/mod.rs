//! World, Rise and Wilds, in which skills have levels, slots have sizes and armor has set bonuses.
//!
//! [`read`] fills the [`tables`]. [`resolve`] turns a [`query`] into a [`goal`], [`search`] proposes sets for it, the
//! [`rules`] judge them, and [`set`] presents them. [`game`] offers all of that as the methods of one type.

mod advice;
mod answer;
mod catalogue;
mod game;
mod goal;
mod lists;
mod order;
mod own;
mod query;
mod read;
mod resolve;
mod rolls;
mod rules;
mod sample;
mod search;
mod set;
mod slots;
mod tables;
#[cfg(test)]
mod tests;
mod wish;

pub use advice::change::LevelChange;
pub use advice::check::LevelChecked;
pub use advice::explain::LevelFix;
pub use advice::extra::{LevelExtra, LevelExtras};
pub use advice::needs::{LevelNeed, LevelNeeds};
pub use answer::LevelAnswer;
pub use catalogue::{DecorationInfo, LevelSkill, LevelSummary, WeaponInfo};
pub use game::LevelGame;
pub use lists::charms::{LevelAppraisal, LevelCharmFormat};
pub use lists::listed::Listed;
pub use query::{LevelCharm, LevelPiece, LevelQuery};
pub use sample::LEVEL_SAMPLE_FILES;
pub use set::LevelSet;
pub use slots::{Slot, SlotKind};
pub use tables::Edition;
