//! The solver.
//!
//! [`course`] prepares the notes, and [`graph`] lists the states of the hands. [`outlook`] runs that graph backwards to
//! learn the most that any partial route can still gain, and [`sweep`] runs it forwards with the [`label`]s that pass.
//! [`search`] repeats the sweep until it is a proof, and [`batches`] proves many limits on mistakes at once.

mod batches;
mod bounds;
mod course;
mod graph;
mod label;
mod outlook;
mod prices;
mod search;
mod sieve;
mod solution;
mod sweep;

use std::ops::ControlFlow;

use minmaxer_text::InputError;
use search::Search;
pub use solution::Solution;

use crate::watch::{Halt, Watch};
use crate::{Chart, Options, Progress, Rules, Style};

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

pub(crate) fn search(
    chart: &Chart,
    rules: &Rules,
    options: &Options,
    start: Option<&Solution>,
    watch: &mut Watch<'_>,
) -> Result<(Solution, Option<Halt>), InputError> {
    options.check()?;
    let mut search = Search::new(chart, rules, options, start)?;
    let halt = search.run(watch).err();
    Ok((search.best, halt))
}

/// A best route, beside the best that plainer play reaches with the same timing and dials.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    let (top, _) = search(chart, rules, options, Some(&perfect), watch)?;
    let mut search = Search::new(chart, rules, options, Some(&perfect))?;
    let most = top.replay.tally.mistakes.saturating_sub(1);
    let mut proofs = search.prove_limits(most, watch);
    // Each limit that is left starts from the route and the bounds of the one before.
    for limit in 1..=most {
        search.best.options = limited(limit);
        match proofs.remove(&limit) {
            Some((label, route)) => search.accept_proof(&label, route),
            None if watch.is_stopped() => {
                search.best.optimal = false;
                curve.push(search.best.clone());
                break;
            }
            None => {
                watch.progress.max_mistakes = Some(limit);
                // A search that halts marks its route as not optimal.
                let _ = search.run(watch);
            }
        }
        curve.push(search.best.clone());
    }
    let mistakes = top.replay.tally.mistakes;
    if mistakes > 0 || !top.optimal {
        curve.push(Solution { options: limited(mistakes.max(1)), ..top });
    }
    Ok(curve)
}
