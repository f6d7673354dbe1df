//! What the user says that a map's names mean.

use anyhow::{Result, ensure};

use super::map::{Content, Layer, Map, Tags};
use super::words::{self, BACKWALL, GROUND, Meaning, PLATFORM, Trust};
use crate::sim::Kind;
use crate::support::unknown_name;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Choices {
    /// Make a layer, a class of tile or object, or LAYER:TILE-NUMBER into KIND; `air` drops it
    #[arg(long, value_name = "NAME=KIND", value_parser = parse_choice)]
    pub layer: Vec<(String, &'static Kind)>,
    /// A layer of solid ground, in place of those named so
    #[arg(long, value_name = "LAYER")]
    pub walls: Vec<String>,
    /// A layer of spikes, likewise
    #[arg(long, value_name = "LAYER")]
    pub hazards: Vec<String>,
    /// A layer of scenery, likewise
    #[arg(long, value_name = "LAYER")]
    pub background: Vec<String>,
    /// A layer of platforms that are solid from above only, likewise
    #[arg(long, value_name = "LAYER")]
    pub one_way: Vec<String>,
    /// A layer of coins, likewise
    #[arg(long, value_name = "LAYER")]
    pub coins: Vec<String>,
}

pub fn parse_choice(text: &str) -> Result<(String, &'static Kind), String> {
    let (name, kind) = text.rsplit_once('=').ok_or("it must be NAME=KIND, as in Rocks=ground")?;
    let unknown = || unknown_name("kind", kind, Kind::placeable().map(|kind| kind.name));
    Ok((name.into(), words::our_kind(kind).ok_or_else(unknown)?))
}

/// The option that makes `name` into `kind`, as a shell takes it.
pub fn option(name: &str, kind: &str) -> String {
    if name.chars().all(|letter| letter.is_alphanumeric() || "-_:.".contains(letter)) && !name.starts_with('-') {
        format!("--layer {name}={kind}")
    } else {
        format!("--layer='{}={kind}'", name.replace('\'', r"'\''"))
    }
}

/// What an option calls one tile of one layer.
pub fn tile_name(layer: &Layer, number: u32) -> String {
    format!("{}:{number}", layer.name)
}

fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

impl Choices {
    fn replacements(&self) -> [(&[String], &'static str); 5] {
        [
            (&self.walls, GROUND),
            (&self.one_way, PLATFORM),
            (&self.hazards, "spikes"),
            (&self.coins, "coin"),
            (&self.background, BACKWALL),
        ]
    }

    fn all(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let replacements = self.replacements().into_iter();
        let replacements = replacements.flat_map(|(names, kind)| names.iter().map(move |name| (name.as_str(), kind)));
        self.layer.iter().rev().map(|(name, kind)| (name.as_str(), kind.name)).chain(replacements)
    }

    pub(super) fn of_name(&self, name: &str) -> Option<Meaning> {
        Meaning::new(self.all().find(|(chosen, _)| same(chosen, name))?.1, Trust::Chosen)
    }

    pub(super) fn of_tags(&self, tags: &Tags) -> Option<Meaning> {
        tags.names.iter().chain(&tags.picture).find_map(|name| self.of_name(name))
    }

    /// Whether layers that are only named for this kind are to be passed over.
    pub(super) fn replaces(&self, meaning: Meaning) -> bool {
        self.replacements().iter().any(|(names, kind)| !names.is_empty() && meaning.is(kind))
    }

    /// A misspelt name would otherwise do nothing, unseen.
    pub(super) fn ensure_all_apply(&self, maps: &[Map]) -> Result<()> {
        for (name, _) in self.all() {
            let is_known = maps.iter().flat_map(|map| &map.layers).any(|layer| has_name(layer, name));
            ensure!(is_known, "it has no layer of tiles or objects named `{name}`; {}", maps[0].list_layers());
        }
        Ok(())
    }
}

fn has_name(layer: &Layer, name: &str) -> bool {
    let names = |tags: &Tags| tags.names.iter().chain(&tags.picture).any(|known| same(known, name));
    let in_content = match &layer.content {
        Content::Picture => return false,
        Content::Objects(objects) => objects.iter().flat_map(|object| object.all_tags()).any(names),
        Content::Tiles { tileset, .. } => {
            let number =
                name.rsplit_once(':').filter(|(of, _)| same(of, &layer.name)).map(|(_, it)| it.trim().parse::<u32>());
            matches!(number, Some(Ok(number)) if layer.cells().any(|(_, cell)| cell.number() == number))
                || tileset.values().any(|tags| names(tags))
        }
    };
    in_content || layer.all_tags().any(names)
}
