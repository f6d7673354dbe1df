//! A level under a set of rules: the key that times are filed under.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::hexadecimal;
use crate::game::config::write_changed_rules;
use crate::game::level::{LoadedLevel, describe_rules};
use crate::sim::Rules;

/// A level as it plays under a set of rules. Times are compared only on the same track.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The level's name.
    pub(super) level: String,
    /// Of its file, without the extension.
    file_stem: String,
    pub(super) key: String,
    /// The key that format 1 filed it under, which any change to the level's text changed.
    pub(super) text_key: String,
    /// Tells the player's own physics apart. Empty for the defaults.
    pub(super) physics: String,
    /// Of a published level.
    code: Option<String>,
}

impl Track {
    pub fn new(loaded: &LoadedLevel, rules: &Rules) -> Self {
        let mut text_hash = Sha256::new()
            .chain_update(1_u32.to_le_bytes())
            .chain_update(write_changed_rules(&rules.pinned(&loaded.level.pins)))
            .chain_update(loaded.source.text());
        let changes = describe_rules(rules);
        let mut digest = loaded.play_digest(rules);
        // A copy of a published level has a board of its own, so that removing one touches no other.
        if let Some(code) = &loaded.code {
            digest = Sha256::new().chain_update(digest).chain_update(code).finalize().into();
            text_hash.update(code);
        }
        Self {
            level: loaded.level.name.clone(),
            file_stem: Path::new(loaded.source.name()).file_stem().unwrap_or_default().to_string_lossy().into(),
            key: hexadecimal(&digest[..12]),
            text_key: hexadecimal(&text_hash.finalize()[..12]),
            code: loaded.code.clone(),
            physics: if changes.is_empty() { changes } else { hexadecimal(&Sha256::digest(changes)[..6]) },
        }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn text_key(&self) -> &str {
        &self.text_key
    }

    pub fn level(&self) -> &str {
        &self.level
    }

    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        key == self.key || key == self.text_key
    }

    /// Whether a level that was called `name` is a version of this one, by this one's name or its file's.
    pub(super) fn is_version_of(&self, name: &str) -> bool {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        name == self.level || !letters(name).is_empty() && letters(name) == letters(&self.file_stem)
    }
}
