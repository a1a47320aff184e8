//! `minmaxer armor install`.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use minmaxer_armor::{Source, SourceFile, limits};
use minmaxer_files::download::{Downloader, Expected};
use minmaxer_text::InputError;

use super::tables;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output};

type Files = Vec<(&'static str, Vec<u8>)>;

#[derive(clap::Args)]
pub struct Install {
    /// mhwilds, mhrise, mhw, mhgu, mhgen, mh4u, mh3u, mhp3 or mhfu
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
        // The game's own folder is touched only once everything is there. Until then each file waits beside it.
        let partial = folder.with_extension("partial");
        let is_url =
            |from: &str| ["http://", "https://"].iter().any(|scheme| from.to_ascii_lowercase().starts_with(scheme));
        let files = match self.from.as_deref() {
            Some(from) if !is_url(from) => copy(source, Path::new(from))?,
            mirror => download(source, mirror, self.timeout, &partial)?,
        };
        let pieces = source.count_pieces(&files)?;

        // From here Ctrl-C waits for the rename, which is moments away.
        long_work::interrupt();
        let backup = (folder.exists() && !is_untouched(&folder, source)).then(|| spare_name(&folder));
        minmaxer_files::replace_folder(&folder, &files, backup.as_deref())?;
        if partial.exists()
            && let Err(error) = fs::remove_dir_all(&partial)
        {
            output::warn(format_args!("{}: {error}", partial.display()));
        }
        if files.len() < source.files().len() {
            let lacking = if source.has_levels { "weapons" } else { "languages other than English and Japanese" };
            output::note(format_args!("That source lacks some {lacking}, so their names will not be known."));
        }
        if let Some(backup) = backup {
            output::note(format_args!(
                "The tables that were installed had been changed. They are kept in {}",
                backup.display()
            ));
        }
        if self.json {
            let folder = folder.display().to_string();
            return output::json(&serde_json::json!({ "game": source.game, "folder": folder, "pieces": pieces }));
        }
        say!("Installed {} ({} pieces) in {}", source.title, pieces, folder.display())?;
        say!("{}", source.credit)?;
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
    source.files().iter().filter(|file| !file.optional || from.join(file.path).exists()).map(read).collect()
}

/// A file that is on disk already, if it is the right one.
fn kept(folder: &Path, file: &SourceFile) -> Option<Vec<u8>> {
    let content = minmaxer_files::read(&folder.join(file.path), "a table", limits::FILE_BYTES).ok()?;
    expected(file).matches(&content).then_some(content)
}

fn keep(folder: &Path, file: &SourceFile, content: &[u8]) -> io::Result<()> {
    let path = folder.join(file.path);
    minmaxer_files::create_folder(path.parent().unwrap_or(folder))?;
    minmaxer_files::write_atomic(&path, content)
}

/// Fetches the files that `partial` does not have yet from an earlier try, and keeps each there.
fn download(source: &Source, mirror: Option<&str>, patience: Duration, partial: &Path) -> Outcome<Files> {
    let downloader = Downloader::new(patience);
    let wanted = source.files();
    let bar = long_work::progress(wanted.iter().map(|file| file.bytes).sum::<u64>() / 1024, "KiB");
    let wait = |pause: Duration| {
        bar.suspend(|| output::note(format_args!("The server is busy. Asking again in {} s.", pause.as_secs())));
        thread::sleep(pause);
    };
    let fetch_all = |base: Option<&str>| -> io::Result<Files> {
        let mut files = Files::new();
        let mut before = 0;
        for file in &wanted {
            let url = base.map_or_else(|| file.url.clone(), |base| file.url_under(base));
            let fetch = || {
                let progress = |bytes: u64| bar.set_position((before + bytes) / 1024);
                let content = downloader.fetch(&url, expected(file), progress, wait)?;
                keep(partial, file, &content).map(|()| content)
            };
            match kept(partial, file).map_or_else(fetch, Ok) {
                Ok(content) => files.push((file.path, content)),
                Err(error) if error.kind() == io::ErrorKind::NotFound && file.optional && base.is_some() => {}
                Err(error) => return Err(error),
            }
            before += file.bytes;
        }
        Ok(files)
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
        _ if partial.exists() => Failure::other(format!(
            "{error}. Nothing was installed; the files fetched so far are kept, and the same command goes on from there."
        )),
        _ => Failure::other(format!("{error}. Nothing was installed.")),
    })
}

/// Whether a folder has only files of the source, and nothing of the player's own.
fn is_untouched(folder: &Path, source: &Source) -> bool {
    let unchanged = source.files().iter().filter(|file| kept(folder, file).is_some()).count();
    minmaxer_files::list_files(folder, 8).is_ok_and(|found| found.len() == unchanged)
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
