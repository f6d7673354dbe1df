//! A player's private shelf on a server: their levels, and their editors' unsaved work.
//!
//! A shelf is read whole when its owner logs in. Editors then use that copy, and its changes are written in the background.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::ensure;
use foldhash::HashSet;
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};

use super::{Database, Failure, Result, linking, rows, value};
use crate::game::library::{RecoveredWork, RecoveryCopy, RecoverySlot, Shelf, WriteState};
use crate::support::{Waker, printable};

/// How many players may have a shelf, unless the host says otherwise.
pub const DEFAULT_MOST_SHELVES: usize = 2000;

const NO_ROOM: &str = "the server has no room for another shelf";
const LONGEST_PATH: usize = 200;
const MOST_COPIES: usize = 8;
/// Of all of a key's recovery copies, each of which holds a file's old text and its new.
const MOST_COPY_BYTES: usize = 4 << 20;

/// The shelves of those who are online, by key. All of a key's connections share one.
pub(super) type OpenShelves = Mutex<HashMap<String, Weak<Mutex<Contents>>>>;

#[derive(Default)]
pub(super) struct Contents {
    /// By path.
    files: BTreeMap<String, Arc<str>>,
    /// Recovery copies, as JSON. A newer one has a greater id.
    copies: BTreeMap<i64, Arc<str>>,
    /// Whether the server has room for this shelf.
    has_room: bool,
    /// What the database has yet to get, each with the count of changes at its latest.
    unwritten: BTreeMap<Entry, u64>,
    changes: u64,
    /// Whether the writing thread has this shelf in hand.
    is_queued: bool,
    /// Why the last write failed.
    failure: Option<Failure>,
    /// Of the connection that made the latest change.
    waker: Waker,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    File(String),
    Copy(i64),
}

/// One connection's view of a key's shelf. Its paths are names in a table, and never reach the disk.
#[derive(Clone)]
pub struct PrivateShelf {
    database: Database,
    key: String,
    contents: Arc<Mutex<Contents>>,
    /// The recovery copies that this connection's editors hold. Another connection's count as left behind,
    /// since a player is back long before the server notices that their old link has dropped.
    held: Arc<Mutex<HashSet<i64>>>,
    waker: Waker,
}

impl Database {
    /// Reads a key's shelf. Keys cost nothing to make, so only `most_shelves` of them may keep anything.
    pub fn shelf(&self, key: &str, most_shelves: usize) -> Result<PrivateShelf> {
        let mut open = self.shared.shelves.lock();
        open.retain(|_, contents| contents.strong_count() > 0);
        let contents = match open.get(key).and_then(Weak::upgrade) {
            Some(contents) => contents,
            None => {
                let db = self.read();
                let mut contents = read_contents(&db, key)?;
                let sql = "SELECT count(*) FROM (SELECT key FROM shelves UNION SELECT key FROM spares)";
                let is_in_use = !contents.files.is_empty() || !contents.copies.is_empty();
                contents.has_room = is_in_use || (value::<u32>(&db, sql, [])? as usize) < most_shelves;
                Arc::new(Mutex::new(contents))
            }
        };
        open.insert(key.into(), Arc::downgrade(&contents));
        let (database, key) = (self.clone(), key.into());
        Ok(PrivateShelf { database, key, contents, held: Arc::default(), waker: Waker::default() })
    }

    /// Adds to an open shelf what it has been handed by another key.
    pub(super) fn reload_shelf(&self, key: &str) -> Result<()> {
        let Some(open) = self.shared.shelves.lock().get(key).and_then(Weak::upgrade) else { return Ok(()) };
        let mut stored = read_contents(&self.read(), key)?;
        let mut open = open.lock();
        stored.files.retain(|path, _| !open.unwritten.contains_key(&Entry::File(path.clone())));
        stored.copies.retain(|&id, _| !open.unwritten.contains_key(&Entry::Copy(id)));
        open.files.extend(stored.files);
        open.copies.extend(stored.copies);
        Ok(())
    }
}

