//! `minmaxer wars`.

mod check;
mod demo;
mod explain;
mod export;
mod flags;
mod play;
mod recorded;
mod replays;
mod report;
mod tournament;
mod tune;
mod venue;
mod view;
mod watch;

pub use demo::{demo, samples};
use minmaxer_wars_arena::Error;

use crate::failure::{Failure, Outcome};

const PLAYER_HELP: &str = "\
A PLAYER is one of:
  bot                   the strong one; `bot:FILE.toml` or `bot:NAME=VALUE,...` changes its weights
  tornado, rush, grabber, phalanx, idle
                        simple opponents
  exec:COMMAND          a program that speaks the contest protocol; it is given HOST PORT TOKEN
  listen, listen:PORT   a program that you start by hand, with no time limits (port 31001)";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play one game
    #[command(after_help = PLAYER_HELP)]
    Match(play::Match),
    /// Play everyone against everyone, and rate them
    #[command(after_help = PLAYER_HELP)]
    Tournament(tournament::Tournament),
    /// Improve the bot's weights by playing games
    #[command(after_help = PLAYER_HELP)]
    Tune(tune::Tune),
    /// Play one game as a client of a contest server
    Connect(play::Connect),
    /// Play a replay again and check it against its checksum
    Replay(replays::Replay),
    /// Watch a replay in your browser
    View(view::View),
    /// Draw a tick of a replay as SVG
    Render(replays::Render),
    /// Export the ticks of a replay as a CSV table
    Export(export::Export),
    /// Feed a recorded game to a bot, and report where its orders first differ
    #[command(after_help = PLAYER_HELP)]
    Repeat(replays::Repeat),
    /// Show why the bot gave an order in a recorded game
    Explain(explain::Explain),
    /// Run a record of the official 2017 runner through this engine's rules
    Check(check::Check),
    /// Play the game described on standard input, as a Dask worker does
    #[command(hide = true)]
    Work,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Match(command) => command.run(),
            Self::Tournament(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Work => venue::work(),
            Self::Connect(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::View(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Repeat(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(error) => Self::Input(error),
            other => Self::other(other),
        }
    }
}
