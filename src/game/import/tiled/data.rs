//! A layer's tiles, out of their encoding. No more is unpacked than the layer's size calls for.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::file::{Data, Layer};
use crate::game::import::map::Cell;

pub fn decode(data: &Data, layer: &Layer, count: usize) -> Result<Vec<Cell>> {
    let cells = match (data, layer.encoding.as_deref().unwrap_or("csv")) {
        (Data::Cells(cells), _) => cells.iter().copied().take(count).collect(),
        (Data::Encoded(text), "csv") => from_csv(text, count)?,
        (Data::Encoded(text), "base64") => from_base64(text, layer.compression.as_deref().unwrap_or(""), count)?,
        (_, other) => bail!("its encoding `{other}` is neither csv nor base64"),
    };
    ensure!(cells.len() == count, "it has fewer tiles than its size calls for");
    Ok(cells)
}

fn from_csv(text: &str, count: usize) -> Result<Vec<Cell>> {
    let numbers = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|number| !number.is_empty());
    let cell = |number: &str| number.parse().map(Cell).ok().with_context(|| format!("`{number:.20}` is no tile"));
    numbers.take(count).map(cell).collect()
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<Cell>> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).context("it is not base64")?;
    let packed = packed.as_slice();
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed)?),
        other => bail!("its compression `{other}` is none of zlib, gzip and zstd"),
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * count as u64).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&number| Cell(u32::from_le_bytes(number))).collect())
}
