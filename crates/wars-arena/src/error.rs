use std::sync::atomic::{AtomicBool, Ordering};

use minmaxer_text::InputError;

/// Why the arena could not do its work. A bot's crash is not one of these: it is part of a result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A bad player, file or setting.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A file, socket or cluster failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The caller's stop flag was raised.
    #[error("interrupted")]
    Interrupted,
}

pub(crate) fn check_stop(stop: Option<&AtomicBool>) -> Result<(), Error> {
    if stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) { Err(Error::Interrupted) } else { Ok(()) }
}
