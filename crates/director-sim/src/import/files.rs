//! The files of a level, and the limits on them.

use minmaxer_text::limits::{MIB, check_count, check_size};
use minmaxer_text::{InputError, decode};

/// Bytes in a level's file, and in all the files that it names together.
pub(super) const FILE_BYTES: usize = 32 * MIB;
/// JSON objects or XML nodes in one file. Each takes far more memory than the few bytes that can spell it.
pub(super) const MOST_NODES: usize = 1_000_000;
/// Levels of XML elements, or of Tiled's JSON objects, inside one another.
pub(super) const DEEPEST: usize = 64;

pub(super) fn text_of(bytes: &[u8]) -> Result<String, InputError> {
    let text = decode(bytes)?;
    check_count("objects", text.matches('{').count(), MOST_NODES)?;
    Ok(text)
}

/// The files that a level names.
pub(super) struct Files<'a> {
    open: &'a mut dyn FnMut(&str) -> Result<Vec<u8>, InputError>,
    bytes: usize,
    count: usize,
}

impl<'a> Files<'a> {
    const MOST: usize = 10_000;

    pub fn new(open: &'a mut dyn FnMut(&str) -> Result<Vec<u8>, InputError>) -> Self {
        Self { open, bytes: 0, count: 0 }
    }

    pub fn parse<T>(&mut self, path: &str, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T, InputError> {
        let path = &path.replace('\\', "/");
        let bytes = (self.open)(path).map_err(|error| error.in_file(path))?;
        self.bytes += bytes.len();
        self.count += 1;
        check_size("the files that a level names", self.bytes, FILE_BYTES)?;
        check_count("files named by the level", self.count, Self::MOST)?;
        text_of(&bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
    }
}
