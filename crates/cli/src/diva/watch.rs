//! Ties a search to the clock, to Ctrl-C and to a progress bar.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use minmaxer_diva::Progress;
use minmaxer_text::counted;

use crate::long_work;

/// Most searches are over before a bar could be read.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// Stops a search on Ctrl-C, or once the limit has passed.
pub fn quietly(limit: Option<Duration>) -> impl FnMut(Progress) -> ControlFlow<()> {
    let start = Instant::now();
    move |_| long_work::check(start, limit)
}

/// As [`quietly`], with a bar once the search has run for a moment.
pub fn with_bar(limit: Option<Duration>) -> impl FnMut(Progress) -> ControlFlow<()> {
    let start = Instant::now();
    let mut bar = None;
    move |progress| {
        if start.elapsed() >= QUIET_TIME {
            let bar = bar.get_or_insert_with(|| long_work::progress(progress.total as u64, "notes"));
            let limit =
                progress.max_mistakes.map_or(String::new(), |limit| format!(" with {}", counted(limit, "mistake")));
            let best =
                if progress.best_score > 0 { format!("; best so far {}", progress.best_score) } else { String::new() };
            bar.set_position(progress.done as u64);
            bar.set_message(format!("in pass {}{best}{limit}", progress.pass));
        }
        long_work::check(start, limit)
    }
}
