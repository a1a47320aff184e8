//! Development chores, run as `cargo xtask`.

mod dist;
mod engines;
mod godot;
mod notices;
mod process;
mod site;
mod tables;
mod unity;

use std::process::ExitCode;

use clap::Parser;

/// Development chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build the web app into web/dist.
    Site(site::Flags),
    /// Build the release archive for this platform into target/dist.
    Dist(dist::Flags),
    /// Build the director's Godot add-on into bindings/godot/addons.
    Godot(godot::Flags),
}

fn main() -> ExitCode {
    let outcome = match Chore::parse() {
        Chore::Site(flags) => site::build(&flags),
        Chore::Dist(flags) => dist::build(&flags),
        Chore::Godot(flags) => godot::build(&flags.profile),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
