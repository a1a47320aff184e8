//! The files that commands write, and the slips in naming them that would lose work.

use std::path::{Path, PathBuf};

use minmaxer_text::InputError;

use crate::failure::Outcome;

/// Writes a file, unless it is one of the inputs under any name.
pub fn save(path: &Path, content: impl AsRef<[u8]>, inputs: &[&Path]) -> Outcome {
    check(path, inputs)?;
    Ok(minmaxer_files::write_atomic(path, content.as_ref())?)
}

/// As [`check`] for each of a command's outputs, of which no two may be one file.
pub fn check_all(outputs: &[&Option<PathBuf>], inputs: &[&Path]) -> Result<(), InputError> {
    let outputs: Vec<_> = outputs.iter().copied().flatten().collect();
    for (index, path) in outputs.iter().enumerate() {
        check(path, inputs)?;
        if outputs[..index].iter().any(|earlier| is_same_file(path, earlier)) {
            let cause = "two outputs name the same file, so one would overwrite the other";
            return Err(InputError::new(cause).in_file(path.display()));
        }
    }
    Ok(())
}

/// Refuses what [`save`] would, so that a command can ask before its long work.
pub fn check(path: &Path, inputs: &[&Path]) -> Result<(), InputError> {
    let cause = if path.is_dir() {
        "this is a folder, not a file"
    } else if !path.exists() && !folder_of(path).is_dir() {
        "its folder does not exist"
    } else if inputs.iter().any(|input| is_same_file(path, input)) {
        "this is an input, and would be overwritten"
    } else {
        return Ok(());
    };
    Err(InputError::new(cause).in_file(path.display()))
}

/// Whether two paths lead to one file, which may be yet to be written. A pipe or a device loses nothing to a second write.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| match path.canonicalize() {
        Ok(target) => target.is_file().then_some(target),
        Err(_) if path.exists() => None,
        Err(_) => Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)),
    };
    place(one).is_some_and(|one| Some(one) == place(other))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
