//! What a page and a terminal both show.

use serde::Serialize;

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

/// A table of plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// What it shows.
    pub title: &'static str,
    /// The columns' names.
    pub header: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new(
        title: &'static str,
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self { title, header: header.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() }
    }
}
