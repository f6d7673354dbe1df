//! Imports `players/` and `times/`, where a server with no database kept a TOML file for each.
//!
//! The files stay as they are. One is imported again if it changes, as it does while such a server
//! is still running.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rusqlite::{Connection, params};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::boards::{self, BoardId};
use super::{names, saves, value};
use crate::game::store::{Player, TimedRun, parse_stored};

#[derive(Deserialize)]
struct TimesFile {
    #[serde(default)]
    level: String,
    #[serde(default)]
    entries: Vec<TimesRow>,
}

#[derive(Deserialize)]
struct TimesRow {
    name: String,
    key: Option<String>,
    #[serde(flatten)]
    lap: TimedRun,
}

/// Is given a file's name without its extension, and its bytes.
type Importer = fn(&Connection, &str, &[u8]) -> anyhow::Result<()>;

/// A file that cannot be used is logged and skipped.
pub(super) fn import_files(db: &Connection, data_dir: &Path) -> anyhow::Result<()> {
    for (folder, import) in [("players", import_save as Importer), ("times", import_times)] {
        for path in oldest_first(&data_dir.join(folder))? {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let once = || -> anyhow::Result<()> {
                let bytes = fs::read(&path)?;
                let (file, digest) = (format!("{folder}/{stem}"), Sha256::digest(&bytes).to_vec());
                let sql = "SELECT EXISTS (SELECT * FROM imported WHERE file = ? AND digest = ?)";
                if !value::<bool>(db, sql, params![file, digest])? {
                    import(db, &stem, &bytes)?;
                    db.execute("INSERT OR REPLACE INTO imported VALUES (?, ?)", params![file, digest])?;
                }
                Ok(())
            };
            match once() {
                Err(error) if error.is::<rusqlite::Error>() => return Err(error),
                Err(error) => tracing::warn!("skipped {}: {error}", path.display()),
                Ok(()) => {}
            }
        }
    }
    Ok(())
}

/// The files do not say who used a name first, so their age decides.
fn oldest_first(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort_by_cached_key(|path| (fs::metadata(path).and_then(|it| it.modified()).ok(), path.clone()));
    Ok(paths)
}

fn import_save(db: &Connection, key: &str, bytes: &[u8]) -> anyhow::Result<()> {
    Ok(saves::write(db, key, &parse_stored(bytes)?)?)
}

fn import_times(db: &Connection, track: &str, bytes: &[u8]) -> anyhow::Result<()> {
    let TimesFile { level, entries } = parse_stored(bytes)?;
    for TimesRow { name, key, lap } in entries {
        let player = Player::stored(&name, key);
        names::import(db, &player)?;
        let board = BoardId { track, level: &level, code: None };
        boards::enter(db, &board, &boards::label(track, &player, &lap), &player, &lap)?;
    }
    Ok(())
}
