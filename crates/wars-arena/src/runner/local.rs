//! Threads of this machine.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use super::{Collector, gather};
use crate::{Error, Game, Options};

pub(super) fn run(
    games: &[Game],
    threads: usize,
    stop: Option<&AtomicBool>,
    collect: &mut Collector,
) -> Result<(), Error> {
    let (next, is_over) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.clamp(1, games.len())) {
            // Games are taken in order, which a sequential test needs and a work-stealing pool would not give.
            scope.spawn(move || {
                let options = Options { stop: Some(is_over), ..Options::default() };
                let mut turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                while let Some(index) =
                    turns.next().filter(|&index| index < games.len() && !is_over.load(Ordering::Relaxed))
                {
                    // Nobody listens once the run is over.
                    let _ = sender.send(games[index].play(&options).map(|played| (index, played.result)));
                }
            });
        }
        let outcome = gather(&results, games.len(), stop, collect);
        is_over.store(true, Ordering::Relaxed);
        outcome
    })
}
