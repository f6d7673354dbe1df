//! The generator's material, from `assets/motifs`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::piece::Piece;
use crate::game::level::Pack;
use crate::support::Folder;

const FOLDER: &str = "motifs";
const RESTS: &str = "motifs/rests.toml";

/// One idea, such as springs or crushers.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Motif {
    /// For a level's name.
    pub nouns: Vec<String>,
    /// Those that suit it.
    pub themes: Vec<String>,
    /// Those that its pieces need.
    pub moves: Vec<String>,
    /// For a sign before its first piece.
    pub hint: Option<String>,
    /// Easiest first, and one more than there are difficulties.
    pub pieces: Vec<Piece>,
    /// As in a level.
    pub legend: BTreeMap<char, toml::Value>,
}

pub struct MotifSet {
    pub motifs: Vec<Motif>,
    pub rests: Vec<Piece>,
    /// It lends its creatures.
    pub campaign: Pack,
}

impl MotifSet {
    pub fn load() -> anyhow::Result<Self> {
        let assets = Folder::assets();
        let read = |name: &str| -> anyhow::Result<Motif> { Ok(toml::from_str(assets.source(name)?.text())?) };
        let motifs = assets.list(FOLDER).into_iter().filter(|name| name != RESTS).map(|name| read(&name));
        Ok(Self { motifs: motifs.collect::<Result<_, _>>()?, rests: read(RESTS)?.pieces, campaign: Pack::built_in()? })
    }
}