fn read_contents(db: &Connection, key: &str) -> Result<Contents> {
    let text = |row: &rusqlite::Row| row.get::<_, String>(1).map(Arc::from);
    let files = rows(db, "SELECT path, text FROM shelves WHERE key = ?", [key], |row| Ok((row.get(0)?, text(row)?)))?;
    let copies = rows(db, "SELECT id, spare FROM spares WHERE key = ?", [key], |row| Ok((row.get(0)?, text(row)?)))?;
    Ok(Contents { files: files.into_iter().collect(), copies: copies.into_iter().collect(), ..Contents::default() })
}

/// Moves one key's files to another's shelf. A file or pack whose name is taken there gets a number before it.
pub(super) fn hand_over(db: &Connection, first: &str, added: &str) -> Result<()> {
    let top = |path: &str| path.split('/').next().unwrap_or_default().to_owned();
    let (ours, theirs) = (read_contents(db, first)?.files, read_contents(db, added)?.files);
    let taken = BTreeSet::from_iter(ours.keys().map(|path| top(path)));
    let is_free = |prefix: &String| !ours.keys().chain(theirs.keys()).any(|path| path.starts_with(prefix));
    let prefix = (2..).map(|number| format!("{number}-")).find(is_free).unwrap_or_default();
    for path in theirs.keys() {
        let moved = if taken.contains(&top(path)) { format!("{prefix}{path}") } else { path.clone() };
        db.execute("UPDATE shelves SET key = ?, path = ? WHERE key = ? AND path = ?", [first, &moved, added, path])?;
    }
    Ok(())
}

impl PrivateShelf {
    pub const MOST_FILES: u32 = 50;
    pub const MOST_BYTES: u32 = 1 << 20;

    /// `waker` hears when a change has been written, or has failed to be.
    pub fn waking(self, waker: &Waker) -> Self {
        Self { waker: waker.clone(), ..self }
    }

    /// Each file with its size in bytes, in order.
    pub fn files(&self) -> Vec<(PathBuf, u32)> {
        self.contents.lock().files.iter().map(|(path, text)| (path.into(), text.len() as u32)).collect()
    }

    pub fn remove(&self, path: &Path) {
        let (name, mut contents) = (self.name(path), self.contents.lock());
        contents.files.remove(&name);
        self.queue(contents, [Entry::File(name)]);
    }

    fn name(&self, path: &Path) -> String {
        Vec::from_iter(self.identity(path).iter().map(|part| part.to_string_lossy())).join("/")
    }

    fn put_file(&self, name: String, text: &str) -> anyhow::Result<()> {
        let is_plain = (1..=LONGEST_PATH).contains(&name.len()) && printable(&name) == name;
        ensure!(is_plain, "a name must be plain text, of at most {LONGEST_PATH} bytes");
        let mut contents = self.contents.lock();
        ensure!(contents.has_room, NO_ROOM);
        let others = Vec::from_iter(contents.files.iter().filter(|(path, _)| **path != name).map(|(_, it)| it.len()));
        ensure!(others.len() < Self::MOST_FILES as usize, "your shelf is full: it holds {} files", Self::MOST_FILES);
        let fits = others.iter().sum::<usize>() + text.len() <= Self::MOST_BYTES as usize;
        ensure!(fits, "it does not fit on your shelf, which holds {} KiB in all", Self::MOST_BYTES >> 10);
        contents.files.insert(name.clone(), text.into());
        self.queue(contents, [Entry::File(name)]);
        Ok(())
    }

    /// Gives the new copy's id.
    fn put_copy(&self, json: &str, replaced: Option<i64>) -> anyhow::Result<i64> {
        let mut contents = self.contents.lock();
        ensure!(contents.has_room, NO_ROOM);
        let others = contents.copies.iter().filter(|(id, _)| Some(**id) != replaced);
        let others = Vec::from_iter(others.map(|(_, json)| json.len()));
        ensure!(others.len() < MOST_COPIES, "you have {MOST_COPIES} unsaved works already");
        ensure!(others.iter().sum::<usize>() + json.len() <= MOST_COPY_BYTES, "your unsaved work is too large");
        let id = new_copy_id();
        contents.copies.retain(|&id, _| Some(id) != replaced);
        contents.copies.insert(id, json.into());
        self.queue(contents, replaced.into_iter().chain([id]).map(Entry::Copy));
        Ok(id)
    }

