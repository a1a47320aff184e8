//! `minmaxer armor install`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use minmaxer_armor::{Game, Source, SourceFile, limits};
use minmaxer_files::download::{Downloader, Expected};
use minmaxer_text::InputError;

use super::tables;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output};

type Files = Vec<(&'static str, Vec<u8>)>;

#[derive(clap::Args)]
pub struct Install {
    /// mhfu, mhp3, mh3u, mh4u or mhgu
    game: String,
    /// Take the same files from a folder or a mirror: the game's own folder, or the one above it
    #[arg(long, value_name = "DIR|URL")]
    from: Option<String>,
    /// How long to wait for a server, in each of three attempts
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = long_work::seconds)]
    timeout: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Install {
    pub fn run(self) -> Outcome {
        let source = Source::find(&self.game)?;
        let folder = tables::installed(source)?;
        // Everything is fetched and checked in memory, so a failure or an interruption up to here leaves no trace.
        let is_url =
            |from: &str| ["http://", "https://"].iter().any(|scheme| from.to_ascii_lowercase().starts_with(scheme));
        let files = match self.from.as_deref() {
            Some(from) if !is_url(from) => copy(source, Path::new(from))?,
            mirror => download(source, mirror, self.timeout)?,
        };
        let summary = Game::load(&files)?.summary();

        // From here Ctrl-C waits for the rename, which is moments away.
        long_work::interrupt();
        let backup = (folder.exists() && !holds_only(&folder, &files)).then(|| spare_name(&folder));
        minmaxer_files::replace_folder(&folder, &files, backup.as_deref())?;
        if let Some(backup) = backup {
            output::note(format_args!(
                "The tables that were installed had been changed. They are kept in {}",
                backup.display()
            ));
        }
        if self.json {
            let folder = folder.display().to_string();
            return output::json(
                &serde_json::json!({ "game": source.game, "folder": folder, "pieces": summary.pieces }),
            );
        }
        say!("Installed {} ({} pieces) in {}", source.title, summary.pieces, folder.display())?;
        say!("The tables are from Athena's Armor Set Search by AthenaADP; their MIT licence is beside them.")?;
        say!("Try: minmaxer armor skills --game {}", source.game)
    }
}

fn expected(file: &SourceFile) -> Expected<'static> {
    Expected { bytes: file.bytes, sha256: file.sha256 }
}

fn copy(source: &Source, from: &Path) -> Outcome<Files> {
    let from = Some(from.join(source.game)).filter(|inner| inner.is_dir()).unwrap_or_else(|| from.to_owned());
    let read = |file: &SourceFile| {
        let path = from.join(file.path);
        let content = minmaxer_files::read(&path, "a table", limits::FILE_BYTES)?;
        if !expected(file).matches(&content) {
            let cause = format!(
                "this does not match the checksum of {}'s file; to search other tables, use --data",
                source.game
            );
            return Err(InputError::new(cause).in_file(path.display()).into());
        }
        Ok((file.path, content))
    };
    source.files().iter().map(read).collect()
}

fn download(source: &Source, mirror: Option<&str>, patience: Duration) -> Outcome<Files> {
    let (downloader, wanted) = (Downloader::new(patience), source.files());
    let bar = long_work::progress(wanted.iter().map(|file| file.bytes).sum::<u64>() / 1024, "KiB");
    let fetch_all = |base: Option<&str>| -> io::Result<Files> {
        let mut before = 0;
        let fetch = |file: &SourceFile| {
            let url = base.map_or_else(|| file.url.clone(), |base| file.url_under(base));
            let content = downloader.fetch(&url, expected(file), |bytes| bar.set_position((before + bytes) / 1024))?;
            before += file.bytes;
            Ok((file.path, content))
        };
        wanted.iter().map(fetch).collect()
    };
    let fetched = fetch_all(mirror).or_else(|first| match mirror {
        Some(base) if first.kind() == io::ErrorKind::NotFound => {
            let inner = fetch_all(Some(&format!("{}/{}", base.trim_end_matches('/'), source.game)));
            inner.map_err(|second| if second.kind() == io::ErrorKind::NotFound { first } else { second })
        }
        _ => Err(first),
    });
    fetched.map_err(|error| match error.kind() {
        io::ErrorKind::InvalidInput => Failure::usage(error.to_string()),
        _ => Failure::other(format!("{error}. Nothing was installed.")),
    })
}

/// Whether a folder has these files and nothing of the player's own.
fn holds_only(folder: &Path, files: &Files) -> bool {
    let same = |(path, content): &(&str, Vec<u8>)| {
        minmaxer_files::read(&folder.join(path), "a table", content.len()).is_ok_and(|found| found == *content)
    };
    minmaxer_files::list_files(folder, 8).is_ok_and(|found| found.len() == files.len()) && files.iter().all(same)
}

fn spare_name(folder: &Path) -> PathBuf {
    let mut number = 1;
    loop {
        let name = folder.with_extension(format!("old{number}"));
        if !name.exists() {
            return name;
        }
        number += 1;
    }
}
