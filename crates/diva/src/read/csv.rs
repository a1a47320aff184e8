//! The chart CSV, as people and spreadsheets write it.

use minmaxer_text::{InputError, Message, canonical, decode, did_you_mean, limits, message, narrow, quote, table};

use super::typed_time::parse_time;
use crate::{Buttons, Chart, Row, Time, words};

pub(crate) const CSV_MARK: &str = "minmaxer-diva-chart";
pub(crate) const CSV_VERSION: u32 = 1;
pub(crate) const CSV_COLUMNS: [&str; 4] = ["time", "press", "hold", "chain"];
/// The header must be among this many lines that have something on them.
const MAX_PREAMBLE: usize = 1000;
const MAX_REMARKS: usize = 50_000;

pub(super) fn read(bytes: &[u8]) -> Result<Chart, InputError> {
    let text = decode(bytes)?;
    let plain = narrow(&text);
    // A file of a later version may be laid out in any way, so that is looked at first.
    let remarks = Remarks::read(&text)?;
    let (header, delimiter) = find_header(&plain)?;
    let columns = Columns::read(&header)?;
    let mut rows = Vec::<Row>::new();
    let mut lines = Vec::new();
    let mut end = None;
    for record in table::rows(&plain, delimiter)?.iter().filter(|record| !columns.is_remark(record)) {
        if record.line <= header.line {
            if matches!(columns.parse(record), Ok(Line::Row(_))) {
                return Err(record.error(message!("diva_above_header", "this note is above the header")));
            }
            continue;
        }
        match columns.parse(record).map_err(|cause| InputError::at_line(record.line, cause))? {
            _ if end.is_some() => {
                return Err(record.error(message!("diva_after_end", "nothing may follow the END row")));
            }
            Line::End(time) if rows.last().is_some_and(|last| time < last.time) => {
                return Err(record.error(message!(
                    "diva_end_order",
                    "rows are out of order: END is earlier than the row before it"
                )));
            }
            Line::End(time) => end = Some(time),
            Line::Row(row) => {
                rows.push(row);
                lines.push(record.line);
            }
        }
    }
    if rows.is_empty() {
        return Err(header.error(message!("diva_no_notes", "the chart has no notes below this header")));
    }
    let mut chart = Chart::placed(rows, end, |index, cause| InputError::at_line(lines[index], cause))?;
    chart.title = remarks.title;
    chart.grade = remarks.grade;
    Ok(chart)
}

/// What the `# key: value` lines say.
#[derive(Default)]
struct Remarks {
    title: Option<String>,
    grade: Option<crate::Grade>,
}

impl Remarks {
    fn read(text: &str) -> Result<Self, InputError> {
        let mut remarks = Self::default();
        let may_be_one = |line: &str| line.contains(['#', '＃']) && line.contains([':', '：']);
        for (count, (line, content)) in (1..).zip((1..).zip(text.lines()).filter(|(_, line)| may_be_one(line))) {
            limits::check_count("remarks", count, MAX_REMARKS).map_err(|error| InputError::at_line(line, error))?;
            let content = unpad(content);
            let remark = content.strip_prefix(['#', '＃']).and_then(|remark| remark.split_once([':', '：']));
            let Some((key, value)) = remark else { continue };
            // The value may have been typed into the next cell.
            let value = value.trim_start_matches([',', ';', '\t']).trim();
            match canonical(key).as_str() {
                CSV_MARK if canonical(value).parse() != Ok(CSV_VERSION) => {
                    let cause = message!(
                        "diva_chart_version",
                        "this chart has version {version}, but this minmaxer reads version 1",
                        version = quote(value)
                    );
                    return Err(InputError::at_line(line, cause));
                }
                "title" => remarks.title = super::names::tidy_title(value),
                "difficulty" if !value.is_empty() => {
                    let grade = words::parse("difficulty", value).map_err(|cause| InputError::at_line(line, cause))?;
                    if remarks.grade.replace(grade).is_some_and(|earlier| earlier != grade) {
                        return Err(InputError::at_line(
                            line,
                            message!("diva_two_difficulties", "an earlier line gives another difficulty"),
                        ));
                    }
                }
                _ => {}
            }
        }
        Ok(remarks)
    }
}

/// A line without the empty cells and the quotes that a spreadsheet puts around it.
fn unpad(line: &str) -> String {
    let padding = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let line = line.trim_matches(padding);
    if !line.starts_with('"') {
        return line.to_owned();
    }
    let between_cells = line.split('"').step_by(2).collect::<String>();
    let rows = table::rows(line, table::delimiter(&between_cells)).unwrap_or_default();
    rows.first().map(|row| row.cells.join(" ")).unwrap_or_default()
}

