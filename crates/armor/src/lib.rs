//! Exact armor set search for Monster Hunter: name the skills, and get the best sets that give them.
//!
//! The search is complete. No valid set that it leaves out is better than one that it lists, and it says "none" only
//! when none exists. [`LevelGame`] is for World, Rise and Wilds, and [`Game`] for MHFU, MHP3, MH3U, MH4, MH4U, MHGen
//! and MHGU. Both read their tables from bytes, and touch no file, socket, thread or clock, so they also run in a browser.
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

mod answer;
mod damage;
mod folder;
mod gear;
mod levels;
pub mod limits;
mod names;
mod points;
mod progress;
mod request;
mod sources;
mod terms;

pub use answer::{ActiveSkill, Excluded, Verdict};
pub use damage::{EffectInfo, Gain};
pub use levels::*;
pub use minmaxer_text::{InputError, Message, Place};
pub use points::*;
pub use progress::{Progress, unwatched};
pub use request::{Options, Worn};
pub use sources::{Source, SourceFile};
pub use terms::{Class, Element, Gender, Holder, Language, Part, Region, Sort};
