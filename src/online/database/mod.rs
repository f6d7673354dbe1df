//! All that a server keeps about its players, in one SQLite file.
//!
//! The methods that read or write wait for the disk, and a change is on it before its method returns. So a game's thread
//! never calls one. It hands a closure to [`Database::ask`], [`Database::follow`] or [`Database::change`], and is woken
//! when the answer has come.

mod background;
mod bans;
mod boards;
mod code;
mod file;
mod import;
mod levels;
mod linking;
mod names;
mod orders;
mod purge;
mod ranking;
mod reports;
mod saves;
mod shelves;
mod teams;
#[cfg(test)]
pub mod tests;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
pub use background::{Answer, Failure, Live, Pending, forbid_waiting};
pub use bans::{Address, fingerprint, key_of_fingerprint};
pub use boards::Standing;
pub use code::Code;
pub use levels::{ClearedLevel, ClearedPack, LevelCounts, ListOrder, Listing, PublishedFile};
use parking_lot::{Mutex, MutexGuard};
pub use ranking::Rank;
pub use reports::LONGEST_REASON;
use rusqlite::{Connection, ErrorCode, Params, Row, TransactionBehavior};
pub use saves::{DEFAULT_MOST_SAVES, StoredSave};
pub use shelves::{DEFAULT_MOST_SHELVES, PrivateShelf};
pub use teams::TeamStanding;

use crate::game::store::Disk;
use crate::support::Listeners;

/// How long to wait for another program's write, such as the host's command.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);
/// The same, while the last wait was in vain. Otherwise each write in the queue would add a whole wait.
const SHORT_BUSY_TIMEOUT: Duration = Duration::from_millis(50);

pub type Result<T> = rusqlite::Result<T>;

/// Its clones share everything.
#[derive(Clone)]
pub struct Database {
    shared: Arc<Shared>,
    reading_thread: Disk,
    writing_thread: Disk,
}

struct Shared {
    writer: Mutex<Connection>,
    /// Reading goes on while a write waits. A database in memory has only the one connection.
    reader: Option<Mutex<Connection>>,
    listeners: Listeners,
    shelves: shelves::OpenShelves,
}

impl Database {
    /// Opens the database in a server's data folder, making it if need be.
    ///
    /// Until it is given [threads](Self::with_threads), it does background work on the spot.
    pub fn open(data_dir: &Path) -> anyhow::Result<Self> {
        let open = || anyhow::Ok(Self::new(file::open(data_dir)?, Some(file::open_for_reading(data_dir)?)));
        open().with_context(|| format!("cannot open {}", file::path(data_dir).display()))
    }

    /// As [`open`](Self::open), but it makes no file where there is none, and then keeps no change.
    pub fn open_if_present(data_dir: &Path) -> anyhow::Result<Self> {
        if file::path(data_dir).exists() {
            return Self::open(data_dir);
        }
        Ok(Self::new(file::open_in_memory(data_dir)?, None))
    }

    fn new(writer: Connection, reader: Option<Connection>) -> Self {
        let (writer, reader) = (Mutex::new(writer), reader.map(Mutex::new));
        let shared = Arc::new(Shared { writer, reader, listeners: Listeners::default(), shelves: Default::default() });
        Self { shared, reading_thread: Disk::at_once(), writing_thread: Disk::at_once() }
    }

    fn read(&self) -> MutexGuard<'_, Connection> {
        background::assert_may_wait();
        self.shared.reader.as_ref().unwrap_or(&self.shared.writer).lock()
    }

    /// Commits all that `change` does, or if it fails, none.
    fn write<T, E: From<rusqlite::Error>>(
        &self,
        change: impl FnOnce(&Connection) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        background::assert_may_wait();
        let connection = self.shared.writer.lock();
        let begun = rusqlite::Transaction::new_unchecked(&connection, TransactionBehavior::Immediate);
        let is_locked = begun.as_ref().is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
        connection.busy_timeout(if is_locked { SHORT_BUSY_TIMEOUT } else { BUSY_TIMEOUT })?;
        let transaction = begun?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    /// Commits one statement, and gives how many rows it changed. If any, what is [`Live`] is read again.
    fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        let changed = self.write(|db| db.execute(sql, params))?;
        if changed > 0 {
            self.notify();
        }
        Ok(changed)
    }

    fn notify(&self) {
        self.shared.listeners.notify();
    }
}

fn rows<T>(db: &Connection, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
    db.prepare(sql)?.query_map(params, read)?.collect()
}

/// The one value that a query gives.
fn value<T: rusqlite::types::FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<T> {
    db.query_row(sql, params, |row| row.get(0))
}
