//! Packs the folders that are built into the binary, for `support/folder.rs` to unpack.
//!
//! Each is one deflate stream, which holds each file's name and then its bytes, both after their length. A zip would compress
//! a thousand small files one by one.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

const COMPRESSION_LEVEL: u8 = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?;
    let folders =
        [("assets", "assets"), ("levels", "levels"), ("starter", "starter"), ("two-by-two", "packs/two-by-two")];
    for (name, folder) in folders {
        println!("cargo::rerun-if-changed={folder}");
        fs::write(Path::new(&out).join(name), packed(folder)?)?;
    }
    Ok(())
}

fn packed(folder: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut bytes = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            for part in [name.into_bytes(), fs::read(&path)?] {
                bytes.extend(u32::try_from(part.len())?.to_le_bytes());
                bytes.extend(part);
            }
        }
    }
    Ok(miniz_oxide::deflate::compress_to_vec(&bytes, COMPRESSION_LEVEL))
}
