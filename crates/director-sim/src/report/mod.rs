//! Self-contained HTML pages and their SVG plots. Every name is escaped, and nothing is loaded from elsewhere.

mod chart;
mod evaluation_page;
mod evaluation_plots;
mod heat;
mod page;
mod playtest_page;

use serde::Serialize;

pub use playtest_page::playtest_page;

/// A picture with its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plot {
    /// The question that it answers. Plots of one section are next to each other in a list.
    pub section: &'static str,
    /// What it shows, as plain text.
    pub title: String,
    /// An `<svg>` element that scales to its width, and draws its text in the page's `currentColor`.
    pub svg: String,
}
