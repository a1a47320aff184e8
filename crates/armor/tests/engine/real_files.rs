//! The real tables beside the checkout.

use std::path::{Path, PathBuf};

/// A path among the real armor data. Where that is absent, says that the work is skipped.
pub fn find(name: &str) -> Option<PathBuf> {
    minmaxer_real_data::real_data(&format!("armor/{name}"))
}

/// Every file below a folder.
pub fn read(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(read(&path));
        } else {
            files.push((path.to_str().unwrap().to_owned(), std::fs::read(&path).unwrap()));
        }
    }
    files
}
