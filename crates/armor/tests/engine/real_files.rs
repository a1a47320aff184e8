//! The real tables beside the checkout.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A path among the real armor data. Where that is absent, says that the work is skipped.
pub fn find(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/armor").join(name);
    if !path.exists() {
        // Written directly, since the test harness hides `eprintln!` from a test that passes.
        let work = std::thread::current().name().unwrap_or("a test").to_owned();
        std::io::stderr()
            .write_all(format!("skipped {work}: ../shared/data/armor/{name} is absent\n").as_bytes())
            .unwrap();
        return None;
    }
    Some(path)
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
