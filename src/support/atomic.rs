//! Replacing a file so that a crash leaves either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

const DRAFT_PREFIX: &str = ".tilehop-";
const DRAFT_LETTERS: usize = 6;
/// An empty draft younger than this may be about to be locked.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// Writes `contents` to `path` in one step, creating its folder if need be.
///
/// A symbolic link stays a link, and its target is what changes. An existing file keeps its
/// permissions, and a read-only one is refused although its folder would allow the swap.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = follow_links(path)?;
    let existing = match fs::metadata(&path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    match &existing {
        Some(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a regular file")),
        Some(metadata) if metadata.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }

    let folder = folder_of(&path);
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);
    // Made as any new file is, so that the umask decides who can read it.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .make_in(folder, |path| File::create_new(path))?;
    // Where files cannot be locked, none is taken for abandoned either.
    draft.as_file().lock().ok();
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file_mut().write_all(contents.as_ref())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    sync_folder(folder)
}

/// Waits until the names in `folder` are on the disk, so that a power cut cannot undo a rename.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file, and some file systems cannot sync one.
    match File::open(folder).map(|folder| folder.sync_all()) {
        Ok(Err(error)) if !matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Err(error),
        _ => Ok(()),
    }
}

/// Removes the drafts that killed programs left in `folder`.
///
/// A writer locks its draft before it writes to it, and the system drops a lock however its holder ends.
pub fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX));
        if !random.is_some_and(|it| it.len() == DRAFT_LETTERS && it.chars().all(|c| c.is_ascii_alphanumeric())) {
            continue;
        }
        let Ok(metadata) = entry.metadata() else { continue };
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
        let was_locked = metadata.len() > 0 || age > TIME_TO_LOCK;
        if metadata.is_file() && was_locked && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The one name of the file that a write to `path` would change, whether or not it or its folders exist yet.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(follow_links(path)?)?.components() {
        match real.join(part).canonicalize() {
            Ok(existing) => real = existing,
            Err(_) if part == Component::ParentDir => _ = real.pop(),
            Err(_) => real.push(part),
        }
    }
    Ok(real)
}

/// Unlike `canonicalize`, this follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_creates_replaces_and_leaves_nothing_else() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new/file.toml");
        write_atomically(&path, "one").unwrap();
        write_atomically(&path, "two").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "two");
        assert_eq!(fs::read_dir(folder_of(&path)).unwrap().count(), 1);
    }

    #[test]
    fn a_write_removes_the_drafts_that_nobody_holds() {
        let home = tempfile::tempdir().unwrap();
        let names = [".tilehop-killed", ".tilehop-inUse1", ".tilehop-my-notes"].map(|name| home.path().join(name));
        names.iter().for_each(|path| fs::write(path, "half").unwrap());
        let in_use = File::open(&names[1]).unwrap();
        in_use.lock().unwrap();
        write_atomically(&home.path().join("file"), "whole").unwrap();
        assert_eq!(names.map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_read_only_file_is_refused() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("file");
        fs::write(&path, "mine").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write_atomically(&path, "other").unwrap_err().kind(), ErrorKind::PermissionDenied);
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let home = tempfile::tempdir().unwrap();
        let (link, target) = (home.path().join("link"), home.path().join("target"));
        symlink("target", &link).unwrap();
        write_atomically(&link, "one").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, "two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "two");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[cfg(unix)]
    #[test]
    fn a_circle_of_links_is_an_error() {
        let home = tempfile::tempdir().unwrap();
        let link = home.path().join("link");
        std::os::unix::fs::symlink("link", &link).unwrap();
        assert!(write_atomically(&link, "").unwrap_err().to_string().contains("circle"));
    }
}
