//! Linux tells, in `/proc`, the CPU time of children that have already ended, too.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use super::entry::Entry;

pub(super) fn list() -> Vec<Entry> {
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    folders.filter_map(|folder| entry(folder.file_name().to_str()?.parse().ok()?)).collect()
}

fn entry(id: u32) -> Option<Entry> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name before the fields may itself hold spaces and brackets.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let number = |index: usize| fields.get(index)?.parse::<u32>().ok();
    // Its user and system time, then those of the children that it has waited for.
    let clock_ticks: f64 = (11..15).filter_map(number).map(f64::from).sum();
    let cpu_time = Duration::from_secs_f64(clock_ticks / rustix::param::clock_ticks_per_second() as f64);
    // A process whose first thread has ended shows as a zombie while its other threads run.
    let is_running = fields[0] != "Z" || number(17)? > 1;
    Some(Entry { id, parent: number(1)?, group: number(2), born: fields.get(19)?.parse().ok()?, cpu_time, is_running })
}

pub(super) fn has_variable(id: u32, setting: &str) -> bool {
    let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
    environment.split(|&byte| byte == 0).any(|entry| entry == setting.as_bytes())
}

pub(super) fn kill(id: u32) {
    // This fails only if the process has gone since it was listed.
    let _ = Pid::from_raw(id as i32).map(|pid| process::kill_process(pid, Signal::KILL));
}

/// Has the kernel kill the child even if this program is itself killed outright.
#[expect(unsafe_code, reason = "the request has to be made between fork and exec")]
pub(super) fn die_with_this_thread(command: &mut Command) {
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)) };
}
