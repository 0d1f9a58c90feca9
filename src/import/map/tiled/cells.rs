//! Tile data, in each of the encodings that Tiled saves.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::document::Cells;
use crate::import::map::MAX_CELLS;

/// The top four bits of a tile's number say how it is flipped and turned.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// The tile in each of `count` cells, or none at all from an empty layer of an infinite map.
pub(super) fn decode(cells: &Cells, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    if count > MAX_CELLS {
        return Err(format!("it has more than the limit of {MAX_CELLS} cells"));
    }
    let tiles = match cells {
        Cells::Plain(tiles) => tiles.clone(),
        Cells::Base64(text) if text.trim().is_empty() => Vec::new(),
        Cells::Base64(text) => {
            let bytes =
                unpack(text, compression, count).map_err(|error| format!("its tile data is damaged: {error}"))?;
            bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect()
        }
    };
    if tiles.len() != count && !tiles.is_empty() {
        return Err(format!("its tile data does not hold the {count} cells that its size calls for"));
    }
    Ok(tiles.into_iter().map(|tile| tile & TILE_BITS).collect())
}

fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("unknown compression {other:?}").into()),
    };
    let mut bytes = Vec::new();
    // One cell too many is enough to refuse data that would unpack without end.
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