    /// Has the writing thread bring these entries up to date, and keep trying if it cannot.
    fn queue(&self, mut contents: MutexGuard<Contents>, entries: impl IntoIterator<Item = Entry>) {
        contents.changes += 1;
        let change = contents.changes;
        contents.unwritten.extend(entries.into_iter().map(|entry| (entry, change)));
        contents.waker = self.waker.clone();
        if !std::mem::replace(&mut contents.is_queued, true) {
            drop(contents);
            let shelf = self.clone();
            self.database.writing_thread.submit(move || {
                if !shelf.write_changes() {
                    shelf.database.writing_thread.clone().retry(move || shelf.write_changes());
                }
            });
        }
    }

    /// Each batch is one transaction, so a recovery copy is never removed without its file being written.
    fn write_changes(&self) -> bool {
        loop {
            let mut contents = self.contents.lock();
            if contents.unwritten.is_empty() {
                contents.is_queued = false;
                return true;
            }
            let text_of = |entry: &Entry| match entry {
                Entry::File(path) => contents.files.get(path).cloned(),
                Entry::Copy(id) => contents.copies.get(id).cloned(),
            };
            let batch = Vec::from_iter(contents.unwritten.keys().map(|entry| (entry.clone(), text_of(entry))));
            let (changes, waker) = (contents.changes, contents.waker.clone());
            drop(contents);
            let failure = self.database.write(|db| write_batch(db, &self.key, &batch)).err().map(Failure::from);
            let mut contents = self.contents.lock();
            contents.unwritten.retain(|_, change| failure.is_some() || *change > changes);
            contents.failure = failure;
            waker.wake();
            if contents.failure.is_some() {
                return false;
            }
        }
    }
}

/// An entry with no text is removed.
fn write_batch(db: &Connection, key: &str, batch: &[(Entry, Option<Arc<str>>)]) -> Result<()> {
    let key = &linking::first_key(db, key)?;
    for (entry, text) in batch {
        match (entry, text.as_deref()) {
            (Entry::File(path), Some(text)) => {
                db.execute("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)", params![key, path, text])
            }
            (Entry::File(path), None) => db.execute("DELETE FROM shelves WHERE key = ? AND path = ?", [key, path]),
            (Entry::Copy(id), Some(json)) => {
                db.execute("INSERT OR REPLACE INTO spares VALUES (?, ?, ?)", params![id, key, json])
            }
            (Entry::Copy(id), None) => db.execute("DELETE FROM spares WHERE id = ?", [id]),
        }?;
    }
    Ok(())
}

/// The time in microseconds, or more. It is greater than any id before it, with no need to ask the database.
fn new_copy_id() -> i64 {
    static LATEST: Mutex<i64> = Mutex::new(0);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as i64;
    let mut latest = LATEST.lock();
    *latest = now.max(*latest + 1);
    *latest
}

impl Shelf for PrivateShelf {
    fn read(&self, path: &Path) -> io::Result<Option<String>> {
        Ok(self.contents.lock().files.get(&self.name(path)).map(|text| text.to_string()))
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        self.put_file(self.name(path), text).map_err(io::Error::other)
    }

