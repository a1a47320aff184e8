//! Game tables on their way into the browser. From whatever source, they are kept as one zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use minmaxer_armor::{Game, InputError, Source, limits};
use minmaxer_text::limits::check_size;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// A heap is taken for a published game if this many of its tables have the published name and size.
const TELLING_TABLES: usize = 4;

/// Files that may hold a game.
#[wasm_bindgen]
#[derive(Default)]
pub struct Heap {
    files: BTreeMap<String, Vec<u8>>,
    bytes: usize,
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn load(zip: &[u8]) -> Result<Game, InputError> {
    let mut heap = Heap::default();
    heap.unpack(zip)?;
    heap.load()
}

#[wasm_bindgen]
impl Heap {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// How much of a file to hand over: nothing if it is no table, and otherwise enough to be refused if too big.
    #[wasm_bindgen(js_name = bytesNeeded)]
    pub fn bytes_needed(path: &str) -> usize {
        if Game::may_read(path) || base_name(path) == "LICENSE" { limits::FILE_BYTES + 1 } else { 0 }
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        Ok(self.take(path, bytes)?)
    }

    #[wasm_bindgen(js_name = addZip)]
    pub fn add_zip(&mut self, name: &str, zip: &[u8]) -> Result<(), JsError> {
        Ok(self.unpack(zip).map_err(|error| InputError::new(error.to_string()).in_file(name))?)
    }

    /// The short name of the published game that this is, if it is one.
    pub fn game(&self) -> Option<String> {
        let has = |file: &&minmaxer_armor::SourceFile| {
            self.files.iter().any(|(path, bytes)| base_name(path) == file.path && bytes.len() as u64 == file.bytes)
        };
        let likeness = Source::ALL.iter().map(|source| (source.files().iter().filter(has).count(), source.game));
        likeness.max().filter(|&(count, _)| count >= TELLING_TABLES).map(|(_, game)| game.to_owned())
    }

    /// Checks that the files are a game, and packs them.
    pub fn pack(&self) -> Result<Vec<u8>, JsError> {
        self.load()?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn load(&self) -> Result<Game, InputError> {
        Game::load(&self.files.iter().collect::<Vec<_>>())
    }

    fn take(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        check_size("a table", bytes.len(), limits::FILE_BYTES).map_err(|error| error.in_file(path))?;
        self.bytes += bytes.len();
        check_size("a game's tables", self.bytes, limits::GAME_BYTES)?;
        self.files.insert(path.to_owned(), bytes);
        Ok(())
    }

    fn unpack(&mut self, zip: &[u8]) -> Result<(), InputError> {
        let broken = |cause: &dyn std::fmt::Display| InputError::new(format!("cannot be unpacked: {cause}"));
        let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|error| broken(&error))?;
        let paths: Vec<String> =
            archive.file_names().filter(|path| Self::bytes_needed(path) > 0).map(Into::into).collect();
        for path in paths {
            let entry = archive.by_name(&path).map_err(|error| broken(&error).in_file(&path))?;
            let mut bytes = Vec::new();
            let most = Self::bytes_needed(&path) as u64;
            entry.take(most).read_to_end(&mut bytes).map_err(|error| broken(&error).in_file(&path))?;
            self.take(&path, bytes)?;
        }
        Ok(())
    }
}

#[derive(Serialize, Tsify)]
pub struct PublishedFile {
    path: &'static str,
    url: String,
    bytes: u64,
    sha256: &'static str,
}

/// A game whose tables can be downloaded.
#[derive(Serialize, Tsify)]
pub struct Published {
    game: &'static str,
    title: &'static str,
    repository: &'static str,
    files: Vec<PublishedFile>,
}

/// The games that `minmaxer armor install` knows. A mirror serves one game's folder.
#[wasm_bindgen]
pub fn published(mirror: Option<String>) -> Result<Vec<Ts<Published>>, JsError> {
    let file = |file: minmaxer_armor::SourceFile| {
        let url = mirror.as_deref().map_or_else(|| file.url.clone(), |mirror| file.url_under(mirror));
        PublishedFile { path: file.path, url, bytes: file.bytes, sha256: file.sha256 }
    };
    let game = |source: &Source| {
        let files = source.files().into_iter().map(file).collect();
        Ok(Published { game: source.game, title: source.title, repository: source.repository, files }.into_ts()?)
    };
    Source::ALL.iter().map(game).collect()
}
