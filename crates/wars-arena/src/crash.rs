//! The ways in which an outside bot fails.

use std::io;

use minmaxer_text::counted;
use serde::{Deserialize, Serialize};

/// How a bot crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CrashReason {
    /// It did not connect within 20 s.
    NoConnection,
    /// It sent garbage, half a message, a flood, the wrong token or an old version.
    Protocol,
    /// It ended, or closed its connection.
    Exited,
    /// It took over 20 s for one tick.
    TickTimeout,
    /// It used up its CPU time.
    CpuLimit,
    /// It used up its wall time.
    WallLimit,
}

#[derive(Clone, Debug)]
pub(crate) struct Crash {
    pub reason: CrashReason,
    pub detail: String,
}

impl Crash {
    /// The crash of a bot whose message failed after so many bytes.
    pub fn of_message(error: &io::Error, bytes: usize) -> Self {
        match bytes {
            _ if error.kind() == io::ErrorKind::InvalidData => CrashReason::Protocol.because(error.to_string()),
            0 => CrashReason::Exited.because("it closed its connection"),
            _ => CrashReason::Protocol
                .because(format!("it closed its connection {} into a message", counted(bytes, "byte"))),
        }
    }
}

impl CrashReason {
    pub(crate) fn because(self, detail: impl Into<String>) -> Crash {
        Crash { reason: self, detail: detail.into() }
    }
}
