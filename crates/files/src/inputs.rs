//! Which files this process has read, so that no command has to list them to keep from overwriting one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;

use crate::write::{folder_of, resolved};

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Counts a file as an input, though it is not [read](crate::read) here, such as the script of an outside bot.
pub fn note_input(path: &Path) {
    if let Ok(mut inputs) = INPUTS.lock() {
        inputs.insert(resolved(path));
    }
}

/// Stops counting a file as an input, when reading it has shown it to be the command's own earlier output.
pub fn forget_input(path: &Path) {
    if let Ok(mut inputs) = INPUTS.lock() {
        inputs.remove(&resolved(path));
    }
}

/// Whether a file has been read or [noted](note_input) under any name, or is on standard input.
pub fn is_input(path: &Path) -> bool {
    let is_stdin = || Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin));
    let was_read = || INPUTS.lock().is_ok_and(|inputs| inputs.iter().any(|input| is_same_file(path, input)));
    path.is_file() && (is_stdin() || was_read())
}

/// Whether two paths lead to one file, which may be yet to be written. A pipe or a device loses nothing to a second
/// write, and does not count.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if one.exists() || other.exists() {
        return one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false);
    }
    one.file_name() == other.file_name() && same_file::is_same_file(folder_of(one), folder_of(other)).unwrap_or(false)
}
