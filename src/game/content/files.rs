//! Keeps a pack's content until one of its files changes, so that its levels and its players share one copy.

use std::time::SystemTime;

use parking_lot::Mutex;

use super::{PackCharacters, PackContent, names_in};
use crate::support::Folder;

const MOST_KEPT: usize = 8;

/// The latest first.
static KEPT: Mutex<Vec<(Inventory, PackContent)>> = Mutex::new(Vec::new());

#[derive(PartialEq)]
struct Inventory {
    files: Folder,
    names: Vec<String>,
    /// The time and length of each file that is on disk.
    stamps: Vec<Option<(SystemTime, u64)>>,
    cast: PackCharacters,
}

impl PackContent {
    /// What is among a pack's `files` just now. A pack may keep its levels anywhere, so `is_level` picks those out.
    pub fn of(files: Folder, cast: &PackCharacters, is_level: impl Fn(&str) -> bool) -> Self {
        let mut names = names_in(&files);
        names.retain(|name| !is_level(name));
        if names.is_empty() {
            return Self::read(&files, &names, cast);
        }
        let stamp = |name: &String| {
            let metadata = files.on_disk(name)?.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len()))
        };
        let now = Inventory { stamps: names.iter().map(stamp).collect(), files, names, cast: cast.clone() };

        let mut kept = KEPT.lock();
        let same_pack = kept.extract_if(.., |(before, _)| before.files == now.files).next();
        let content = match same_pack {
            Some((before, content)) if before == now => content,
            _ => Self::read(&now.files, &now.names, cast),
        };
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, (now, content.clone()));
        content
    }
}
