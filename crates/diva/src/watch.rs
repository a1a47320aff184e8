//! Progress reports, and the two reasons to stop early.

use std::ops::ControlFlow;

use crate::Points;

/// Roughly a millisecond of work.
const WORK_BETWEEN_REPORTS: u64 = 10_000;

/// How far a search has come. It goes over the chart several times, and cannot know in advance how often.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Which pass over the chart this is, from 1.
    pub pass: u32,
    /// The button notes that this pass has been through.
    pub done: usize,
    /// The chart's button notes.
    pub total: usize,
    /// The score of the best route so far.
    pub best_score: Points,
    /// In a trade-off, the limit on mistakes that is being solved.
    pub max_mistakes: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The caller asked for it.
    Stopped,
    /// Going on would take more memory than the search allows itself.
    TooBig,
}

pub(crate) struct Watch<'a> {
    pub progress: Progress,
    report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    /// Edges, outlooks and labels handled so far.
    pub work: u64,
    next_report: u64,
    stopped: bool,
}

impl<'a> Watch<'a> {
    pub fn new(report: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { progress: Progress::default(), report, work: 0, next_report: WORK_BETWEEN_REPORTS, stopped: false }
    }

    pub fn begin_pass(&mut self, total: usize) {
        self.progress = Progress { pass: self.progress.pass + 1, done: 0, total, ..self.progress };
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.work += work as u64;
        if self.work >= self.next_report && !self.stopped {
            self.next_report = self.work + WORK_BETWEEN_REPORTS;
            self.stopped = (self.report)(self.progress).is_break();
        }
        if self.stopped { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// Reports before a step whose work is not counted.
    pub fn report_now(&mut self) -> Result<(), Halt> {
        self.next_report = self.work;
        self.spend(0)
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn finish_note(&mut self, work: usize) -> Result<(), Halt> {
        self.progress.done += 1;
        self.spend(work)
    }
}
