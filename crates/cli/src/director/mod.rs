//! `minmaxer director`.

mod calibrate;
mod config;
mod demo;
mod evaluate;
mod flags;
mod import;
mod log;
mod report;
mod run;
mod simulate;
mod tables;

pub use demo::{demo, samples};

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Answer a game's events, one JSON line each, from standard input
    Run(run::Run),
    /// Print a config with comments, units and limits, or check one
    Config(config::PrintConfig),
    /// Play a campaign of the heist or of the survival game with a simulated player
    Simulate(simulate::Simulate),
    /// Compare the policies over many simulated campaigns
    Evaluate(evaluate::Evaluate),
    /// Draw a page of tables and plots from the logs of your game's playtests
    Report(report::Report),
    /// Fit a config to the logs of your game's playtests, and find its spikes
    Calibrate(calibrate::Calibrate),
    /// Find the rooms and links of a Tiled or LDtk level
    Import(import::Import),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Run(command) => command.run(),
            Self::Config(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Evaluate(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Calibrate(command) => command.run(),
            Self::Import(command) => command.run(),
        }
    }
}
