//! A player's private shelf on a server: their levels, and their editors' unsaved work.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use parking_lot::{Mutex, MutexGuard};
use rusqlite::{OptionalExtension, params};
use sha2::{Digest, Sha256};

use super::{Database, Result, or_logged, rows, value};
use crate::game::library::{RecoveredWork, RecoveryCopy, RecoverySlot, Shelf};
use crate::support::printable;

const LONGEST_PATH: usize = 200;
const MOST_SPARES: u32 = 8;

/// One connection's view of a key's shelf. Its paths are names in a table, and never reach the disk.
#[derive(Clone)]
pub struct PrivateShelf {
    database: Database,
    key: String,
    /// How many keys may have a shelf.
    most_shelves: usize,
    /// The spares that this connection's editors hold. Another connection's count as left behind,
    /// since a player is back long before the server notices that their old link has dropped.
    held: Arc<Mutex<BTreeSet<i64>>>,
}

impl Database {
    pub fn shelf(&self, key: &str, most_shelves: usize) -> PrivateShelf {
        PrivateShelf { database: self.clone(), key: key.into(), most_shelves, held: Arc::default() }
    }
}

impl PrivateShelf {
    pub const MOST_FILES: u32 = 50;
    pub const MOST_BYTES: u32 = 1 << 20;

    /// Each file with its size in bytes, in order.
    pub fn files(&self) -> Vec<(PathBuf, u32)> {
        let sql = "SELECT path, octet_length(text) FROM shelves WHERE key = ? ORDER BY path";
        let read = |row: &rusqlite::Row| Ok((row.get::<_, String>(0)?.into(), row.get(1)?));
        or_logged(rows(&self.database.read(), sql, [&self.key], read))
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        let sql = "DELETE FROM shelves WHERE key = ? AND path = ?";
        self.database.read().execute(sql, [&self.key, &self.name(path)]).map(drop)
    }

    fn name(&self, path: &Path) -> String {
        Vec::from_iter(self.identity(path).iter().map(|part| part.to_string_lossy())).join("/")
    }

    fn held(&self) -> MutexGuard<'_, BTreeSet<i64>> {
        self.held.lock()
    }

    /// Keys cost nothing to make, so the number of shelves is limited too.
    fn ensure_room(&self, db: &rusqlite::Connection, table: &str) -> anyhow::Result<()> {
        if !value::<bool>(db, &format!("SELECT EXISTS (SELECT * FROM {table} WHERE key = ?)"), [&self.key])? {
            let keys: u32 = value(db, &format!("SELECT count(DISTINCT key) FROM {table}"), [])?;
            ensure!((keys as usize) < self.most_shelves, "the server has no room for another shelf");
        }
        Ok(())
    }
}

impl Shelf for PrivateShelf {
    fn read(&self, path: &Path) -> io::Result<Option<String>> {
        let sql = "SELECT text FROM shelves WHERE key = ? AND path = ?";
        value(&self.database.read(), sql, [&self.key, &self.name(path)]).optional().map_err(io::Error::other)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        let name = self.name(path);
        let written = self.database.write(|db| {
            let is_plain = (1..=LONGEST_PATH).contains(&name.len()) && printable(&name) == name;
            ensure!(is_plain, "a name must be plain text, of at most {LONGEST_PATH} bytes");
            self.ensure_room(db, "shelves")?;
            let sql = "SELECT count(*), ifnull(sum(octet_length(text)), 0) FROM shelves WHERE key = ? AND path != ?";
            let (files, bytes): (u32, u32) =
                db.query_row(sql, [&self.key, &name], |row| Ok((row.get(0)?, row.get(1)?)))?;
            ensure!(files < Self::MOST_FILES, "your shelf is full: it holds {} files", Self::MOST_FILES);
            let fits = bytes as usize + text.len() <= Self::MOST_BYTES as usize;
            ensure!(fits, "it does not fit on your shelf, which holds {} KiB in all", Self::MOST_BYTES >> 10);
            db.execute("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)", [&self.key, &name, text])?;
            Ok(())
        });
        written.map_err(io::Error::other)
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
        let sql = "SELECT id, spare FROM spares WHERE key = ? ORDER BY id DESC";
        let all = rows(&self.database.read(), sql, [&self.key], |row| Ok((row.get(0)?, row.get(1)?)));
        let claim = |(id, json): (i64, String)| {
            let copy = serde_json::from_str(&json).ok()?;
            let slot = || RecoveryRow { shelf: self.clone(), id: Some(id), digest: Sha256::digest(&json).to_vec() };
            self.held().insert(id).then(|| RecoveredWork { copy, slot: Box::new(slot()) })
        };
        or_logged(all).into_iter().filter_map(claim).collect()
    }
}

