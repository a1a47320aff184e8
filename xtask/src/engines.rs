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

/// The folders of web/wasm. `TOOL` is a tool's engine, and `TOOL-PART` a part of it that is loaded only when needed.
fn modules() -> Result<Vec<String>> {
    let folders =
        root().join("web/wasm").read_dir()?.flatten().filter(|entry| entry.path().join("Cargo.toml").exists());
    let mut modules: Vec<String> = folders.map(|entry| entry.file_name().display().to_string()).collect();
    modules.sort();
    Ok(modules)
}

fn tool_and_part(module: &str) -> (&str, &str) {
    module.split_once('-').unwrap_or((module, "engine"))
}

fn modules_of(tools: &[String]) -> Result<Vec<String>> {
    Ok(modules()?.into_iter().filter(|module| tools.iter().any(|tool| tool == tool_and_part(module).0)).collect())
}

/// The tools that have an engine.
pub fn tools() -> Result<Vec<String>> {
    Ok(modules()?.into_iter().filter(|module| !module.contains('-')).collect())
}

/// The flags that have cargo take these tools' engines, for the browser.
pub fn selection(tools: &[String]) -> Result<Vec<String>> {
    let packages = modules_of(tools)?.into_iter().map(|module| format!("--package=minmaxer-wasm-{module}"));
    Ok(packages.chain([format!("--target={TARGET}")]).collect())
}

/// Builds each tool's engine into web/TOOL/pkg/engine.js, and each of its parts into web/TOOL/pkg/PART.js.
pub fn build(tools: &[String]) -> Result<()> {
    let target_dir = root().join("target/web");
    run(cargo()
        .env("RUSTC", compiler()?)
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .args(["build", "--profile", "wasm", "--target-dir"])
        .arg(&target_dir)
        .args(selection(tools)?))?;
    for name in modules_of(tools)? {
        let (tool, part) = tool_and_part(&name);
        let module = target_dir.join(TARGET).join(format!("wasm/minmaxer_wasm_{}.wasm", name.replace('-', "_")));
        let glue = root().join("web").join(tool).join("pkg");
        if !is_fresh(&glue.join(format!("{part}_bg.wasm")), &module) {
            Bindgen::new()
                .input_path(&module)
                .out_name(part)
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
