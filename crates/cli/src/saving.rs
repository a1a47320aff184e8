//! The one place that decides whether a command may write a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use minmaxer_files::{check_writable, is_input, is_same_file};
use minmaxer_text::InputError;

use crate::failure::Outcome;

/// Writes a file, unless [`check`] refuses its path.
pub fn save(path: &Path, content: impl AsRef<[u8]>) -> Outcome {
    stream(path, |file| file.write_all(content.as_ref()))
}

/// As [`save`], for content that is written piece by piece.
pub fn stream(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    check(path)?;
    Ok(minmaxer_files::stream_atomic(path, write)?)
}

/// Creates a folder for outputs, unless it is there. A path where none can be is bad input.
pub fn create_folder(path: &Path) -> Result<(), InputError> {
    minmaxer_files::create_folder(path).map_err(|error| InputError::new(error.to_string()))
}

/// As [`check`] for each of a command's outputs, of which no two may be one file.
pub fn check_all(outputs: &[&Option<PathBuf>]) -> Result<(), InputError> {
    let outputs: Vec<_> = outputs.iter().copied().flatten().collect();
    for (index, path) in outputs.iter().enumerate() {
        check(path)?;
        if outputs[..index].iter().any(|earlier| is_same_file(path, earlier)) {
            let cause = "two outputs name the same file, so one would overwrite the other";
            return Err(InputError::new(cause).in_file(path.display()));
        }
    }
    Ok(())
}

/// Refuses an output that cannot be written, or that is an input under any name. A command asks before its long work.
///
/// The inputs are standard input and every file that has been read or [noted](minmaxer_files::note_input).
pub fn check(path: &Path) -> Result<(), InputError> {
    if is_input(path) {
        return Err(InputError::new("this is an input, and would be overwritten").in_file(path.display()));
    }
    check_writable(path).map_err(|error| InputError::new(error.to_string()))
}

/// Writes a file that its user may since have edited, and says whether it now has this content. An edited file stays.
pub fn save_unless_edited(path: &Path, content: &[u8]) -> Outcome<bool> {
    if path.exists() {
        return Ok(minmaxer_files::read(path, "a file", content.len()).is_ok_and(|found| found == content));
    }
    save(path, content)?;
    Ok(true)
}