/// Each write makes a new row, so two connections that began with one spare never overwrite each other.
struct RecoveryRow {
    shelf: PrivateShelf,
    id: Option<i64>,
    /// Of what was last written. A dropped link's last word must not bring back work that has been dealt with.
    digest: Vec<u8>,
}

impl RecoveryRow {
    fn hold(&mut self, id: Option<i64>) {
        let mut held = self.shelf.held();
        held.retain(|&other| Some(other) != self.id);
        held.extend(id);
        self.id = id;
    }
}

impl RecoverySlot for RecoveryRow {
    fn write(&mut self, spare: &RecoveryCopy) -> io::Result<()> {
        let json = serde_json::to_string(spare)?;
        let digest = Sha256::digest(&json).to_vec();
        if digest == self.digest {
            return Ok(());
        }
        let PrivateShelf { database, key, .. } = &self.shelf;
        let written = database.write(|db| {
            let fits = spare.text.len() <= PrivateShelf::MOST_BYTES as usize;
            ensure!(fits, "it is larger than your whole shelf");
            self.shelf.ensure_room(db, "spares")?;
            db.execute("DELETE FROM spares WHERE id = ?", [self.id])?;
            let others: u32 = value(db, "SELECT count(*) FROM spares WHERE key = ?", [key])?;
            ensure!(others < MOST_SPARES, "you have {MOST_SPARES} unsaved works already");
            db.execute("INSERT INTO spares (key, spare) VALUES (?, ?)", params![key, json])?;
            Ok(db.last_insert_rowid())
        });
        self.hold(Some(written.map_err(io::Error::other)?));
        self.digest = digest;
        Ok(())
    }

    fn remove(self: Box<Self>) {
        if let Err(error) = self.shelf.database.read().execute("DELETE FROM spares WHERE id = ?", [self.id]) {
            tracing::warn!(%error, "a recovery copy cannot be removed");
        }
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
        let (ann, bob) = (database.shelf("ann", 9), database.shelf("bob", 9));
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
        let (shelf, first) = (database.shelf("ann", 1), Path::new("0"));
        (0..PrivateShelf::MOST_FILES).for_each(|file| shelf.write(Path::new(&file.to_string()), "kept").unwrap());
        let refusal =
            |shelf: &PrivateShelf, path: &str, text: &str| shelf.write(Path::new(path), text).unwrap_err().to_string();
        assert!(refusal(&shelf, "more", "").contains("50 files"));
        assert!(refusal(&shelf, "0", &".".repeat(1 << 20)).contains("1024 KiB"));
        assert!(refusal(&shelf, "\x1b[2J", "").contains("plain text"));
        assert!(refusal(&database.shelf("bob", 1), "a", "").contains("no room"));
        assert_eq!(shelf.read(first).unwrap().as_deref(), Some("kept"));
        shelf.remove(first).unwrap();
        shelf.write(Path::new("more"), "").unwrap();
    }

    #[test]
    fn work_is_recovered_before_the_old_link_is_known_to_be_dead_and_only_once() {
        let (_home, database) = database();
        let (old, new) = (database.shelf("ann", 9), database.shelf("ann", 9));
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
