//! The keys that the host has banned.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use super::{Database, Result, or_logged, value};
use crate::game::store::hexadecimal;

const FINGERPRINT_PREFIX: &str = "SHA256:";

/// A key as OpenSSH and the server's log show it.
pub fn fingerprint(key: &str) -> String {
    let pairs = (0..key.len()).step_by(2).filter_map(|at| key.get(at..at + 2));
    let bytes = Vec::from_iter(pairs.filter_map(|pair| u8::from_str_radix(pair, 16).ok()));
    format!("{FINGERPRINT_PREFIX}{}", BASE64_STANDARD_NO_PAD.encode(bytes))
}

impl Database {
    /// The key that a fingerprint or a player's name stands for.
    pub fn key_of(&self, who: &str) -> Result<Option<String>> {
        let digest = who.trim().strip_prefix(FINGERPRINT_PREFIX);
        match digest.and_then(|digest| BASE64_STANDARD_NO_PAD.decode(digest).ok()) {
            Some(bytes) if bytes.len() == 32 => Ok(Some(hexadecimal(&bytes))),
            _ => self.key_named(who),
        }
    }

    pub fn is_banned(&self, key: &str) -> bool {
        or_logged(value(&self.read(), "SELECT EXISTS (SELECT * FROM bans WHERE key = ?)", [key]))
    }

    pub fn set_banned(&self, key: &str, banned: bool) -> Result<()> {
        let sql = if banned { "INSERT OR IGNORE INTO bans VALUES (?)" } else { "DELETE FROM bans WHERE key = ?" };
        self.read().execute(sql, [key])?;
        self.listeners.notify();
        Ok(())
    }

    /// Removes a key's likes, times and published levels, and gives the numbers of times and of levels.
    pub fn purge(&self, key: &str) -> Result<(usize, usize)> {
        self.write(|db| {
            let remove = |table| db.execute(&format!("DELETE FROM {table} WHERE key = ?"), [key]);
            remove("likes")?;
            Ok((remove("times")?, remove("levels")?))
        })
    }
}
