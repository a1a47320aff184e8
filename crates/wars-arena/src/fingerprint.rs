//! The files that make up an outside bot, and their hashes, by which a changed bot is told from the one that played.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minmaxer_text::limits::MIB;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// Files of these kinds are read for the names of further files.
const SCRIPTS: [&str; 12] = ["py", "js", "mjs", "ts", "rb", "php", "lua", "pl", "sh", "bat", "cmd", "ps1"];
const COMPILED: [&str; 6] = ["class", "jar", "dll", "so", "dylib", "exe"];
/// A script that names a file of these kinds is taken to write it.
const OUTPUTS: [&str; 7] = ["log", "txt", "out", "csv", "jsonl", "mmwars", "drawings"];
const MAX_SCRIPT_BYTES: u64 = MIB as u64;
const MAX_FILES: usize = 5000;
const MAX_FOLDER_ENTRIES: usize = 20_000;

/// Each file's SHA-256, by its name.
pub(crate) type Hashes = BTreeMap<String, String>;

/// The files that a command names, by name: its program, the files and the folders of code among its arguments, and
/// the files that those name in turn if they are scripts, such as the modules that they import.
pub(crate) fn files(command: &[String]) -> BTreeMap<String, PathBuf> {
    let mut found = BTreeMap::new();
    let mut unread: Vec<PathBuf> = Vec::new();
    if let Some(program) = command.first()
        && let Ok(path) = which::which(program)
    {
        found.insert(program.clone(), path.clone());
        unread.extend(mentioned_in(&path));
    }
    for word in command {
        let whole_words = word.split(['=', ':', ';']).chain([word.as_str()]);
        unread.extend(whole_words.chain(names_in(word)).flat_map(|name| files_named(Path::new(""), name)));
    }
    while let Some(path) = unread.pop().filter(|_| found.len() < MAX_FILES) {
        if found.insert(path.to_string_lossy().into_owned(), path.clone()).is_none() {
            unread.extend(mentioned_in(&path));
        }
    }
    found
}

/// A file that cannot be read is left out, and so counts as changed if it could be read before.
pub(crate) fn hashes(command: &[String]) -> Hashes {
    let hash = |path: &Path| {
        let mut hasher = Sha256::new();
        io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
        Some(format!("{:x}", hasher.finalize()))
    };
    files(command).into_iter().filter_map(|(name, path)| Some((name, hash(&path)?))).collect()
}

fn is_of_kind(path: &Path, kinds: &[&str]) -> bool {
    path.extension().is_some_and(|extension| kinds.iter().any(|kind| extension.eq_ignore_ascii_case(kind)))
}

/// The runs of a text that could be paths, and their parts, which could be modules.
fn names_in(text: &str) -> BTreeSet<&str> {
    let paths = text.split(|c: char| !c.is_alphanumeric() && !"_-./".contains(c));
    let names =
        paths.flat_map(|path| path.split(['.', '/']).take(1).chain(path.rsplit(['.', '/']).take(1)).chain([path]));
    names.filter(|name| name.contains(char::is_alphanumeric)).collect()
}

/// What a name stands for in a folder: a file, the code in a folder, or a module of that name.
fn files_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    if name.is_empty() {
        return Vec::new();
    }
    let path = folder.join(name.trim_start_matches("./"));
    let modules = SCRIPTS.iter().chain(&COMPILED).map(|kind| path.with_added_extension(kind));
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(&path).sort_by_file_name().into_iter().filter_entry(is_visible).take(MAX_FOLDER_ENTRIES);
    let code = entries.flatten().map(walkdir::DirEntry::into_path);
    let code = code.filter(|path| is_of_kind(path, &SCRIPTS) || is_of_kind(path, &COMPILED));
    code.chain(modules).chain([path.clone()]).filter(|path| path.is_file()).collect()
}

/// The files that a script names, beside itself or in the present folder.
fn mentioned_in(script: &Path) -> Vec<PathBuf> {
    let mut bytes = Vec::new();
    let is_read = File::open(script).and_then(|file| file.take(MAX_SCRIPT_BYTES).read_to_end(&mut bytes)).is_ok();
    if !is_read || !(bytes.starts_with(b"#!") || is_of_kind(script, &SCRIPTS)) {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(&bytes);
    let folders = BTreeSet::from([script.parent().unwrap_or(Path::new("")), Path::new("")]);
    let is_there = |folder: &Path, name: &str| {
        // A folder is followed only below the script's own, and a name that leads upwards would be found endlessly.
        let is_foreign_folder = Path::new(name).is_absolute() && folder.join(name).is_dir();
        !(is_foreign_folder || name.contains(".."))
    };
    let mut found = Vec::new();
    for name in names_in(&text) {
        found.extend(
            folders.iter().filter(|folder| is_there(folder, name)).flat_map(|folder| files_named(folder, name)),
        );
    }
    // The system's own files, as in /proc, have no length.
    found.retain(|path| !is_of_kind(path, &OUTPUTS) && fs::metadata(path).is_ok_and(|about| about.len() > 0));
    found
}
