//! How widely a player's presses spread, and two ways to find that out.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use minmaxer_text::{InputError, message, narrow};
use serde::{Deserialize, Serialize};

use crate::rules::WINDOW_FRAMES;
use crate::time::{FRAMES_PER_SECOND, THIRDS_PER_FRAME};
use crate::{Chart, Frame, Judgement, Time};

const MOST_MILLISECONDS: f64 = 100.0;
/// Fewer presses than this say too little about a player.
const LEAST_PRESSES: u32 = 20;
/// In a play of a chart, at least this share of its notes are COOL or FINE.
const LEAST_SHARE_OF_NOTES: f64 = 0.8;
/// A tap this far from the player's usual one belongs to no beat, as a press outside the windows belongs to no note.
const STRAY_MILLISECONDS: f64 = 130.0;

/// The standard deviation of a player's presses around the moment that she aims at: 0 to 100 ms.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(try_from = "f64")]
pub struct Scatter(f64);

impl Default for Scatter {
    /// 20 ms, at which about six presses in seven are COOL.
    fn default() -> Self {
        Self(20.0)
    }
}

impl Scatter {
    /// A scatter in milliseconds.
    ///
    /// # Errors
    /// If it is not from 0 to 100.
    pub fn new(milliseconds: f64) -> Result<Self, InputError> {
        if !(0.0..=MOST_MILLISECONDS).contains(&milliseconds) {
            return Err(out_of_range());
        }
        Ok(Self(milliseconds.abs()))
    }

    /// The scatter in milliseconds.
    pub fn milliseconds(self) -> f64 {
        self.0
    }

    /// The scatter that explains the COOL and FINE counts on the result screen of an ordinary play.
    ///
    /// If the counts fit a play of `chart`, its slides are left out, since the model takes them all to be COOL, and the
    /// exact times of its notes are used. Otherwise they are taken to come from some other song.
    ///
    /// # Errors
    /// If the counts are too small to tell, or fit no scatter.
    pub fn from_result(cool: u32, fine: u32, chart: Option<&Chart>) -> Result<Self, InputError> {
        let mut slides = 0;
        // With no chart, notes fall anywhere between two frames.
        let mut times: Vec<Time> = (0..100).map(|step| Time(100_000 + 50 * step)).collect();
        let share_of = |chart: &Chart| (f64::from(cool) + f64::from(fine)) / chart.notes().count() as f64;
        if let Some(chart) = chart.filter(|chart| (LEAST_SHARE_OF_NOTES..=1.0).contains(&share_of(chart))) {
            times = chart.button_notes().map(|(_, row)| row.time).collect();
            slides = (chart.notes().count() - times.len()) as u32;
        }
        let presses = cool.saturating_sub(slides).saturating_add(fine);
        if presses < LEAST_PRESSES {
            return Err(too_few());
        }
        // No FINE at all shows only that one is rarer than that.
        let fine_share = f64::from(fine).max(0.5) / f64::from(presses);
        let mut range = 0.0..MOST_MILLISECONDS;
        if Self(range.end).fine_share(&times) < fine_share {
            return Err(InputError::new(message!(
                "diva_counts_fine",
                "no scatter up to 100 ms gives that many FINEs; check that the counts are not swapped",
            )));
        }
        while range.end - range.start > 0.01 {
            let middle = range.start.midpoint(range.end);
            range = if Self(middle).fine_share(&times) < fine_share { middle..range.end } else { range.start..middle };
        }
        Ok(Self::to_a_tenth(range.start))
    }

    /// The scatter of some taps, each given as the milliseconds by which it followed its beat. A constant lag is the
    /// device's and not the player's, so it plays no part.
    ///
    /// # Errors
    /// If fewer than 20 taps are near a beat.
    pub fn from_taps(delays: &[f64]) -> Result<Self, InputError> {
        let mut delays = delays.to_vec();
        delays.sort_by(f64::total_cmp);
        let usual = delays.get(delays.len() / 2).copied().unwrap_or_default();
        delays.retain(|delay| (delay - usual).abs() <= STRAY_MILLISECONDS);
        if delays.len() < LEAST_PRESSES as usize {
            return Err(too_few());
        }
        let count = delays.len() as f64;
        let mean = delays.iter().sum::<f64>() / count;
        let variance = delays.iter().map(|delay| (delay - mean) * (delay - mean)).sum::<f64>() / (count - 1.0);
        Ok(Self::to_a_tenth(variance.sqrt().min(MOST_MILLISECONDS)))
    }

    fn to_a_tenth(milliseconds: f64) -> Self {
        Self((milliseconds * 10.0).round() / 10.0)
    }

    /// The chance that a press for a note lands at most `frames` after the frame that it is meant for.
    pub(crate) fn chance_within(self, note: Time, frames: Frame) -> f64 {
        let phase = note.thirds() as f64 / THIRDS_PER_FRAME as f64 - f64::from(note.beat_frame());
        let deviation = self.0 * f64::from(FRAMES_PER_SECOND) / 1000.0;
        if deviation == 0.0 {
            return f64::from(frames >= 0);
        }
        libm::erfc((phase - f64::from(frames) - 0.5) / (deviation * SQRT_2)) / 2.0
    }

    /// The share of FINEs among the COOLs and FINEs of presses that are aimed at these times.
    fn fine_share(self, times: &[Time]) -> f64 {
        let mut cool = 0.0;
        let mut fine = 0.0;
        for &time in times {
            for offset in -WINDOW_FRAMES..=WINDOW_FRAMES {
                let sum = match Judgement::of_hit(time, time.beat_frame() + offset) {
                    Some(Judgement::Cool) => &mut cool,
                    Some(Judgement::Fine) => &mut fine,
                    _ => continue,
                };
                *sum += self.chance_within(time, offset) - self.chance_within(time, offset - 1);
            }
        }
        fine / (cool + fine)
    }
}

fn out_of_range() -> InputError {
    InputError::new(message!("diva_scatter", "the scatter must be a number of milliseconds from 0 to 100"))
}

fn too_few() -> InputError {
    InputError::new(message!(
        "diva_few_presses",
        "it takes at least {least} presses to tell a scatter",
        least = LEAST_PRESSES
    ))
}

impl TryFrom<f64> for Scatter {
    type Error = InputError;

    fn try_from(milliseconds: f64) -> Result<Self, InputError> {
        Self::new(milliseconds)
    }
}

impl FromStr for Scatter {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = narrow(text).trim().trim_end_matches("ms").trim().replace(',', ".");
        Self::new(number.parse().map_err(|_| out_of_range())?)
    }
}

impl fmt::Display for Scatter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms", self.0)
    }
}
