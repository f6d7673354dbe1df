//! Taking all that a key has made out of sight, in a way that can be undone.

use rusqlite::types::Value;
use rusqlite::{Connection, ErrorCode, params, params_from_iter};

use super::{Database, Result, boards, names, rows, value};

/// The rows that a purge of the key `?1` takes: its own, and others' that go with its levels.
/// A table comes after those that it refers to.
const PURGED: &[(&str, &str)] = &[
    ("levels", "key = ?1"),
    ("level_texts", "level IN (SELECT id FROM levels WHERE key = ?1)"),
    ("pack_zips", "level IN (SELECT id FROM levels WHERE key = ?1)"),
    ("likes", "key = ?1 OR level IN (SELECT id FROM levels WHERE key = ?1)"),
    ("reports", "key = ?1 OR level IN (SELECT id FROM levels WHERE key = ?1)"),
    ("times", "key = ?1 OR code IN (SELECT code FROM levels WHERE key = ?1)"),
    (
        "team_times",
        "instr(team, ?1) OR code IN (SELECT code FROM levels WHERE key = ?1)
         OR EXISTS (SELECT * FROM linked_keys WHERE first_key = ?1 AND instr(team, key))",
    ),
];

/// How many of a key's own times and levels were moved.
#[derive(Debug, PartialEq)]
pub struct Moved {
    pub times: u32,
    pub levels: u32,
}

impl Database {
    /// Bans a key, and removes its times, likes, reports and published levels.
    pub fn purge(&self, key: &str) -> Result<Moved> {
        self.write(|db| {
            db.execute("INSERT OR IGNORE INTO bans VALUES (?)", [key])?;
            let moved = belongings(db, key)?;
            take_out(db, key).map(|()| moved)
        })
    }

    /// Puts back what the key's purges took, and lifts its ban. `None` if they took nothing.
    pub fn restore(&self, key: &str) -> Result<Option<Moved>> {
        self.write(|db| {
            let before = belongings(db, key)?;
            if db.execute("UPDATE purged_rows SET key = NULL WHERE key = ?", [key])? == 0 {
                return Ok(None);
            }
            db.execute("DELETE FROM bans WHERE key = ?", [key])?;
            put_back(db)?;
            // Rows of players who have been purged since may have come back with its levels.
            let sql = "SELECT key FROM bans WHERE key IN (SELECT key FROM purged_rows)";
            for other in rows(db, sql, [], |row| row.get::<_, String>(0))? {
                take_out(db, &other)?;
            }
            boards::remove_doubles(db)?;
            db.execute("UPDATE levels SET likes = (SELECT count(*) FROM likes WHERE level = id)", [])?;
            if let [only] = &names::names_of(db, key)?[..] {
                names::rename(db, key, &only.name)?;
            }
            let after = belongings(db, key)?;
            Ok(Some(Moved { times: after.times.saturating_sub(before.times), levels: after.levels - before.levels }))
        })
    }
}

fn belongings(db: &Connection, key: &str) -> Result<Moved> {
    let count = |table| value(db, &format!("SELECT count(*) FROM {table} WHERE key = ?"), [key]);
    Ok(Moved { times: count("times")?, levels: count("levels")? })
}

/// Values are kept by their column's name, so that they still fit after a migration has added columns.
fn take_out(db: &Connection, key: &str) -> Result<()> {
    for (table, condition) in PURGED {
        let mut query = db.prepare(&format!("SELECT * FROM {table} WHERE {condition}"))?;
        let columns = Vec::from_iter(query.column_names().map(String::from));
        let mut found = query.query([key])?;
        while let Some(row) = found.next()? {
            let id: i64 = value(db, "INSERT INTO purged_rows VALUES (NULL, ?, ?) RETURNING id", [key, table])?;
            for (index, column) in columns.iter().enumerate() {
                let cell: Value = row.get(index)?;
                db.execute("INSERT INTO purged_values VALUES (?, ?, ?)", params![id, column, cell])?;
            }
        }
    }
    for (table, condition) in PURGED.iter().rev() {
        db.execute(&format!("DELETE FROM {table} WHERE {condition}"), [key])?;
    }
    Ok(())
}

/// A row whose level is missing stays where it is, in case that level is restored later.
fn put_back(db: &Connection) -> Result<()> {
    for (table, _) in PURGED {
        let sql = "SELECT id FROM purged_rows WHERE key IS NULL AND table_name = ? ORDER BY id";
        for id in rows(db, sql, [table], |row| row.get::<_, i64>(0))? {
            let sql = "SELECT column_name, value FROM purged_values WHERE purged_row = ?";
            let (columns, cells): (Vec<String>, Vec<Value>) =
                rows(db, sql, [id], |row| Ok((row.get::<_, String>(0)?, row.get::<_, Value>(1)?)))?.into_iter().unzip();
            let (columns, marks) = (columns.join(", "), vec!["?"; cells.len()].join(", "));
            let sql = format!("INSERT OR IGNORE INTO {table} ({columns}) VALUES ({marks})");
            match db.execute(&sql, params_from_iter(cells)) {
                Err(error) if error.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => continue,
                result => result?,
            };
            db.execute("DELETE FROM purged_rows WHERE id = ?", [id])?;
        }
    }
    Ok(())
}
