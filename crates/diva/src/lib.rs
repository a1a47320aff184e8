//! Finds the highest-scoring route through a chart of Project DIVA Arcade Future Tone, and proves that none is better.
//!
//! Data flows one way: [`Chart::read`], then [`solve`], whose answer has been through the separate scorer [`replay`],
//! then [`Replay::passages`] for the player. The crate opens no file and reads no clock; [`solve_with`] takes a callback instead.
//!
//! ```
//! use minmaxer_diva::{Chart, Difficulty, Options, Rules, solve};
//!
//! let chart = Chart::read("song.csv", b"time,press,hold\n40,O,O\n41,X,X\n43,O\n46,X\n50,END")?;
//! let best = solve(&chart, &Rules::new(Difficulty::Extreme), &Options::default())?;
//! assert_eq!((best.replay.tally.score, best.replay.tally.mistakes, best.optimal), (11360, 1, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod buttons;
mod chart;
#[cfg(feature = "draw")]
mod draw;
mod options;
mod read;
mod replay;
mod route;
mod rules;
mod sheet;
mod solve;
mod time;
mod words;
mod write;

pub use buttons::Buttons;
pub use chart::{Chain, Chart, Grade, Row};
pub use minmaxer_text::{InputError, Place};
pub use options::{Objective, Options, Style, Timing};
pub use read::{Song, SongDatabase};
pub use replay::{Attainment, Hold, HoldChange, Judged, Replay, Tally, replay};
pub use route::{Action, RouteFile, Step};
pub use rules::{Difficulty, Judgement, Points, RuleSet, Rules};
pub use sheet::{Decision, Move, Passage};
pub use solve::{Comparison, Progress, Solution, compare, solve, solve_with, tradeoff};
pub use time::{Frame, Time};

/// A chart of an invented song, as CSV, to try things on.
pub const SAMPLE_CHART: &str = include_str!("../samples/paper-lanterns.csv");
