//! The files of a pack or of the built-in art, wherever they are kept.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use unicode_normalization::UnicodeNormalization;

use super::{FileError, LARGEST_FILE, Source, ensure_size, read_bytes, same_file_name};

/// Files are named from the folder, with `/` between the parts, and no name leads out of it. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Folder {
    Disk(PathBuf),
    /// A zip, or what is built in. Messages call it by `path`.
    Memory {
        path: PathBuf,
        files: Arc<BTreeMap<String, Cow<'static, [u8]>>>,
    },
}

/// Changes when a file on disk does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileVersion {
    pub bytes: u64,
    modified: Option<SystemTime>,
}

impl FileVersion {
    pub fn of(path: &Path) -> io::Result<Self> {
        path.metadata().map(|metadata| Self { bytes: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// A folder that build.rs has packed. It is unpacked once, when it is first needed.
macro_rules! built_in {
    ($name:literal) => {{
        static FOLDER: LazyLock<Folder> =
            LazyLock::new(|| Folder::unpack(include_bytes!(concat!(env!("OUT_DIR"), "/", $name))));
        FOLDER.clone()
    }};
}

impl Folder {
    /// The game's own sprites, themes, sounds and music, which are laid out as a pack's are.
    pub fn assets() -> Self {
        built_in!("assets")
    }

    /// The pack that is played when no other is named.
    pub fn campaign() -> Self {
        built_in!("levels")
    }

    /// The pack that `tilehop init --pack` writes.
    pub fn starter() -> Self {
        built_in!("starter")
    }

    /// The pack of levels for two heroes.
    pub fn two_by_two() -> Self {
        built_in!("two-by-two")
    }

    /// What a file's content is known by: `sprites/Moth.png` gives `moth`.
    pub fn stem(file: &str) -> String {
        Path::new(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase().nfc().collect()
    }

    fn unpack(packed: &[u8]) -> Self {
        let mut rest: &[u8] = miniz_oxide::inflate::decompress_to_vec(packed).expect("build.rs packed it").leak();
        let mut next_part = || {
            let (length, after) = rest.split_first_chunk()?;
            let part;
            (part, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
            Some(part)
        };
        let files = std::iter::from_fn(|| Some((String::from_utf8_lossy(next_part()?).into(), next_part()?.into())));
        Self::Memory { path: PathBuf::new(), files: Arc::new(files.collect()) }
    }

    pub fn in_memory(path: &Path, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let mut kept = BTreeMap::new();
        kept.extend(files.into_iter().map(|(name, bytes)| (name, bytes.into())));
        Self::Memory { path: path.into(), files: Arc::new(kept) }
    }

    /// What messages call a file.
    pub fn shown(&self, name: &str) -> PathBuf {
        let (Self::Disk(path) | Self::Memory { path, .. }) = self;
        path.join(name)
    }

    /// Where a file or folder is, to watch or to edit, if it is on disk.
    pub fn on_disk(&self, name: &str) -> Option<PathBuf> {
        matches!(self, Self::Disk(_)).then(|| self.shown(name))
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Disk(root) => inside(root, name).is_ok(),
            Self::Memory { files, .. } => find(files, name).is_some(),
        }
    }

    /// A file's bytes, if it has at most `limit`.
    pub fn read(&self, name: &str, limit: u64) -> io::Result<Cow<'_, [u8]>> {
        match self {
            Self::Disk(root) => read_bytes(&inside(root, name)?, limit).map(Cow::Owned),
            Self::Memory { files, .. } => {
                let bytes = find(files, name).ok_or(io::Error::new(ErrorKind::NotFound, "there is no such file"))?;
                ensure_size(bytes.len() as u64, limit).map(|()| bytes.into())
            }
        }
    }

    pub fn source(&self, name: &str) -> Result<Source, FileError> {
        Source::from_bytes(&self.shown(name), self.read(name, LARGEST_FILE).map(Vec::from))
    }

    /// A file's version, if it has at most `limit` bytes. The file is not opened.
    pub fn version(&self, name: &str, limit: u64) -> io::Result<FileVersion> {
        let version = match self {
            Self::Disk(root) => FileVersion::of(&inside(root, name)?)?,
            Self::Memory { .. } => FileVersion { bytes: self.read(name, limit)?.len() as u64, modified: None },
        };
        ensure_size(version.bytes, limit).map(|()| version)
    }

    /// The names of the files in and below `folder`, in order, without hidden ones. `""` gives them all.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut names = Vec::new();
        match self {
            Self::Disk(root) => walk(root, &prefix, &mut names),
            Self::Memory { files, .. } => {
                let is_below =
                    |name: &&String| name.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(&prefix));
                names.extend(files.keys().filter(is_below).cloned());
            }
        }
        names.sort();
        names
    }
}

/// Letter case and the form of accents may differ, as they may have on the system where a zip was made.
fn find<'a>(files: &'a BTreeMap<String, Cow<[u8]>>, name: &str) -> Option<&'a [u8]> {
    let in_any_case = || files.iter().find(|(known, _)| same_file_name(known, name)).map(|(_, bytes)| bytes);
    files.get(name).or_else(|| files.get(&String::from_iter(name.nfd()))).or_else(in_any_case).map(|bytes| &**bytes)
}

