//! What the command-line tests share.

pub fn minmaxer() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_minmaxer"))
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
