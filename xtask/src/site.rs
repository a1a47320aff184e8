//! `cargo xtask site`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use minmaxer_files::serve::Server;

use crate::process::{is_fresh, root, run};
use crate::{engines, notices, tables};

#[derive(clap::Args, Default)]
pub struct Flags {
    /// Then serve the site on loopback.
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free.
    #[arg(long, default_value_t = 8642, requires = "serve")]
    port: u16,
    /// Let the site carry the armor tables of DIR, which has a folder for each game as `armor install` leaves it.
    #[arg(long, value_name = "DIR")]
    armor_data: Option<PathBuf>,
    /// Build only this tool, and leave the others out of the site. May be repeated.
    #[arg(long, value_name = "TOOL")]
    only: Vec<String>,
}

/// Builds the site into web/dist.
pub fn build(flags: &Flags) -> Result<()> {
    let all = engines::tools()?;
    if let Some(unknown) = flags.only.iter().find(|tool| !all.contains(tool)) {
        bail!("unknown tool {unknown:?} (the tools are {})", all.join(", "));
    }
    let tools = if flags.only.is_empty() { &all } else { &flags.only };
    tables::pack(flags.armor_data.as_deref())?;
    engines::build(tools)?;

    let web = root().join("web");
    if !is_fresh(&web.join("node_modules/.package-lock.json"), &web.join("package-lock.json")) {
        run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    write_licences(&web, tools)?;
    run(npm().args(["run", "--silent", "build"]).env("MINMAXER_TOOLS", tools.join(",")))?;
    println!("The site is in {}", web.join("dist").display());

    if flags.serve {
        let server = Server::bind(&web.join("dist"), flags.port)?;
        println!("Serving it at {} until Ctrl-C", server.url());
        server.run()?;
    }
    Ok(())
}

/// Writes the project's licences and those of all that is bundled, where the build copies them into the site.
fn write_licences(web: &Path, tools: &[String]) -> Result<()> {
    let mut text = format!("==== minmaxer v{} ({}) ====\n\n", env!("CARGO_PKG_VERSION"), env!("CARGO_PKG_LICENSE"));
    for own in ["LICENSE-MIT", "LICENSE-APACHE"] {
        text += &(fs::read_to_string(root().join(own))? + "\n");
    }
    text += &notices::of_scripts(web)?;
    text += &notices::of_crates(&engines::selection(tools)?)?;
    Ok(minmaxer_files::write_atomic(&web.join("public/licences.txt"), text.as_bytes())?)
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root().join("web"));
    npm
}
