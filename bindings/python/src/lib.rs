//! The native half of the Python package. `python/minmaxer/_native.pyi` gives its types.
//!
//! An observation crosses as one flat array, which Python cuts into views, and an action as a row of numbers.

mod batch;
mod client;
mod commander;
mod episode;
mod game;
mod observation;
mod picture;
mod places;
mod request;
mod settings;
mod squads;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{batch::Batch, client::Client, game::Game, settings::Settings};
}
