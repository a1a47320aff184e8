//! Plans routes through charts of Project DIVA Arcade Future Tone: for a player whose presses scatter, with [`plan`], and
//! for frame-perfect hands, with [`solve`], which proves that no route is better.
//!
//! Data flows one way: [`Chart::read`], then [`plan`] or [`solve`], whose answer has been through the separate scorer
//! [`replay`], then [`Replay::passages`] for the player. [`appraise`] says what any route is worth in human hands. The
//! crate opens no file and reads no clock; [`plan_with`] and [`solve_with`] take a callback instead.
//!
//! ```
//! use minmaxer_diva::{Chart, Difficulty, Options, Rules, Scatter, plan, solve};
//!
//! let chart = Chart::read("song.csv", b"time,press,hold\n40,O,O\n41,X,X\n43,O\n46,X\n50,END")?;
//! let best = solve(&chart, &Rules::new(Difficulty::Extreme), &Options::default())?;
//! assert_eq!((best.replay.tally.score, best.replay.tally.mistakes, best.optimal), (11360, 1, true));
//!
//! let hers = plan(&chart, &Rules::for_a_human(Difficulty::Extreme), &Options::for_a_human(), Scatter::new(22.0)?)?;
//! assert!(hers.appraisal.forecast.mean_score > 8800.0 && hers.appraisal.plain.mean_score < 4800.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod buttons;
mod chart;
mod difficulty;
#[cfg(feature = "draw")]
mod draw;
mod hands;
mod human;
mod learn;
mod options;
mod plan;
mod practice;
mod read;
mod replay;
mod route;
mod rules;
mod sheet;
mod solve;
mod time;
mod trail;
mod watch;
mod words;
mod write;

pub use buttons::Buttons;
pub use chart::{Chain, Chart, Row};
pub use difficulty::{Difficulty, Grade};
pub use hands::plain_route;
pub use human::{Forecast, Scatter, forecast};
pub use learn::{Appraisal, Difference, RatedPassage, Stage, appraise, review, stages};
pub use minmaxer_text::{InputError, Place};
pub use options::{Objective, Options, Style, Timing};
pub use plan::{Plan, plan, plan_with};
pub use practice::{Attempt, KeyEvent, score_attempt};
pub use read::{SheetFile, Song, SongDatabase};
pub use replay::{Attainment, Hold, HoldChange, Judged, Replay, Tally, replay};
pub use route::{Action, RouteFile, Step};
pub use rules::{Judgement, Points, RuleSet, Rules};
pub use sheet::{Decision, Move, Passage};
pub use solve::{Comparison, Solution, compare, solve, solve_with, tradeoff};
pub use time::{Frame, Time};
pub use watch::Progress;

/// A chart of an invented song, as CSV, to try things on.
pub const SAMPLE_CHART: &str = include_str!("../samples/paper-lanterns.csv");
/// A player's own route through [`SAMPLE_CHART`], as a typed sheet.
pub const SAMPLE_SHEET: &str = include_str!("../samples/my-route.txt");
