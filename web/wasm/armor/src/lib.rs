//! Game tables on their way into the browser. From whatever source, they are kept as one zip.
//!
//! Each family of games has a module of its own beside this one, so that a page loads only the search that it needs.

#![allow(missing_docs, reason = "the page is the only caller")]

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use js_sys::{Map, Uint8Array};
use minmaxer_armor::{Game, InputError, LevelGame, Source, SourceFile, limits};
use minmaxer_text::browser::Thrown;
use minmaxer_text::limits::check_size;
use minmaxer_text::message;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Files that may hold a game.
#[wasm_bindgen]
#[derive(Default)]
pub struct Heap {
    files: BTreeMap<String, Vec<u8>>,
    bytes: usize,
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
        if Game::may_read(path) || LevelGame::may_read(path) || path.contains("LICENSE") {
            limits::FILE_BYTES + 1
        } else {
            0
        }
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), Thrown> {
        Ok(self.take(path, bytes)?)
    }

    #[wasm_bindgen(js_name = addZip)]
    pub fn add_zip(&mut self, name: &str, zip: &[u8]) -> Result<(), Thrown> {
        Ok(self.unpack(zip).map_err(|error| {
            let inner = error.file.as_ref().map_or_else(|| name.to_owned(), |path| format!("{name}: {path}"));
            error.in_file(inner)
        })?)
    }

    /// The short name of the published game that this is, if it is one.
    pub fn recognise(&self) -> Option<String> {
        let files: Vec<_> = self.files.iter().collect();
        Source::recognise(&files).map(|source| source.game.to_owned())
    }

    #[wasm_bindgen(js_name = hasLevels)]
    pub fn has_levels(&self) -> bool {
        self.files.keys().any(|path| LevelGame::is_marked_by(path))
    }

    /// A map from each path to its bytes, for a family's engine to load.
    pub fn files(&self) -> Map {
        let map = Map::new();
        for (path, bytes) in &self.files {
            map.set(&path.into(), &Uint8Array::from(bytes.as_slice()));
        }
        map
    }

    pub fn pack(&self) -> Result<Vec<u8>, Thrown> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn take(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), InputError> {
        check_size("a table", bytes.len(), limits::FILE_BYTES).map_err(|error| error.in_file(path))?;
        self.bytes += bytes.len();
        check_size("a game's tables", self.bytes, limits::GAME_BYTES)?;
        self.files.insert(path.to_owned(), bytes);
        Ok(())
    }

    fn unpack(&mut self, zip: &[u8]) -> Result<(), InputError> {
        let broken = |cause: &dyn std::fmt::Display| {
            InputError::new(message!("armor_bad_zip", "cannot be unpacked: {cause}", cause = cause))
        };
        let mut archive = ZipArchive::new(Cursor::new(zip))
            .map_err(|_| broken(&"this is not a zip file, or its download was cut short"))?;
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

/// A game whose tables can be downloaded.
#[derive(Serialize, Tsify)]
pub struct Published {
    #[serde(flatten)]
    source: Source,
    files: Vec<SourceFile>,
}

/// The games that `minmaxer armor install` knows, the newest first. A mirror serves one game's folder.
#[wasm_bindgen]
pub fn published(mirror: Option<String>) -> Result<Vec<Ts<Published>>, Thrown> {
    let game = |&source: &Source| {
        let mut files = source.files();
        for file in &mut files {
            file.url = mirror.as_deref().map_or_else(|| file.url.clone(), |mirror| file.url_under(mirror));
        }
        Ok(Published { source, files }.into_ts()?)
    };
    Source::ALL.iter().rev().map(game).collect()
}

/// The name of a game that is not a published one. Only its skills decide it.
#[wasm_bindgen(js_name = ownName)]
pub fn own_name(skills: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(skills.as_bytes());
    format!("own-{:08x}", checksum.sum())
}
