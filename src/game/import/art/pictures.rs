//! Opens the pictures that a map names. They end up in a pack that may be shared, so they must lie in one folder.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};

use super::bitmap::Bitmap;
use crate::sim::Rgb;
use crate::support::{Folder, real_path};

const LARGEST_FILE: u64 = 32 << 20;
const MOST_FILES: usize = 10_000;
const MOST_BYTES: usize = 256 << 20;
const MOST_PIXELS: u64 = 64 << 20;
const MOST_STAMPS: usize = 2_000_000;

pub struct Pictures {
    /// By its real path.
    root: PathBuf,
    /// By path and by the colour that counts as clear. `None` for one that could not be had.
    known: HashMap<(PathBuf, Option<Rgb>), Option<Rc<Bitmap>>>,
    bytes: usize,
    pixels: u64,
    stamps: usize,
    /// Those that were done without, each with the reason.
    pub notes: Vec<String>,
    /// Why a picture was refused, if one was. That stops the import, and not just one level of it.
    pub refusal: Option<anyhow::Error>,
}

impl Pictures {
    /// They may lie in or below `folder`.
    pub fn within(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let (known, bytes, pixels, stamps, notes, refusal) = Default::default();
        Ok(Self { root: real_path(folder)?, known, bytes, pixels, stamps, notes, refusal })
    }

    /// The picture that the file at `from` calls `name`.
    pub fn open(&mut self, from: &Path, name: &str, key: Option<Rgb>) -> Option<Rc<Bitmap>> {
        let name = name.replace('\\', "/");
        // A whole path is one on its maker's machine, so the picture is looked for beside the file.
        let is_whole = name.starts_with('/') || name.contains(':');
        let relative = if is_whole { name.rsplit(['/', ':']).next()? } else { &name };
        let id = (from.with_file_name("").join(relative), key);
        if self.refusal.is_none() && !self.known.contains_key(&id) {
            let picture = self.load(&id.0, key).unwrap_or_else(|error| {
                self.refusal = Some(error.context(format!("the picture {name} cannot be used")));
                None
            });
            self.known.insert(id.clone(), picture);
        }
        self.known.get(&id)?.clone()
    }

    fn load(&mut self, path: &Path, key: Option<Rgb>) -> Result<Option<Rc<Bitmap>>> {
        ensure!(self.known.len() < MOST_FILES, "it is past the limit of {MOST_FILES} pictures");
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
            return Ok(self.do_without(path, "there is no such file"));
        };
        let inside = real.strip_prefix(&self.root).map_err(|_| self.outside(&real))?;
        let (root, name) = (Folder::Disk(self.root.clone()), inside.to_string_lossy());
        let bytes = root.read(&name, LARGEST_FILE)?;
        self.bytes += bytes.len();
        ensure!(self.bytes <= MOST_BYTES, "it is past the limit of {} MiB for all pictures", MOST_BYTES >> 20);
        let Some((width, height)) = Bitmap::size_of_png(&bytes) else {
            return Ok(self.do_without(path, "it is not a PNG"));
        };
        self.pixels += u64::from(width) * u64::from(height);
        ensure!(self.pixels <= MOST_PIXELS, "it is past the limit of {MOST_PIXELS} pixels for all pictures");
        Ok(match Bitmap::from_png(&bytes, key) {
            Ok(picture) => Some(picture.into()),
            Err(error) => self.do_without(path, &format!("{error:#}")),
        })
    }

    fn outside(&self, picture: &Path) -> anyhow::Error {
        let shared = self.root.components().zip(picture.components()).take_while(|(a, b)| a == b);
        let shared = PathBuf::from_iter(shared.map(|(part, _): (Component, _)| part));
        let (root, shared) = (self.root.display(), shared.display());
        anyhow!("it lies outside {root}; if it may go into the pack, name a folder that holds it: --art-from {shared}")
    }

    fn do_without(&mut self, path: &Path, reason: &str) -> Option<Rc<Bitmap>> {
        self.notes.push(format!("did without the picture {}: {reason}", path.display()));
        None
    }

    /// Call it for each tile or object that is drawn.
    pub fn admit_stamp(&mut self) -> Result<()> {
        self.stamps += 1;
        let excess = || format!("it draws more than the limit of {MOST_STAMPS} tiles and objects");
        (self.stamps <= MOST_STAMPS).then_some(()).with_context(excess)
    }
}
