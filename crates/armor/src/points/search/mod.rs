//! The exact search for the best sets.
//!
//! A wanted skill may come from its own tree or from a compound skill, and each way to choose is a [`plan`]. Everything
//! that a plan asks for becomes a row, "this sum must reach that need" ([`rows`]). Pieces that enough others beat are
//! dropped ([`candidates`]). Each state of the multiplying rules is then a linear problem ([`mode`]), which weighted sums
//! of the rows bound ([`prices`], [`lanes`]) while pieces are chosen ([`walk`]) and then decorations ([`fit`]).
//! [`rounds`] runs all of that, and [`damage`] builds the order by damage on top of it.

mod candidates;
pub mod damage;
mod fit;
mod items;
mod lanes;
mod mode;
mod plan;
mod prices;
mod ranking;
mod rounds;
mod rows;
mod task;
mod walk;

pub use rounds::{OpenPlans, Top, down_to, first, top};
pub use task::{Aim, Task};
