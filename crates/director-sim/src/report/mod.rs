//! Tables, SVG plots and self-contained HTML pages. Every name is escaped, and nothing is loaded from elsewhere.

mod chart;
mod evaluation_page;
mod evaluation_plots;
mod heat;
mod page;
mod playtest_page;
mod table;

pub use playtest_page::playtest_page;
pub use table::{Plot, Table};
