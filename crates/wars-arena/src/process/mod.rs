//! A child process and everything that it starts: their CPU time, and their end. All that depends on the operating
//! system is in this folder.

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod census;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod census;
mod entry;

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use self::entry::Entry;

/// Set for the child, with a value of its own, and inherited by all that it starts.
const BADGE: &str = "MINMAXER_FAMILY";

/// A process tree, which is killed when this is dropped.
pub(crate) struct Family {
    child: Child,
    badge: String,
    cpu_time: Duration,
    status: Option<ExitStatus>,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        census::die_with_this_thread(command);
        let badge = format!("{:016x}", getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?);
        Ok(Self { child: command.env(BADGE, &badge).spawn()?, badge, cpu_time: Duration::ZERO, status: None })
    }

    /// Updates the CPU time, and returns whether any member is still running.
    pub fn survey(&mut self) -> bool {
        let members = self.members();
        self.cpu_time = self.cpu_time.max(members.iter().map(|member| member.cpu_time).sum());
        members.iter().any(|member| member.is_running)
    }

    /// As of the last survey.
    pub fn cpu_time(&self) -> Duration {
        self.cpu_time
    }

    /// Kills what is left of the tree, and returns how the child ended.
    pub fn end(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() {
            self.survey();
            // The child is reaped only below, so until then its id cannot pass to a stranger.
            for member in self.members().iter().filter(|member| member.is_running) {
                census::kill(member.id);
            }
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            );
            // This fails only if the child has already gone.
            let _ = self.child.kill();
            self.status = self.child.wait().ok();
        }
        self.status
    }

    /// The child, its group, those who left both but wear its badge, and all their descendants.
    fn members(&self) -> Vec<Entry> {
        let root = self.child.id();
        let everyone = if self.status.is_some() { Vec::new() } else { census::list() };
        let born = everyone.iter().find(|entry| entry.id == root).map_or(u64::MAX, |entry| entry.born);
        let is_stray =
            |entry: &Entry| entry.born >= born && census::has_variable(entry.id, &format!("{BADGE}={}", self.badge));
        let (mut members, mut others): (Vec<Entry>, Vec<Entry>) =
            everyone.into_iter().partition(|entry| entry.id == root || entry.group == Some(root) || is_stray(entry));
        let mut next = 0;
        while let Some(parent) = members.get(next).map(|member| member.id) {
            members.extend(others.extract_if(.., |entry| entry.parent == parent));
            next += 1;
        }
        members
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
    }
}
