//! What a player has, as her simulator or exporter writes it: charms, augmented pieces and counts of decorations.
//!
//! The format is told from the content. A line is either read, or named in an error or a warning.

pub mod charms;
pub mod decorations;
mod headings;
mod lines;
pub mod listed;
pub mod pieces;
