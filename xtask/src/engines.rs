//! Compiles the crates in web/wasm, and writes their JavaScript and TypeScript glue.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{cargo, is_fresh, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
/// Names the folder whose `bin` holds a `rustc` that has the target.
const TOOLCHAIN_VARIABLE: &str = "MINMAXER_WASM_RUST";

/// The tools that have an engine: the folders of web/wasm.
pub fn tools() -> Result<Vec<String>> {
    let folders =
        root().join("web/wasm").read_dir()?.flatten().filter(|entry| entry.path().join("Cargo.toml").exists());
    let mut tools: Vec<String> = folders.map(|entry| entry.file_name().display().to_string()).collect();
    tools.sort();
    Ok(tools)
}

/// The flags that have cargo take these tools' engines, for the browser.
pub fn selection(tools: &[String]) -> Vec<String> {
    tools.iter().map(|tool| format!("--package=minmaxer-wasm-{tool}")).chain([format!("--target={TARGET}")]).collect()
}

/// Builds the package `minmaxer-wasm-TOOL` of each tool into web/TOOL/pkg/engine.js.
pub fn build(tools: &[String]) -> Result<()> {
    let target_dir = root().join("target/web");
    run(cargo()
        .env("RUSTC", compiler()?)
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .args(["build", "--profile", "wasm", "--target-dir"])
        .arg(&target_dir)
        .args(selection(tools)))?;
    for tool in tools {
        let module = target_dir.join(TARGET).join(format!("wasm/minmaxer_wasm_{tool}.wasm"));
        let glue = root().join("web").join(tool).join("pkg");
        if !is_fresh(&glue.join("engine_bg.wasm"), &module) {
            Bindgen::new()
                .input_path(&module)
                .out_name("engine")
                .web(true)?
                .typescript(true)
                .omit_default_module_path(false)
                .remove_name_section(true)
                .generate(&glue)?;
        }
    }
    Ok(())
}

/// The named compiler, or else the first on the search path that has the target.
fn compiler() -> Result<PathBuf> {
    let folders: Vec<PathBuf> = match env::var_os(TOOLCHAIN_VARIABLE) {
        Some(toolchain) => vec![std::path::absolute(toolchain)?.join("bin")],
        None => env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
    };
    let name = format!("rustc{}", env::consts::EXE_SUFFIX);
    folders.iter().map(|folder| folder.join(&name)).find(|rustc| has_target(rustc)).with_context(|| {
        format!(
            "no Rust compiler with the {TARGET} target was found: run `rustup target add {TARGET}`, \
             or set {TOOLCHAIN_VARIABLE} to the folder of a toolchain that has it"
        )
    })
}

fn has_target(rustc: &Path) -> bool {
    let answer = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}
