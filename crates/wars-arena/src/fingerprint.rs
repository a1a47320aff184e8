//! The files that make up an outside bot, and their hashes, by which a changed bot is told from the one that played.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use minmaxer_files::folder_of;
use minmaxer_text::limits::MIB;
use minmaxer_wars_engine::Replay;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::container;

/// Files of these kinds are read for the names of further files.
const SCRIPTS: [&str; 12] = ["py", "js", "mjs", "ts", "rb", "php", "lua", "pl", "sh", "bat", "cmd", "ps1"];
const COMPILED: [&str; 6] = ["class", "jar", "dll", "so", "dylib", "exe"];
const SOURCES: [&str; 13] = ["rs", "go", "java", "kt", "scala", "cs", "fs", "swift", "d", "c", "cpp", "h", "hpp"];
/// A file of these kinds, like a source file, leads to the others beside it without their being named in any text.
const LINKED: [&str; 2] = ["class", "dll"];
/// The programs whose `run` builds a project and starts it, and the folders that they build in.
const BUILDERS: [&str; 8] = ["cargo", "go", "dotnet", "gradle", "gradlew", "sbt", "swift", "dub"];
const BUILD_FOLDERS: [&str; 3] = ["target", "obj", "build"];
/// The programs that read the command for a bot from a package file, and the name of that file.
const PACKAGE_RUNNERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];
const PACKAGE_FILE: &str = "package.json";
/// The programs whose `run` starts a bot from an image.
const CONTAINER_TOOLS: [&str; 3] = ["docker", "podman", "nerdctl"];
/// A script that names a file of these kinds is taken to write it.
const OUTPUTS: [&str; 7] = ["log", "txt", "out", "csv", "jsonl", "mmwars", "drawings"];
const MAX_SCRIPT_BYTES: usize = MIB;
const MAX_FILES: usize = 5000;
const MAX_FOLDER_ENTRIES: usize = 20_000;

/// What stands before the name of a container's image among the hashes.
const IMAGE: &str = "the image ";

/// Each file's SHA-256 and each image's id, by its name.
pub(crate) type Hashes = BTreeMap<String, String>;

/// The files that a command names, by name: its program, the files and the folders of code among its arguments, and
/// the files that those name in turn if they are scripts, such as the modules that they import. A command such as
/// `cargo run` also stands for the sources that it builds, and `npm start` for the files that its package names.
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
    unread.extend(sources_built_by(command));
    unread.extend(packages_run_by(command));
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
    let images = images_run_by(command).into_iter().map(|(name, id)| (format!("{IMAGE}{name}"), id));
    files(command).into_iter().filter_map(|(name, path)| Some((name, hash(&path)?))).chain(images).collect()
}

/// A file or an image by which a bot differs from the one that was hashed before.
///
/// A file that has appeared since, such as the bot's own log, is no change. The exception is code or an image where there
/// was none: the earlier games were then played by a bot that had not been built yet, or was sought in the wrong folder.
pub(crate) fn changed_file<'a>(then: &'a Hashes, now: &'a Hashes) -> Option<&'a String> {
    let first_of_its_kind = |is_such: fn(&str) -> bool| {
        now.keys().find(|name| is_such(name)).filter(|_| !then.keys().any(|name| is_such(name)))
    };
    let changed = then.keys().find(|&file| then.get(file) != now.get(file));
    changed
        .or_else(|| first_of_its_kind(|name| is_code(Path::new(name))))
        .or_else(|| first_of_its_kind(|name| name.starts_with(IMAGE)))
}

fn is_code(path: &Path) -> bool {
    is_of_kind(path, &SCRIPTS) || is_of_kind(path, &COMPILED)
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

/// The files in and below a folder, less the hidden ones and those in folders of the `skipped` names.
fn files_below(folder: &Path, skipped: &'static [&str]) -> impl Iterator<Item = PathBuf> + use<> {
    let is_wanted = move |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || skipped.contains(&&*name))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted).take(MAX_FOLDER_ENTRIES);
    entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file())
}

