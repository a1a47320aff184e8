//! The solver.
//!
//! [`course`] prepares the notes, and [`graph`] lists the states of the hands. [`bound`] runs that graph backwards to
//! learn the most that any partial route can still gain, and [`sweep`] runs it forwards with the [`label`]s that pass.
//! [`search`] repeats the sweep until it is a proof.

mod bound;
mod bounds;
mod course;
mod graph;
mod label;
mod prices;
mod search;
mod sieve;
mod sweep;
mod watch;

use std::ops::ControlFlow;

use minmaxer_text::InputError;
use search::Search;
use serde::{Serialize, Serializer};
pub use watch::Progress;
use watch::{Halt, Watch};

use crate::rules::START_LIFE;
use crate::{Chart, Options, Replay, RouteFile, Rules, Step, Style, Tally};

/// A route that clears the song. As JSON it is a route file, with the figures but without the rest of the replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The rules that it was solved under.
    pub rules: Rules,
    /// The limits that it keeps.
    pub options: Options,
    /// Whether it is proved that no route within the limits is better.
    pub optimal: bool,
    /// A step for each button note.
    pub route: Vec<Step>,
    /// The route as the scorer played it.
    pub replay: Replay,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            version: u32,
            #[serde(flatten)]
            rules: Rules,
            #[serde(flatten)]
            options: Options,
            optimal: bool,
            #[serde(flatten)]
            tally: Tally,
            route: &'a [Step],
        }
        let &Self { rules, options, optimal, ref route, ref replay } = self;
        File { version: RouteFile::VERSION, rules, options, optimal, tally: replay.tally, route }.serialize(serializer)
    }
}

/// The clearing route with the highest safe score, or with the highest attainment and then safe score. Among equal
/// routes it is the one with the fewest mistakes and presses off the beat.
///
/// The search allows itself under 1 GiB. If a proof would need more, the best route so far comes back as not optimal.
///
/// # Errors
/// If a value in the rules or options is out of its range.
pub fn solve(chart: &Chart, rules: &Rules, options: &Options) -> Result<Solution, InputError> {
    solve_with(chart, rules, options, |_| ControlFlow::Continue(()))
}

/// As [`solve`], calling `report` about once a millisecond. If that breaks, the best route so far comes back.
///
/// # Errors
/// As [`solve`].
pub fn solve_with(
    chart: &Chart,
    rules: &Rules,
    options: &Options,
    mut report: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Solution, InputError> {
    search(chart, rules, options, None, &mut Watch::new(&mut report)).map(|(solution, _)| solution)
}

fn search(
    chart: &Chart,
    rules: &Rules,
    options: &Options,
    start: Option<&Solution>,
    watch: &mut Watch<'_>,
) -> Result<(Solution, Option<Halt>), InputError> {
    if i32::from(options.min_life) > START_LIFE {
        return Err(InputError::new(format!("the least life may be at most {START_LIFE}, which a song starts with")));
    }
    let mut search = Search::new(chart, rules, options, start)?;
    let halt = search.run(watch).err();
    Ok((search.best, halt))
}

/// A best route, beside the best that plainer play reaches with the same timing and dials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The best in the casual style.
    pub casual: Solution,
    /// The best in the perfect style.
    pub perfect: Solution,
    /// The best in the style that was asked for.
    pub best: Solution,
}

/// As [`solve_with`], and also solves the casual and perfect styles.
///
/// # Errors
/// As [`solve`].
pub fn compare(
    chart: &Chart,
    rules: &Rules,
    options: &Options,
    mut report: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Comparison, InputError> {
    let watch = &mut Watch::new(&mut report);
    // Each style allows the routes of the one before, so it starts from that one's best.
    let mut solve_in = |style: Style, start: Option<&Solution>| {
        search(chart, rules, &Options { style, ..*options }, start, watch).map(|(solution, _)| solution)
    };
    let casual = solve_in(Style::Casual, None)?;
    let perfect = solve_in(Style::Perfect, Some(&casual))?;
    let best = match options.style {
        Style::Casual => casual.clone(),
        Style::Perfect => perfect.clone(),
        Style::Greedy => solve_in(Style::Greedy, Some(&perfect))?,
    };
    Ok(Comparison { casual, perfect, best })
}

/// The best route with at most 0, 1, 2 … mistakes, up to the number that the best route within `options` makes.
///
/// If `report` breaks, limits are left out, and at least one route in the list is not optimal.
///
/// # Errors
/// As [`solve`].
pub fn tradeoff(
    chart: &Chart,
    rules: &Rules,
    options: &Options,
    mut report: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Vec<Solution>, InputError> {
    let watch = &mut Watch::new(&mut report);
    let limited = |limit: u32| Options { max_mistakes: Some(limit), ..*options };
    let (perfect, halt) = search(chart, rules, &limited(0), None, watch)?;
    let mut curve = vec![perfect.clone()];
    if halt.is_some() || options.style != Style::Greedy {
        return Ok(curve);
    }
    let (top, halt) = search(chart, rules, options, Some(&perfect), watch)?;
    // Each limit starts from the route and the bounds of the one before.
    let mut search = Search::new(chart, rules, options, Some(&perfect))?;
    let mut stopped = halt == Some(Halt::Stopped);
    for limit in 1..top.replay.tally.mistakes {
        if stopped {
            break;
        }
        (search.best.options, watch.progress.max_mistakes) = (limited(limit), Some(limit));
        stopped = search.run(watch) == Err(Halt::Stopped);
        curve.push(search.best.clone());
    }
    let mistakes = top.replay.tally.mistakes;
    if mistakes > 0 || !top.optimal {
        curve.push(Solution { options: limited(mistakes.max(1)), ..top });
    }
    Ok(curve)
}
