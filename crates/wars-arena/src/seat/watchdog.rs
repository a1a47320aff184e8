//! The contest's limits on a bot's time.

use std::time::{Duration, Instant};

use crate::Options;
use crate::crash::{Crash, CrashReason};
use crate::process::Family;

pub(crate) const CONTEST_CPU_SECONDS: f64 = 220.0;
const CONTEST_WALL_SECONDS: f64 = 420.0;
/// For connecting, and for each tick.
const PATIENCE: Duration = Duration::from_secs(20);
/// Listing the machine's processes costs about a millisecond.
const SURVEY_INTERVAL: Duration = Duration::from_millis(200);

/// A started bot's clocks. Wall time runs only while the referee waits for this bot.
pub(super) struct Watchdog {
    pub family: Family,
    /// In seconds; 0 for none.
    cpu_limit: f64,
    is_connected: bool,
    waited: Duration,
    waited_this_tick: Duration,
    last_check: Instant,
    last_survey: Instant,
}

impl Watchdog {
    pub fn new(family: Family, cpu_limit: f64) -> Self {
        let now = Instant::now();
        let zero = Duration::ZERO;
        Self {
            family,
            cpu_limit,
            is_connected: false,
            waited: zero,
            waited_this_tick: zero,
            last_check: now,
            last_survey: now,
        }
    }

    pub fn start_tick(&mut self) {
        self.is_connected = true;
        self.waited_this_tick = Duration::ZERO;
        self.resume();
    }

    /// The referee turns back to this bot.
    pub fn resume(&mut self) {
        self.last_check = Instant::now();
    }

    /// Charges the time since the last call, and tests every limit.
    pub fn check(&mut self) -> Result<(), Crash> {
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.last_check, now);
        self.waited_this_tick += passed;
        self.waited += if self.is_connected { passed } else { Duration::ZERO };
        if now - self.last_survey >= SURVEY_INTERVAL {
            self.last_survey = now;
            // Once it is connected, its end shows on the socket, after whatever it sent last.
            if !self.family.survey() && !self.is_connected {
                return Err(CrashReason::Exited.because("it ended without connecting"));
            }
        }
        let cpu_limit = self.cpu_limit;
        let seconds = PATIENCE.as_secs();
        let wall_limit = cpu_limit * CONTEST_WALL_SECONDS / CONTEST_CPU_SECONDS;
        if cpu_limit > 0.0 && self.family.cpu_time().as_secs_f64() > cpu_limit {
            Err(CrashReason::CpuLimit.because(format!("it used more than {cpu_limit} s of CPU time")))
        } else if cpu_limit > 0.0 && self.waited.as_secs_f64() > wall_limit {
            Err(CrashReason::WallLimit.because(format!("it took more than {wall_limit:.1} s of wall time")))
        } else if self.waited_this_tick <= PATIENCE {
            Ok(())
        } else if self.is_connected {
            Err(CrashReason::TickTimeout.because(format!("it gave no answer for {seconds} s")))
        } else {
            Err(CrashReason::NoConnection.because(format!("it did not connect and greet within {seconds} s")))
        }
    }
}

/// Whether to go on waiting for a bot. One that was started by hand has no watchdog, and all the time that it wants.
pub(super) fn keep_waiting(watchdog: &mut Option<Watchdog>, options: &Options) -> Result<(), Crash> {
    // The caller sees the stop flag too, and never reports this as a crash.
    options.check_stop().map_err(|stop| CrashReason::Exited.because(stop.to_string()))?;
    watchdog.as_mut().map_or(Ok(()), Watchdog::check)
}
