//! The licences of the crates and the JavaScript packages that go into what is shipped.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{cargo, output};

const NOTICE_NAMES: [&str; 4] = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];
/// Build tools that write some code of their own into the site.
const LEAVING_CODE: [&str; 2] = ["vite", "vite-plugin-pwa"];

/// The crates that are linked into the packages, and for the target, that these flags of `cargo tree` select.
pub fn of_crates(selection: &[String]) -> Result<String> {
    let manifest = selection.iter().filter(|flag| flag.starts_with("--manifest-path"));
    let metadata: Value =
        serde_json::from_str(&output(cargo().args(["metadata", "--format-version", "1"]).args(manifest))?)?;
    let tree = ["tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    let tree = output(cargo().args(tree).args(selection))?;
    let linked: BTreeSet<&str> = tree.lines().collect();
    let mut text = String::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let title = format!("{} v{}", field(package, "name"), field(package, "version"));
        // The tree gives this workspace's own crates with their paths, so they do not match.
        if linked.contains(title.as_str()) {
            text += &notice(&title, package, &Path::new(field(package, "manifest_path")).with_file_name(""))?;
        }
    }
    Ok(text)
}

/// The packages installed in `web` that the app itself needs.
pub fn of_scripts(web: &Path) -> Result<String> {
    let path = web.join("package-lock.json");
    let lock: Value = serde_json::from_slice(&fs::read(&path)?).with_context(|| path.display().to_string())?;
    let mut text = String::new();
    for (folder, package) in lock["packages"].as_object().context("package-lock.json lists no packages")? {
        let Some((_, name)) = folder.rsplit_once("node_modules/") else { continue };
        let is_tooling = ["dev", "devOptional", "optional"].iter().any(|&mark| package[mark] == true);
        if !is_tooling || LEAVING_CODE.contains(&name) {
            text += &notice(&format!("{name} v{}", field(package, "version")), package, &web.join(folder))?;
        }
    }
    Ok(text)
}

fn field<'a>(package: &'a Value, name: &str) -> &'a str {
    package[name].as_str().unwrap_or_default()
}

/// A package's name, version and licence, and then its own licence files.
fn notice(title: &str, package: &Value, folder: &Path) -> Result<String> {
    let mut text = format!("==== {title} ({}) ====\n\n", field(package, "license"));
    for file in minmaxer_files::list_files(folder, 0)? {
        let name = file.file_name().unwrap_or_default().display().to_string().to_uppercase();
        if NOTICE_NAMES.iter().any(|start| name.starts_with(start)) {
            text += &format!("{}\n\n", String::from_utf8_lossy(&fs::read(file)?).trim_end());
        }
    }
    Ok(text)
}
