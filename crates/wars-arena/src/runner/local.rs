//! Threads of this machine.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use super::job::{Collector, Job, gather};
use crate::Error;

pub(super) fn run(
    jobs: &[Job],
    threads: usize,
    stop: Option<&AtomicBool>,
    collect: &mut Collector,
) -> Result<(), Error> {
    let next = &AtomicUsize::new(0);
    let is_over = &AtomicBool::new(false);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.clamp(1, jobs.len())) {
            // Games are taken in order, which a sequential test needs and a work-stealing pool would not give.
            scope.spawn(move || {
                let mut turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                while let Some(index) =
                    turns.next().filter(|&index| index < jobs.len() && !is_over.load(Ordering::Relaxed))
                {
                    // Nobody listens once the run is over.
                    let _ = sender.send(jobs[index].play(Some(is_over)).map(|finished| (index, finished)));
                }
            });
        }
        let outcome = gather(&results, jobs.len(), stop, collect);
        is_over.store(true, Ordering::Relaxed);
        outcome
    })
}
