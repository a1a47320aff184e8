//! Unpacks the tile numbers of a Tiled layer, in bounded memory.

use std::io::Read;

use base64::Engine;
use minmaxer_text::{counted, quote};

pub(super) enum Data {
    Plain(Vec<u32>),
    Base64(String),
}

/// The top four bits of a tile number say how the tile is flipped and turned.
pub(super) const TILE_BITS: u32 = 0x0FFF_FFFF;

/// Exactly `count` tile numbers. Unpacking stops just past that many, whatever the stream holds.
pub(super) fn tiles(data: Data, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let tiles = match data {
        Data::Plain(tiles) => tiles,
        Data::Base64(text) => {
            let bytes = unpack(&text, compression, 4 * (count as u64 + 1))?;
            let (words, rest) = bytes.as_chunks();
            if !rest.is_empty() {
                return Err("ends in the middle of a tile".to_owned());
            }
            words.iter().map(|&word| u32::from_le_bytes(word)).collect()
        }
    };
    match tiles.len() {
        found if found < count => Err(format!("has {}, but its size calls for {count}", counted(found, "tile"))),
        found if found > count => Err(format!("has more than the {count} tiles that its size calls for")),
        _ => Ok(tiles.into_iter().map(|tile| tile & TILE_BITS).collect()),
    }
}

fn unpack(text: &str, compression: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
    let packed = base64::engine::general_purpose::STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = packed.map_err(|error| format!("is not valid base64: {error}"))?;
    let damaged = |error: &dyn std::fmt::Display| format!("has damaged {compression} data: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        other => return Err(format!("has the compression {}, which is not supported", quote(other))),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
