//! Making the database's file, checking that it can be used, and bringing its schema up to date.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rusqlite::{Connection, TransactionBehavior};
use tempfile::NamedTempFile;

use super::{BUSY_TIMEOUT, import, names};
use crate::support::sync_folder;

const FILE: &str = "tilehop.db";

/// Each brings the schema from one version to the next. Once released, a step never changes.
const MIGRATIONS: &[&str] = &[include_str!("migration_1.sql"), include_str!("migration_2.sql")];

const EMPTIED: &str = "it has been emptied; restore it from a backup, or remove it to begin again with no players";

pub fn path(data_dir: &Path) -> PathBuf {
    data_dir.join(FILE)
}

pub fn open(data_dir: &Path) -> anyhow::Result<Connection> {
    let path = path(data_dir);
    fs::create_dir_all(data_dir)?;
    ensure!(!fs::metadata(data_dir)?.permissions().readonly(), "its folder is read-only");
    let draft = NamedTempFile::new_in(data_dir).context("its folder cannot be written")?;
    if !path.try_exists()? {
        create(draft, data_dir)?;
    }
    // This comes before SQLite sees the file, since it would delete the log of an empty one.
    let metadata = fs::metadata(&path)?;
    ensure!(metadata.len() > 0, EMPTIED);
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    for suffix in ["", "-wal", "-shm"] {
        make_private(&data_dir.join(format!("{FILE}{suffix}"))).context("it cannot be hidden from other users")?;
    }
    let mut connection = Connection::open(&path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    ensure!(!connection.is_readonly("main")?, "it is read-only");
    ensure!(version(&connection)? > 0, EMPTIED);
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
    update(&mut connection, Some(data_dir))?;
    Ok(connection)
}

pub fn open_for_reading(data_dir: &Path) -> anyhow::Result<Connection> {
    let connection = Connection::open(path(data_dir))?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.pragma_update(None, "query_only", true)?;
    Ok(connection)
}

pub fn open_in_memory(data_dir: &Path) -> anyhow::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    update(&mut connection, Some(data_dir))?;
    Ok(connection)
}

/// The file gets its name once it has its tables, so a crash cannot leave one that seems to have been emptied.
/// A temporary file has mode 0600, which SQLite copies to the files that it makes beside it.
fn create(draft: NamedTempFile, data_dir: &Path) -> anyhow::Result<()> {
    update(&mut Connection::open(draft.path())?, None)?;
    match draft.persist_noclobber(path(data_dir)) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error.into()),
        result => Ok(result.as_ref().map_or(Ok(()), File::sync_all).and_then(|()| sync_folder(data_dir))?),
    }
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Runs the migrations that are due, and imports an older server's files from `data_dir`.
fn update(connection: &mut Connection, data_dir: Option<&Path>) -> anyhow::Result<()> {
    connection.pragma_update(None, "foreign_keys", true)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version = version(&transaction)?;
    ensure!(version as usize <= MIGRATIONS.len(), "it is from a newer Tilehop, and is left as it is");
    for (reached, step) in (1_u32..).zip(MIGRATIONS).skip(version as usize) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    names::fill_in_skeletons(&transaction)?;
    if let Some(data_dir) = data_dir {
        import::import_files(&transaction, data_dir)?;
    }
    Ok(transaction.commit()?)
}

#[cfg(unix)]
fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    match fs::metadata(path).map(|metadata| metadata.permissions().mode()) {
        Ok(mode) if mode & 0o077 != 0 => fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// A file has the access list of its folder, and a user's data folder is their own.
#[cfg(windows)]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
