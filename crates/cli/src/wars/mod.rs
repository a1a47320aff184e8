//! `minmaxer wars`.

use crate::demo::Sample;
use crate::failure::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Outcome {
        match self {}
    }
}

pub fn demo() -> Outcome {
    Err(Failure::other("wars is not built yet"))
}

pub fn samples() -> Outcome<Vec<Sample>> {
    Ok(Vec::new())
}