    fn write_state(&self) -> WriteState {
        let contents = self.contents.lock();
        match &contents.failure {
            Some(failure) => WriteState::Failing(failure.to_string()),
            None if contents.unwritten.keys().any(|entry| matches!(entry, Entry::File(_))) => WriteState::Writing,
            None => WriteState::Written,
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = self.identity(folder);
        let child = |(path, _): (PathBuf, _)| Some(folder.join(path.strip_prefix(&folder).ok()?.iter().next()?));
        Vec::from_iter(BTreeSet::from_iter(self.files().into_iter().filter_map(child)))
    }

    fn new_slot(&self) -> io::Result<Box<dyn RecoverySlot>> {
        Ok(Box::new(RecoveryRow { shelf: self.clone(), id: None, digest: Vec::new() }))
    }

    fn recovered_work(&self) -> Vec<RecoveredWork> {
        let copies = self.contents.lock().copies.clone();
        let claim = |(id, json): (i64, Arc<str>)| {
            let copy = serde_json::from_str(&json).ok()?;
            let slot = || RecoveryRow { shelf: self.clone(), id: Some(id), digest: Sha256::digest(&*json).to_vec() };
            self.held.lock().insert(id).then(|| RecoveredWork { copy, slot: Box::new(slot()) })
        };
        copies.into_iter().rev().filter_map(claim).collect()
    }
}

/// Each write makes a new row, so two connections that began with one copy never overwrite each other.
struct RecoveryRow {
    shelf: PrivateShelf,
    id: Option<i64>,
    /// Of what was last written. A dropped connection's final write must not bring back work that has been dealt with.
    digest: Vec<u8>,
}

impl RecoveryRow {
    fn hold(&mut self, id: Option<i64>) {
        let mut held = self.shelf.held.lock();
        held.retain(|&other| Some(other) != self.id);
        held.extend(id);
        self.id = id;
    }
}

impl RecoverySlot for RecoveryRow {
    fn write(&mut self, copy: &RecoveryCopy) -> io::Result<()> {
        let json = serde_json::to_string(copy)?;
        let digest = Sha256::digest(&json).to_vec();
        if digest != self.digest {
            self.hold(Some(self.shelf.put_copy(&json, self.id).map_err(io::Error::other)?));
            self.digest = digest;
        }
        Ok(())
    }

    fn remove(self: Box<Self>) {
        let mut contents = self.shelf.contents.lock();
        contents.copies.retain(|&id, _| Some(id) != self.id);
        self.shelf.queue(contents, self.id.map(Entry::Copy));
    }
}

impl Drop for RecoveryRow {
    fn drop(&mut self) {
        self.hold(None);
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::database;
    use super::*;

    fn unsaved(shelf: &PrivateShelf) -> Vec<String> {
        shelf.recovered_work().into_iter().map(|leftover| leftover.copy.text).collect()
    }

    #[test]
    fn a_shelf_is_private_and_names_no_file() {
        let (home, database) = database();
        let (ann, bob) = (database.shelf("ann", 9).unwrap(), database.shelf("bob", 9).unwrap());
        let outside = home.path().join("made.toml");
        ann.write(&outside, "one").unwrap();
        ann.write(Path::new("../pack/./a.toml"), "two").unwrap();
        assert!(!outside.exists());
        assert_eq!(ann.list(Path::new("pack")), [Path::new("pack/a.toml")]);
        assert_eq!(ann.read(&home.path().join("tilehop.db")).unwrap(), None);
        assert_eq!((bob.read(&outside).unwrap(), bob.files()), (None, vec![]));
    }

    #[test]
    fn a_full_shelf_refuses_and_keeps_what_it_had() {
        let (_home, database) = database();
        let (shelf, first) = (database.shelf("ann", 1).unwrap(), Path::new("0"));
        (0..PrivateShelf::MOST_FILES).for_each(|file| shelf.write(Path::new(&file.to_string()), "kept").unwrap());
        let refusal =
            |shelf: &PrivateShelf, path: &str, text: &str| shelf.write(Path::new(path), text).unwrap_err().to_string();
        assert!(refusal(&shelf, "more", "").contains("50 files"));
        assert!(refusal(&shelf, "0", &".".repeat(1 << 20)).contains("1024 KiB"));
        assert!(refusal(&shelf, "\x1b[2J", "").contains("plain text"));
        assert!(refusal(&database.shelf("bob", 1).unwrap(), "a", "").contains("no room"));
        assert_eq!(shelf.read(first).unwrap().as_deref(), Some("kept"));
        shelf.remove(first);
        shelf.write(Path::new("more"), "").unwrap();
    }

    #[test]
    fn work_is_recovered_before_the_old_link_is_known_to_be_dead_and_only_once() {
        let (_home, database) = database();
        let (old, new) = (database.shelf("ann", 9).unwrap(), database.shelf("ann", 9).unwrap());
        let spare = RecoveryCopy { path: "a.toml".into(), on_disk: None, text: "work".into() };
        let mut slot = old.new_slot().unwrap();
        slot.write(&spare).unwrap();
        assert_eq!((unsaved(&old), unsaved(&new)), (vec![], vec!["work".into()]));

        new.recovered_work().remove(0).slot.remove();
        slot.write(&spare).unwrap();
        drop(slot);
        assert_eq!(unsaved(&new), [""; 0]);
    }
}
