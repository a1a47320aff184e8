//! The model of a human: she knows her route by heart, and each of her presses lands a little early or late.
//!
//! [`scatter`] says by how much. [`track`] prepares a chart for her, [`runs`] plays many runs of it side by side,
//! [`forecast`] sums them up, and [`trial`] measures what changing a part of the route would be worth.

mod forecast;
mod runs;
mod scatter;
mod track;
mod trial;

pub use forecast::{Forecast, forecast};
pub(crate) use forecast::{Sample, forecast_choices, forecast_plain_play};
pub use scatter::Scatter;
pub(crate) use track::{Note, Slide, Track};
pub(crate) use trial::{Change, Effect, try_changes};
