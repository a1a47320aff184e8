//! The files that a command saves beside what it prints.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use minmaxer_diva::{Chart, Rules, SheetFile, Step, Time};
use minmaxer_text::InputError;
use serde::Serialize;

use crate::failure::{Failure, Outcome};
use crate::{long_work, saving};

/// The ways to show any route.
#[derive(clap::Args)]
pub struct ShowFlags {
    /// Print and draw only from this time on, in seconds or m:ss
    #[arg(long, value_name = "TIME")]
    from: Option<Time>,
    /// Print and draw only up to this time
    #[arg(long, value_name = "TIME")]
    to: Option<Time>,
    /// Also draw the route as a printable timeline
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also save the sheet as CSV, to edit and then review. An existing file is never replaced
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
}

impl ShowFlags {
    /// Refuses outputs that cannot be written, and gives the part of the song to show. The inputs must have been read.
    pub fn check(&self, route_file: &Option<PathBuf>) -> Outcome<RangeInclusive<Time>> {
        saving::check_all(&[&self.svg, &self.sheet, route_file])?;
        Ok(self.part()?)
    }

    fn part(&self) -> Result<RangeInclusive<Time>, InputError> {
        // A sheet's times are cut to hundredths, and a note that is printed with the time of --to belongs to the part.
        let part = self.from.unwrap_or_default()..=self.to.map_or(Time::MAX, Time::last_that_displays_alike);
        if part.is_empty() {
            return Err(InputError::new("--from is later than --to"));
        }
        Ok(part)
    }

    pub fn refuse_for_a_folder(&self) -> Outcome {
        if self.svg.is_some() || self.sheet.is_some() || self.from.is_some() || self.to.is_some() {
            return Err(Failure::usage(
                "--svg, --sheet, --from and --to show one chart, so give a file and not a folder",
            ));
        }
        Ok(())
    }

    pub fn save(&self, chart: &Chart, rules: &Rules, route: &[Step]) -> Outcome {
        let drawn = self.svg.as_deref().map_or(Ok(()), |path| {
            save(path, &minmaxer_diva::replay(chart, rules, route)?.part_to_svg(chart, self.part()?))
        });
        let written = self.sheet.as_deref().map_or(Ok(()), |path| {
            if saving::save_unless_edited(path, SheetFile::write(chart, rules, route)?.as_bytes())? {
                return Ok(());
            }
            let cause = "this holds another sheet, which may have your edits; delete it or give another name";
            Err(InputError::new(cause).in_file(path.display()).into())
        });
        drawn.and(written)
    }
}

pub fn save_json(path: &Option<PathBuf>, value: &impl Serialize) -> Outcome {
    let Some(path) = path else { return Ok(()) };
    save(path, &(serde_json::to_string(value).map_err(Failure::other)? + "\n"))
}

/// Saves a file, except that the result of interrupted work never takes the place of an earlier one.
pub fn save(path: &Path, content: &str) -> Outcome {
    if long_work::is_interrupted() && path.is_file() {
        return Err(Failure::other(format!("interrupted, so {} is left as it was", path.display())));
    }
    saving::save(path, content)
}

/// How a command ends. Its steps have all been tried, so that a failed write costs no printed result, nor the reverse.
pub fn finish(saved: Outcome, printed: Outcome) -> Outcome {
    saved.and(printed)?;
    if long_work::is_interrupted() {
        return Err(Failure::other("interrupted, so the result is not complete"));
    }
    Ok(())
}
