//! The `minmaxer` command: arguments in, text or JSON out, with a module for each engine.

// A build with only some of the engines leaves parts of the shared modules unused.
#![cfg_attr(
    not(all(feature = "diva", feature = "armor", feature = "wars", feature = "director")),
    allow(dead_code, unused_macros)
)]

#[macro_use]
mod output;

#[cfg(feature = "armor")]
mod armor;
mod demo;
#[cfg(feature = "director")]
mod director;
#[cfg(feature = "diva")]
mod diva;
mod failure;
mod long_work;
mod saving;
mod serve;
mod shell;
#[cfg(test)]
mod tests;
#[cfg(feature = "wars")]
mod wars;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Four game engines: Project DIVA routes, Monster Hunter armor sets, CodeWars, and dynamic difficulty.
#[derive(Parser)]
#[command(name = "minmaxer", bin_name = "minmaxer", version, max_term_width = 120)]
#[command(after_help = "New here? Try `minmaxer demo`.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run all four engines on built-in samples
    Demo(demo::Demo),
    /// Find the highest-scoring route through a Project DIVA Arcade chart
    #[cfg(feature = "diva")]
    #[command(subcommand)]
    Diva(Box<diva::Command>),
    /// Find Monster Hunter armor sets for the skills that you want
    #[cfg(feature = "armor")]
    #[command(subcommand)]
    Armor(Box<armor::Command>),
    /// Play CodeWars, the game of Russian AI Cup 2017
    #[cfg(feature = "wars")]
    #[command(subcommand)]
    Wars(Box<wars::Command>),
    /// Adapt a stealth game's difficulty, and measure the effect
    #[cfg(feature = "director")]
    #[command(subcommand)]
    Director(Box<director::Command>),
    /// Open the web app in your browser, served to this machine only
    Serve(serve::Serve),
    /// Print the script that completes minmaxer's commands in your shell
    Completions(shell::Completions),
    /// Write the man pages into a folder
    #[command(hide = true)]
    Man(shell::Man),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Demo(demo) => demo.run(),
        #[cfg(feature = "diva")]
        Command::Diva(command) => command.run(),
        #[cfg(feature = "armor")]
        Command::Armor(command) => command.run(),
        #[cfg(feature = "wars")]
        Command::Wars(command) => command.run(),
        #[cfg(feature = "director")]
        Command::Director(command) => command.run(),
        Command::Serve(serve) => serve.run("", Vec::new()),
        Command::Completions(completions) => completions.run(Arguments::command()),
        Command::Man(man) => man.run(Arguments::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
