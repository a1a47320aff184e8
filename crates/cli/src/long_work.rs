//! What long work needs: threads, a progress bar, and a way to be interrupted.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, Outcome};

const MAX_THREADS: usize = 1024;

/// The number of threads for `--threads`: all cores unless it is given.
pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MAX_THREADS)
}

pub fn thread_pool(threads: Option<NonZeroUsize>) -> Outcome<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(thread_count(threads)).build().map_err(Failure::other)
}

/// A bar on standard error that counts `unit` ("games"). It shows only on a terminal, and clears itself when dropped.
pub fn progress(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}");
    ProgressBar::new(total).with_style(ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar()))
}

/// From now on Ctrl-C sets this flag, so that work can stop and keep what is finished. A second Ctrl-C ends the program.
pub fn interrupt() -> &'static AtomicBool {
    static PRESSED: AtomicBool = AtomicBool::new(false);
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // If no handler can be installed, Ctrl-C still ends the program, only less gently.
        let _ = ctrlc::set_handler(|| {
            if PRESSED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
    });
    &PRESSED
}

pub fn is_interrupted() -> bool {
    interrupt().load(Ordering::Relaxed)
}

/// Stops a search on Ctrl-C, or once `limit` has passed since `start`.
pub fn check(start: Instant, limit: Option<Duration>) -> ControlFlow<()> {
    let stop = is_interrupted() || limit.is_some_and(|limit| start.elapsed() >= limit);
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Parses the value of a flag such as `--time-limit SECONDS`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds, such as 30 or 0.5".to_owned())
}
