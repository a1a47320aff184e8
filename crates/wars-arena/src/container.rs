//! The images that a command such as `docker run` starts a bot from.

use std::path::Path;
use std::process::{Command, Stdio};

const TOOLS: [&str; 3] = ["docker", "podman", "nerdctl"];

/// The name and the id of each image that the command names after `run`.
///
/// Only the tool knows which of its options take a value, so it is asked about every word that could be a name.
pub(crate) fn images(command: &[String]) -> Vec<(&str, String)> {
    let Some(run) = command.iter().position(|word| word == "run") else { return Vec::new() };
    let (tool, arguments) = command.split_at(run);
    if !tool.iter().any(|word| is_tool(word)) {
        return Vec::new();
    }
    // A number, as in `--cpus 1`, would be taken for the start of an id.
    let names = arguments[1..].iter().filter(|word| !word.starts_with('-') && word.contains(char::is_alphabetic));
    names.filter_map(|name| Some((name.as_str(), id_of(tool, name)?))).collect()
}

fn is_tool(word: &str) -> bool {
    Path::new(word).file_stem().is_some_and(|stem| TOOLS.iter().any(|tool| stem == *tool))
}

/// The words before `run`, as in `sudo docker --context lab`, say whose images are meant.
fn id_of(tool: &[String], name: &str) -> Option<String> {
    let mut words = tool.iter().filter(|word| *word != "container");
    let mut inspect = Command::new(words.next()?);
    inspect.args(words).args(["image", "inspect", "--format", "{{.Id}}", name]).stdin(Stdio::null());
    let output = inspect.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
