//! The Unity package of a release archive.
//!
//! Unity ignores every file and folder without a `.meta` file in a package that comes from git or a tarball, so each
//! that is added to the repository's own gets one here.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};

use crate::process::root;

const PLUGINS: &str = "Runtime/Plugins";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
const GUID_DIGITS: usize = 32;
const PLAIN: &str = "DefaultImporter:\n  externalObjects: {}\n";

/// The package's files by their paths in it, with the director's shared library for one platform.
pub fn package(library: &Path, os: &str, arch: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let source = root().join("bindings/unity");
    let mut files = BTreeMap::new();
    for file in minmaxer_files::list_files(&source, usize::MAX)? {
        files.insert(file.strip_prefix(&source)?.display().to_string().replace('\\', "/"), fs::read(&file)?);
    }
    for name in LICENCES {
        files.insert(name.to_owned(), fs::read(root().join(name))?);
        files.extend([meta(name, PLAIN)]);
    }
    let folder = format!("{PLUGINS}/{}", if os == "macos" { "macOS" } else { arch });
    for folder in [PLUGINS, &folder] {
        files.extend([meta(folder, &format!("folderAsset: yes\n{PLAIN}"))]);
    }
    let place = format!("{folder}/{}", library.file_name().context("the library has no name")?.display());
    files.extend([meta(&place, &plugin_importer(os, arch)?)]);
    files.insert(place, fs::read(library).with_context(|| library.display().to_string())?);
    Ok(files)
}

/// The identifier comes from the path, so it is the same in every release and in every platform's archive.
fn meta(place: &str, importer: &str) -> (String, Vec<u8>) {
    let digest = format!("{:x}", Sha256::digest(format!("com.minmaxer.director/{place}")));
    (
        format!("{place}.meta"),
        format!("fileFormatVersion: 2\nguid: {}\n{importer}", &digest[..GUID_DIGITS]).into_bytes(),
    )
}

/// Turns a library on for the editor and the players of its own platform, and for no other.
fn plugin_importer(os: &str, arch: &str) -> Result<String> {
    let processor = if arch == "aarch64" { "ARM64" } else { arch };
    let (editor, player, processor) = match os {
        "linux" => ("Linux", "Linux64", processor),
        "windows" => ("Windows", "Win64", processor),
        "macos" => ("OSX", "OSXUniversal", "AnyCPU"),
        _ => bail!("Unity has no editor for {os}"),
    };
    Ok(format!(
        "PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 0
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {editor}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"
    ))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn everything_that_unity_sees_has_a_meta_file_with_an_identifier_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let mut all = BTreeMap::new();
        for (name, os, arch) in
            [("a.so", "linux", "x86_64"), ("a.dll", "windows", "x86_64"), ("a.dylib", "macos", "aarch64")]
        {
            fs::write(folder.path().join(name), "code").unwrap();
            for (place, bytes) in package(&folder.path().join(name), os, arch).unwrap() {
                assert!(all.insert(place.clone(), bytes.clone()).is_none_or(|other| other == bytes), "{place} differs");
            }
        }
        let (metas, assets): (Vec<&String>, Vec<&String>) = all.keys().partition(|place| place.ends_with(".meta"));
        for asset in assets.iter().filter(|place| !place.contains("~/")).flat_map(|place| Path::new(place).ancestors())
        {
            assert!(asset == Path::new("") || all.contains_key(&format!("{}.meta", asset.display())), "{asset:?}");
        }
        let text = |place: &str| String::from_utf8(all[place].clone()).unwrap();
        let identifiers: BTreeSet<String> =
            metas.iter().map(|meta| text(meta).lines().nth(1).unwrap().to_owned()).collect();
        assert_eq!(identifiers.len(), metas.len());
        assert!(text("Runtime/Plugins/macOS/a.dylib.meta").contains("OSXUniversal"));
    }
}
