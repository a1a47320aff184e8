use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use backon::{BlockingRetryable, ExponentialBuilder};
use tempfile::NamedTempFile;

const TEMPORARY_PREFIX: &str = ".minmaxer-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// On Windows a rename is denied while a virus scanner or an indexer has the file open. These tries span ten seconds.
const RENAME_TRIES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(10)).with_max_times(10);
const WINDOWS_SHARING_VIOLATION: i32 = 32;

/// Writes a file under a temporary name beside it and renames it, so that a reader or a crash never meets half of it.
///
/// A link is followed and kept, an existing file keeps its permissions, and a pipe or device is written in place.
///
/// # Errors
/// The error's message names the file.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stream_atomic(path, |file| file.write_all(bytes))
}

/// As [`write_atomic`], for content that is too large to hold in memory.
///
/// # Errors
/// The error's message names the file.
pub fn stream_atomic(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    replace(path, write).map_err(|error| cannot_write(path, &error))
}

/// Creates a folder and its parents, unless it is there.
///
/// # Errors
/// The error's message names the folder.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path).map_err(|error| cannot_write(path, &error))
}

/// Finds out whether [`write_atomic`] would be refused, and changes nothing.
///
/// # Errors
/// The error's message names the file.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let checked = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::Error::other("this is a folder, not a file")),
        Ok(existing) if !existing.is_file() => Ok(()),
        Ok(existing) if existing.permissions().readonly() => Err(io::Error::other("this file is read-only")),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        Err(_) if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::Error::other("this is a folder, not a file"))
        }
        _ => temporary_beside(&resolved(path)).map(drop),
    };
    checked.map_err(|error| cannot_write(path, &error))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return write(&mut OpenOptions::new().write(true).open(path)?);
    }
    let path = resolved(path);
    let mut file = temporary_beside(&path)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    // A lock on Windows would keep readers out of the renamed file.
    if cfg!(windows) {
        let _ = file.as_file().unlock();
    }
    rename(file.path(), &path)?;
    file.disable_cleanup(true);
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let is_held = |error: &io::Error| {
        cfg!(windows)
            && (error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION))
    };
    (|| fs::rename(from, to)).retry(RENAME_TRIES).when(is_held).call()
}

pub(crate) fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file is locked for as long as it is in use, so one that is not locked was left by a killed process.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    remove_leftovers(folder);
    loop {
        // Created as any other file is, since the library's own temporary files are private to their owner.
        let mut builder = tempfile::Builder::new();
        builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
        let file = builder.make_in(folder, |name| File::create_new(name))?;
        // Where there are no locks, nothing is taken for a leftover either.
        let _ = file.as_file().lock();
        // Another process may have removed it in the moment before it was locked.
        if file.path().exists() {
            return Ok(file);
        }
    }
}

/// Once for each folder in a process.
fn remove_leftovers(folder: &Path) {
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !TIDIED.lock().is_ok_and(|mut tidied| tidied.insert(folder.to_owned())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(TEMPORARY_PREFIX)
            && name.ends_with(TEMPORARY_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    io::Error::new(error.kind(), format!("{}: cannot be written: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.json");
        write_atomic(&path, b"first, and longer").unwrap();
        write_atomic(&path, b"second").unwrap();
        stream_atomic(&path, |file| file.write_all(b"half").and(Err(io::Error::other("the disk is full"))))
            .unwrap_err();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn what_a_killed_writer_left_is_removed_and_a_living_writers_file_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let [dead, living, other] =
            [".minmaxer-dead.tmp", ".minmaxer-living.tmp", "notes.tmp"].map(|name| folder.path().join(name));
        fs::write(&dead, "half").unwrap();
        fs::write(&other, "mine").unwrap();
        let held = File::create(&living).unwrap();
        held.lock().unwrap();
        write_atomic(&folder.path().join("save.json"), b"whole").unwrap();
        assert_eq!([dead.exists(), living.exists(), other.exists()], [false, true, true]);
    }

    #[test]
    fn a_failed_write_names_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let error = write_atomic(&folder.path().join("absent").join("save.json"), b"").unwrap_err();
        assert!(error.to_string().ends_with("save.json: cannot be written: its folder does not exist"));
    }
}
