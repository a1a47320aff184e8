//! Packs armor tables into the site.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use minmaxer_armor::{Source, limits};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::process::root;

const LICENCE: &str = "LICENSE";

/// Makes web/armor/tables hold `GAME.zip` and `GAME.txt`, its licence, for each openly licensed game in `data`.
pub fn pack(data: Option<&Path>) -> Result<()> {
    let files = data.map(packed_games).transpose()?.unwrap_or_default();
    let files: Vec<(&str, Vec<u8>)> = files.iter().map(|(name, bytes)| (name.as_str(), bytes.clone())).collect();
    Ok(minmaxer_files::replace_folder(&root().join("web/armor/tables"), &files, None)?)
}

fn packed_games(data: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for source in Source::ALL.iter().filter(|source| data.join(source.game).is_dir()) {
        let folder = data.join(source.game);
        files.push((format!("{}.zip", source.game), archive(source, &folder)?));
        let licences = source.files().into_iter().filter(|file| file.path.ends_with(LICENCE));
        let licences: Vec<Vec<u8>> = licences.map(|file| fs::read(folder.join(file.path))).collect::<Result<_, _>>()?;
        files.push((format!("{}.txt", source.game), licences.join(&b'\n')));
    }
    let games: Vec<&str> = Source::ALL.iter().map(|source| source.game).collect();
    ensure!(!files.is_empty(), "{}: expected a folder named one of {}", data.display(), games.join(", "));
    Ok(files)
}

/// Only the files of the pinned source go in, and only if the folder has that source's licence. A table may be mended.
fn archive(source: &Source, folder: &Path) -> Result<Vec<u8>> {
    let mut files = Vec::new();
    for file in source.files().into_iter().filter(|file| !file.optional || folder.join(file.path).exists()) {
        let path = folder.join(file.path);
        let bytes = minmaxer_files::read(&path, "a table", limits::FILE_BYTES)?;
        let is_pinned = format!("{:x}", Sha256::digest(&bytes)) == file.sha256;
        ensure!(is_pinned || !file.path.ends_with(LICENCE), "{}: this is not the tables' licence", path.display());
        files.push((file.path, bytes));
    }
    source.count_pieces(&files).with_context(|| folder.display().to_string())?;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_without_their_licence_are_not_packed() {
        let data = tempfile::tempdir().unwrap();
        fs::create_dir(data.path().join("mh4-ganshimu")).unwrap();
        assert!(packed_games(data.path()).unwrap_err().to_string().contains("expected a folder named one of mhfu"));

        fs::create_dir(data.path().join("mhfu")).unwrap();
        fs::write(data.path().join("mhfu").join(LICENCE), "All rights reserved").unwrap();
        assert!(packed_games(data.path()).unwrap_err().to_string().ends_with("this is not the tables' licence"));
    }
}
