//! Zip files. One is unpacked into memory and never onto the disk, so no name in it is ever a path.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Folder, ensure_size, read_bytes};

const LARGEST_ZIP: u64 = 64 << 20;
pub const LARGEST_UNPACKED: u64 = 128 << 20;
const MOST_ENTRIES: usize = 10_000;

/// Whether the file is named as a zip, or begins as one.
pub fn is_zip(path: &Path) -> bool {
    let mut opening = [0; 4];
    let mut begins_as_one = || {
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut opening)).is_ok()
            && opening == *b"PK\x03\x04"
    };
    path.is_file()
        && (path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) || begins_as_one())
}

/// The folder in the zip that holds the file `landmark`, or else the deepest that holds everything.
pub fn unzip(path: &Path, landmark: &str) -> io::Result<Folder> {
    unzip_bytes(path, &read_bytes(path, LARGEST_ZIP)?, landmark)
}

/// The same for a zip in memory, which messages call `path`.
pub fn unzip_bytes(path: &Path, bytes: &[u8], landmark: &str) -> io::Result<Folder> {
    let files = unpack(bytes)?;
    let root = root_of(&files, landmark);
    let inside = files.into_iter().filter_map(|(name, bytes)| Some((name.strip_prefix(&root)?.into(), bytes)));
    Ok(Folder::in_memory(path, inside))
}

/// Files, each with its name, as a zip that [`unzip`] will take. The same files always give the same bytes.
pub fn zip_up(files: impl Iterator<Item = io::Result<(String, Vec<u8>)>>) -> io::Result<Vec<u8>> {
    let (mut writer, mut unpacked) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    for (index, file) in files.enumerate() {
        let (name, contents) = file?;
        unpacked += contents.len() as u128;
        ensure_within_limits(index + 1, unpacked)?;
        writer.start_file(name, SimpleFileOptions::default()).map_err(io::Error::other)?;
        writer.write_all(&contents)?;
    }
    let bytes = writer.finish().map_err(io::Error::other)?.into_inner();
    ensure_size(bytes.len() as u64, LARGEST_ZIP).map(|()| bytes)
}

fn ensure_within_limits(entries: usize, unpacked: u128) -> io::Result<()> {
    if entries > MOST_ENTRIES {
        return Err(io::Error::other(format!("it holds {entries} files, and the limit is {MOST_ENTRIES}")));
    }
    if unpacked > LARGEST_UNPACKED.into() {
        let (size, limit) = (unpacked.div_ceil(1 << 20), LARGEST_UNPACKED >> 20);
        return Err(io::Error::other(format!("it unpacks to {size} MiB, and the limit is {limit} MiB")));
    }
    Ok(())
}

fn unpack(bytes: &[u8]) -> io::Result<BTreeMap<String, Vec<u8>>> {
    // Each entry of the index begins with this mark. Counting marks is quicker than reading a huge index.
    ensure_within_limits(bytes.windows(4).filter(|mark| mark == b"PK\x01\x02").count(), 0)?;
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(io::Error::other)?;
    let sizes = (0..archive.len()).map(|index| Ok(u128::from(archive.by_index_raw(index)?.size())));
    ensure_within_limits(0, sizes.sum::<io::Result<u128>>()?)?;

    let mut files = BTreeMap::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(io::Error::other)?;
        // macOS writes UTF-8 without saying so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let Some(name) = plain_name(name).filter(|_| entry.is_file()) else { continue };
        let (size, mut contents) = (entry.size(), Vec::new());
        let read = entry.take(size + 1).read_to_end(&mut contents);
        if !read.is_ok_and(|length| length as u64 == size) {
            return Err(io::Error::other(format!("`{name}` in it is damaged")));
        }
        files.insert(name, contents);
    }
    Ok(files)
}

/// `None` for what the system that made the zip slipped in, and for a name that climbs out.
fn plain_name(name: &str) -> Option<String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    let is_litter = |part: &&str| part.starts_with('.') || matches!(*part, "__MACOSX" | "Thumbs.db" | "desktop.ini");
    (!parts.is_empty() && !parts.iter().any(is_litter)).then(|| parts.join("/"))
}

/// Empty, or with its final `/`.
fn root_of(files: &BTreeMap<String, Vec<u8>>, landmark: &str) -> String {
    let split = |name: &'_ String| name.rfind('/').map_or(0, |slash| slash + 1);
    let landmarks = files.keys().filter(|name| name[split(name)..].eq_ignore_ascii_case(landmark));
    if let Some(name) = landmarks.min_by_key(|name| name.matches('/').count()) {
        return name[..split(name)].into();
    }
    // Names are in order, so what the first and the last share, they all do.
    let Some((first, last)) = files.keys().next().zip(files.keys().next_back()) else { return String::new() };
    let folders = first.match_indices('/').map(|(slash, _)| &first[..=slash]);
    folders.take_while(|folder| last.starts_with(folder)).last().unwrap_or_default().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zipped(names: &[&str]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for name in names {
            writer
                .start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
                .unwrap();
            writer.write_all(b"contents").unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    fn opened(bytes: &[u8]) -> io::Result<Folder> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        assert!(is_zip(file.path()));
        unzip(file.path(), "pack.toml")
    }

    #[test]
    fn a_zip_reads_the_same_however_it_was_made() {
        let ways: [&[&str]; 5] = [
            &["pack.toml", "sprites/a.txt"],
            &["My Pack/pack.toml", "My Pack/sprites/a.txt", "My Pack/.DS_Store", "__MACOSX/My Pack/._pack.toml"],
            &["games\\mine\\pack.toml", "games\\mine\\sprites\\", "games\\mine\\sprites\\a.txt", "README.txt"],
            &["./pack.toml", "./sprites/a.txt", "./sprites/Thumbs.db"],
            &["/pack.toml", "/sprites/a.txt", "../outside.toml", "sprites/../../outside.toml"],
        ];
        for names in ways {
            let folder = opened(&zipped(names)).unwrap();
            assert_eq!(folder.list(""), ["pack.toml", "sprites/a.txt"], "{names:?}");
            assert_eq!(folder.source("Sprites/A.txt").unwrap().text(), "contents");
        }
        assert_eq!(
            opened(&zipped(&["a/b/1.toml", "a/b/2.toml", "a/b/c/3"])).unwrap().list(""),
            ["1.toml", "2.toml", "c/3"]
        );
    }

    #[test]
    fn a_zip_is_judged_by_its_index_and_then_held_to_it() {
        let claiming = |size: u32| {
            let mut bytes = zipped(&["pack.toml"]);
            let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
            bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
            opened(&bytes).unwrap_err().to_string()
        };
        assert_eq!(claiming(1 << 30), "it unpacks to 1024 MiB, and the limit is 128 MiB");
        assert_eq!(claiming(2), "`pack.toml` in it is damaged");
        let crowded = [zipped(&["a"]), b"PK\x01\x02".repeat(MOST_ENTRIES)].concat();
        assert_eq!(opened(&crowded).unwrap_err().to_string(), "it holds 10001 files, and the limit is 10000");
    }
}
