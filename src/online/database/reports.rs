//! Players' complaints about published levels, for the host to read.

use rusqlite::params;

use super::{Code, Database, Result, rows};
use crate::support::printable;

/// In characters.
pub const LONGEST_REASON: usize = 200;
/// How many of one key's reports may wait for the host.
const MOST_PER_KEY: u32 = 20;

pub struct Report {
    pub code: Code,
    pub level: String,
    pub maker: String,
    /// Of the player who made it.
    pub key: String,
    pub reason: String,
    /// In UTC.
    pub when: String,
}

impl Database {
    /// A key's new report of a level replaces its last. Gives false if the level has gone, or the key has too many.
    pub fn report(&self, code: &Code, key: &str, reason: &str) -> Result<bool> {
        let reason = printable(&String::from_iter(reason.trim().chars().take(LONGEST_REASON)));
        let sql = "INSERT OR REPLACE INTO reports SELECT id, ?2, ?3, unixepoch() FROM levels
                   WHERE code = ?1 AND (SELECT count(*) FROM reports WHERE key = ?2 AND level != levels.id) < ?4";
        let is_kept = self.execute(sql, params![code, key, reason, MOST_PER_KEY])? > 0;
        if is_kept {
            tracing::info!(%code, "a level has been reported; see `tilehop admin reports`");
        }
        Ok(is_kept)
    }

    /// By level, and then oldest first.
    pub fn reports(&self) -> Result<Vec<Report>> {
        let sql = "SELECT code, name, maker, reports.key, reason, datetime(second, 'unixepoch')
                   FROM reports JOIN levels ON level = id ORDER BY id, second";
        rows(&self.read(), sql, [], |row| {
            let (code, level, maker, key, reason, when) = row.try_into()?;
            Ok(Report { code, level, maker, key, reason, when })
        })
    }

    /// Forgets a level's reports, and gives how many there were.
    pub fn dismiss_reports(&self, code: &Code) -> Result<usize> {
        self.execute("DELETE FROM reports WHERE level = (SELECT id FROM levels WHERE code = ?)", [code])
    }
}
