//! Finds the real charts, tables, logs and levels, which lie beside the checkout, for tests and benchmarks.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A path in `../shared/data`. Where that is absent, says that the work is skipped.
pub fn real_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if path.exists() {
        return Some(path);
    }
    let work = std::thread::current().name().unwrap_or("a test").to_owned();
    // Written directly, since the test harness hides `eprintln!` from a test that passes.
    let _ = std::io::stderr().write_all(format!("skipped {work}: ../shared/data/{name} is absent\n").as_bytes());
    None
}
