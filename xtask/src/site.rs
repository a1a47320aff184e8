//! `cargo xtask site`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};
use minmaxer_files::serve::Server;

use crate::process::{is_fresh, run};
use crate::{engines, root, tables};

#[derive(clap::Args, Default)]
pub struct Flags {
    /// Then serve the site on loopback.
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free.
    #[arg(long, default_value_t = 8642, requires = "serve")]
    port: u16,
    /// Build in the MIT-licensed armor tables of DIR, which has a folder for each game as `armor install` leaves it.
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
    run(npm().args(["run", "--silent", "build"]).env("MINMAXER_TOOLS", tools.join(",")))?;
    println!("The site is in {}", web.join("dist").display());

    if flags.serve {
        let server = Server::bind(&web.join("dist"), flags.port)?;
        println!("Serving it at {} until Ctrl-C", server.url());
        server.run();
    }
    Ok(())
}

fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(root().join("web"));
    npm
}
