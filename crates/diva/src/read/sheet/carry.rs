//! What is carried over from a typed sheet when its route or its chart changes.

use minmaxer_text::narrow;

use super::SheetFile;
use super::layout::version_in;
use crate::read::typed_time::parse_time;

impl SheetFile {
    /// A typed sheet's remarks as lines of their own, each with the decision that it stood beside. They can follow any
    /// other sheet, and change nothing in its route.
    pub fn remarks(sheet: &str) -> String {
        let mut remarks = String::new();
        for (decision, remark) in sheet.lines().filter_map(|line| line.split_once(['#', '＃'])) {
            if version_in(&narrow(remark)).is_some() {
                continue;
            }
            remarks += &match decision.trim() {
                "" => format!("# {}\n", remark.trim()),
                decision => format!("# {} ({decision})\n", remark.trim()),
            };
        }
        remarks
    }

    /// A typed sheet in which the lines that start with a note's number and its time keep only the time. It then also
    /// fits a corrected chart whose notes are numbered otherwise.
    pub fn without_note_numbers(sheet: &str) -> String {
        sheet.split_inclusive('\n').map(|line| from_its_time(line).unwrap_or(line)).collect()
    }
}

/// The rest of a line such as `note 57 0:41.00 add`, from the time on.
fn from_its_time(line: &str) -> Option<&str> {
    let (_number, rest) = line.strip_prefix("note ")?.split_once(' ')?;
    let time = rest.split_whitespace().next()?;
    (time.contains(':') && parse_time(time).is_ok()).then_some(rest)
}
