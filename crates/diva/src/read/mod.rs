//! Chart files, and the databases that name them.

mod csfm;
mod csv;
mod dsc;
mod names;
mod sheet;
mod songs;
mod targets;
mod typed_time;

pub(crate) use csv::{CSV_COLUMNS, CSV_MARK, CSV_VERSION};
use minmaxer_text::{InputError, limits, message};
use names::base_name;
pub use sheet::SheetFile;
pub(crate) use sheet::{SHEET_COLUMNS, SHEET_MARK};
pub use songs::{Song, SongDatabase};

use crate::{Chart, Grade};

const GRADE_SUFFIXES: [(&str, Grade); 5] = [
    ("_easy", Grade::Easy),
    ("_normal", Grade::Normal),
    ("_hard", Grade::Hard),
    ("_extreme", Grade::Extreme),
    ("_extreme_1", Grade::ExtraExtreme),
];

impl Chart {
    /// The most bytes that a chart file may have.
    pub const MAX_BYTES: usize = 16 * limits::MIB;

    /// Reads a Comfy Studio chart (known by its content), a script (by a name that ends in `.dsc`), or else CSV.
    ///
    /// # Errors
    /// Names the file, the byte or line, and the cause.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        Self::read_among(name, bytes, &SongDatabase::default())
    }

    /// As [`Chart::read`]. A title or grade that the file lacks comes from the database, and then a grade from the name.
    ///
    /// # Errors
    /// As [`Chart::read`].
    pub fn read_among(name: &str, bytes: &[u8], songs: &SongDatabase) -> Result<Self, InputError> {
        let lower = base_name(name);
        let (stem, extension) = lower.rsplit_once('.').unwrap_or((&lower, ""));
        let mut chart = read_format(name, extension, bytes).map_err(|error| error.in_file(name))?;
        let song = songs.find(name);
        let by_name = GRADE_SUFFIXES.iter().find(|(suffix, _)| stem.ends_with(suffix)).map(|&(_, grade)| grade);
        chart.grade = chart.grade.or(song.as_ref().map(|song| song.grade)).or(by_name);
        chart.title = chart.title.or(song.and_then(|song| song.title));
        Ok(chart)
    }

    /// Refuses a game archive by its name or first bytes, so that a caller need not load gigabytes to be told.
    ///
    /// # Errors
    /// If the file is a .cpk archive.
    pub fn refuse_archive(name: &str, first_bytes: &[u8]) -> Result<(), InputError> {
        if !first_bytes.starts_with(b"CPK ") && !base_name(name).ends_with(".cpk") {
            return Ok(());
        }
        let cause = message!(
            "diva_archive",
            "this is one of the game's encrypted .cpk archives, which minmaxer does not decrypt; \
                     extract it from your own copy of the game first, then give the extracted folder"
        );
        Err(InputError::at_byte(0, cause).in_file(name))
    }
}

fn read_format(name: &str, extension: &str, bytes: &[u8]) -> Result<Chart, InputError> {
    Chart::refuse_archive(name, bytes)?;
    limits::check_size("a chart", bytes.len(), Chart::MAX_BYTES)?;
    if bytes.starts_with(csfm::MAGIC) {
        csfm::read(bytes)
    } else if extension == "dsc" {
        dsc::read(bytes)
    } else {
        csv::read(bytes).map_err(|error| match extension {
            "csfm" => InputError::at_byte(
                0,
                message!("diva_not_csfm", "this is not a Comfy Studio chart: it does not start with CSFM"),
            ),
            _ => error,
        })
    }
}