fn sources_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_below(folder, &BUILD_FOLDERS).filter(|path| is_of_kind(path, &SOURCES))
}

/// The sources that a command may build: those of the present folder, and of any whose path or manifest it names.
fn sources_built_by(command: &[String]) -> Vec<PathBuf> {
    if !is_run_by(command, &BUILDERS) || !command.iter().any(|word| word == "run") {
        return Vec::new();
    }
    project_folders(command).flat_map(sources_below).collect()
}

/// The files in which a command such as `npm start` may find the bot's own command.
fn packages_run_by(command: &[String]) -> Vec<PathBuf> {
    if !is_run_by(command, &PACKAGE_RUNNERS) {
        return Vec::new();
    }
    project_folders(command).map(|folder| folder.join(PACKAGE_FILE)).filter(|path| path.is_file()).collect()
}

/// The name and the id of each image that a command such as `sudo docker run` may start.
fn images_run_by(command: &[String]) -> Vec<(&str, String)> {
    let Some(run) = command.iter().position(|word| word == "run") else { return Vec::new() };
    let tool = &command[..run];
    if !tool.iter().any(|word| is_program(word, &CONTAINER_TOOLS)) {
        return Vec::new();
    }
    container::images(tool, &command[run + 1..])
}

fn is_run_by(command: &[String], programs: &[&str]) -> bool {
    command.first().is_some_and(|word| is_program(word, programs))
}

fn is_program(word: &str, programs: &[&str]) -> bool {
    Path::new(word).file_stem().is_some_and(|stem| programs.iter().any(|program| stem == *program))
}

/// The folders that a tool's arguments may name, themselves or by a file in them, and the present folder.
fn project_folders(command: &[String]) -> impl Iterator<Item = &Path> {
    // What follows `--` is for the bot.
    let arguments = command.iter().skip(1).take_while(|word| *word != "--");
    let paths = arguments.flat_map(|word| word.split('=')).map(Path::new);
    paths.map(|path| if path.is_file() { folder_of(path) } else { path }).chain([Path::new(".")])
}

/// The files that a class, a library or a source file may draw in, such as `MyStrategy.class` beside `Runner.class`.
fn companions(file: &Path) -> Vec<PathBuf> {
    if is_of_kind(file, &LINKED) {
        files_below(folder_of(file), &[]).filter(|other| other.extension() == file.extension()).collect()
    } else if is_of_kind(file, &SOURCES) {
        sources_below(folder_of(file)).collect()
    } else {
        Vec::new()
    }
}

/// What a name stands for in a folder: the code in a folder, or a file or a module of that name with its companions.
fn files_named(folder: &Path, name: &str) -> Vec<PathBuf> {
    if name.is_empty() {
        return Vec::new();
    }
    let path = folder.join(name.trim_start_matches("./"));
    let modules = SCRIPTS.iter().chain(&COMPILED).map(|kind| path.with_added_extension(kind));
    let mut found: Vec<PathBuf> = files_below(&path, &[]).filter(|path| is_code(path)).collect();
    for file in modules.chain([path.clone()]).filter(|path| path.is_file()) {
        found.extend(companions(&file));
        found.push(file);
    }
    found
}

/// The files that a script names, beside itself or in the present folder.
fn mentioned_in(script: &Path) -> Vec<PathBuf> {
    let bytes = read_start(script, MAX_SCRIPT_BYTES).unwrap_or_default();
    if !(bytes.starts_with(b"#!") || is_of_kind(script, &SCRIPTS) || script.ends_with(PACKAGE_FILE)) {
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
    found.retain(|path| fs::metadata(path).is_ok_and(|about| about.len() > 0) && !is_output(path));
    found
}

/// A replay that was saved without an extension, as `game`, has a name that any script may use as a word.
fn is_output(path: &Path) -> bool {
    let is_replay = || read_start(path, Replay::MAX_BYTES).is_ok_and(|bytes| Replay::from_bytes(&bytes).is_ok());
    is_of_kind(path, &OUTPUTS) || path.extension().is_none() && is_replay()
}

fn read_start(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
