//! Windows and macOS. A process that starts and ends between two surveys goes uncounted here.

use std::process::Command;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use super::entry::Entry;

fn system(processes: ProcessesToUpdate) -> System {
    let mut system = System::new();
    system.refresh_processes_specifics(processes, true, ProcessRefreshKind::nothing().with_cpu());
    system
}

pub(super) fn list() -> Vec<Entry> {
    let system = system(ProcessesToUpdate::All);
    let entries = system.processes().values().map(|process| {
        // Windows keeps the id of a parent that has ended, and may give it to a younger process.
        let is_older = |id: &Pid| system.process(*id).is_none_or(|parent| parent.start_time() <= process.start_time());
        Entry {
            id: process.pid().as_u32(),
            parent: process.parent().filter(is_older).map_or(0, Pid::as_u32),
            group: None,
            born: process.start_time(),
            cpu_time: Duration::from_millis(process.accumulated_cpu_time()),
            is_running: process.status() != ProcessStatus::Zombie,
        }
    });
    entries.collect()
}

pub(super) fn has_variable(id: u32, setting: &str) -> bool {
    let id = Pid::from_u32(id);
    let mut system = System::new();
    let environment = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, environment);
    system.process(id).is_some_and(|process| process.environ().iter().any(|entry| entry == setting))
}

pub(super) fn kill(id: u32) {
    let id = Pid::from_u32(id);
    if let Some(process) = system(ProcessesToUpdate::Some(&[id])).process(id) {
        process.kill();
    }
}

/// These systems cannot be asked for that. A bot still ends when it finds its connection closed.
pub(super) fn die_with_this_thread(_command: &mut Command) {}
