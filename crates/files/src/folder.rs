use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path};

use crate::lock::{beside, lock};
use crate::write::{cannot_write, folder_of, rename};

/// Makes `folder` hold exactly these files, each given with its path below it, or leaves it as it was.
///
/// The files are written to a hidden folder beside it, which is then renamed. What was there before is moved to
/// `backup`, which must not exist, or is deleted if there is none.
///
/// # Errors
/// The error's message names the folder.
pub fn replace_folder(folder: &Path, files: &[(&str, Vec<u8>)], backup: Option<&Path>) -> io::Result<()> {
    swap_in(folder, files, backup).map_err(|error| cannot_write(folder, &error))
}

fn swap_in(folder: &Path, files: &[(&str, Vec<u8>)], backup: Option<&Path>) -> io::Result<()> {
    fs::create_dir_all(folder_of(folder))?;
    let _lock = lock(folder)?;
    let staging = beside(folder, "new");
    // What a killed process left.
    let _ = fs::remove_dir_all(&staging);
    let swapped = stage_and_rename(folder, &staging, files, backup);
    let _ = fs::remove_dir_all(&staging);
    swapped
}

fn stage_and_rename(folder: &Path, staging: &Path, files: &[(&str, Vec<u8>)], backup: Option<&Path>) -> io::Result<()> {
    let new = staging.join("new");
    fs::create_dir_all(&new)?;
    for (name, bytes) in files {
        if !Path::new(name).components().all(|component| matches!(component, Component::Normal(_))) {
            return Err(io::Error::other(format!("{name} is not a path below the folder")));
        }
        let path = new.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&new))?;
        let mut file = File::create_new(path)?;
        file.write_all(bytes)?;
        file.sync_all()?;
    }
    if !folder.exists() {
        return rename(&new, folder);
    }
    let old = backup.map_or_else(|| staging.join("old"), Path::to_owned);
    rename(folder, &old)?;
    rename(&new, folder).or_else(|error| rename(&old, folder).and(Err(error)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_replaced_whole_or_not_at_all() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("game");
        let backup = home.path().join("kept");
        replace_folder(&folder, &[("a/one", b"1".to_vec())], None).unwrap();
        replace_folder(&folder, &[("two", b"2".to_vec()), ("../out", Vec::new())], None).unwrap_err();
        assert_eq!(crate::list_files(home.path(), 9).unwrap(), [folder.join("a/one")]);

        replace_folder(&folder, &[("two", b"2".to_vec())], Some(&backup)).unwrap();
        replace_folder(&folder, &[("three", b"3".to_vec())], None).unwrap();
        assert_eq!(crate::list_files(home.path(), 9).unwrap(), [folder.join("three"), backup.join("a/one")]);
    }
}
