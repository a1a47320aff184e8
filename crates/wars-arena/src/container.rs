//! The images that a command such as `docker run` starts a bot from.

use std::process::{Command, Stdio};

/// The name and the id of each image among the arguments that follow a tool's `run`.
///
/// Only the tool knows which of its options take a value, so it is asked about every word that could be a name.
pub(crate) fn images<'a>(tool: &[String], arguments: &'a [String]) -> Vec<(&'a str, String)> {
    // A number, as in `--cpus 1`, would be taken for the start of an id.
    let names = arguments.iter().filter(|word| !word.starts_with('-') && word.contains(char::is_alphabetic));
    names.filter_map(|name| Some((name.as_str(), id_of(tool, name)?))).collect()
}

/// The words before `run`, as in `sudo docker --context lab`, say whose images are meant.
fn id_of(tool: &[String], name: &str) -> Option<String> {
    let mut words = tool.iter().filter(|word| *word != "container");
    let mut inspect = Command::new(words.next()?);
    inspect.args(words).args(["image", "inspect", "--format", "{{.Id}}", name]).stdin(Stdio::null());
    let output = inspect.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
