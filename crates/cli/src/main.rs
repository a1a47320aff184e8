//! The `minmaxer` command: arguments in, text or JSON out, with a module for each engine.

#[macro_use]
mod output;

mod armor;
mod demo;
mod director;
mod diva;
mod failure;
mod long_work;
mod sample;
mod saving;
mod serve;
mod shell;
#[cfg(test)]
mod tests;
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
    /// Plan the best route through a Project DIVA Arcade chart
    #[command(subcommand)]
    Diva(Box<diva::Command>),
    /// Find Monster Hunter armor sets for the skills that you want
    #[command(subcommand)]
    Armor(Box<armor::Command>),
    /// Play CodeWars, the game of Russian AI Cup 2017
    #[command(subcommand)]
    Wars(Box<wars::Command>),
    /// Adapt a stealth game's difficulty, and measure the effect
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
        Command::Diva(command) => command.run(),
        Command::Armor(command) => command.run(),
        Command::Wars(command) => command.run(),
        Command::Director(command) => command.run(),
        Command::Serve(serve) => serve.run("", Vec::new()),
        Command::Completions(completions) => completions.run(Arguments::command()),
        Command::Man(man) => man.run(Arguments::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
