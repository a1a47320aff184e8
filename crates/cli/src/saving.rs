//! The files that commands write, and the slips in naming them that would lose work.

use std::path::Path;

use minmaxer_text::InputError;

use crate::failure::Outcome;

/// Writes a file, unless it is one of the inputs under any name.
pub fn save(path: &Path, content: impl AsRef<[u8]>, inputs: &[&Path]) -> Outcome {
    check(path, inputs)?;
    Ok(minmaxer_files::write_atomic(path, content.as_ref())?)
}

/// Refuses what [`save`] would, so that a command can ask before its long work.
pub fn check(path: &Path, inputs: &[&Path]) -> Result<(), InputError> {
    let cause = match path.canonicalize() {
        Ok(target) if target.is_dir() => "this is a folder, not a file",
        Ok(target)
            if target.is_file() && inputs.iter().flat_map(|input| input.canonicalize()).any(|it| it == target) =>
        {
            "this is an input, and would be overwritten"
        }
        Err(_) if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) => {
            "its folder does not exist"
        }
        _ => return Ok(()),
    };
    Err(InputError::new(cause).in_file(path.display()))
}
