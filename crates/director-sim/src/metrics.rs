//! The measures of one campaign.

use serde::Serialize;

/// The first raids, in which the director is still finding the player, count for no measure.
pub(crate) const WARM_UP: usize = 10;
pub(crate) const WINDOW: usize = 10;
/// Escapes in a window that are neither a walkover nor a wall.
const FLOW: std::ops::RangeInclusive<usize> = 6..=9;

/// The measures of a campaign, over raids 11 to 40. A measure with nothing to count yet is NaN, which is `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The share of raids escaped.
    pub escape_rate: f64,
    /// The share of all runs of ten raids that had 6 to 9 escapes.
    pub flow_share: f64,
    /// Turns of the base level in ten raids.
    pub reversals: f64,
    /// The stock after the last raid, over the open order.
    pub stock_cover: f64,
    /// The mean value brought home from a raid.
    pub takings: f64,
    /// The mean level played.
    pub level: f64,
    /// The share of orders met.
    pub orders_met: f64,
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub(crate) fn share(flags: impl IntoIterator<Item = bool>) -> f64 {
    mean(flags.into_iter().map(f64::from))
}

pub(crate) fn flow_share(escapes: &[bool]) -> f64 {
    share(escapes.windows(WINDOW).map(|window| FLOW.contains(&window.iter().filter(|&&escaped| escaped).count())))
}

/// Changes of direction in ten raids, among those from `first` on. A pause between a rise and a fall hides nothing.
pub(crate) fn reversals(levels: &[f64], first: usize) -> f64 {
    let moves = (1..levels.len()).filter(|&at| levels[at] != levels[at - 1]);
    let moves: Vec<_> = moves.map(|at| (at, levels[at] > levels[at - 1])).collect();
    let turns = moves.windows(2).filter(|pair| pair[1].0 >= first && pair[0].1 != pair[1].1).count();
    (turns * WINDOW) as f64 / levels.len().saturating_sub(first) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_counts_across_a_pause_and_only_after_the_warm_up() {
        let levels = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 1.0, 1.0];
        assert_eq!(reversals(&levels, 0), 3.0);
        assert_eq!(reversals(&levels, 5), 4.0);
    }

    #[test]
    fn ten_escapes_in_a_row_are_not_flow() {
        let mut escapes = vec![true; 10];
        escapes.extend([false; 5]);
        assert_eq!(flow_share(&escapes), 4.0 / 6.0);
    }
}
