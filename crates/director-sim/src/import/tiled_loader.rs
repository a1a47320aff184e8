//! Has the `tiled` crate read a map, with the tilesets and templates that it names.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use minmaxer_text::InputError;
use tiled::{Loader, Map, ResourceReader, Tileset};

use super::files::Files;
use super::{tmj, tmx};

pub(super) struct Loaded {
    pub map: Map,
    /// The files that could not be read. A map whose walls are a layer may need none of its tilesets.
    unread: BTreeMap<PathBuf, InputError>,
}

impl Loaded {
    /// Fails if the tileset is only a stand-in for a file that could not be read.
    pub fn need(&self, tileset: &Tileset) -> Result<(), InputError> {
        self.unread.get(&tileset.source).cloned().map_or(Ok(()), Err)
    }
}

struct Reader<'a, 'b> {
    /// The first file that is asked for.
    map: Option<String>,
    files: &'a mut Files<'b>,
    unread: BTreeMap<PathBuf, InputError>,
    /// The error of the file that was asked for last, if it had one.
    last_error: Option<InputError>,
}

impl ResourceReader for Reader<'_, '_> {
    type Resource = Cursor<String>;
    type Error = Infallible;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Infallible> {
        let name = path.to_string_lossy();
        let stand_in = format!("<tileset {}/>", tmx::TILESET_SIZE);
        let text = match self.map.take() {
            Some(map) => Ok(map),
            // A source that starts with a colon is built into Tiled.
            None if name.starts_with(':') => Ok(stand_in.clone()),
            None => self.files.parse(&name, prepare),
        };
        self.last_error = text.as_ref().err().cloned();
        self.unread.extend(self.last_error.clone().map(|error| (path.to_owned(), error)));
        Ok(Cursor::new(text.unwrap_or(stand_in)))
    }
}

fn prepare(text: &str) -> Result<String, InputError> {
    if text.trim_start().starts_with('<') {
        return tmx::prepare(text);
    }
    // A place in the XML would mean nothing in the JSON that it was made from.
    tmx::prepare(&tmj::to_xml(text)?).map_err(|error| InputError::new(error.cause))
}

pub(super) fn load(text: &str, files: &mut Files<'_>) -> Result<Loaded, InputError> {
    let map = prepare(text)?;
    if !map.starts_with("<map ") {
        return Err(InputError::new("this is not a Tiled map: its outermost element is not <map>"));
    }
    let mut loader = Loader::with_reader(Reader { map: Some(map), files, unread: BTreeMap::new(), last_error: None });
    let map = loader.load_tmx_map("map");
    let (_, Reader { unread, last_error, .. }) = loader.into_inner();
    match map {
        Ok(map) => Ok(Loaded { map, unread }),
        Err(error) => {
            Err(last_error.unwrap_or_else(|| InputError::new(format!("this is not a sound Tiled map: {error}"))))
        }
    }
}
