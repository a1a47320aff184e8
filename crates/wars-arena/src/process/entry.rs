//! What every system tells of a process.

use std::time::Duration;

/// One process of the machine.
pub(super) struct Entry {
    pub id: u32,
    pub parent: u32,
    /// Its process group, where the system tells it.
    pub group: Option<u32>,
    /// When it started, in any unit.
    pub born: u64,
    pub cpu_time: Duration,
    pub is_running: bool,
}
