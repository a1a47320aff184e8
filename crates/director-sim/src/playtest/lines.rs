//! The lines of a log, some of which a kill or a full disk may have cut short.

use minmaxer_director::{Config, Director, Event, InputError};
use serde::de::IgnoredAny;

use super::record::Playtest;

/// Every event and every heading has this key.
const EVENT_KEY: &str = "\"event\"";
/// The most objects in a line that are tried as the start of a later event.
const MOST_RESTARTS: usize = 64;

impl Playtest {
    /// The part of a log, or of its end, after which more events may be written. It lacks a last line that was cut short.
    ///
    /// # Errors
    /// If this is some other file, which more lines would damage.
    pub fn appendable(log: &[u8]) -> Result<&[u8], InputError> {
        let whole = whole_lines(log);
        Director::check_log(whole)?;
        Ok(whole)
    }

    /// The config that a log was last played under, or `None` if the log is empty.
    ///
    /// # Errors
    /// If it is not [appendable](Self::appendable), or has no heading, or its last heading is damaged.
    pub fn last_config(log: &[u8]) -> Result<Option<Config>, InputError> {
        let log = Self::appendable(log)?;
        if log.trim_ascii().is_empty() {
            return Ok(None);
        }
        let save = log.rsplit(|&byte| byte == b'\n').find_map(|line| Director::save_in_heading(line).transpose());
        Director::saved_config(&save.ok_or_else(no_heading)??)
    }
}

pub(super) fn no_heading() -> InputError {
    InputError::new("this log does not say which config it was played under; give --config or --policy")
}

/// The log without a last line that was cut short.
pub(super) fn whole_lines(log: &[u8]) -> &[u8] {
    let last = log.rsplit(|byte| b"\n\r".contains(byte)).next().unwrap_or_default();
    if is_cut(last) { &log[..log.len() - last.len()] } else { log }
}

/// Drops the half character in which a line that was cut short may end. With it, the log would not be UTF-8.
pub(super) fn whole_characters(log: &[u8]) -> Vec<u8> {
    let mut mended = Vec::with_capacity(log.len());
    for line in log.split_inclusive(|&byte| byte == b'\n') {
        let (content, line_end) = line.split_at(line.trim_ascii_end().len());
        match str::from_utf8(content) {
            Err(error) if error.error_len().is_none() && is_cut(content) => {
                mended.extend(&content[..error.valid_up_to()]);
                mended.extend(line_end);
            }
            _ => mended.extend(line),
        }
    }
    mended
}

pub(super) fn is_reply(line: &str) -> bool {
    line.strip_prefix('{').is_some_and(|fields| fields.trim_start().starts_with("\"ok\""))
}

pub(super) fn is_cut(line: &[u8]) -> bool {
    line.starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(line).is_err_and(|error| error.is_eof())
}

/// The event that a later run wrote straight after a line that was cut short.
pub(super) fn after_a_cut(line: &str) -> Option<Event> {
    let starts = line.match_indices(EVENT_KEY).filter_map(|(at, _)| line[..at].rfind('{'));
    starts
        .take(MOST_RESTARTS)
        .filter(|&at| is_cut(&line.as_bytes()[..at]))
        .find_map(|at| Event::parse(&line.as_bytes()[at..]).ok())
}
