//! The line that opens each stretch of a playtest log, and what may be added to a log.
//!
//! That line holds the whole save, config included. So a log can be replayed as it was played, even if it starts in the
//! middle of a game, or if a killed game went back to its last save.

use minmaxer_text::{InputError, json};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::director::Director;
use crate::limits;

const VERSION: u64 = 1;

/// Every event and every heading has this key.
const EVENT_KEY: &[u8] = b"\"event\"";

impl Director {
    /// Whether a file that holds these bytes, or starts or ends with them, is a log to which lines may be added.
    ///
    /// # Errors
    /// If it is some other file, which more lines would damage.
    pub fn check_log(log: &[u8]) -> Result<(), InputError> {
        if log.trim_ascii().is_empty() || log.windows(EVENT_KEY.len()).any(|bytes| bytes == EVENT_KEY) {
            return Ok(());
        }
        Err(InputError::new("this is not a log of events in UTF-8, so nothing is added to it"))
    }

    /// Whether a log may grow to this many bytes.
    ///
    /// # Errors
    /// If it could then not be read back.
    pub fn check_log_size(bytes: u64) -> Result<(), InputError> {
        if bytes > limits::LOG_BYTES as u64 {
            return Err(InputError::new("it has reached the most that a log may hold"));
        }
        Ok(())
    }

    /// The line to write to a log before the events that follow from here, with no line end.
    pub fn log_heading(&self) -> String {
        format!(r#"{{"event":"log","version":{VERSION},"save":{}}}"#, self.save())
    }

    /// The save in a line of a log, or `None` if the line is not a [heading](Self::log_heading).
    ///
    /// # Errors
    /// If it is the heading of a newer release.
    pub fn save_in_heading(line: &[u8]) -> Result<Option<String>, InputError> {
        #[derive(Deserialize)]
        struct Heading<'a> {
            event: &'a str,
            #[serde(borrow)]
            version: &'a RawValue,
            #[serde(borrow)]
            save: &'a RawValue,
        }
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        let Ok(Heading { event: "log", version, save }) = serde_json::from_slice(line) else { return Ok(None) };
        match json::parse(version.get())? {
            VERSION => Ok(Some(save.get().to_owned())),
            other => Err(InputError::new(format!("the log has version {other}, and this release reads {VERSION}"))),
        }
    }
}
