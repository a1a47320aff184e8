//! The line that opens each stretch of a playtest log.
//!
//! It holds the whole save, config included. So a log can be replayed as it was played, even if it starts in the
//! middle of a game, or if a killed game went back to its last save.

use minmaxer_text::{InputError, json};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::director::Director;

const VERSION: u64 = 1;

impl Director {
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
