//! Running other programs, and knowing when that can be skipped.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs a command with its output shown, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}; is it installed?"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

/// Whether `product` exists and was made after `source` last changed.
pub fn is_fresh(product: &Path, source: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    modified(product).zip(modified(source)).is_some_and(|(product, source)| product >= source)
}
