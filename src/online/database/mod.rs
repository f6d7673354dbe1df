//! All that a server keeps about its players, in one SQLite file.
//!
//! A change is committed before its method returns, so whatever a player is then told is true even
//! if the server is killed. A commit appends to SQLite's log without waiting for the disk, which is
//! quick enough to do between two frames.

mod bans;
mod boards;
mod code;
mod import;
mod levels;
mod names;
mod news;
mod ranking;
mod saves;
mod shelves;
#[cfg(test)]
pub mod tests;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
pub use bans::fingerprint;
pub use boards::Standing;
pub use code::Code;
pub use levels::{ClearedLevel, LevelCounts, ListOrder, Listing};
use parking_lot::{Mutex, MutexGuard};
pub use ranking::Rank;
use rusqlite::{Connection, Params, Row, TransactionBehavior};
pub use saves::DEFAULT_MOST_SAVES;
pub use shelves::PrivateShelf;

use crate::support::Listeners;

const FILE: &str = "tilehop.db";

/// Each brings the schema from one version to the next. Once released, a step never changes.
const MIGRATIONS: &[&str] = &[include_str!("schema.sql")];

/// How long to wait for another program's write, such as the host's command.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub type Result<T> = rusqlite::Result<T>;

/// Its clones share one connection.
#[derive(Clone)]
pub struct Database {
    connection: Arc<Mutex<Connection>>,
    listeners: Arc<Listeners>,
}

impl Database {
    /// Opens the database in a server's data folder, making it if need be.
    pub fn open(data_dir: &Path) -> anyhow::Result<Self> {
        let path = data_dir.join(FILE);
        let open = || {
            std::fs::create_dir_all(data_dir)?;
            Self::prepare(Connection::open(&path)?, data_dir)
        };
        open().with_context(|| format!("cannot open {}", path.display()))
    }

    /// As [`open`](Self::open), but it makes no file where there is none, and then keeps no change.
    pub fn open_if_present(data_dir: &Path) -> anyhow::Result<Self> {
        if data_dir.join(FILE).exists() {
            return Self::open(data_dir);
        }
        Self::prepare(Connection::open_in_memory()?, data_dir)
    }

    fn prepare(mut connection: Connection, data_dir: &Path) -> anyhow::Result<Self> {
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
        ensure!(version as usize <= MIGRATIONS.len(), "it is from a newer Tilehop, and is left as it is");
        for (reached, step) in (1_u32..).zip(MIGRATIONS).skip(version as usize) {
            transaction.execute_batch(step)?;
            transaction.pragma_update(None, "user_version", reached)?;
        }
        import::import_files(&transaction, data_dir)?;
        transaction.commit()?;
        Ok(Self { connection: Arc::new(Mutex::new(connection)), listeners: Arc::default() })
    }

    fn read(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock()
    }

    /// Commits all that `change` does, or if it fails, none.
    fn write<T, E: From<rusqlite::Error>>(
        &self,
        change: impl FnOnce(&Connection) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut connection = self.read();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

fn rows<T>(db: &Connection, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
    db.prepare(sql)?.query_map(params, read)?.collect()
}

/// The one value that a query gives.
fn value<T: rusqlite::types::FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<T> {
    db.query_row(sql, params, |row| row.get(0))
}

/// Logs a failed read and gives an empty result, for a screen that cannot show an error.
fn or_logged<T: Default>(result: Result<T>) -> T {
    result.inspect_err(|error| tracing::warn!(%error, "the database cannot be read")).unwrap_or_default()
}
