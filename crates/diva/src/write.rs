//! The files that are written as text: the canonical chart, and the sheet.

use minmaxer_text::{InputError, escape};

use crate::read::{CSV_COLUMNS, CSV_MARK, CSV_VERSION, SHEET_COLUMNS, SHEET_MARK};
use crate::time::UNITS_PER_SECOND;
use crate::{Chart, Decision, Grade, Rules, SheetFile, Step, Time, replay};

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
            let hold = String::from(row.hold);
            let chain = row.chain.map(|chain| chain.to_string()).unwrap_or_default();
            lines.push(format!("{},{press},{hold},{chain}", seconds(row.time)));
        }
        lines.extend(self.end().map(|end| format!("{},END,,", seconds(end))));
        lines.join("\n") + "\n"
    }
}

impl SheetFile {
    /// A route's sheet as CSV: a row for each thing to remember. [`SheetFile::read`] reads it back.
    ///
    /// # Errors
    /// If the route is not legal.
    pub fn write(chart: &Chart, rules: &Rules, route: &[Step]) -> Result<String, InputError> {
        let decisions = replay::check_route(chart, rules, route)?.decisions();
        // The byte-order mark keeps spreadsheets from garbling the buttons.
        let mut table = csv::Writer::from_writer(format!("\u{FEFF}# {SHEET_MARK}: {}\n", Self::VERSION).into_bytes());
        let rows = decisions.iter().filter(|decision| !decision.is_plain).map(|decision| {
            [
                decision.note.to_string(),
                decision.combo.map_or("start".to_owned(), |combo| combo.to_string()),
                decision.count.to_string(),
                decision.time.to_string(),
                decision.buttons.to_string(),
                decision.action.to_string(),
                decision.timing(),
                decision.remark(),
            ]
        });
        for row in std::iter::once(SHEET_COLUMNS.map(str::to_owned)).chain(rows) {
            table.write_record(row).expect("rows of one length can be written to memory");
        }
        Ok(String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned())
    }

    /// As [`SheetFile::write`], as lines such as a player would type: `note 2 0:41.00 × add early 1`.
    ///
    /// # Errors
    /// If the route is not legal.
    pub fn write_lines(chart: &Chart, rules: &Rules, route: &[Step]) -> Result<String, InputError> {
        let mut text = format!("# {SHEET_MARK}: {}\n", Self::VERSION);
        for decision in
            replay::check_route(chart, rules, route)?.decisions().iter().filter(|decision| !decision.is_plain)
        {
            let Decision { note, time, buttons, action, .. } = decision;
            text += format!("note {note} {time} {buttons} {action} {}", decision.timing()).trim_end();
            text.push('\n');
        }
        Ok(text)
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
