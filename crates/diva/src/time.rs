//! The two clocks: the chart's, in units of 10 µs, and the game's, in frames.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A frame of the game, at 60 a second from the start of the chart; or a number of frames.
#[cfg_attr(feature = "browser", tsify::declare)]
pub type Frame = i32;

pub(crate) const FRAMES_PER_SECOND: Frame = 60;
pub(crate) const UNITS_PER_SECOND: u32 = 100_000;
/// Times display to this many units.
const HUNDREDTH: u32 = UNITS_PER_SECOND / 100;
/// A frame is a whole number of thirds of a time unit.
pub(crate) const THIRDS_PER_FRAME: i64 = 5000;

/// A time from the start of the chart, in units of 10 µs. It displays as `m:ss.cc`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct Time(pub u32);

impl Time {
    /// The latest time that a chart may name: one hour.
    pub const MAX: Self = Self::from_seconds(3600);

    pub(crate) const fn from_seconds(seconds: u32) -> Self {
        Self(seconds * UNITS_PER_SECOND)
    }

    /// The nearest frame.
    pub fn beat_frame(self) -> Frame {
        ((self.thirds() + THIRDS_PER_FRAME / 2) / THIRDS_PER_FRAME) as Frame
    }

    /// The latest time that displays as this one does.
    pub fn last_that_displays_alike(self) -> Self {
        Self((self.0 - self.0 % HUNDREDTH).saturating_add(HUNDREDTH - 1))
    }

    pub(crate) fn thirds(self) -> i64 {
        3 * i64::from(self.0)
    }

    pub(crate) fn within_an_hour(units: i64) -> Option<Self> {
        u32::try_from(units).ok().map(Self).filter(|&time| time <= Self::MAX)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = self.0 / HUNDREDTH;
        f.pad(&format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100))
    }
}
