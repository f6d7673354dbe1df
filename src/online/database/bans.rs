//! The keys and the addresses that the host has banned.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use super::{Database, Result, rows, value};
use crate::game::store::hexadecimal;

const FINGERPRINT_PREFIX: &str = "SHA256:";

/// Where a connection comes from. For IPv6 it is the /64, since one subscriber has all of that to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(long) => IpAddr::V6(Ipv6Addr::from_bits(long.to_bits() >> 64 << 64)),
            short => short,
        })
    }
}

impl FromStr for Address {
    type Err = std::net::AddrParseError;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        Ok(text.strip_suffix("/64").unwrap_or(text).parse::<IpAddr>()?.into())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.0.is_ipv6() { "/64" } else { "" })
    }
}

/// A key as OpenSSH and the server's log show it.
pub fn fingerprint(key: &str) -> String {
    let pairs = (0..key.len()).step_by(2).filter_map(|at| key.get(at..at + 2));
    let bytes = Vec::from_iter(pairs.filter_map(|pair| u8::from_str_radix(pair, 16).ok()));
    format!("{FINGERPRINT_PREFIX}{}", BASE64_STANDARD_NO_PAD.encode(bytes))
}

pub fn key_of_fingerprint(text: &str) -> Option<String> {
    let bytes = BASE64_STANDARD_NO_PAD.decode(text.strip_prefix(FINGERPRINT_PREFIX)?).ok()?;
    (bytes.len() == 32).then(|| hexadecimal(&bytes))
}

impl Database {
    /// A ban holds for all of a player's keys.
    pub fn is_banned(&self, key: &str) -> Result<bool> {
        let key = self.first_key(key)?;
        value(&self.read(), "SELECT EXISTS (SELECT * FROM bans WHERE key = ?)", [key])
    }

    /// Gives whether that changed anything.
    pub fn set_banned(&self, key: &str, banned: bool) -> Result<bool> {
        let sql = if banned { "INSERT OR IGNORE INTO bans VALUES (?)" } else { "DELETE FROM bans WHERE key = ?" };
        Ok(self.execute(sql, [key])? > 0)
    }

    pub fn is_address_banned(&self, address: Address) -> Result<bool> {
        value(&self.read(), "SELECT EXISTS (SELECT * FROM address_bans WHERE address = ?)", [address.to_string()])
    }

    pub fn banned_addresses(&self) -> Result<Vec<String>> {
        rows(&self.read(), "SELECT address FROM address_bans ORDER BY address", [], |row| row.get(0))
    }

    /// Gives whether that changed anything.
    pub fn set_address_banned(&self, address: Address, banned: bool) -> Result<bool> {
        let sql = match banned {
            true => "INSERT OR IGNORE INTO address_bans VALUES (?)",
            false => "DELETE FROM address_bans WHERE address = ?",
        };
        Ok(self.execute(sql, [address.to_string()])? > 0)
    }
}