fn find_header(text: &str) -> Result<(table::Row, u8), InputError> {
    for (line, content) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(MAX_PREAMBLE) {
        let delimiter = table::delimiter(content);
        let Some(mut row) = table::rows(content, delimiter).unwrap_or_default().pop() else { continue };
        let has = |name: &str| row.cells.iter().any(|cell| canonical(cell) == name);
        if !row.is_comment() && has("time") && has("press") {
            row.line = line;
            return Ok((row, delimiter));
        }
    }
    let first = text.lines().position(|line| !line.trim().is_empty() && !line.trim().starts_with('#')).unwrap_or(0);
    Err(InputError::at_line(
        first + 1,
        message!("diva_header", "a chart's CSV needs the header {header}", header = CSV_COLUMNS.join(",")),
    ))
}

enum Line {
    Row(Row),
    End(Time),
}

/// Where each of [`CSV_COLUMNS`] is.
struct Columns {
    places: [Option<usize>; 4],
    names: Vec<String>,
}

impl Columns {
    fn read(header: &table::Row) -> Result<Self, InputError> {
        let names: Vec<String> = header.cells.iter().map(|cell| canonical(cell)).collect();
        let places = CSV_COLUMNS.map(|column| names.iter().position(|name| name == column));
        for (place, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let known = CSV_COLUMNS.contains(&name.as_str());
            if known && !places.contains(&Some(place)) {
                return Err(header.error(message!(
                    "diva_column_twice",
                    "there are two columns named {name}",
                    name = quote(name)
                )));
            }
            // Skipping a misspelt "hold" would drop every hold in silence.
            if !known && places.contains(&None) {
                let hint = did_you_mean(name, CSV_COLUMNS);
                let rule = format!("other columns are allowed only beside all of {}", CSV_COLUMNS.join(","));
                return Err(header.error(message!(
                    "diva_column",
                    "unknown column {name} ({rule}){hint}",
                    name = quote(name),
                    rule = rule,
                    hint = hint
                )));
            }
        }
        Ok(Self { places, names })
    }

    /// Whether a row is a `#` line. A note whose first cell has turned into `#REF!` or `####` in a spreadsheet is not.
    fn is_remark(&self, record: &table::Row) -> bool {
        let press = self.places[1].map_or("", |place| record.cell(place));
        let has_targets = press.eq_ignore_ascii_case("end") || parse_targets(press).is_ok_and(|row| row.targets() > 0);
        let typed = record.cell(0).contains(' ') || record.cell(0).ends_with(|c: char| c.is_ascii_digit());
        record.is_comment() && (typed || !has_targets)
    }

    fn parse(&self, record: &table::Row) -> Result<Line, Message> {
        let [time, press, hold, chain] = self.places.map(|place| place.map_or("", |place| record.cell(place)));
        let time = parse_time(time)?;
        let unnamed = |place: usize| self.places.contains(&None) && self.names.get(place).is_none_or(String::is_empty);
        if let Some(place) = (0..record.cells.len()).find(|&place| unnamed(place) && !record.cell(place).is_empty()) {
            return Err(message!(
                "diva_unnamed_column",
                "{cell} is in a column that has no name",
                cell = quote(record.cell(place))
            ));
        }
        if press.eq_ignore_ascii_case("end") {
            let bare = hold.is_empty() && chain.is_empty();
            return if bare {
                Ok(Line::End(time))
            } else {
                Err(message!("diva_end_cells", "the END row has no hold or chain"))
            };
        }
        let mut row = parse_targets(press)?;
        let held = parse_targets(hold)?;
        if held.targets() != held.press.count() {
            return Err(message!("diva_slide_held", "a slide cannot be held"));
        }
        row.time = time;
        row.hold = held.press;
        if !chain.is_empty() {
            row.chain = Some(words::parse("chain part", chain)?);
        }
        Ok(Line::Row(row))
    }
}

fn parse_targets(letters: &str) -> Result<Row, Message> {
    let mut row = Row::default();
    for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
        match (letter.to_ascii_uppercase(), Buttons::named(letter)) {
            ('L', _) => row.left = row.left.saturating_add(1),
            ('R', _) => row.right = row.right.saturating_add(1),
            (_, Some(button)) if row.press.meets(button) => {
                return Err(message!(
                    "diva_target_twice",
                    "{cell} has {target} twice",
                    cell = quote(letters),
                    target = letter
                ));
            }
            (_, Some(button)) => row.press = row.press | button,
            (_, None) => {
                let numeric = letters.bytes().all(|byte| byte.is_ascii_digit());
                let hint = if numeric { "; a time with a decimal comma needs quotes, or ; between cells" } else { "" };
                return Err(message!(
                    "diva_targets",
                    "{cell} is not made of the targets T, S, X, O, L and R{hint}",
                    cell = quote(letters),
                    hint = hint
                ));
            }
        }
    }
    Ok(row)
}
