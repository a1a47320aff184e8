//! How long work reports and is stopped. The engine has no clock and no threads of its own.

use std::ops::ControlFlow;

use serde::Serialize;

/// Steps between two reports: well under a millisecond of work.
const STEPS_PER_REPORT: u64 = 2048;

/// How far a piece of work has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// Branches tried so far. The same query takes the same number on every machine.
    pub steps: u64,
    /// Stages finished. It goes back when a search has to make another pass.
    pub done: usize,
    /// Stages in all.
    pub total: usize,
}

/// The observer for work that should simply run to its end.
pub fn unwatched(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Counts the steps of a piece of work, and asks its observer now and then whether to go on.
pub(crate) struct Watch<'a> {
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    progress: Progress,
    /// Work made of many searches counts those, and not the stages within each.
    counts_searches: bool,
    stopped: bool,
}

impl<'a> Watch<'a> {
    pub fn new(observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { observer, progress: Progress::default(), counts_searches: false, stopped: false }
    }

    /// Counts a step, and returns whether to stop.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.progress.steps += 1;
        if self.progress.steps.is_multiple_of(STEPS_PER_REPORT) { self.poll() } else { self.stopped }
    }

    /// Reports, and returns whether to stop.
    #[cold]
    pub fn poll(&mut self) -> bool {
        self.stopped = self.stopped || (self.observer)(self.progress).is_break();
        self.stopped
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn steps(&self) -> u64 {
        self.progress.steps
    }

    pub fn set_pass(&mut self, done: usize, total: usize) {
        if !self.counts_searches {
            self.progress = Progress { done, total, ..self.progress };
        }
    }

    pub fn set_searches(&mut self, done: usize, total: usize) {
        self.counts_searches = true;
        self.progress = Progress { done, total, ..self.progress };
    }
}
