//! What the command-line tests share.

#![allow(dead_code)]

use std::io::Write;
use std::path::{Path, PathBuf};

pub fn minmaxer() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_minmaxer"))
}

/// A path in the real data beside the checkout. Where that is absent, says that the test is skipped.
pub fn real_data(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    if !path.exists() {
        // Written directly, since the test harness hides `eprintln!` from a test that passes.
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        std::io::stderr().write_all(format!("skipped {test}: ../shared/data/{name} is absent\n").as_bytes()).unwrap();
        return None;
    }
    Some(path)
}

/// Runs a command that must succeed, and returns what it printed.
pub fn stdout(arguments: &[&str]) -> String {
    String::from_utf8(minmaxer().args(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

/// Runs a command that must succeed and print one JSON document.
pub fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(arguments)).unwrap()
}

/// Runs a command that must exit with status 2, and returns its message.
pub fn refusal(arguments: &[&str]) -> String {
    String::from_utf8(minmaxer().args(arguments).assert().code(2).get_output().stderr.clone()).unwrap()
}
