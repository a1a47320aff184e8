//! Questions that are answered by many searches.

pub mod change;
pub mod check;
pub mod conflicts;
pub mod explain;
pub mod extra;
mod fill;
pub mod needs;
