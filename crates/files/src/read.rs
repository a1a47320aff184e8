use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minmaxer_text::{InputError, limits};
use walkdir::WalkDir;

use crate::inputs::note_input;

const MAX_FILES: usize = 200_000;

/// Reads a file of `what` ("a chart"), taking in no more than `limit` bytes, even from a pipe or a device.
/// From then on the file [is an input](crate::is_input).
///
/// # Errors
/// Names the file if it is missing, unreadable or over the limit.
pub fn read(path: &Path, what: &str, limit: usize) -> Result<Vec<u8>, InputError> {
    note_input(path);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    limits::check_size(what, bytes.len(), limit).map_err(|error| error.in_file(path.display()))?;
    Ok(bytes)
}

/// [`read`], then [`minmaxer_text::decode`].
///
/// # Errors
/// As those two.
pub fn read_text(path: &Path, what: &str, limit: usize) -> Result<String, InputError> {
    minmaxer_text::decode(&read(path, what, limit)?).map_err(|error| error.in_file(path.display()))
}

/// The files in a folder and in up to `depth` levels of folders below it, sorted.
///
/// Links are followed, and a folder that two of them lead to is listed once.
///
/// # Errors
/// Names the folder that cannot be listed, or says that there are more than 200,000 entries.
pub fn list_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, InputError> {
    std::fs::read_dir(folder).map_err(|error| unreadable(folder, &error))?;
    let mut seen = std::collections::BTreeSet::new();
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth.saturating_add(1)).sort_by_file_name();
    let is_new = |entry: &walkdir::DirEntry| {
        !entry.file_type().is_dir() || entry.depth() > depth || seen.insert(entry.path().canonicalize().ok())
    };
    let mut files = Vec::new();
    for (count, entry) in walk.into_iter().filter_entry(is_new).enumerate() {
        limits::check_count("files", count, MAX_FILES).map_err(|error| error.in_file(folder.display()))?;
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // A link that leads nowhere, or round in a circle, hides no file.
            Err(error) => {
                if let (Some(path), Some(cause)) = (error.path(), error.io_error())
                    && path.is_dir()
                    && error.depth() <= depth
                {
                    return Err(unreadable(path, cause));
                }
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Says in plain words why a path could not be read.
pub fn unreadable(path: &Path, error: &io::Error) -> InputError {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::NotADirectory => "a folder is needed here, not a file".to_owned(),
        _ if path.is_dir() && error.kind() == io::ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        _ => format!("cannot be read: {error}"),
    };
    InputError::new(cause).in_file(path.display())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_missing_or_oversized_file_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("譜面 1.csv");
        assert!(read(&path, "a chart", 4).unwrap_err().to_string().ends_with("譜面 1.csv: no such file or folder"));
        fs::write(&path, "12345").unwrap();
        assert!(read(&path, "a chart", 4).unwrap_err().to_string().ends_with("a chart may have at most 4 bytes"));
        assert_eq!(read(&path, "a chart", 5).unwrap(), b"12345");
    }

    #[test]
    fn listing_stops_at_its_depth() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("a/b")).unwrap();
        for name in ["z", "a/y", "a/b/x"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        assert_eq!(list_files(folder.path(), 1).unwrap(), [folder.path().join("a/y"), folder.path().join("z")]);
    }
}
