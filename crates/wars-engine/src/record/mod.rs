//! Checks a record of the official 2017 runner against this engine's own rule code.
//!
//! A record stores orders and random choices, but almost no positions, so every tick is computed here and compared with
//! what the record does tell: who was blocked, whose order ended, who shot whom, and what health was left.

mod line;
mod referee;
mod verdict;

use std::io::{BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;
use minmaxer_text::{InputError, limits};

use self::referee::Referee;
pub use self::verdict::{Mismatch, Rule, Verdict};

/// The most bytes that a record may have, packed or unpacked.
pub const MAX_BYTES: usize = 256 * limits::MIB;
const MAX_LINE_BYTES: usize = 4 * limits::MIB;
const GZIP_SIGNATURE: [u8; 2] = [0x1F, 0x8B];

/// Checks a record of a game without facilities: JSON Lines, plain or gzip.
///
/// # Errors
/// If it cannot be read. A record that breaks the rules is no error, but a [`Verdict`].
pub fn check(bytes: &[u8]) -> Result<Verdict, InputError> {
    limits::check_size("a record", bytes.len(), MAX_BYTES)?;
    let source: Box<dyn Read> =
        if bytes.starts_with(&GZIP_SIGNATURE) { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    let mut source = BufReader::new(source);
    let mut referee: Option<Referee> = None;
    let mut raw = Vec::new();
    let mut total = 0;
    for number in 1.. {
        let place = |error: InputError| InputError::at_line(number, error.cause);
        raw.clear();
        let read = source.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut raw);
        if read.map_err(|error| InputError::at_line(number, format!("damaged gzip data: {error}")))? == 0 {
            break;
        }
        total += raw.len();
        limits::check_size("a line", raw.len(), MAX_LINE_BYTES).map_err(place)?;
        limits::check_size("an unpacked record", total, MAX_BYTES).map_err(place)?;
        if raw.trim_ascii().is_empty() {
            continue;
        }
        let text = minmaxer_text::decode(raw.trim_ascii_end()).map_err(place)?;
        match &mut referee {
            None => referee = Some(Referee::new(minmaxer_text::json::parse_at(&text, number)?).map_err(place)?),
            Some(referee) => referee.follow(&minmaxer_text::json::parse_at(&text, number)?).map_err(place)?,
        }
    }
    referee.map(Referee::verdict).ok_or_else(|| InputError::new("this record is empty"))
}
