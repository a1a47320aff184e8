//! Completions and man pages, made from the definition of the command line.

use std::path::{Path, PathBuf};

use crate::failure::Outcome;
use crate::{output, saving};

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
        saving::create_folder(&self.folder)?;
        let mut command = command.disable_help_subcommand(true);
        command.build();
        save_pages(&command, &self.folder)
    }
}

/// Saves the page of a command and those of the commands under it. The library's own saving names no file that fails.
fn save_pages(command: &clap::Command, folder: &Path) -> Outcome {
    let page = clap_mangen::Man::new(command.clone());
    saving::stream(&folder.join(page.get_filename()), |file| page.render(file))?;
    command.get_subcommands().filter(|under| !under.is_hide_set()).try_for_each(|under| save_pages(under, folder))
}
