//! `cargo xtask dist`: the release archive for the platform that it runs on.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::process::{cargo, output, root, run};
use crate::{godot, notices, site, unity};

const LIBRARY: &str = "minmaxer_director_ffi";
const APPLE_TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];
const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "minmaxer.bash"), ("fish", "minmaxer.fish"), ("powershell", "minmaxer.ps1"), ("zsh", "_minmaxer")];
/// Files and folders of the repository, and their places in the archive.
const COPIED: [(&str, &str); 8] = [
    ("CHANGELOG.md", "CHANGELOG.md"),
    ("README.md", "README.md"),
    ("ARCHITECTURE.md", "ARCHITECTURE.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("docs", "docs"),
    ("crates/director-ffi/include", "director/include"),
    ("bindings/c", "director/example"),
];

#[derive(clap::Args)]
pub struct Flags {
    /// Pack this built site, rather than building one.
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Pack the command and the libraries in this folder, rather than building them.
    #[arg(long, value_name = "DIR")]
    built: Option<PathBuf>,
    /// The cargo profile to build with.
    #[arg(long, default_value = "archive")]
    profile: String,
}

/// Writes target/dist/minmaxer-VERSION-OS-ARCH.zip.
pub fn build(flags: &Flags) -> Result<()> {
    let site = match &flags.site {
        Some(folder) => folder.clone(),
        None => site::build(&site::Flags::default()).map(|()| root().join("web/dist"))?,
    };
    ensure!(site.join("index.html").is_file(), "{}: this is not a built site", site.display());
    let target = env::var_os("CARGO_TARGET_DIR").map_or(Ok(root().join("target")), std::path::absolute)?;
    let built = flags.built.clone().map_or_else(|| compile(&target, &flags.profile), Ok)?;

    let name = format!("minmaxer-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let mut archive = Archive { zip: ZipWriter::new(Cursor::new(Vec::new())), top: name.clone() };
    add_command(&mut archive, &built)?;
    add_libraries(&mut archive, &built)?;
    add_godot(&mut archive)?;
    archive.copy(&site, "site")?;
    for (source, place) in COPIED {
        archive.copy(&root().join(source), place)?;
    }
    archive.add("LICENSE-THIRD-PARTY", notices::of_crates(&[])?.as_bytes(), false)?;

    let path = target.join("dist").join(name + ".zip");
    minmaxer_files::create_folder(&target.join("dist"))?;
    minmaxer_files::write_atomic(&path, &archive.zip.finish()?.into_inner())?;
    println!("{}", path.display());
    Ok(())
}

/// Builds the command and the libraries, and returns their folder.
fn compile(target: &Path, profile: &str) -> Result<PathBuf> {
    run(cargo().args(["build", "--locked", "--profile", profile, "--target-dir"]).arg(target))?;
    godot::build(profile)?;
    let folder = if profile == "dev" { "debug" } else { profile };
    if cfg!(target_os = "macos") {
        make_universal(target, profile, folder)?;
    }
    Ok(target.join(folder))
}

/// The binary, and the completions and man pages that it writes.
fn add_command(archive: &mut Archive, built: &Path) -> Result<()> {
    let name = format!("minmaxer{EXE_SUFFIX}");
    let binary = built.join(&name);
    archive.add(&name, &fs::read(&binary)?, true)?;
    for (shell, file) in COMPLETIONS {
        let script = output(Command::new(&binary).args(["completions", shell]))?;
        archive.add(&format!("completions/{file}"), script.as_bytes(), false)?;
    }
    let pages = tempfile::tempdir()?;
    run(Command::new(&binary).arg("man").arg(pages.path()))?;
    archive.copy(pages.path(), "man/man1")
}

/// Replaces the director's libraries with ones that have code for both of Apple's processors.
fn make_universal(target: &Path, profile: &str, folder: &str) -> Result<()> {
    let build = ["build", "--package", "minmaxer-director-ffi", "--locked", "--profile", profile, "--target-dir"];
    run(cargo().args(build).arg(target).args(APPLE_TARGETS.map(|triple| format!("--target={triple}"))))?;
    for name in [format!("lib{LIBRARY}.dylib"), format!("lib{LIBRARY}.a")] {
        let halves = APPLE_TARGETS.map(|triple| target.join(triple).join(folder).join(&name));
        // Cargo's file is a hard link into its cache, which must keep what cargo made.
        let whole = target.join(folder).join(&name);
        fs::remove_file(&whole)?;
        run(Command::new("lipo").arg("-create").args(halves).arg("-output").arg(whole))?;
    }
    Ok(())
}

/// The demo project, with the add-on in it. With `--built`, the add-on has a library only if one was built before.
fn add_godot(archive: &mut Archive) -> Result<()> {
    for part in ["project.godot", "demo", "addons"] {
        archive.copy(&root().join("bindings/godot").join(part), &format!("director/godot/{part}"))?;
    }
    let licences = notices::of_crates(&[godot::MANIFEST.to_owned()])?;
    archive.add("director/godot/addons/minmaxer_director/LICENSE-THIRD-PARTY", licences.as_bytes(), false)
}

fn add_libraries(archive: &mut Archive, built: &Path) -> Result<()> {
    let shared = format!("{DLL_PREFIX}{LIBRARY}{DLL_SUFFIX}");
    for (place, bytes) in unity::package(&built.join(&shared), OS, ARCH)? {
        archive.add(&format!("director/unity/{place}"), &bytes, false)?;
    }
    let for_linkers = if cfg!(target_env = "msvc") {
        vec![format!("{LIBRARY}.lib"), format!("{shared}.lib")]
    } else {
        vec![format!("lib{LIBRARY}.a")]
    };
    for name in for_linkers.into_iter().chain([shared]) {
        archive.copy(&built.join(&name), &format!("director/lib/{name}"))?;
    }
    Ok(())
}

/// A zip file with everything in one top folder.
struct Archive {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    top: String,
}

impl Archive {
    fn add(&mut self, place: &str, bytes: &[u8], is_program: bool) -> Result<()> {
        let options = SimpleFileOptions::default().unix_permissions(if is_program { 0o755 } else { 0o644 });
        self.zip.start_file(format!("{}/{place}", self.top), options)?;
        Ok(self.zip.write_all(bytes)?)
    }

    /// Adds a file, or a folder with all that is below it.
    fn copy(&mut self, source: &Path, place: &str) -> Result<()> {
        if !source.is_dir() {
            return self.add(place, &fs::read(source).with_context(|| source.display().to_string())?, false);
        }
        for file in minmaxer_files::list_files(source, usize::MAX)? {
            let below = file.strip_prefix(source)?.display().to_string().replace('\\', "/");
            self.copy(&file, &format!("{place}/{below}"))?;
        }
        Ok(())
    }
}
