//! `cargo xtask godot`: the director's add-on for Godot 4.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::{env, fs};

use anyhow::Result;

use crate::process::{cargo, root, run};

/// The folder to copy into a Godot project.
pub const ADDON: &str = "bindings/godot/addons/minmaxer_director";
/// Selects the add-on's crate, which is outside the workspace.
pub const MANIFEST: &str = "--manifest-path=bindings/godot/native/Cargo.toml";

#[derive(clap::Args)]
pub struct Flags {
    /// The cargo profile to build with.
    #[arg(long, default_value = "release")]
    pub profile: String,
}

/// Builds this platform's library into the add-on.
pub fn build(profile: &str) -> Result<()> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(Ok(root().join("target")), std::path::absolute)?;
    run(cargo().args(["build", MANIFEST, "--profile", profile, "--target-dir"]).arg(&target))?;
    let name = format!("{DLL_PREFIX}minmaxer_director_godot{DLL_SUFFIX}");
    let library = fs::read(target.join(if profile == "dev" { "debug" } else { profile }).join(&name))?;
    let folder = root().join(ADDON).join("bin");
    minmaxer_files::create_folder(&folder)?;
    minmaxer_files::write_atomic(&folder.join(name), &library)?;
    eprintln!("The add-on is in {}", root().join(ADDON).display());
    Ok(())
}
