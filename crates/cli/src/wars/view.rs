//! `minmaxer wars view`.

use std::path::PathBuf;

use super::recorded::{drawings_beside, open};
use crate::failure::Outcome;
use crate::serve::Serve;

/// Where the viewer is told to find the replay. It looks for the drawings beside it.
const SERVED_AS: &str = "opened/game.mmwars";

#[derive(clap::Args)]
pub struct View {
    /// A replay; FILE.drawings is shown too, if it is there
    file: PathBuf,
    #[command(flatten)]
    serve: Serve,
}

impl View {
    pub fn run(self) -> Outcome {
        let (replay, _) = open(&self.file)?;
        let mut files = vec![(SERVED_AS.to_owned(), replay.to_bytes())];
        if let Some(drawings) = drawings_beside(&self.file, &replay)? {
            files.push((format!("{SERVED_AS}.drawings"), drawings.to_text().into_bytes()));
        }
        self.serve.run(&format!("#/wars?replay={SERVED_AS}"), files)
    }
}