/// The regular file that `name` stands for, unless the name or a link leads out of `root`.
fn inside(root: &Path, name: &str) -> io::Result<PathBuf> {
    let leads_out = || io::Error::other("it leads out of the pack's folder");
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(leads_out());
    }
    let mut path = root.join(name);
    // Resolving a path asks the system about each of its parts, and a pack has hundreds of files.
    if path.ancestors().take(Path::new(name).components().count()).any(Path::is_symlink) {
        path = path.canonicalize()?;
        if !path.starts_with(root.join(".").canonicalize()?) {
            return Err(leads_out());
        }
    }
    if path.metadata()?.is_file() { Ok(path) } else { Err(io::Error::other("it is not a regular file")) }
}

/// Links to folders are not followed, since they may loop.
fn walk(root: &Path, prefix: &str, names: &mut Vec<String>) {
    for entry in root.join(".").join(prefix).read_dir().into_iter().flatten().flatten() {
        match entry.file_name().to_str().filter(|name| !name.starts_with('.')) {
            Some(name) if entry.file_type().is_ok_and(|it| it.is_dir()) => {
                walk(root, &format!("{prefix}{name}/"), names)
            }
            Some(name) if entry.path().is_file() => names.push(format!("{prefix}{name}")),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: [(&str, &str); 3] = [("pack.toml", "title"), ("sprites/a.txt", "a"), ("sprites/deep/b.txt", "b")];

    fn on_disk(home: &Path) -> Folder {
        for (name, text) in FILES.into_iter().chain([("../secret", "secret"), ("sprites/.hidden", "")]) {
            std::fs::create_dir_all(home.join("pack/sprites/deep")).unwrap();
            std::fs::write(home.join("pack").join(name), text).unwrap();
        }
        Folder::Disk(home.join("pack"))
    }

    #[test]
    fn what_is_built_in_is_what_is_on_disk() {
        let built_in = [Folder::assets(), Folder::campaign(), Folder::starter(), Folder::two_by_two()];
        for (folder, path) in built_in.into_iter().zip(["assets", "levels", "starter", "packs/two-by-two"]) {
            let disk = Folder::Disk(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
            assert_eq!(folder.list(""), disk.list(""));
            for name in disk.list("") {
                let [inside, outside] = [&folder, &disk].map(|it| it.read(&name, LARGEST_FILE).unwrap());
                assert!(inside == outside, "{path}/{name}");
            }
        }
    }

    #[test]
    fn disk_and_memory_read_alike() {
        let home = tempfile::tempdir().unwrap();
        let memory = Folder::in_memory(Path::new("a.zip"), FILES.map(|(name, text)| (name.into(), text.into())));
        for folder in [on_disk(home.path()), memory] {
            assert_eq!(folder.list(""), FILES.map(|(name, _)| name));
            assert_eq!(folder.list("sprites"), ["sprites/a.txt", "sprites/deep/b.txt"]);
            assert_eq!(folder.list("sprite"), [""; 0]);
            assert_eq!(folder.source("sprites/a.txt").unwrap().text(), "a");
            assert!(folder.read("pack.toml", 4).unwrap_err().to_string().contains("limit"));
            assert_eq!(folder.read("gone", 9).unwrap_err().kind(), ErrorKind::NotFound);
            assert!(folder.has("pack.toml") && !folder.has("sprites") && !folder.has("../secret"));
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_may_not_lead_out() {
        let home = tempfile::tempdir().unwrap();
        let folder = on_disk(home.path());
        std::os::unix::fs::symlink("../secret", folder.shown("out")).unwrap();
        std::os::unix::fs::symlink("sprites/a.txt", folder.shown("in")).unwrap();
        std::os::unix::fs::symlink("..", folder.shown("up")).unwrap();
        for name in ["out", "up/secret"] {
            assert!(folder.source(name).unwrap_err().one_line().contains("leads out"));
        }
        assert_eq!(folder.source("in").unwrap().text(), "a");
    }
}
