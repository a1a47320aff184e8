use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::write::{cannot_write, resolved};

/// Keeps other minmaxer processes from a file or folder until it is dropped, or its process ends in any way.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

/// Locks a file or folder, which need not exist, through a hidden file beside it. The file itself stays free to be
/// read and replaced, on Windows too.
///
/// # Errors
/// The message names the file. The kind is `WouldBlock` if another process has the lock.
pub fn lock(path: &Path) -> io::Result<Lock> {
    let lock_path = beside(&resolved(path), "lock");
    loop {
        let file = File::options().create(true).truncate(false).write(true).open(&lock_path);
        let file = file.map_err(|error| cannot_write(path, &error))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let cause = format!("{}: another minmaxer process is using this; wait for it, or end it", path.display());
            return Err(io::Error::new(ErrorKind::WouldBlock, cause));
        }
        // The last holder may have removed this file between the opening and the locking.
        let held = Handle::from_file(file)?;
        if Handle::from_path(&lock_path).is_ok_and(|current| current == held) {
            return Ok(Lock { path: lock_path, _held: held });
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays does no harm, and the next lock uses it.
        let _ = fs::remove_file(&self.path);
    }
}

/// The hidden name `.NAME.ENDING` in the same folder.
pub(crate) fn beside(path: &Path, ending: &str) -> PathBuf {
    path.with_file_name(format!(".{}.{ending}", path.file_name().unwrap_or_default().to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_has_one_holder_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let save = folder.path().join("save.json");
        let first = lock(&save).unwrap();
        crate::write_atomic(&save, b"saved").unwrap();
        assert_eq!(lock(&folder.path().join("./save.json")).unwrap_err().kind(), ErrorKind::WouldBlock);
        drop(first);
        drop(lock(&save).unwrap());
        assert_eq!(crate::list_files(folder.path(), 0).unwrap(), [save]);
    }
}
