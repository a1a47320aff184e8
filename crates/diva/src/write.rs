//! The canonical chart CSV.

use minmaxer_text::escape;

use crate::read::{CSV_COLUMNS, CSV_MARK, CSV_VERSION};
use crate::time::UNITS_PER_SECOND;
use crate::{Chart, Grade, Time};

impl Chart {
    /// The chart as CSV, which [`Chart::read`] reads back to a chart that scores the same.
    pub fn to_csv(&self) -> String {
        let mut lines = vec![format!("# {CSV_MARK}: {CSV_VERSION}")];
        lines.extend(self.title.as_deref().map(title_line));
        lines
            .extend(self.grade.map(|grade| format!("# difficulty: {}", grade.difficulty().map_or(grade, Grade::from))));
        lines.push(CSV_COLUMNS.join(","));
        for row in self.rows() {
            let press = String::from(row.press) + &"L".repeat(row.left.into()) + &"R".repeat(row.right.into());
            let (hold, chain) = (String::from(row.hold), row.chain.map(|chain| chain.to_string()).unwrap_or_default());
            lines.push(format!("{},{press},{hold},{chain}", seconds(row.time)));
        }
        // A script may end before its last target. That scores as ending on it does, which keeps the rows in order.
        lines.extend(self.end().map(|end| format!("{},END,,", seconds(end.max(self.last_time())))));
        lines.join("\n") + "\n"
    }
}

fn seconds(time: Time) -> String {
    format!("{}.{:05}", time.0 / UNITS_PER_SECOND, time.0 % UNITS_PER_SECOND)
}

/// Quoted as one cell if a spreadsheet would otherwise split a formula off it, or reading would trim its end.
fn title_line(title: &str) -> String {
    let line = format!("# title: {}", escape::terminal(title).trim());
    let is_formula = |cell: &str| {
        let cell = cell.trim_start_matches([' ', '"']);
        escape::spreadsheet_text(cell) != cell
    };
    if line.split([',', ';']).any(is_formula) || line.ends_with([',', ';']) {
        format!("\"{}\"", line.replace('"', "\"\""))
    } else {
        line
    }
}
