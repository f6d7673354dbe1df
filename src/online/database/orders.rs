//! What the host leaves for a running server: orders, which it answers, and the message of the day.

use rusqlite::{OptionalExtension, params};

use super::{Database, Result, rows, value};

/// An older order was left by a command that was killed, and is not carried out.
const MOST_SECONDS: u32 = 30;

impl Database {
    /// Gives the order's number.
    pub fn place_order(&self, request: &str) -> Result<i64> {
        self.write(|db| {
            db.execute("DELETE FROM orders WHERE second < unixepoch() - ?", [MOST_SECONDS])?;
            value(db, "INSERT INTO orders VALUES (NULL, unixepoch(), ?, NULL) RETURNING id", [request])
        })
    }

    /// The unanswered orders whose numbers are greater than `after`.
    pub fn orders_after(&self, after: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT id, request FROM orders
                   WHERE id > ? AND answer IS NULL AND second >= unixepoch() - ? ORDER BY id";
        rows(&self.read(), sql, params![after, MOST_SECONDS], |row| row.try_into())
    }

    pub fn answer_order(&self, order: i64, answer: &str) -> Result<()> {
        self.write(|db| db.execute("UPDATE orders SET answer = ? WHERE id = ?", params![answer, order]).map(drop))
    }

    pub fn answer_to(&self, order: i64) -> Result<Option<String>> {
        value(&self.read(), "SELECT (SELECT answer FROM orders WHERE id = ?)", [order])
    }

    pub fn remove_order(&self, order: i64) -> Result<()> {
        self.execute("DELETE FROM orders WHERE id = ?", [order]).map(drop)
    }

    pub fn message_of_the_day(&self) -> Result<Option<String>> {
        value(&self.read(), "SELECT text FROM message_of_the_day", []).optional()
    }

    pub fn set_message_of_the_day(&self, text: Option<&str>) -> Result<()> {
        match text {
            Some(text) => self.execute("INSERT OR REPLACE INTO message_of_the_day VALUES (1, ?)", [text]),
            None => self.execute("DELETE FROM message_of_the_day", []),
        }
        .map(drop)
    }
}
