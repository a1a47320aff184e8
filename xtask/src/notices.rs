//! The licences of the crates that are compiled into the binary and the director's libraries.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{cargo, output};

const NOTICE_NAMES: [&str; 4] = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];

/// Each crate's name, version and licence, and then its own licence files.
pub fn gather() -> Result<String> {
    let tree = output(cargo().args(["tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none"]))?;
    let linked: BTreeSet<&str> = tree.lines().collect();
    let metadata: Value = serde_json::from_str(&output(cargo().args(["metadata", "--format-version", "1"]))?)?;
    let mut text = String::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        // The tree gives this workspace's own crates with their paths, so they do not match.
        let title = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(title.as_str()) {
            continue;
        }
        text += &format!("==== {title} ({}) ====\n\n", field("license"));
        for file in minmaxer_files::list_files(&Path::new(field("manifest_path")).with_file_name(""), 0)? {
            let name = file.file_name().unwrap_or_default().display().to_string().to_uppercase();
            if NOTICE_NAMES.iter().any(|start| name.starts_with(start)) {
                text += &format!("{}\n\n", String::from_utf8_lossy(&fs::read(file)?).trim_end());
            }
        }
    }
    Ok(text)
}
