//! What players ask after a search: what else fits, which charm to hunt, why nothing fits, and what a set gives.

pub mod change;
pub mod check;
pub mod conflicts;
pub mod explain;
pub mod extra;
pub mod needs;
mod weakest;
