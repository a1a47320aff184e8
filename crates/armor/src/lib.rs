//! Exact armor set search for Monster Hunter: name the skills, and get the best sets that give them.
//!
//! The search is complete. No valid set that it leaves out is better than one that it lists, and it says "none" only
//! when none exists. It reads the tables of MHFU, MHP3, MH3U, MH4, MH4U and MHGU from bytes, and touches no file,
//! socket, thread or clock, so it also runs in a browser.
//!
//! ```
//! use minmaxer_armor::{Game, Options, Query, unwatched};
//!
//! let game = Game::sample();
//! let mut query = Query::new(["Might (L)", "Keen Edge", "Sure Step +1"]);
//! query.weapon_slots = 2;
//!
//! let answer = game.search(&query, &Options::default(), unwatched)?;
//! assert_eq!(answer.sets.len(), 10);
//! assert_eq!(answer.max_defence, Some(answer.sets[0].defence));
//! # Ok::<(), minmaxer_armor::InputError>(())
//! ```

mod advice;
mod answer;
mod catalogue;
mod charms;
mod fold;
mod game;
mod goal;
mod legal;
pub mod limits;
mod names;
mod progress;
mod query;
mod query_json;
mod read;
mod rules;
mod sample;
mod search;
mod set;
mod sources;
mod terms;

pub use advice::explain::{Change, Fix};
pub use advice::extra::{Extra, Extras};
pub use advice::needs::{CharmNeed, CharmNeeds};
pub use answer::{Answer, Verdict};
pub use catalogue::{SkillInfo, Summary};
pub use charms::{CharmFormat, CharmList};
pub use game::Game;
pub use minmaxer_text::{InputError, Place};
pub use progress::{Progress, unwatched};
pub use query::{Charm, Options, Query};
pub use sample::SAMPLE_FILES;
pub use set::{ActiveSkill, Set, Swap};
pub use sources::{Source, SourceFile};
pub use terms::{Class, Element, Gender, Holder, Language, Part, Region, Sort};
