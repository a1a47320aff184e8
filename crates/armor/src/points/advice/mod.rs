//! Questions that are answered by many searches.

pub mod explain;
pub mod extra;
pub mod needs;
