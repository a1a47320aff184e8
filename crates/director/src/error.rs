//! Why an event was refused.

use minmaxer_text::quote;
use serde::Serialize;

/// The kind of fault in an event. These are the `code`s of the JSON protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The line is not a JSON object.
    Syntax,
    /// A field is missing, unknown, of the wrong type or out of range.
    BadField,
    /// There is no such event.
    UnknownEvent,
    /// The raid has no such room.
    UnknownRoom,
    /// The config has no such kind of equipment.
    UnknownEquipment,
    /// The event needs an open raid.
    NoRaid,
}

/// An event that was refused. The director is exactly as it was before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct EventError {
    /// The kind of fault.
    pub code: ErrorCode,
    /// The field and the cause, for a person.
    pub message: String,
    #[serde(skip)]
    is_late: bool,
}

impl EventError {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), is_late: false }
    }

    pub(crate) fn bad_field(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::BadField, message)
    }

    pub(crate) fn out_of_time(t: f64, clock: f64) -> Self {
        Self { is_late: true, ..Self::bad_field(format!("`t` must never fall, but {t} comes after {clock}")) }
    }

    /// Whether the event is sound in itself, and only comes at the wrong time, as after a game has been restarted.
    pub fn is_out_of_order(&self) -> bool {
        self.is_late || self.code == ErrorCode::NoRaid
    }

    pub(crate) fn no_raid() -> Self {
        Self::new(ErrorCode::NoRaid, "no raid is open; send `raid_start` first")
    }

    pub(crate) fn unknown_room(field: &str, id: &str) -> Self {
        Self::new(ErrorCode::UnknownRoom, format!("`{field}` names {}, which is not a room of this raid", quote(id)))
    }
}

/// Checks a quantity of time, distance or money.
pub(crate) fn check_amount(field: &str, value: f64) -> Result<(), EventError> {
    if value.is_finite() && value >= 0.0 {
        Ok(())
    } else {
        Err(EventError::bad_field(format!("`{field}` must be a finite number, 0 or more, not {value}")))
    }
}
