//! Whom a host's order is for. A word that could mean two players, or only looks like one's name, is refused.

use anyhow::{bail, ensure};

use crate::online::OnlinePlayer;
use crate::online::database::{Address, Database, fingerprint, key_of_fingerprint};
use crate::support::printable;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The key that stands for a player.
    Key(String),
    /// One who is online.
    Guest { id: u64, name: String, address: Address },
    /// The guests who come from there.
    Address(Address),
}

impl Target {
    /// `who` is a fingerprint, an address, a key's name, or what somebody in `online` is called there.
    pub fn find(who: &str, database: &Database, online: &[OnlinePlayer]) -> anyhow::Result<Self> {
        if let Some(key) = key_of_fingerprint(who.trim()) {
            return Ok(Self::Key(database.first_key(&key)?));
        }
        let mut found = Vec::from_iter(database.keys_named(who)?.into_iter().map(Self::Key));
        found.extend(who.parse().map(Self::Address));
        let is_called = |player: &&OnlinePlayer| player.name.as_deref() == Some(who) || label(player) == who;
        for player in online.iter().filter(is_called) {
            let target = match (&player.key, &player.name) {
                (Some(key), _) => Self::Key(key.clone()),
                (None, Some(name)) => {
                    Self::Guest { id: player.id, name: name.clone(), address: player.address.parse()? }
                }
                (None, None) => continue,
            };
            if !found.contains(&target) {
                found.push(target);
            }
        }
        let who = printable(who);
        ensure!(!found.is_empty(), "nobody is called exactly `{who}`; see `tilehop admin players` and `who`");
        if found.len() > 1 {
            let all = found.iter().map(|target| target.describe(database)).collect::<anyhow::Result<Vec<_>>>()?;
            bail!("`{who}` could be {}; give a fingerprint, or a name with `(guest)`", all.join(" or "));
        }
        Ok(found.remove(0))
    }

    pub fn describe(&self, database: &Database) -> anyhow::Result<String> {
        Ok(match self {
            Self::Key(key) => format!("{} ({})", names(key, database)?, fingerprint(key)),
            Self::Guest { name, address, .. } => format!("{name} (guest) at {address}"),
            Self::Address(address) => format!("the guests at {address}"),
        })
    }

    /// The games of those whom it names.
    pub fn games<'a>(&self, online: &'a [OnlinePlayer]) -> Vec<&'a OnlinePlayer> {
        let is_named = |player: &&OnlinePlayer| match self {
            Self::Key(key) => player.key.as_ref() == Some(key),
            Self::Guest { id, .. } => player.id == *id,
            Self::Address(address) => player.key.is_none() && player.address == address.to_string(),
        };
        online.iter().filter(is_named).collect()
    }
}

/// All of a key's.
pub fn names(key: &str, database: &Database) -> anyhow::Result<String> {
    let names = Vec::from_iter(database.names_of(key)?.into_iter().map(|own| own.name));
    Ok(if names.is_empty() { "a key with no name".into() } else { names.join(", ") })
}

/// Their name as the other players see it, with a guest's marked.
pub fn label(player: &OnlinePlayer) -> String {
    format!("{}{}", player.name.as_deref().unwrap_or("-"), if player.key.is_none() { " (guest)" } else { "" })
}
