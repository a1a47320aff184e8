//! Completions and man pages, made from the definition of the command line.

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct Completions {
    /// Your shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Outcome {
        // Gathered first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "minmaxer", &mut script);
        output::text(&String::from_utf8_lossy(&script))
    }
}

#[derive(clap::Args)]
pub struct Man {
    /// Where to put them
    folder: PathBuf,
}

impl Man {
    pub fn run(self, command: clap::Command) -> Outcome {
        minmaxer_files::create_folder(&self.folder)?;
        Ok(clap_mangen::generate_to(command, &self.folder)?)
    }
}
